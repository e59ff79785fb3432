//! A teacher's exercise on disk: reading its folder or its handout, starting one and testing one.

mod examples;
mod files;
mod handout;
mod new;
mod parts;
mod verify;
mod vetting;

use std::path::Path;

pub use new::create;
pub use parts::includes;
pub use verify::{Remark, Severity, verify};

use crate::check::{Language, Limits, Runner};
use crate::custom::{Custom, Parts, Sample, nudge};
use crate::exercise::{BoxError, SourceFile};
use crate::program::{self, Options, Recorded};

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
    if let Some(SourceFile { name, text }) = &parts.reference
        && let Some(language) = Language::of_path(name.as_ref())
    {
        let copies = nudge::copies(language, &program::parse(language, text));
        parts.nudged =
            copies.into_iter().map(|text| SourceFile { name: name.clone(), text }).collect();
    }
    parts.assemble(sample, &starter(options))
}

fn starter(options: &Options) -> impl Fn(&SourceFile, Limits) -> Box<dyn Runner> {
    move |file, limits| Box::new(Recorded::new(file, &Options { limits, ..options.clone() }))
}
