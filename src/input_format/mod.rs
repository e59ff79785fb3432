//! The language of `input.txt`, which says what inputs an exercise allows. One description both
//! makes inputs and reads them, and nothing in it is run as code.
//!
//! The `writer` makes an input from a sequence of `choices`, which a `style` draws at random or the
//! `reader` finds in a text. To `shrink` an input is to edit its choices and write it again.

pub mod axis;
mod choices;
mod evaluate;
mod files;
mod limits;
mod named;
mod parser;
mod reader;
mod resolve;
mod shrink;
mod size;
mod style;
mod syntax;
#[cfg(test)]
mod tests;
mod types;
mod writer;

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use choices::{Choice, Siblings};
use itertools::Itertools;
use reader::Strictness;
use resolve::Outline;
use rust_decimal::Decimal;
pub use size::size;
use style::{Aim, Style};
use syntax::{Problem, Statement};
use writer::Writer;

use crate::exercise::TestCase;
use crate::exercise::random::{self, Rng};
use crate::text::{Invalid, elide, escape};

/// Values that may be drawn to find the first input, and each later one.
const EFFORT_FOR_THE_FIRST: usize = 1_500_000;
const EFFORT: usize = 100_000;
/// Tiny inputs that are drawn, and the values that may go into them all.
const TINY_DRAWS: usize = 600;
const EFFORT_FOR_TINY: usize = 300_000;
/// Sizes that are tried for the largest inputs, until one keeps to all the rules.
const LARGE_SIZES: [i128; 8] = [1_000_000, 100_000, 10_000, 1000, 300, 100, 30, 10];
/// Characters of a corrected line that a message shows.
const LONGEST_SUGGESTION: usize = 200;

/// Clones are cheap.
#[derive(Clone)]
pub struct Description(Arc<Resolved>);

struct Resolved {
    text: String,
    statements: Vec<Statement>,
    outline: Outline,
}

