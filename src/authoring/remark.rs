//! What `verify` finds, and the words for it.

use std::fmt::{self, Display, Formatter};

use crate::check::{Counts, Verdict, Warning};
use crate::exercise::{Nouns, TestCase};
use crate::report::words;
use crate::teacher_exercise::{ExerciseFault, RunError, brief, the_input};
use crate::text::count;

#[derive(Clone, Copy, PartialEq)]
pub enum Severity {
    Good,
    /// Worth knowing, but no fault.
    Note,
    Fault,
}

/// A `&str` is the name of the program that the remark is about.
pub enum Remark<'a> {
    Fault(ExerciseFault),
    UnusedFiles(Vec<String>),
    ExamplesRead { examples: usize, fit_description: bool },
    GeneratorWorks(&'a str, usize),
    ReferencePassesExamples(&'a str, usize),
    Refusals { name: &'a str, refused: usize, tried: usize, commonest: Vec<Refusal<'a>> },
    ReferencePasses(&'a str, usize),
    ReferenceFails(&'a str, Verdict, &'a TestCase),
    ReferenceWarning(&'a str, Warning),
    PromptCounts(&'a str, String),
    RoundsHalves(&'a str, usize),
    RoundingUnknown(&'a str),
    CheckerWorks(&'a str, usize),
    IndentationIgnored,
    MistakeNotCaught(&'a str, usize),
    MistakeCaught { name: &'a str, cases: Counts, first: &'a TestCase, is_named: bool },
    MistakesAlike(&'a str, &'a str),
    FlakyMistake(&'a str),
    Scope(&'a str),
}

/// One place at which the reference refuses inputs.
pub struct Refusal<'a> {
    pub times: usize,
    pub first: &'a TestCase,
    pub error: &'a RunError,
}

impl Remark<'_> {
    pub fn severity(&self) -> Severity {
        use Remark::*;
        match self {
            ExamplesRead { .. } | GeneratorWorks(..) | CheckerWorks(..) => Severity::Good,
            ReferencePassesExamples(..) | ReferencePasses(..) | RoundsHalves(..) => Severity::Good,
            Refusals { refused: 0, .. } | MistakeCaught { is_named: true, .. } => Severity::Good,
            Refusals { .. } | MistakeCaught { .. } | UnusedFiles(_) | Scope(_) => Severity::Note,
            ReferenceWarning(..) | RoundingUnknown(_) | IndentationIgnored => Severity::Note,
            PromptCounts(..) => Severity::Note,
            Fault(_) | ReferenceFails(..) => Severity::Fault,
            MistakeNotCaught(..) | MistakesAlike(..) | FlakyMistake(_) => Severity::Fault,
        }
    }
}

impl Display for Remark<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        use Remark::*;
        match *self {
            Fault(ref fault) => fault.fmt(f),
            UnusedFiles(ref names) => {
                let names = names.join(", ");
                write!(
                    f,
                    "Not used, because Turnwise knows no file or folder of this name: {names}."
                )
            }
            ExamplesRead { examples, fit_description } => {
                let start = if fit_description { "input.txt fits the" } else { "Read" };
                write!(f, "{start} {}.", count(examples, "example"))
            }
            GeneratorWorks(name, inputs) => {
                let inputs = count(inputs, "different input");
                write!(f, "{name} makes {inputs}, the same for the same seed.")
            }
            ReferencePassesExamples(name, examples) => {
                write!(f, "{name} passes the {}.", count(examples, "example"))
            }
            Refusals { name, refused: 0, tried, .. } => {
                write!(f, "{name} refuses none of {} (0%).", count(tried, "generated input"))
            }
            Refusals { name, refused, tried, ref commonest } => {
                let percent = 100.0 * refused as f64 / tried as f64;
                let tried = count(tried, "generated input");
                write!(
                    f,
                    "{name} refuses {refused} of {tried} ({percent:.1}%), which are never used:"
                )?;
                commonest.iter().try_for_each(|Refusal { times, first, error }| {
                    write!(f, "\n{times} × {error}, as for {}", the_input(first))
                })
            }
            ReferencePasses(name, tests) => {
                write!(f, "{name} is deterministic: it passes {} again.", count(tests, "test"))
            }
            ReferenceFails(name, verdict, case) => {
                let (verdict, input) = (words::verdict(verdict), the_input(case));
                write!(f, "As a student's program, {name} gets \"{verdict}\" for {input}.")
            }
            ReferenceWarning(name, ref warning) => {
                write!(f, "{name}: {}", words::warning(warning, Nouns::of(false)))
            }
            PromptCounts(name, ref prompt) => write!(
                f,
                "{name} seems to ask for its input, as with {}, so students must ask in the same \
                 words. To allow any prompt or none, set `prompts = \"ignore\"` in exercise.toml.",
                brief(prompt)
            ),
            RoundsHalves(name, tests) => write!(
                f,
                "In {}, {name} rounds a half. Languages differ there, so both ways pass.",
                count(tests, "test")
            ),
            RoundingUnknown(name) => write!(
                f,
                "Turnwise cannot tell where {name} rounds a half, because its copy for that does not \
                 build or needs a sandbox. Only its own way of rounding passes."
            ),
            CheckerWorks(name, answers) => {
                let answers = count(answers, "right answer");
                write!(f, "{name} accepts {answers}, and does not crash on nonsense.")
            }
            IndentationIgnored => f.write_str(
                "Some answers have spaces at the start of a line, and a program without them \
                 passes. To make them count, set `keep_indentation = true` in exercise.toml.",
            ),
            MistakeNotCaught(name, tests) => {
                write!(f, "{name} is not caught: it passes all {}.", count(tests, "test"))
            }
            MistakeCaught { name, cases: Counts { run, failed, .. }, first, is_named } => {
                let (run, input) = (count(run, "test"), the_input(first));
                write!(f, "{name} is caught by {failed} of {run}, first by {input}, ")?;
                let never = "but is never named. That takes 20 tests with answers, and a program \
                    that does more than crash, or print the same, in nearly all of them.";
                f.write_str(if is_named { "and told apart." } else { never })
            }
            MistakesAlike(name, twin) => {
                write!(f, "{name} cannot be told apart from {twin}, so neither is ever named.")
            }
            FlakyMistake(name) => write!(f, "{name} is not deterministic, so it is never named."),
            Scope(scope) => write!(f, "Students will be told: {scope}"),
        }
    }
}
