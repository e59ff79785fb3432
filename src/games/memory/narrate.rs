//! A memory game told move by move.

use std::collections::BTreeSet;

use super::protocol::{self, Move, Record};
use super::rules::{Cheat, Event, Game};
use crate::exercise::{Message, Narration, Step, facts};
use crate::text::{count, parse_integer};

/// Longer boards are shown only at their ends and around the indexes in play.
const LONGEST_WHOLE_BOARD: usize = 12;

pub fn narrate(record: &Record) -> Narration {
    let mut game = record.start();
    let mut steps = Vec::new();
    for (line, &next) in (1..).zip(&record.moves) {
        let Some(mut step) = play(&mut game, next, line) else { break };
        if line > 1 && record.moves[line - 2] == next {
            step.facts.push("the move is the same as the one before");
        }
        if game.is_won() {
            step.rule += "; the board is empty, so the game is won";
            step.printed += &Message::lines(&protocol::ending(&game));
            step.facts.extend(facts([
                (true, "the board becomes empty"),
                (line == 1, "the game is won in one move"),
                (line >= 10, "the game is won in ten moves or more"),
                (line == record.moves.len(), "`end` comes right after the win"),
                (line < record.moves.len(), "more moves follow the win"),
            ]));
        }
        steps.push(step);
    }
    let unplayed = record.moves.len() - steps.len();
    if !game.is_won() {
        steps.push(end(&game, record.moves.len() + 1));
    }
    if record.cards.iter().any(|card| card.contains("end")) {
        steps[0].facts.push("an element on the board has `end` in it");
    }
    let note = format!("Not played, because the game had ended: {}.", count(unplayed, "more move"));
    let notes = if unplayed > 0 { vec![note] } else { Vec::new() };
    let headings = ["Move", "Input", "Board before (index:card)"];
    Narration { headings, state_name: "board", steps, notes }
}

fn play(game: &mut Game, [first, second]: Move, line: usize) -> Option<Step> {
    let state = board(game, &[first, second]);
    let size = game.size();
    let card = |index| usize::try_from(index).ok().and_then(|index| game.card(index));
    let [one, other] = [first, second].map(|index| card(index).unwrap_or_default().to_owned());
    let event = game.play(first, second).ok()?;
    let rule = match &event {
        Event::Match { element } => format!("both cards are {element}, so they are removed"),
        Event::Miss => format!("{one} and {other} are different, so nothing changes"),
        Event::Cheat { cause, penalty, at } => {
            let why = match cause {
                Cheat::SameIndex => "the indexes are equal".to_owned(),
                Cheat::OutOfRange => {
                    let (cards, indexes) = (count(size, "card"), indexes(size));
                    format!("the board has {cards}, so its indexes are {indexes}")
                }
            };
            format!("{why}; this is a cheat, so two {penalty} cards go in at index {at}")
        }
    };
    let mut facts = move_facts([first, second], size as i64, &event);
    facts.extend(card_facts(&one, &other));
    if line >= 10 {
        facts.push("it is move 10 or later");
    }
    Some(Step {
        label: format!("move {line}"),
        input: format!("{first} {second}"),
        input_line: line,
        state,
        rule,
        printed: protocol::reply(event).line(),
        facts,
    })
}

fn indexes(size: usize) -> String {
    match size {
        1 => "only 0".to_owned(),
        2 => "0 and 1".to_owned(),
        _ => format!("0 to {}", size - 1),
    }
}

fn end(game: &Game, line: usize) -> Step {
    Step {
        label: "end".into(),
        input: "end".into(),
        input_line: line,
        state: board(game, &[]),
        rule: format!("the game is lost with {} left", count(game.size(), "card")),
        printed: Message::lines(&protocol::ending(game)),
        facts: facts([
            (true, "the game is lost"),
            (line == 1, "`end` comes before any move"),
            (game.size() == 2, "two cards are left"),
            (game.size() > 10, "more than ten cards are left"),
        ]),
    }
}

