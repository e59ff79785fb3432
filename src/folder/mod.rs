//! A teacher's exercise on disk: reading its folder or its handout, starting one and testing one.

mod examples;
mod files;
mod handout;
mod new;
mod parts;
mod programs;
mod verify;
mod vetting;

use std::path::Path;

pub use new::create;
pub use parts::includes;
use programs::{nudged_copies, starter};
pub use verify::{Remark, Severity, verify};

use crate::custom::{Custom, Parts, Sample};
use crate::exercise::BoxError;
use crate::program::Options;

/// Opens an exercise's folder or a handout, to judge programs by. A faulty exercise is an error.
/// Its programs run as `options` say, but for the limits.
pub fn open(path: &Path, sample: Sample, options: &Options) -> Result<Custom, BoxError> {
    if let Some(handout) = handout::find(path)? {
        return Ok(handout.open(&starter(options))?);
    }
    let parts = files::read(path)?;
    let texts = parts.texts();
    let exercise = assemble(parts, sample, options)?;
    vetting::vet(&exercise, &texts, options)?;
    Ok(exercise)
}

/// The same without a search for faults, for a teacher who is still at work on the exercise.
pub fn open_unvetted(path: &Path, sample: Sample, options: &Options) -> Result<Custom, BoxError> {
    match handout::find(path)? {
        Some(handout) => Ok(handout.open(&starter(options))?),
        None => assemble(files::read(path)?, sample, options),
    }
}

fn assemble(mut parts: Parts, sample: Sample, options: &Options) -> Result<Custom, BoxError> {
    let reference = parts.reference.as_ref();
    parts.nudged = reference.and_then(|file| nudged_copies(file, options)).unwrap_or_default();
    parts.assemble(sample, &starter(options))
}
