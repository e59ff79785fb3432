//! The faces of the cards. A card is its name, so a saved game is plain letters.

use rand::seq::SliceRandom;
use ratatui::style::Color;

use crate::exercise::random::Rng;

/// Each symbol is one cell wide. The plainest come first, since small games use only those.
#[rustfmt::skip]
pub const FACES: [(&str, char); 30] = [
    ("heart", '♥'), ("club", '♣'), ("star", '★'), ("note", '♪'), ("gem", '♦'), ("spade", '♠'),
    ("peak", '▲'), ("dot", '●'), ("sun", '☼'), ("box", '■'), ("home", '⌂'), ("loop", '∞'),
    ("ohm", 'Ω'), ("cash", '$'), ("wave", '≈'), ("pi", 'π'), ("mail", '@'), ("hash", '#'),
    ("root", '√'), ("up", '↑'), ("sum", 'Σ'), ("and", '&'), ("yen", '¥'), ("half", '½'),
    ("law", '§'), ("ring", '○'), ("why", '?'), ("euro", '€'), ("bars", '≡'), ("down", '↓'),
];
const COLOURS: [Color; 6] =
    [Color::Red, Color::Green, Color::Yellow, Color::Magenta, Color::Cyan, Color::Blue];

pub fn deal(pairs: usize, rng: &mut Rng) -> Vec<String> {
    let names = FACES.iter().take(pairs).flat_map(|&(name, _)| [name.to_owned(), name.to_owned()]);
    let mut cards: Vec<_> = names.collect();
    cards.shuffle(rng);
    cards
}

/// The symbol and colour of a card from this deck.
pub fn face(card: &str) -> Option<(char, Color)> {
    let index = FACES.iter().position(|&(name, _)| name == card)?;
    Some((FACES[index].1, COLOURS[index % COLOURS.len()]))
}
