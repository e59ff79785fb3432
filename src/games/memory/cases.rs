//! The memory games that a check plays.

use std::iter;
use std::ops::RangeInclusive;

use itertools::iproduct;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::protocol::{Move, Record};
use super::rules::Game;
use crate::exercise::random::{Rng, pick};

/// The exercise gives no limit, so a fixed array of 100 cards is no mistake.
pub const LARGEST_BOARD: usize = 96;
/// The longest ordinary word that a verdict may rest on.
pub const LONGEST_ELEMENT: usize = 12;
const FOUR_CARDS: [&str; 3] = ["a a b b", "a b a b", "a b b a"];

/// Elements that a careless comparison confuses.
const LOOKALIKES: [[&str; 2]; 9] = [
    ["a", "A"],
    ["1", "01"],
    ["0", "00"],
    ["a", "aa"],
    ["a", "ab"],
    ["1", "10"],
    ["ab", "ba"],
    ["1", "1a"],
    ["10", "1e1"],
];

/// What people really put on a board: long words that start alike, `end` inside a word, and
/// numbers with zeros in front.
const EVERYDAY: [[&str; 2]; 9] = [
    ["banana", "cherry"],
    ["Apple", "apple"],
    ["elephant", "elephants"],
    ["grandmother", "grandmothers"],
    ["hippopotamus", "strawberry"],
    ["friend", "friends"],
    ["ending", "weekend"],
    ["calendar", "legend"],
    ["007", "7"],
];

pub fn game(cards: &str, moves: &[Move]) -> Record {
    Record { cards: cards.split(' ').map(str::to_owned).collect(), moves: moves.to_vec() }
}

/// `a` to `z`, then `aa`, `ab` and so on.
pub fn plain_name(number: usize) -> String {
    let letter = char::from(b'a' + (number % 26) as u8);
    if number < 26 { letter.into() } else { format!("{}{letter}", plain_name(number / 26 - 1)) }
}

/// `a a b b …`
pub fn sorted_board(pairs: usize) -> Vec<String> {
    (0..2 * pairs).map(|index| plain_name(index / 2)).collect()
}

/// A sorted board, but with twins at the two indexes, which must differ.
pub fn board_with_twins_at(pairs: usize, indexes: [usize; 2]) -> Vec<String> {
    let mut cards = sorted_board(pairs - 1);
    for index in [indexes[0].min(indexes[1]), indexes[0].max(indexes[1])] {
        cards.insert(index, plain_name(pairs - 1));
    }
    cards
}

fn all_moves(indexes: RangeInclusive<i64>) -> impl Iterator<Item = Move> {
    iproduct!(indexes.clone(), indexes).map(Move::from)
}

pub fn edge_cases() -> Vec<Record> {
    let mut games = vec![game("a a", &[])];
    games.extend(all_moves(-1..=3).map(|only| game("a a", &[only])));
    games.extend(all_moves(-1..=4).map(|only| game(FOUR_CARDS[0], &[only])));
    for cards in FOUR_CARDS {
        games.push(game(cards, &[]));
        games.extend(all_moves(0..=3).map(|only| game(cards, &[only])));
    }
    games.extend(all_moves(0..=3).map(|second| game("a a", &[[0, 0], second])));
    games.extend([[0, 1], [0, 0], [-1, 5]].map(|late| game("a a", &[[0, 1], late])));
    for far in [-1_000_000, -3, -2, 10, 256, 65_536, 1_000_000] {
        games.extend([[0, far], [far, 1]].map(|only| game("a a", &[only])));
    }
    games.extend([
        game("a a", &[[0, 0], [0, 3], [0, 1]]),
        game("a a", &[[0, 0], [1, 2], [0, 1]]),
        game("a a", &[[0, 0]; 10]),
        game("a a b b", &[[0, 2], [0, 0]]),
        game("a a b b", &[[0, 1], [0, 0]]),
        game("a a b b", &[[0, 1], [0, 2]]),
        game("a a b b", &[[0, 1], [0, 1]]),
        game("a a b b", &[[0, 2], [0, 1], [0, 1]]),
        game("a a b b", &[vec![[0, 2]; 100], vec![[0, 0], [2, 3], [0, 1], [0, 1]]].concat()),
    ]);
    for [one, other] in LOOKALIKES {
        let cards = [one, other, other, one].join(" ");
        games.push(game(&cards, &[[0, 1], [1, 0], [1, 2]]));
    }
    for [one, other] in EVERYDAY {
        let cards = [one, other, other, one].join(" ");
        games.push(game(&cards, &[[0, 1], [1, 2], [0, 0]]));
        games.push(game(&cards, &[[3, 0], [0, 1]]));
    }
    for indexes in [[2, 10], [10, 2], [9, 10], [10, 9], [0, 11], [11, 0], [10, 11], [11, 1]] {
        let moves = vec![indexes.map(|index| index as i64)];
        games.push(Record { cards: board_with_twins_at(6, indexes), moves });
    }
    let pairs = LARGEST_BOARD / 2;
    games.push(Record { cards: sorted_board(pairs), moves: vec![[1, 0]; pairs] });
    games
}

