//! Guesses an `input.txt` from an exercise's examples.
//!
//! `blocks` and `line` find the `shape` that the examples share. `experiments` ask a right program
//! about its fields. The `writer` then gives each field its `values` and `rules`, once for each
//! [`Reach`].

mod blocks;
mod cell;
mod code;
mod earlier;
mod experiments;
mod line;
pub mod pasted;
mod rules;
mod shape;
#[cfg(test)]
mod tests;
mod values;
mod writer;

use std::collections::HashSet;

use cell::Cell;
use code::Code;
pub use experiments::RightProgram;
use itertools::Itertools;
use line::Splitter;
use shape::Contents;
use writer::Evidence;

use crate::exercise::{BoxError, Reach};
use crate::input_format::Description;
use crate::text::regex;

/// Each example fits every description.
pub struct Guess {
    /// It keeps to what the examples show.
    pub description: Description,
    /// Each goes one step beyond that, in another way.
    pub beyond: Vec<(Reach, Description)>,
}

/// `None` if the examples have no shape in common.
pub fn guess(
    examples: &[&str],
    program: Option<&dyn RightProgram>,
) -> Result<Option<Guess>, BoxError> {
    let code = program.map(|it| Code::new(it.source()));
    let literals: HashSet<String> = code.iter().flat_map(|it| it.known_words(examples)).collect();
    let lines =
        examples.iter().enumerate().map(|(index, text)| Cell::lines(index, text)).collect_vec();
    let splitter = Splitter::new(&literals);
    for splitter in [splitter, splitter.for_whole_lines()] {
        let Some(parts) = blocks::find(&lines, splitter) else { continue };
        let contents = Contents::of(&parts);
        let findings = program
            .zip(code.as_ref())
            .map(|(program, code)| experiments::run(&contents, examples, program, code))
            .transpose()?
            .unwrap_or_default();
        let literals = program.map(|_| &literals);
        let evidence = Evidence {
            parts: &parts,
            contents: &contents,
            examples,
            findings: &findings,
            literals,
        };
        let describe = |reach| {
            let description = Description::parse(&writer::write(&evidence, reach)).ok();
            description.filter(|it| examples.iter().all(|example| it.read(example).is_ok()))
        };
        let Some(description) = describe(Reach::Within) else { continue };
        let beyond = Reach::BEYOND.into_iter().filter_map(|reach| Some((reach, describe(reach)?)));
        let beyond = beyond
            .filter(|it| it.1.text() != description.text())
            .unique_by(|it| it.1.text().to_owned());
        return Ok(Some(Guess { beyond: beyond.collect(), description }));
    }
    Ok(None)
}

impl Guess {
    /// The narrowest description that `input` fits.
    pub fn narrowest(&self, input: &str) -> Option<(Reach, &Description)> {
        let beyond = self.beyond.iter().map(|(reach, description)| (*reach, description));
        let mut all = [(Reach::Within, &self.description)].into_iter().chain(beyond);
        let (reach, description) = all.find(|it| it.1.read(input).is_ok())?;
        // A range that reaches 0 also has the values on the way there.
        let is_true = match reach {
            Reach::Zero => regex!(r"(^|[^\d.])0+(\.0+)?([^\d.]|$)").is_match(input),
            Reach::Negative => regex!(r"-\d").is_match(input),
            _ => true,
        };
        Some((if is_true { reach } else { Reach::OtherRules }, description))
    }
}
