//! The typing game's input and output.

use std::fmt;
use std::io::Write;

use super::rules::{Game, Outcome, Word};
use crate::exercise::{Message, OtherLayout, Template};
use crate::text::{Error, Reader, Split, is_letter};

pub const PROMPT: Template = Template(&["? ", ""]);
pub const CLEAR: Template = Template(&["! Game Clear ", ""]);
pub const OVER: Template = Template(&["! Game Over"]);

pub const MAX_WORDS: u32 = 100;
pub const MAX_HEALTH: u32 = 10;
pub const MAX_LETTERS: usize = 15;
pub const MAX_ALLOWANCE: u32 = 20;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    /// At least one.
    pub words: Vec<Word>,
    /// At least 1.
    pub health: u32,
    /// Exactly the keys that end the game.
    pub keys: Vec<char>,
}

impl Record {
    pub fn start(&self) -> Game {
        Game::new(self.words.clone(), self.health).expect("a record has words and health")
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.words.len(), self.health)?;
        self.words.iter().try_for_each(|it| writeln!(f, "{} {}", it.text(), it.allowance()))?;
        self.keys.iter().try_for_each(|key| writeln!(f, "{key}"))
    }
}

pub fn other_layouts(record: &Record) -> Vec<OtherLayout> {
    let input = record.to_string();
    vec![
        (
            "the number of words and the health are on lines of their own",
            input.replacen(' ', "\n", 1),
        ),
        ("every value is on a line of its own", input.replace(' ', "\n")),
        (
            "a word and its number of allowed mistypes are on lines of their own",
            input.replace(' ', "\n").replacen('\n', " ", 1),
        ),
    ]
}

pub fn run(reader: &mut Reader<'_>, out: &mut impl Write) -> Result<(), Error> {
    let mut game = read_setup(reader)?;
    while game.outcome().is_none() {
        PROMPT.write_line(out, &[game.masked_word()])?;
        press_next(reader, &mut game)?;
    }
    Ok(next_line(&game).write_line(out)?)
}

pub fn read(reader: &mut Reader<'_>) -> Result<Record, Error> {
    let mut game = read_setup(reader)?;
    let mut record =
        Record { words: game.words().to_vec(), health: game.health(), keys: Vec::new() };
    while game.outcome().is_none() {
        record.keys.push(press_next(reader, &mut game)?.to_ascii_lowercase());
    }
    Ok(record)
}

pub fn output(record: &Record) -> Vec<Message> {
    let mut game = record.start();
    let opening = next_line(&game);
    let replies =
        record.keys.iter().map_while(|&key| game.press(key).ok().map(|_| next_line(&game)));
    std::iter::once(opening).chain(replies).collect()
}

/// The prompt, or the result once there is one.
pub fn next_line(game: &Game) -> Message {
    match game.outcome() {
        None => PROMPT.fill([game.masked_word()]),
        Some(Outcome::Clear) => CLEAR.fill([game.rate().to_string()]),
        Some(Outcome::Over) => OVER.fill([]),
    }
}

fn press_next(reader: &mut Reader<'_>, game: &mut Game) -> Result<char, Error> {
    let key = reader.attempt(|reader| {
        let strict = reader.mode().strict;
        match reader.character()? {
            None => Err(reader.missing(format_args!("a key for the prompt `{}`", next_line(game)))),
            Some(key) if !is_letter(key) => Err(reader.unexpected("a key (a letter)")),
            Some(key) if strict && !key.is_ascii_lowercase() => {
                Err(reader.unexpected("a key from a to z (--strict)"))
            }
            Some(key) => reader.line_end().map(|()| key),
        }
    })?;
    game.press(key).expect("keys are read only while the game goes on");
    Ok(key)
}

fn read_setup(reader: &mut Reader<'_>) -> Result<Game, Error> {
    let (count, health) = reader.attempt(|reader| {
        let count = reader.amount("the number of words", 1..=MAX_WORDS)?;
        reader.within_limit(count as usize, "words")?;
        reader.space()?;
        let health = reader.amount("the health", 1..=MAX_HEALTH)?;
        reader.line_end().map(|()| (count, health))
    })?;
    let mut words = Vec::new();
    for number in 1..=count {
        words.push(reader.attempt(|reader| read_word(reader, number, count))?);
    }
    reader.end_setup();
    Ok(Game::new(words, health).expect("both amounts are at least 1"))
}

fn read_word(reader: &mut Reader<'_>, number: u32, count: u32) -> Result<Word, Error> {
    let expected = format_args!("word {number} of {count} (letters only)");
    let Some(text) = reader.token(Split::SpacesAndCommas)?.map(str::to_owned) else {
        return Err(reader.missing(expected));
    };
    if !text.chars().all(is_letter) {
        return Err(reader.unexpected(expected));
    }
    if reader.mode().strict && (!text.is_ascii() || text.len() > MAX_LETTERS) {
        let expected = format_args!("a word of 1 to {MAX_LETTERS} letters from a to z (--strict)");
        return Err(reader.unexpected(expected));
    }
    reader.space()?;
    let allowance = reader.amount("the mistypes allowed on the word", 0..=MAX_ALLOWANCE)?;
    reader.line_end()?;
    Ok(Word::new(text, allowance).expect("a token is never empty"))
}
