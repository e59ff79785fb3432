//! The layouts of the input that a program might expect in place of the exercise's.

use super::protocol::Record;
use crate::games::built_in::Layout;

pub const LAYOUTS: &[Layout<Record>] = &[
    Layout {
        description: "the number of words and the health are on lines of their own",
        write: |record| record.to_string().replacen(' ', "\n", 1),
    },
    Layout {
        description: "every value is on a line of its own",
        write: |record| record.to_string().replace(' ', "\n"),
    },
    Layout {
        description: "a word and its number of allowed mistypes are on lines of their own",
        write: |record| record.to_string().replace(' ', "\n").replacen('\n', " ", 1),
    },
];
