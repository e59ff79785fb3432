//! The three hands, as pixels drawn two to a cell.

use crate::games::rps::rules::Sign;

pub const WIDTH: u16 = 26;
pub const HEIGHT: u16 = 8;

type Picture = [&'static str; 2 * HEIGHT as usize];

const ROCK: Picture = [
    "",
    "",
    "        ###########",
    "      ##############",
    "     ###############",
    "     ############",
    "### #################",
    "### #################",
    "### #############",
    "### #################",
    "### #################",
    "### #############",
    "### ################",
    "     ###############",
    "      #############",
    "        #########",
];

const PAPER: Picture = [
    "           ###",
    "         ####",
    "       #####",
    "      #####",
    "     ######",
    "     ###################",
    "### ####################",
    "### ##########",
    "### ######################",
    "### ######################",
    "### ##########",
    "### ####################",
    "### ####################",
    "     #########",
    "      ###############",
    "        #############",
];

const SCISSORS: Picture = [
    "                      ###",
    "                   ######",
    "                #######",
    "         ### #######",
    "       ##########",
    "     ##########",
    "### ##########",
    "### ###########",
    "### ##############",
    "### #################",
    "### ##########  ########",
    "### ###########    #######",
    "### ############      ####",
    "     ########",
    "      #########",
    "        ######",
];

/// The rows of a hand that points right, or left if `is_mirrored`, and is `lift` pixels up.
pub fn rows(sign: Sign, is_mirrored: bool, lift: usize) -> impl Iterator<Item = String> {
    let picture = match sign {
        Sign::Rock => ROCK,
        Sign::Paper => PAPER,
        Sign::Scissors => SCISSORS,
    };
    let width = usize::from(WIDTH);
    let is_set = move |x: usize, y: usize| {
        let x = if is_mirrored { width - 1 - x } else { x };
        picture.get(y + lift).is_some_and(|row| row.as_bytes().get(x) == Some(&b'#'))
    };
    (0..usize::from(HEIGHT)).map(move |row| {
        let cell = |x| match (is_set(x, 2 * row), is_set(x, 2 * row + 1)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        (0..width).map(cell).collect()
    })
}
