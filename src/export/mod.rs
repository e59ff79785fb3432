//! Writes an exercise's tests in the formats of other judges.

mod destination;
mod error;
mod files;
mod formats;
pub mod handout;
mod latex;
mod problem;
mod selection;
mod statement;

use std::path::Path;

pub use destination::{Existing, check_apart};
pub use error::Error;
use files::SIGNATURE;
pub use formats::{FORMATS, Format};
use itertools::Itertools;
pub use problem::Problem;

use crate::exercise::Exercise;
use crate::interface::Interface;

pub struct Request<'a> {
    pub exercise: &'a dyn Exercise,
    pub format: &'a Format,
    pub seed: u64,
    pub path: &'a Path,
    /// Whether something that is already at `path` may be written over.
    pub force: bool,
}

pub struct Exported<'a> {
    pub problem: Problem<'a>,
    /// What was at the path before.
    pub found: Existing,
    /// What to do with the export.
    pub advice: String,
}

/// Other judges give a whole program its standard input, and compare all that it prints.
fn unusual_feature(interface: &Interface) -> Option<&'static str> {
    let Interface { calls, driver, ignores_prompts, has_files, .. } = interface;
    let features = [
        (calls.is_some(), "whose tests are calls"),
        (driver.is_some(), "with a driver"),
        (*ignores_prompts, "that ignores prompts"),
        (*has_files, "with arguments or files"),
    ];
    features.into_iter().find_map(|(is_used, feature)| is_used.then_some(feature))
}

pub fn export<'a>(request: &Request<'a>) -> Result<Exported<'a>, Error> {
    let Request { exercise, format, seed, path, force } = *request;
    if let Some(feature) = unusual_feature(exercise.interface()) {
        return Err(Error::OnlyAsHandout { format: format.name, feature });
    }
    let problem = Problem::new(exercise, seed, format.most_tests)?;
    if problem.is_interactive && !format.holds_interactive {
        let others = FORMATS.iter().filter(|it| it.holds_interactive).map(|it| it.name).join(", ");
        let (format, game) = (format.name, problem.name.to_owned());
        return Err(Error::Interactive { format, game, others });
    }
    let (output, advice) = (format.build)(&problem, path)?;
    let found = destination::write(&output, path, force)?;
    Ok(Exported { problem, found, advice })
}
