//! The flags for an exercise that has no folder.

use std::path::{Path, PathBuf};

use super::console;
use crate::authoring::LooseExamples;
use crate::report::style::{FAINT, paint};
use crate::text::{escape, first_few, quote_path};

/// A longer list of names would hide the report.
const MOST_NAMES: usize = 4;

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Any exercise, from its examples")]
pub struct GuessFlags {
    /// A program that is known to be right. With several, only inputs on which they agree are used
    #[arg(long, value_name = "RIGHT")]
    pub against: Vec<PathBuf>,
    /// The input of one of the statement's examples, with its answer in the .out file beside it. Give this once for each [default: those beside the program]
    #[arg(long, value_name = "IN")]
    pub example: Vec<PathBuf>,
}

impl GuessFlags {
    pub fn are_given(&self) -> bool {
        !self.against.is_empty() || !self.example.is_empty()
    }

    /// Those that are named, or else those that lie beside `program`. With `--against`, there are some.
    pub fn examples(&self, program: Option<&Path>) -> anyhow::Result<LooseExamples> {
        let found = match program.filter(|_| self.example.is_empty()) {
            Some(program) => LooseExamples::find(program),
            None => LooseExamples::read(&self.example),
        };
        let found = found.map_err(console::unboxed)?;
        anyhow::ensure!(
            !found.examples.is_empty() || !self.are_given(),
            "--against needs the statement's examples. Save the input of one as 1.in and its output \
             as 1.out, and add --example 1.in. Two or more examples make a better guess"
        );
        Ok(found)
    }

    /// Says which examples were found, since they may belong to another exercise.
    pub fn tell_of(&self, found: &LooseExamples) {
        let names = first_few(found.examples.iter().map(|it| escape(&it.name)), MOST_NAMES);
        if self.example.is_empty() {
            console::tell(paint(FAINT, format!("Taking {names} for the examples")));
        }
    }

    /// As they have to be typed.
    pub fn typed(&self) -> Vec<String> {
        let against = self.against.iter().map(|it| format!("--against {}", quote_path(it)));
        against
            .chain(self.example.iter().map(|it| format!("--example {}", quote_path(it))))
            .collect()
    }
}
