//! The memory game's input and output.

use std::collections::HashSet;
use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use compact_str::CompactString;

use super::rules::{Event, Game};
use crate::exercise::{Message, OtherLayout, Template};
use crate::text::{Error, Reader, Split, elide, escape, parse_integer};

pub const MATCH: Template = Template(&["Congrats! You have found matching elements - ", "!"]);
pub const MISS: Template = Template(&["Try again!"]);
pub const CHEAT: Template = Template(&["Invalid input! Adding additional elements to the board"]);
pub const WON: Template = Template(&["You have won in ", " turns!"]);
pub const LOST: Template = Template(&["Sorry you lose :("]);
pub const BOARD: Template = Template::ANY;

/// Two indexes.
pub type Move = [i64; 2];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    pub cards: Vec<String>,
    /// Those after a win are part of the input, but are not played.
    pub moves: Vec<Move>,
}

impl Record {
    pub fn start(&self) -> Game {
        Game::new(&self.cards)
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.cards.join(" "))?;
        self.moves.iter().try_for_each(|[first, second]| writeln!(f, "{first} {second}"))?;
        writeln!(f, "end")
    }
}

pub fn other_layouts(record: &Record) -> Vec<OtherLayout> {
    let with = |in_board: &str, in_move: &str| {
        let moves =
            record.moves.iter().map(|[first, second]| format!("{first}{in_move}{second}\n"));
        format!("{}\n{}end\n", record.cards.join(in_board), moves.collect::<String>())
    };
    vec![
        ("each index of a move is on a line of its own", with(" ", "\n")),
        ("the number of cards comes before the board", format!("{}\n{record}", record.cards.len())),
        ("the cards are separated by commas", with(", ", " ")),
        ("the cards are separated by commas", with(",", " ")),
        ("the indexes are separated by a comma", with(" ", ", ")),
        ("everything is separated by commas", with(", ", ", ")),
    ]
}

pub fn run(reader: &mut Reader<'_>, out: &mut impl Write) -> Result<(), Error> {
    let mut game = Game::new(read_board(reader)?);
    while let Some((_, event)) = play_next(reader, &mut game)? {
        reply(event).write_line(out)?;
    }
    Ok(ending(&game).iter().try_for_each(|message| message.write_line(out))?)
}

pub fn read(reader: &mut Reader<'_>) -> Result<Record, Error> {
    let cards = read_board(reader)?.into_iter().map(String::from).collect();
    let mut record = Record { cards, moves: Vec::new() };
    let mut game = record.start();
    while let Some((next, _)) = play_next(reader, &mut game)? {
        record.moves.push(next);
    }
    // Moves after a win are kept, since a wrong program may play them. Anything else there is no
    // error, as the rules never read it.
    while game.is_won()
        && !reader.mode().live
        && let Ok(Line::Move(next)) = read_line(reader, record.moves.len())
    {
        record.moves.push(next);
    }
    Ok(record)
}

pub fn output(record: &Record) -> Vec<Message> {
    let mut game = record.start();
    let events = record.moves.iter().map_while(|&[first, second]| game.play(first, second).ok());
    let mut messages: Vec<Message> = events.map(reply).collect();
    messages.extend(ending(&game));
    messages
}

pub fn reply(event: Event) -> Message {
    match event {
        Event::Match { element } => MATCH.fill([element]),
        Event::Miss => MISS.fill([]),
        Event::Cheat { .. } => CHEAT.fill([]),
    }
}

/// The last lines, after a win or at `end`.
pub fn ending(game: &Game) -> Vec<Message> {
    if game.is_won() {
        vec![WON.fill([game.moves().to_string()])]
    } else {
        vec![LOST.fill([]), BOARD.fill([game.cards().collect::<Vec<_>>().join(" ")])]
    }
}

/// Reads a move and plays it, unless the game is over.
fn play_next(reader: &mut Reader<'_>, game: &mut Game) -> Result<Option<(Move, Event)>, Error> {
    if game.is_won() {
        return Ok(None);
    }
    match reader.attempt(|reader| read_line(reader, game.moves() as usize))? {
        Line::Move(next) => Ok(game.play(next[0], next[1]).ok().map(|event| (next, event))),
        Line::End => Ok(None),
        Line::Missing => {
            let flaw = "the input stops without the line `end`".to_owned();
            reader.tolerate(flaw, "playing as if it were there").map(|()| None)
        }
    }
}

