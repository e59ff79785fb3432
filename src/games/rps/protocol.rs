//! The input and output of rock-paper-scissors.

use std::fmt;
use std::io::Write;

use super::rules::{Game, Outcome, Round, Sign};
use crate::exercise::{Message, OtherLayout, Template};
use crate::text::{Error, Reader, Split, count};

pub const WON: Template = Template(&["", " : Won at round ", ""]);
pub const LOST: Template = Template(&["", " : Lost at round ", ""]);
pub const DREW: Template = Template(&["", " : Drew at round ", ""]);

pub const MAX_ROUNDS: u32 = 10;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    pub first: Sign,
    /// The player's signs, at least one. Those after the deciding round are not played.
    pub signs: Vec<Sign>,
}

impl Record {
    /// The rounds that are played.
    pub fn rounds(&self) -> impl Iterator<Item = Round> {
        let mut game = Game::new(self.first, self.signs.len() as u32).ok();
        self.signs.iter().map_while(move |&sign| game.as_mut()?.play(sign).ok())
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let signs = spaced(self.signs.iter().copied());
        writeln!(f, "{}\n{}\n{signs}", self.first.fingers(), self.signs.len())
    }
}

/// The signs' numbers with a space between each two.
pub fn spaced(signs: impl Iterator<Item = Sign>) -> String {
    let mut text = String::new();
    for sign in signs {
        text.push_str(match sign {
            Sign::Rock => "0 ",
            Sign::Scissors => "2 ",
            Sign::Paper => "5 ",
        });
    }
    text.pop();
    text
}

pub fn template(outcome: Outcome) -> Template {
    match outcome {
        Outcome::OpponentWon => WON,
        Outcome::PlayerWon => LOST,
        Outcome::Draw => DREW,
    }
}

pub fn other_layouts(record: &Record) -> Vec<OtherLayout> {
    let (first, rounds) = (record.first.fingers(), record.signs.len());
    let line = spaced(record.signs.iter().copied());
    let lines = line.replace(' ', "\n");
    vec![
        (
            "the opponent's first sign and the number of rounds share a line",
            format!("{first} {rounds}\n{line}\n"),
        ),
        ("each sign is on a line of its own", format!("{first}\n{rounds}\n{lines}\n")),
        ("the whole input is on one line", format!("{first} {rounds} {line}\n")),
        (
            "the number of rounds and the player's signs share a line",
            format!("{first}\n{rounds} {line}\n"),
        ),
        (
            "the first two numbers share a line, and each later sign has its own",
            format!("{first} {rounds}\n{lines}\n"),
        ),
        (
            "the number of rounds comes before the opponent's first sign",
            format!("{rounds}\n{first}\n{line}\n"),
        ),
    ]
}

pub fn run(reader: &mut Reader<'_>, out: &mut impl Write) -> Result<(), Error> {
    Ok(output(&read(reader)?).iter().try_for_each(|message| message.write_line(out))?)
}

pub fn output(record: &Record) -> Vec<Message> {
    let mut last = None;
    let thrown = spaced(record.rounds().map(|round| last.insert(round).opponent));
    let message = last.and_then(|Round { number, outcome, .. }| {
        Some(template(outcome?).fill([thrown, number.to_string()]))
    });
    message.into_iter().collect()
}

pub fn read(reader: &mut Reader<'_>) -> Result<Record, Error> {
    let first = reader.attempt(|reader| {
        let first = read_sign(reader, "the opponent's first sign")?;
        reader.line_end().map(|()| first)
    })?;
    let rounds = reader.attempt(|reader| {
        let rounds = reader.amount("the number of rounds", 1..=MAX_ROUNDS)? as usize;
        reader.within_limit(rounds, "rounds")?;
        reader.line_end().map(|()| rounds)
    })?;
    reader.end_setup();
    let mut signs = Vec::new();
    while signs.len() < rounds {
        let before_line = signs.len();
        reader.attempt(|reader| {
            signs.truncate(before_line);
            read_line_of_signs(reader, &mut signs, rounds)
        })?;
    }
    reader.input_end()?;
    while !reader.mode().live && reader.token(Split::SpacesAndCommas)?.is_some() {
        signs.push(as_sign(reader, "the end of the input or another sign")?);
        reader.within_limit(signs.len(), "rounds")?;
    }
    if signs.len() > rounds {
        let flaw = format!("there are {} signs for {}", signs.len(), count(rounds, "round"));
        reader.tolerate(flaw, "the extra signs are not played")?;
        signs.truncate(rounds);
    }
    Ok(Record { first, signs })
}

fn read_line_of_signs(
    reader: &mut Reader<'_>,
    signs: &mut Vec<Sign>,
    rounds: usize,
) -> Result<(), Error> {
    loop {
        reader.spaced_digits(|fingers| {
            let sign = Sign::from_fingers(fingers).filter(|_| signs.len() + 1 < rounds);
            signs.extend(sign);
            sign.is_some()
        });
        let number = signs.len() + 1;
        signs.push(read_sign(reader, format_args!("the player's sign {number} of {rounds}"))?);
        reader.within_limit(number, "rounds")?;
        if reader.mode().strict && number < rounds {
            reader.space()?;
        } else if !reader.more_on_line(Split::SpacesAndCommas)? {
            return Ok(());
        }
    }
}

#[inline]
fn read_sign(reader: &mut Reader<'_>, what: impl fmt::Display) -> Result<Sign, Error> {
    match reader.token(Split::SpacesAndCommas)? {
        Some(_) => as_sign(reader, what),
        None => Err(reader.missing(what)),
    }
}

#[inline]
fn as_sign(reader: &Reader<'_>, what: impl fmt::Display) -> Result<Sign, Error> {
    let expected = fmt::from_fn(|f| write!(f, "{what} (0 rock, 2 scissors or 5 paper)"));
    let fingers = u8::try_from(reader.as_integer(&expected)?).ok();
    fingers.and_then(Sign::from_fingers).ok_or_else(|| reader.unexpected(&expected))
}
