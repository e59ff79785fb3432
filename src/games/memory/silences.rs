//! The memory games on which the exercise does not say what is right.

use super::cases::{LARGEST_BOARD, game, sorted_board};
use super::protocol::Record;
use crate::games::Silence;

/// The largest index that is "well within 32 bits".
const LARGEST_INDEX: u64 = 1 << 30;

pub fn all() -> Vec<Silence<Record>> {
    vec![
        Silence {
            id: "four-copies",
            description: "an element is on the board four times",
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
            covers: |record| {
                record.cards.iter().any(|card| card.starts_with('-') && card.ends_with('a'))
            },
            games: vec![game("-1a b b -1a", &[[0, 0], [2, 3]])],
        },
        Silence {
            id: "punctuation",
            description: "elements hold other characters than letters and digits",
            covers: |record| {
                !record.cards.concat().bytes().all(|byte| byte.is_ascii_alphanumeric())
            },
            games: vec![game("a,b * a.b $& a,b * a.b $&", &[[0, 2], [3, 7], [1, 4]])],
        },
        Silence {
            id: "huge-index",
            description: "an index does not fit in 32 bits",
            covers: |record| {
                record.moves.as_flattened().iter().any(|index| index.unsigned_abs() > LARGEST_INDEX)
            },
            // Nearly every program in a language with fixed integers would differ, to no purpose.
            games: Vec::new(),
        },
        Silence {
            id: "large-board",
            description: "the board has hundreds of cards",
            covers: |record| record.cards.len() > LARGEST_BOARD,
            games: vec![Record {
                cards: sorted_board(150),
                moves: vec![[299, 298], [98, 100], [298, 0], [200, 201]],
            }],
        },
    ]
}
