//! A teacher's exercise on disk: reading its folder or its handout, starting one and testing one.

mod examples;
mod files;
mod handout;
mod new;
mod verify;

use std::path::Path;

pub use new::create;
pub use verify::{Finding, Grade, verify};

use crate::check::Runner;
use crate::custom::{Custom, Sample};
use crate::exercise::{BoxError, SourceFile};
use crate::program::{Options, Recorded};

/// Opens an exercise's folder, or a handout. Its programs run as `options` say, but for the limits.
pub fn open(path: &Path, sample: Sample, options: &Options) -> Result<Custom, BoxError> {
    let start = |file: &SourceFile, limits| -> Box<dyn Runner> {
        Box::new(Recorded::new(file, &Options { limits, ..options.clone() }))
    };
    match handout::find(path)? {
        Some(handout) => Ok(handout.open(&start)?),
        None => files::read(path)?.assemble(sample, &start),
    }
}
