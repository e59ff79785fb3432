//! The layouts of the input that a program might expect in place of the exercise's.

use super::protocol::{Record, spaced};
use crate::games::built_in::Layout;

pub const LAYOUTS: &[Layout<Record>] = &[
    Layout {
        description: "the opponent's first sign and the number of rounds share a line",
        write: |record| lay_out(record, [" ", "\n", " "]),
    },
    Layout {
        description: "each sign is on a line of its own",
        write: |record| lay_out(record, ["\n"; 3]),
    },
    Layout {
        description: "the whole input is on one line",
        write: |record| lay_out(record, [" "; 3]),
    },
    Layout {
        description: "the number of rounds and the player's signs share a line",
        write: |record| lay_out(record, ["\n", " ", " "]),
    },
    Layout {
        description: "the first two numbers share a line, and each later sign has its own",
        write: |record| lay_out(record, [" ", "\n", "\n"]),
    },
    Layout {
        description: "the number of rounds comes before the opponent's first sign",
        write: |record| {
            let signs = spaced(record.signs.iter().copied());
            format!("{}\n{}\n{signs}\n", record.signs.len(), record.first.fingers())
        },
    },
];

fn lay_out(record: &Record, [after_first, after_count, between_signs]: [&str; 3]) -> String {
    let signs = spaced(record.signs.iter().copied()).replace(' ', between_signs);
    format!("{}{after_first}{}{after_count}{signs}\n", record.first.fingers(), record.signs.len())
}