pub fn small() -> Vec<Record> {
    let mut games = Vec::new();
    let mut frontier: Vec<_> =
        iter::once("a a").chain(FOUR_CARDS).map(|cards| game(cards, &[])).collect();
    for _ in 0..2 {
        let longer = frontier.iter().flat_map(one_move_longer).collect();
        games.extend(std::mem::replace(&mut frontier, longer));
    }
    games.extend(frontier);
    games
}

/// Each move on the board, but only a few cheats unless it is the first move.
fn one_move_longer(record: &Record) -> Vec<Record> {
    let mut state = record.start();
    let is_playable = record.moves.iter().all(|&[first, second]| state.play(first, second).is_ok());
    let size = state.size() as i64;
    let moves: Vec<Move> = match &record.moves[..] {
        [] => all_moves(-1..=size + 1).collect(),
        [[first, second]]
            if is_playable
                && (*first == 0 || state.size() <= record.cards.len())
                && *second >= 0 =>
        {
            all_moves(0..=size.max(1)).chain([[0, -1]]).collect()
        }
        _ => Vec::new(),
    };
    let longer =
        |next| Record { cards: record.cards.clone(), moves: [&record.moves[..], &[next]].concat() };
    moves.into_iter().map(longer).collect()
}

/// Follows the board, so that matches, wins and edges are common, as blind moves never make them.
pub fn random(rng: &mut Rng) -> Record {
    let most_pairs = pick(rng, &[3, 3, 5, 5, 8, 8, 12, 30]);
    let pairs = rng.random_range(most_pairs / 3..=most_pairs);
    let mut record = Record { cards: deal(rng, pairs), moves: Vec::new() };
    // Many games have no cheat or no miss, so that one mistake does not hide the next.
    let cheats = pick(rng, &[0.0, 0.0, 0.1, 0.25, 0.4]);
    let misses = pick(rng, &[0.0, 0.2, 0.5]);
    let most_moves =
        if rng.random_bool(0.45) { 6 * pairs + 6 } else { rng.random_range(1..=pairs + 3) };
    let mut state = record.start();
    while !state.is_won() && record.moves.len() < most_moves {
        let next = if rng.random_bool(cheats) && state.size() + 2 <= LARGEST_BOARD {
            cheat(rng, state.size() as i64)
        } else {
            let is_miss = rng.random_bool(misses);
            turn_two(rng, &state, is_miss)
        };
        let [first, second] = if rng.random() { next } else { [next[1], next[0]] };
        state.play(first, second).expect("the game is not won yet");
        record.moves.push([first, second]);
    }
    while state.is_won() && rng.random_bool(0.25) {
        record.moves.push([rng.random_range(0..3), rng.random_range(0..3)]);
    }
    record
}

fn deal(rng: &mut Rng, pairs: usize) -> Vec<String> {
    const WORDS: [&str; 8] = ["cat", "Cat", "cats", "dog", "sun", "Moon", "x1", "R2D2"];
    let mut names: Vec<String> = match rng.random_range(0..5) {
        0 => (0..pairs).map(plain_name).collect(),
        1 => (0..pairs).map(|number| number.to_string()).collect(),
        2 => (0..pairs).map(|_| rng.random_range(0..1000).to_string()).collect(),
        3 => (0..pairs).map(|_| pick(rng, &WORDS).to_owned()).collect(),
        _ => {
            (0..pairs).flat_map(|_| pick(rng, &LOOKALIKES)).take(pairs).map(str::to_owned).collect()
        }
    };
    for number in 0..pairs {
        if names[..number].contains(&names[number]) {
            names[number] = format!("n{number}");
        }
    }
    names.extend_from_within(..);
    names.shuffle(rng);
    names
}

fn cheat(rng: &mut Rng, size: i64) -> Move {
    let inside = edgy_index(rng, size);
    let outside = [-1, -1, -2, -size, -size - 1, size, size, size + 1, 2 * size + 7, 1000];
    match rng.random_range(0..8) {
        0..2 => [inside; 2],
        2 => [pick(rng, &outside); 2],
        3 => [pick(rng, &outside), pick(rng, &outside)],
        _ => [inside, pick(rng, &outside)],
    }
}

/// A match, or a miss if one is wanted and the board allows it.
fn turn_two(rng: &mut Rng, state: &Game, is_miss: bool) -> Move {
    let size = state.size() as i64;
    let first = edgy_index(rng, size);
    let is_twin = |index: i64| state.card(index as usize) == state.card(first as usize);
    let wanted = |&index: &i64| index != first && (size == 2 || is_twin(index) != is_miss);
    [first, pick(rng, &(0..size).filter(wanted).collect::<Vec<_>>())]
}

fn edgy_index(rng: &mut Rng, size: i64) -> i64 {
    let anywhere = rng.random_range(0..size);
    pick(rng, &[0, size - 1, size / 2, anywhere, anywhere, anywhere])
}
