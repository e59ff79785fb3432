//! Opens an exercise's folder, or a handout.

use std::path::Path;

use super::programs::{launcher, nudged_copies};
use super::{files, handout, validation};
use crate::exercise::BoxError;
use crate::process::Options;
use crate::teacher_exercise::{Draws, Parts, TeacherExercise};

/// Opens an exercise's folder or a handout, to judge programs by. A faulty exercise is an error.
/// Its programs run as `options` say, but for the limits.
pub fn open(path: &Path, draws: Draws, options: &Options) -> Result<TeacherExercise, BoxError> {
    if let Some(handout) = handout::find(path)? {
        return Ok(handout.open(&launcher(options))?);
    }
    let parts = files::read(path)?;
    let texts = parts.texts();
    let exercise = assemble(parts, draws, options)?;
    validation::validate(&exercise, &texts, options)?;
    Ok(exercise)
}

/// The same without a search for faults, for a teacher who is still at work on the exercise.
pub fn open_unvalidated(
    path: &Path,
    draws: Draws,
    options: &Options,
) -> Result<TeacherExercise, BoxError> {
    match handout::find(path)? {
        Some(handout) => Ok(handout.open(&launcher(options))?),
        None => assemble(files::read(path)?, draws, options),
    }
}

pub(super) fn assemble(
    mut parts: Parts,
    draws: Draws,
    options: &Options,
) -> Result<TeacherExercise, BoxError> {
    let reference = parts.reference.as_ref();
    parts.nudged = reference.and_then(|file| nudged_copies(file, options)).unwrap_or_default();
    parts.assemble(draws, &launcher(options))
}
