//! Mends the syntax of a program that does not compile.
//!
//! `broken` reads a file as `tokens`, and says which lines the compiler and the grammar suspect.
//! `edits` lists small changes to those lines. `search` builds the likeliest, and adds one after
//! another to a `draft` until the compiler accepts it. The tests choose among such `finalists`.

mod broken;
mod draft;
mod edit;
mod edits;
mod finalists;
mod rejection;
mod search;
mod tokens;

use search::Search;

use super::contained::contained;
use super::rebuilder::Rebuilder;
use crate::check::{Listener, Localisation, Report, Request, Sample, SearchNote};
use crate::language::Source;

/// Adds the slips to the `report` of a program that does not compile, if mending them makes it
/// compile. Gives the mended source, unless that may not run here.
pub fn mend(
    report: &mut Report,
    request: &Request,
    builder: &dyn Rebuilder,
    listener: Listener,
) -> Option<Source> {
    let (language, message) = (report.source.language?, report.compile_error.as_deref()?);
    let exercise = request.exercise_named(report.exercise.as_deref());
    let sample = exercise.map(|exercise| Sample { exercise, seed: request.seed });
    let search = Search::new(builder, language, sample, listener);
    let found = match contained(|| search.run(message)) {
        Ok(found) => found?,
        Err(error) => Localisation {
            note: Some(SearchNote::Stopped(error.to_string())),
            ..Default::default()
        },
    };
    let runnable = found.repair.clone().filter(|_| found.note.is_none());
    report.localisation = Some(found);
    runnable
}
