//! The memory games on which the exercise does not say what is right.

use super::cases::{LARGEST_BOARD, LONGEST_ELEMENT, game, sorted_board};
use super::protocol::{Move, Record};
use crate::exercise::{TestCase, Unspecified};

const LARGEST_INDEX: u64 = 999_999_999;
const MOST_MOVES: usize = 199;

pub fn all() -> Vec<Unspecified> {
    vec![
        Unspecified {
            id: "four-copies",
            description: "an element is on the board four times",
            is_likely: false,
            covers: |case| {
                let mut sorted = cards(case).to_vec();
                sorted.sort();
                sorted.windows(3).any(|three| three[0] == three[2])
            },
            cases: vec![case("a b a a b a", &[[3, 5]]), case("a b a a b a", &[[5, 2]])],
        },
        Unspecified {
            id: "penalty-name-on-board",
            description: "the board starts with an element named like a penalty",
            is_likely: false,
            covers: |case| {
                cards(case).iter().any(|card| card.starts_with('-') && card.ends_with('a'))
            },
            cases: vec![case("-1a b b -1a", &[[0, 0], [2, 3]])],
        },
        Unspecified {
            id: "punctuation",
            description: "an element has a character that is not a letter or a digit",
            is_likely: false,
            covers: |case| !cards(case).concat().bytes().all(|byte| byte.is_ascii_alphanumeric()),
            cases: vec![case("a,b * a.b $& a,b * a.b $&", &[[0, 2], [3, 7], [1, 4]])],
        },
        Unspecified {
            id: "huge-index",
            description: "an index has ten digits or more",
            is_likely: false,
            covers: |case| {
                moves(case).as_flattened().iter().any(|index| index.unsigned_abs() > LARGEST_INDEX)
            },
            // Within 32 bits. Beyond, nearly every program with fixed integers would differ.
            cases: vec![case("a a", &[[0, 2_000_000_000], [-2_000_000_000, 1]])],
        },
        Unspecified {
            id: "end-on-board",
            description: "an element is the word `end` itself",
            is_likely: false,
            covers: |case| cards(case).iter().any(|card| card == "end"),
            cases: Vec::new(),
        },
        Unspecified {
            id: "long-element",
            description: "an element has more than 12 characters",
            is_likely: false,
            covers: |case| cards(case).iter().any(|card| card.len() > LONGEST_ELEMENT),
            cases: Vec::new(),
        },
        Unspecified {
            id: "long-game",
            description: "a game has hundreds of moves",
            is_likely: true,
            covers: |case| moves(case).len() > MOST_MOVES,
            cases: vec![case("a a b b", &[vec![[0, 2]; 300], vec![[0, 0], [0, 1]]].concat())],
        },
        Unspecified {
            id: "large-board",
            description: "the board has more than 96 cards",
            is_likely: true,
            covers: |case| cards(case).len() > LARGEST_BOARD,
            cases: vec![TestCase::new(Record {
                cards: sorted_board(150),
                moves: vec![[299, 298], [98, 100], [298, 0], [200, 201]],
            })],
        },
    ]
}

fn case(cards: &str, moves: &[Move]) -> TestCase {
    TestCase::new(game(cards, moves))
}

fn cards(case: &TestCase) -> &[String] {
    &case.data::<Record>().cards
}

fn moves(case: &TestCase) -> &[Move] {
    &case.data::<Record>().moves
}