fn move_facts([first, second]: Move, size: i64, event: &Event) -> Vec<&'static str> {
    let is_cheat = matches!(event, Event::Cheat { .. });
    let outside = |index| !(0..size).contains(&index);
    facts([
        (matches!(event, Event::Match { .. }), "the move is a match"),
        (*event == Event::Miss, "the move is a miss"),
        (is_cheat, "the move is a cheat"),
        (!is_cheat, "both indexes are allowed"),
        (first == second, "the indexes are equal"),
        (first < second, "the first index is smaller than the second"),
        (first > second, "the first index is larger than the second"),
        (first == 0, "the first index is 0"),
        (second == 0, "the second index is 0"),
        (first == 0 || second == 0, "an index is 0"),
        (first == size - 1, "the first index points to the last card"),
        (second == size - 1, "the second index points to the last card"),
        (first == size - 1 || second == size - 1, "an index points to the last card"),
        (first == size, "the first index equals the board's length"),
        (second == size, "the second index equals the board's length"),
        (first > size, "the first index is larger than the board's length"),
        (second > size, "the second index is larger than the board's length"),
        (first < 0, "the first index is negative"),
        (second < 0, "the second index is negative"),
        (first < 0 || second < 0, "an index is negative"),
        (outside(first) || outside(second), "an index is out of range"),
        (outside(first) && outside(second), "both indexes are out of range"),
        (first.max(second) >= 10, "an index has two digits or more"),
        (
            first.max(second) >= 100 || first.min(second) <= -100,
            "an index has three digits or more",
        ),
        (!is_cheat && first.abs_diff(second) == 1, "the cards are neighbours"),
        (!is_cheat && first.abs_diff(second) > 1, "the cards are not neighbours"),
        (is_cheat && size % 4 == 2, "there is a cheat on a board with an odd number of pairs"),
        (is_cheat && size % 4 == 0, "there is a cheat on a board with an even number of pairs"),
        (size == 2, "the board has two cards"),
        (size > 10, "the board has more than ten cards"),
    ])
}

fn card_facts(one: &str, other: &str) -> Vec<&'static str> {
    let differ = one != other && !one.is_empty() && !other.is_empty();
    let number = parse_integer(one);
    let either = |holds: &dyn Fn(&str) -> bool| holds(one) || holds(other);
    facts([
        (one.starts_with('-') || other.starts_with('-'), "a penalty card is chosen"),
        (one.len().max(other.len()) > 1, "an element has several characters"),
        (one.len().max(other.len()) > 5, "an element has more than five characters"),
        (either(&|card| card.contains(char::is_uppercase)), "an element has a capital letter"),
        (either(&|card| parse_integer(card).is_some()), "an element is a number"),
        (differ && one.eq_ignore_ascii_case(other), "the elements differ only in case"),
        (
            differ && number.is_some() && number == parse_integer(other),
            "the elements are equal only as numbers",
        ),
        (differ && (one.contains(other) || other.contains(one)), "one element contains the other"),
        (
            differ && one.chars().next() == other.chars().next(),
            "different elements start with the same character",
        ),
    ])
}

/// The cards with their indexes, those in play in brackets.
fn board(game: &Game, in_play: &[i64]) -> String {
    let size = game.size();
    let in_play: Vec<usize> = in_play.iter().filter_map(|&index| index.try_into().ok()).collect();
    let shown: BTreeSet<usize> = if size <= LONGEST_WHOLE_BOARD {
        (0..size).collect()
    } else {
        let around = |&index: &usize| index.saturating_sub(1)..=index.saturating_add(1);
        in_play.iter().flat_map(around).chain([0, size - 1]).collect()
    };
    let mut cells = Vec::new();
    for &index in &shown {
        let Some(card) = game.card(index) else { break };
        if index > 0 && !shown.contains(&(index - 1)) {
            cells.push("…".to_owned());
        }
        let cell = format!("{index}:{card}");
        cells.push(if in_play.contains(&index) { format!("[{cell}]") } else { cell });
    }
    cells.join(" ")
}
