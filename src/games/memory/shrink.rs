//! Smaller memory games. Dropping a move or a pair shifts every later index, so most cuts are made
//! on moves that name cards, not places.

use std::collections::{BTreeSet, HashMap};

use super::cases::{board_with_twins_at, plain_name, sorted_board};
use super::protocol::Record;
use super::symbolic::SymbolicGame;
use crate::exercise::Size;
use crate::games::cuts::{changed, cuts};

pub fn size(record: &Record) -> Size {
    let names = record.cards.iter().zip(plainly_named(record).cards);
    let odd_names = names.map(|(card, plain)| if *card == plain { 0 } else { card.len() as u64 });
    // 0, 1, 2, -1, 3, -2, …
    let rank = |&index: &i64| {
        index.unsigned_abs().saturating_mul(2).saturating_add(3 * u64::from(index < 0))
    };
    let mut size = vec![record.moves.len() as u64, record.cards.len() as u64, odd_names.sum()];
    size.extend(record.moves.as_flattened().iter().map(rank));
    size.extend(pair_numbers(record).map(|number| number as u64));
    // Small letters, then capitals, then digits.
    size.extend(record.cards.concat().bytes().map(|byte| u64::from(byte ^ 0x60)));
    size
}

pub fn beginnings(record: &Record) -> Vec<Record> {
    let cut = |moves| changed(record, |game| game.moves.truncate(moves));
    (0..record.moves.len()).map(cut).collect()
}

pub fn shrink_candidates(record: &Record) -> Vec<Record> {
    let symbolic = SymbolicGame::of(record);
    let mut games = beginnings(record);
    games.extend(later_starts(record));
    for cut in cuts(record.moves.len()) {
        games.push(symbolic.without_moves(cut.clone(), true).to_record(None));
        games.push(symbolic.without_moves(cut.clone(), false).to_record(None));
        games.push(changed(record, |game| drop(game.moves.drain(cut))));
    }
    let pairs: Vec<usize> = pair_numbers(record).collect();
    for cut in cuts(record.cards.len() / 2) {
        let fewer = symbolic.without_cards(|index| cut.contains(&pairs[index]));
        let (kept, filled) = (fewer.to_record(None), fewer.to_record(Some([0, 0])));
        games.extend([
            Record { cards: kept.cards.clone(), moves: record.moves.clone() },
            kept,
            filled,
        ]);
    }
    games.extend(same_moves_on_plain_boards(record));
    games.push(won_on_two_cards(record.moves.len()));
    games.extend(lower_indexes(record, &symbolic));
    for index in 1..record.cards.len() {
        games.push(symbolic.with_cards_swapped(index).to_record(None));
        games.push(changed(record, |game| game.cards.swap(index - 1, index)));
    }
    games.retain(|game| !game.cards.is_empty());
    // Names stay plain through every cut, unless the failure has needed them as they are.
    let plain = plainly_named(record);
    if *record == plain {
        return games.iter().map(plainly_named).collect();
    }
    [vec![plain], games, plainer_names(record)].concat()
}

/// For each card, the number of its pair, in order of first appearance.
fn pair_numbers(record: &Record) -> impl Iterator<Item = usize> {
    let mut numbers = HashMap::new();
    record.cards.iter().map(move |card| {
        let next = numbers.len();
        *numbers.entry(card).or_insert(next)
    })
}

fn plainly_named(record: &Record) -> Record {
    Record { cards: pair_numbers(record).map(plain_name).collect(), moves: record.moves.clone() }
}

/// One pair with its plain name or a shorter one, or one character changed or dropped in all names.
fn plainer_names(record: &Record) -> Vec<Record> {
    let renamed = |rename: &dyn Fn(&str) -> String| Record {
        cards: record.cards.iter().map(|card| rename(card)).collect(),
        moves: record.moves.clone(),
    };
    let mut games = Vec::new();
    for (old, number) in record.cards.iter().zip(pair_numbers(record)) {
        for new in [&plain_name(number), &old[1..], &old[..old.len() - 1]] {
            games.push(renamed(&|card| if card == old { new } else { card }.to_owned()));
        }
    }
    for old in record.cards.concat().to_lowercase().chars().collect::<BTreeSet<_>>() {
        games.extend(["", "a", "b"].map(|new| {
            renamed(&|card| {
                card.replace(old, new).replace(old.to_ascii_uppercase(), &new.to_uppercase())
            })
        }));
    }
    games.retain(|game| {
        !game.cards.contains(&String::new()) && pair_numbers(game).eq(pair_numbers(record))
    });
    let swap_case = |card: &str| {
        card.chars()
            .map(|c| if c.is_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() })
            .collect()
    };
    games.push(renamed(&swap_case));
    games
}

/// The game from each later move on, with the board as it then lay, shortest first.
fn later_starts(record: &Record) -> Vec<Record> {
    let mut state = record.start();
    let mut games = Vec::new();
    for (played, &[first, second]) in (1..).zip(&record.moves) {
        if state.play(first, second).is_err() {
            break;
        }
        let cards = state.cards().map(str::to_owned).collect();
        let game = Record { cards, moves: record.moves[played..].to_vec() };
        // A board may not start with a penalty's name.
        let has_penalty = state.cards().any(|card| card.starts_with('-'));
        games.push(if has_penalty { plainly_named(&game) } else { game });
    }
    games.reverse();
    games
}

/// Tidy boards of each smaller size, on which the first move can still be a match.
fn same_moves_on_plain_boards(record: &Record) -> Vec<Record> {
    let mut boards = Vec::new();
    for pairs in 1..=record.cards.len() / 2 {
        boards.push(sorted_board(pairs));
        let on_board = |index: i64| usize::try_from(index).ok().filter(|&index| index < 2 * pairs);
        if let Some([Some(first), Some(second)]) =
            record.moves.first().map(|next| next.map(on_board))
            && first != second
        {
            boards.push(board_with_twins_at(pairs, [first, second]));
        }
    }
    boards.into_iter().map(|cards| Record { cards, moves: record.moves.clone() }).collect()
}

/// A win in as many moves on the smallest board, where cheats bring the other pairs.
fn won_on_two_cards(moves: usize) -> Record {
    let (cheats, misses) = (moves.saturating_sub(1) / 2, moves.saturating_sub(1) % 2);
    let outermost = (0..=cheats as i64).rev().map(|pairs_inside| [0, 2 * pairs_inside + 1]);
    let moves = [vec![[0, 0]; cheats], vec![[0, 1]; misses], outermost.collect()].concat();
    Record { cards: sorted_board(1), moves }
}

fn lower_indexes(record: &Record, symbolic: &SymbolicGame) -> Vec<Record> {
    let mut games = Vec::new();
    for cut in cuts(record.moves.len()) {
        let filled = |plain| changed(record, |game| game.moves[cut.clone()].fill(plain));
        games.extend([[0, 0], [0, 1], [0, 2]].map(filled));
    }
    for (at, &[first, second]) in record.moves.iter().enumerate() {
        let lower = |index: i64| [0, 1, -1, index / 2, index - index.signum()];
        let options = [[second, first], [first - 1, second - 1]]
            .into_iter()
            .chain(lower(first).map(|first| [first, second]))
            .chain(lower(second).map(|second| [first, second]));
        games.extend(options.map(|next| changed(record, |game| game.moves[at] = next)));
        if at > 0 {
            games.push(symbolic.with_moves_swapped(at).to_record(None));
        }
    }
    games
}
