//! The memory games on which the exercise does not say what is right.

use super::cases::{LARGEST_BOARD, LONGEST_ELEMENT, game, sorted_board};
use super::protocol::Record;
use crate::games::Silence;

const LARGEST_INDEX: u64 = 999_999_999;
const MOST_MOVES: usize = 199;

pub fn all() -> Vec<Silence<Record>> {
    vec![
        Silence {
            id: "four-copies",
            description: "an element is on the board four times",
            is_likely: false,
            covers: |record| {
                let mut cards = Vec::from_iter(&record.cards);
                cards.sort();
                cards.windows(3).any(|three| three[0] == three[2])
            },
            games: vec![game("a b a a b a", &[[3, 5]]), game("a b a a b a", &[[5, 2]])],
        },
        Silence {
            id: "penalty-name-on-board",
            description: "the board starts with an element named like a penalty",
            is_likely: false,
            covers: |record| {
                record.cards.iter().any(|card| card.starts_with('-') && card.ends_with('a'))
            },
            games: vec![game("-1a b b -1a", &[[0, 0], [2, 3]])],
        },
        Silence {
            id: "punctuation",
            description: "elements hold other characters than letters and digits",
            is_likely: false,
            covers: |record| {
                !record.cards.concat().bytes().all(|byte| byte.is_ascii_alphanumeric())
            },
            games: vec![game("a,b * a.b $& a,b * a.b $&", &[[0, 2], [3, 7], [1, 4]])],
        },
        Silence {
            id: "huge-index",
            description: "an index has ten digits or more",
            is_likely: false,
            covers: |record| {
                record.moves.as_flattened().iter().any(|index| index.unsigned_abs() > LARGEST_INDEX)
            },
            // Within 32 bits. Beyond, nearly every program with fixed integers would differ.
            games: vec![game("a a", &[[0, 2_000_000_000], [-2_000_000_000, 1]])],
        },
        Silence {
            id: "end-on-board",
            description: "an element is the word `end` itself",
            is_likely: false,
            covers: |record| record.cards.iter().any(|card| card == "end"),
            games: Vec::new(),
        },
        Silence {
            id: "long-element",
            description: "an element has more than 12 characters",
            is_likely: false,
            covers: |record| record.cards.iter().any(|card| card.len() > LONGEST_ELEMENT),
            games: Vec::new(),
        },
        Silence {
            id: "long-game",
            description: "a game has hundreds of moves",
            is_likely: true,
            covers: |record| record.moves.len() > MOST_MOVES,
            games: vec![game("a a b b", &[vec![[0, 2]; 300], vec![[0, 0], [0, 1]]].concat())],
        },
        Silence {
            id: "large-board",
            description: "the board has more than 96 cards",
            is_likely: true,
            covers: |record| record.cards.len() > LARGEST_BOARD,
            games: vec![Record {
                cards: sorted_board(150),
                moves: vec![[299, 298], [98, 100], [298, 0], [200, 201]],
            }],
        },
    ]
}
