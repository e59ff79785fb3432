//! Decides what a report says and in which order, as a list of [`Block`]s.
//!
//! A new kind of block is drawn in three places: `report/terminal/draw.rs`,
//! `grade/report/templates/blocks.html` and `web/src/check/blocks.ts`.

mod block;
mod failure;
mod localisation;
mod mending;
mod nearest_pass;
mod options;
mod source;
mod stepper;
mod trace;
mod verdict;

pub use block::{Block, InputLine, Row, Section, SourceLine, TableRow};
pub use mending::slips;
pub use options::{Commands, Files, Options, Room};
pub use source::files;
#[cfg(feature = "web-check")]
pub use source::line;
pub use verdict::verdict;

use crate::check::{Failure, Report};

/// The whole report at once. A terminal shows each of its first three parts as soon as it is known.
pub fn whole(report: &Report, options: &Options) -> Vec<Block> {
    let mut blocks = verdict(report, options);
    blocks.extend(slips(report, options));
    blocks.extend(findings(report, &report.failures, options));
    blocks.extend(source::files(report, options.files));
    blocks
}

/// What is only known at the end. `shown` are the failures that the reader has already seen.
pub fn findings(report: &Report, shown: &[Failure], options: &Options) -> Vec<Block> {
    match report.compile_error {
        Some(_) => mending::mended(report, options),
        None => Vec::from_iter(localisation::localisation(report, shown, options)),
    }
}
