//! Decides what a report says and in which order, as a list of [`Block`]s.
//!
//! A new kind of block is drawn in three places: `report/terminal/draw.rs`,
//! `grade/report/templates/blocks.html` and `web/src/check/blocks.ts`.

mod block;
mod failure;
mod localisation;
mod nearest_pass;
mod options;
mod source;
mod stepper;
mod trace;
mod verdict;

pub use block::{Block, InputLine, Row, Section, SourceLine};
pub use localisation::localisation;
pub use options::{Commands, Files, Options, Room};
pub use verdict::verdict;

use crate::check::Report;

/// The whole report at once. A terminal shows [`verdict()`] first, and [`localisation()`] when the
/// search has ended.
pub fn whole(report: &Report, options: &Options) -> Vec<Block> {
    let mut blocks = verdict(report, options);
    blocks.extend(localisation(report, &report.failures, options));
    blocks.extend(source::files(report, options.files));
    blocks
}