impl Description {
    /// Refuses a description for which no input can be found.
    pub fn parse(original: &str) -> Result<Self, Invalid> {
        // Text that is copied from a web page has no-break spaces.
        let text = original.replace('\u{a0}', " ");
        let located = |Problem { span, message }| Invalid::at(&text, span, message);
        let mut statements = parser::parse(&text).map_err(located)?;
        let outline = resolve::resolve(&mut statements).map_err(located)?;
        let description = Self(Arc::new(Resolved { text: original.into(), statements, outline }));
        description.first_input().map_err(|Problem { span, message }| {
            located(Problem::new(&span, format!("no input that fits was found: {message}")))
        })?;
        Ok(description)
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// Whether it has a `file NAME:` block.
    pub fn has_files(&self) -> bool {
        self.0.outline.has_files
    }

    /// The input in the description's exact layout, if it fits.
    pub fn read(&self, input: &str) -> Result<String, Invalid> {
        // An example's files come from a folder, which has no order.
        let orders = if self.has_files() { files::orders(input) } else { vec![input.into()] };
        let mut misfits = Vec::new();
        for input in &orders {
            match self.choices_of(input) {
                Ok(writer) => return Ok(writer.text),
                Err(problem) => misfits.push((input, problem)),
            }
        }
        let explained = misfits.into_iter().map(|(input, it)| (input, self.explain(input, it)));
        let farthest = explained.rev().max_by_key(|(_, problem)| problem.span.start);
        let (input, Problem { span, message }) = farthest.expect("there is at least one order");
        Err(Invalid::at(input, span, message))
    }

    /// Why `input` does not fit. `problem` misleads if spaces or quotes are in the way, as in
    /// `f([1,2])` for `f([1, 2])`.
    fn explain(&self, input: &str, problem: Problem) -> Problem {
        let written = match reader::read(&self.0.statements, input, Strictness::Loose) {
            Ok(choices) => self.play(&choices).map(|writer| writer.text).unwrap_or_default(),
            Err(loose) => return if loose.span == (0..0) { problem } else { loose },
        };
        let mut start = 0;
        for (given, wanted) in input.split('\n').zip(written.lines()) {
            if !given.split_ascii_whitespace().eq(wanted.split_ascii_whitespace()) {
                let packed = |line: &str| line.split_ascii_whitespace().collect::<String>();
                let part = if packed(given) == packed(wanted) { "spaces" } else { "quotes" };
                let wanted = escape(&elide(wanted, LONGEST_SUGGESTION)).to_string();
                let message = format!(
                    "the {part} have to be as in the description; write this line as `{wanted}`"
                );
                return Problem::new(&(start..start + given.len()), message);
            }
            start += given.len() + 1;
        }
        problem
    }

    /// `constants` are numbers that the exercise is known to care about.
    pub fn random(&self, rng: &mut Rng, constants: &[Decimal]) -> Option<String> {
        let mut effort = EFFORT;
        self.draw(&mut effort, || Style::random(rng, constants)).ok()
    }

    /// At least one input, and many of the shortest. They differ, and the smallest is first.
    pub fn tiny(&self) -> Vec<String> {
        let (mut rng, mut effort) = (random::seeded(0), EFFORT_FOR_TINY);
        let mut inputs: HashSet<String> = self.first_input().into_iter().collect();
        for _ in 0..TINY_DRAWS {
            let Ok(input) = self.draw(&mut effort, || Style::tiny(&mut rng)) else { break };
            inputs.insert(input);
            if effort == 0 {
                break;
            }
        }
        inputs.into_iter().sorted_by_cached_key(|input| (size(input), input.clone())).collect()
    }

    /// Inputs whose values are all at the ends of their ranges, and the largest inputs.
    pub fn extremes(&self) -> Vec<String> {
        let mut rng = random::seeded(0);
        let mut full = |size, aim| self.draw(&mut 0, || Style::full(&mut rng, size, aim)).ok();
        let mut inputs = Vec::new();
        let mut sizes = &LARGE_SIZES[..];
        for aim in [Aim::Anywhere, Aim::Highest, Aim::Lowest] {
            inputs.extend([0, 1, 2, 5].into_iter().filter_map(|size| full(size, aim)));
            // What was too large for one aim is not tried for the next.
            let mut tries = sizes.iter().enumerate();
            if let Some((failed, largest)) =
                tries.find_map(|(at, &size)| Some((at, full(size, aim)?)))
            {
                inputs.push(largest);
                sizes = &sizes[failed..];
            }
        }
        inputs
    }

    /// Inputs that are like `input` and may be smaller, the boldest cuts first. All of them fit.
    pub fn shrink_candidates(&self, input: &str) -> Vec<TestCase> {
        self.edited(input, shrink::edits)
    }

    /// The same, after inputs in which one choice is a little larger or smaller.
    pub fn variations(&self, input: &str) -> Vec<TestCase> {
        self.edited(input, |choices| [shrink::nudges(choices), shrink::edits(choices)].concat())
    }

    fn edited(&self, input: &str, edits: fn(&[Choice]) -> Vec<shrink::Edit>) -> Vec<TestCase> {
        let Ok(Writer { choices, text, .. }) = self.choices_of(input) else { return Vec::new() };
        let edits = edits(&choices);
        let original = Arc::new(Original { description: self.clone(), choices, text });
        let case = |edit| TestCase::new(Edited { original: Arc::clone(&original), edit });
        edits.into_iter().map(case).collect()
    }

    fn choices_of(&self, input: &str) -> Result<Writer<'_>, Problem> {
        let choices = reader::read(&self.0.statements, input, Strictness::Exact)?;
        self.play(&choices).map_err(|problem| Problem { span: 0..0, ..problem })
    }

    fn play(&self, choices: &[Choice]) -> Result<Writer<'_>, Problem> {
        let mut writer = Writer::new(&self.0.outline, None);
        writer.block(&self.0.statements, Siblings(choices))?;
        Ok(writer)
    }

    fn first_input(&self) -> Result<String, Problem> {
        let (mut rng, mut is_tiny) = (random::seeded(0), false);
        let mut effort = EFFORT_FOR_THE_FIRST;
        self.draw(&mut effort, || {
            is_tiny = !is_tiny;
            if is_tiny { Style::tiny(&mut rng) } else { Style::random(&mut rng, &[]) }
        })
    }

    /// Tries one style after another, at least one, until one gives an input or `effort` is spent.
    fn draw<'a>(
        &'a self,
        effort: &mut usize,
        mut style: impl FnMut() -> Style<'a>,
    ) -> Result<String, Problem> {
        /// What a try costs however short it is, in values.
        const OVERHEAD: usize = 10;
        loop {
            let mut writer = Writer::new(&self.0.outline, Some(style()));
            let written = writer.block(&self.0.statements, Siblings::default());
            *effort = effort.saturating_sub(OVERHEAD + writer.choices.len() + writer.wasted);
            if written.is_ok() || *effort == 0 {
                return written.map(|()| writer.text);
            }
        }
    }
}

struct Original {
    description: Description,
    choices: Vec<Choice>,
    text: String,
}

/// An input that is written only when it is needed, since a search stops at the first that helps.
struct Edited {
    original: Arc<Original>,
    edit: shrink::Edit,
}

impl fmt::Display for Edited {
    /// An edit that breaks a rule changes nothing.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Original { description, choices, text } = &*self.original;
        let edited = description.play(&shrink::apply(choices, &self.edit));
        f.write_str(edited.as_ref().map_or(text, |writer| &writer.text))
    }
}