enum Line {
    Move(Move),
    End,
    Missing,
}

fn read_line(reader: &mut Reader<'_>, moves_so_far: usize) -> Result<Line, Error> {
    const SPLIT: Split = Split::SpacesAndCommas;
    const SECOND: &str = "the move's second index";
    let strict = reader.mode().strict;
    match reader.token(SPLIT)? {
        None => return Ok(Line::Missing),
        Some(token) if token == "end" || (!strict && token.eq_ignore_ascii_case("end")) => {
            return reader.line_end().map(|()| Line::End);
        }
        Some(_) => {}
    }
    let first = reader.as_integer("a move (two indexes) or `end`")?;
    reader.within_limit(moves_so_far + 1, "moves")?;
    if !reader.more_on_line(SPLIT)? {
        return Err(reader.missing_on_line(SECOND));
    }
    let second = reader.integer(SECOND)?;
    if reader.more_on_line(SPLIT)? {
        reader.token(SPLIT)?;
        return Err(reader.unexpected("the end of the line after a move's two indexes"));
    }
    Ok(Line::Move([first, second]))
}

fn read_board(reader: &mut Reader<'_>) -> Result<Vec<CompactString>, Error> {
    reader.allow_array()?;
    let mut cards = reader.attempt(read_cards)?;
    reader.end_setup();
    let Some(single) = without_twin(&cards).map(|card| escape(&elide(card, 30))) else {
        return Ok(cards);
    };
    // An element can hold a comma, so commas separate elements only where nothing else gives twins.
    let pieces = cards.iter().flat_map(|card| card.split(|c| Split::SpacesAndCommas.separates(c)));
    let separated: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).collect();
    if reader.mode().strict || separated.is_empty() || without_twin(&separated).is_some() {
        reader.tolerate(format!("the element `{single}` has no pair"), "the game cannot be won")?;
    } else {
        reader.within_limit(separated.len(), "cards")?;
        if !separated.iter().all(|card| parse_integer(card).is_some()) {
            let flaw = "the board has commas or semicolons between its elements".to_owned();
            reader.tolerate(flaw, "reading them as spaces")?;
        }
        cards = separated.into_iter().map(CompactString::new).collect();
    }
    Ok(cards)
}

fn read_cards(reader: &mut Reader<'_>) -> Result<Vec<CompactString>, Error> {
    let mut cards = Vec::new();
    loop {
        match reader.token(Split::Spaces)? {
            Some(card) => cards.push(card.into()),
            None => return Err(reader.missing("the board's elements")),
        }
        reader.within_limit(cards.len(), "cards")?;
        if !reader.more_on_line(Split::Spaces)? {
            break;
        }
    }
    if ends_as_a_game(&cards) {
        // Made now, while the line is still at hand.
        let error = reader.invalid(
            "the line breaks are missing: the board, each move and `end` need a line of their own",
        );
        if reader.mode().live || reader.is_at_end()? {
            return Err(error);
        }
    }
    Ok(cards)
}

/// Whether the last of `cards` is the command `end`, perhaps after a comma or a written `\n`.
fn ends_as_a_game(cards: &[CompactString]) -> bool {
    let Some((last, others)) = cards.split_last() else { return false };
    let pieces = |card: &CompactString| -> Vec<bool> {
        let pieces = card.split("\\n").flat_map(|it| it.split([',', ';']));
        pieces.filter(|it| !it.is_empty()).map(|it| it.eq_ignore_ascii_case("end")).collect()
    };
    let last = pieces(last);
    let Some((true, before)) = last.split_last() else { return false };
    // With a twin it is a card.
    let mut before = others.iter().flat_map(pieces).chain(before.iter().copied()).peekable();
    before.peek().is_some() && !before.any(|is_end| is_end)
}

/// The first card that is there an odd number of times.
fn without_twin(cards: &[impl AsRef<str>]) -> Option<&str> {
    let mut cards = cards.iter().map(AsRef::as_ref);
    // Twins cancel out, so the usual board needs no table. A single card's hash is 0 once in 2⁶⁴.
    let hasher = RandomState::new();
    if cards.clone().fold(0, |odd, card| odd ^ hasher.hash_one(card)) == 0 {
        return None;
    }
    let mut unpaired = HashSet::new();
    for card in cards.clone() {
        if !unpaired.insert(card) {
            unpaired.remove(card);
        }
    }
    cards.find(|card| unpaired.contains(card))
}
