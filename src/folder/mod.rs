//! A teacher's exercise on disk: reading its folder or its handout, starting one and testing one.

mod examples;
mod files;
mod handout;
mod new;
mod verify;

use std::path::Path;

pub use new::create;
pub use verify::{Remark, Severity, verify};

use crate::check::{Limits, Runner};
use crate::custom::{Custom, Sample};
use crate::exercise::{BoxError, SourceFile};
use crate::program::{Options, Recorded};

/// Opens an exercise's folder, or a handout. Its programs run as `options` say, but for the limits.
pub fn open(path: &Path, sample: Sample, options: &Options) -> Result<Custom, BoxError> {
    match handout::find(path)? {
        Some(handout) => Ok(handout.open(&starter(options))?),
        None => open_folder(path, sample, options),
    }
}

/// The same for a folder that is no handout.
fn open_folder(path: &Path, sample: Sample, options: &Options) -> Result<Custom, BoxError> {
    files::read(path)?.assemble(sample, &starter(options))
}

fn starter(options: &Options) -> impl Fn(&SourceFile, Limits) -> Box<dyn Runner> {
    move |file, limits| Box::new(Recorded::new(file, &Options { limits, ..options.clone() }))
}
