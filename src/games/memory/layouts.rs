//! The layouts of the input that a program might expect in place of the exercise's.

use super::protocol::Record;
use crate::games::built_in::Layout;

pub const LAYOUTS: &[Layout<Record>] = &[
    Layout {
        description: "each index of a move is on a line of its own",
        write: |record| lay_out(record, "", " ", "\n"),
    },
    Layout {
        description: "the number of cards comes before the board",
        write: |record| lay_out(record, &format!("{}\n", record.cards.len()), " ", " "),
    },
    Layout {
        description: "the cards are separated by commas",
        write: |record| lay_out(record, "", ", ", " "),
    },
    Layout {
        description: "the cards are separated by commas",
        write: |record| lay_out(record, "", ",", " "),
    },
    Layout {
        description: "the indexes are separated by a comma",
        write: |record| lay_out(record, "", " ", ", "),
    },
    Layout {
        description: "everything is separated by commas",
        write: |record| lay_out(record, "", ", ", ", "),
    },
];

fn lay_out(record: &Record, heading: &str, between_cards: &str, between_indexes: &str) -> String {
    let moves =
        record.moves.iter().map(|[first, second]| format!("{first}{between_indexes}{second}\n"));
    format!("{heading}{}\n{}end\n", record.cards.join(between_cards), moves.collect::<String>())
}
