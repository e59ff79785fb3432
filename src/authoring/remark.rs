//! What `verify` finds, and the words for it.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use crate::check::{Counts, Verdict, Warning};
use crate::exercise::{Nouns, TestCase};
use crate::locate::reference_mutants::ReferenceMutant;
use crate::report::words;
use crate::teacher_exercise::mutants::Score;
use crate::teacher_exercise::{ExerciseFault, RunError, brief, the_input};
use crate::text::{count, elide, near_difference};

const MOST_MUTANTS_SHOWN: usize = 5;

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
    ExamplesRead {
        examples: usize,
        fit_description: bool,
    },
    /// An example of calls, and why it does not fit `input.txt`.
    ExampleDoesNotFit(&'a str, String),
    /// The reference, and a file that it writes.
    FileIgnored(&'a str, String),
    GeneratorWorks(&'a str, usize),
    ReferencePassesExamples(&'a str, usize),
    Refusals {
        name: &'a str,
        refused: usize,
        tried: usize,
        commonest: Vec<Refusal<'a>>,
    },
    ReferencePasses(&'a str, usize),
    ReferenceFails(&'a str, Verdict, &'a TestCase),
    ReferenceWarning(&'a str, Warning),
    PromptCounts(&'a str, String),
    RoundsHalves(&'a str, usize),
    RoundingUnknown(&'a str),
    CheckerWorks(&'a str, usize),
    Mutants(&'a str, Score<'a>),
    MutantsUnknown(&'a str),
    LargeNumbers {
        tests: usize,
        first: &'a TestCase,
        number: String,
        is_answer: bool,
    },
    IndentationIgnored,
    MistakeNotCaught(&'a str, usize),
    MistakeCaught {
        name: &'a str,
        cases: Counts,
        first: &'a TestCase,
        is_named: bool,
    },
    MistakesAlike(&'a str, &'a str),
    FlakyMistake(&'a str),
    Starter {
        name: &'a str,
        passed: usize,
        tests: usize,
    },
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
            PromptCounts(..) | ExampleDoesNotFit(..) | FileIgnored(..) => Severity::Note,
            Mutants(_, score) if score.missed.is_empty() => Severity::Good,
            Mutants(..) | MutantsUnknown(_) | LargeNumbers { .. } => Severity::Note,
            Starter { passed, tests, .. } if passed < tests => Severity::Good,
            Fault(_) | ReferenceFails(..) | Starter { .. } => Severity::Fault,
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
            ExampleDoesNotFit(name, ref why) => write!(
                f,
                "The example {name} does not fit input.txt, so it is run but never shrunk: {why}"
            ),
            FileIgnored(name, ref file) => write!(
                f,
                "{name} writes the file `{file}`, which is not compared. To compare files, give an \
                 example an empty `.args` file, such as examples/1.args."
            ),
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
            Mutants(name, ref score) => mutants(f, name, score),
            MutantsUnknown(name) => write!(
                f,
                "Turnwise cannot try the tests on mutants of {name} (copies with one small change), \
                 because they do not build, do not run or need a sandbox."
            ),
            LargeNumbers { tests, first, ref number, is_answer } => {
                let (number, input) = (elide(number, 30), the_input(first));
                let place = if is_answer { "the answer for " } else { "" };
                write!(
                    f,
                    "Numbers that do not fit in 32 bits occur in {}, but in no example: {number} \
                     is in {place}{input}. A program that keeps them in a 32-bit `int` fails. Add \
                     such an example, or allow only smaller values.",
                    count(tests, "test")
                )
            }
            IndentationIgnored => f.write_str(
                "Some answers have spaces at the start of a line, and a program without them \
                 passes. To make them count, set `keep_indentation = true` in exercise.toml.",
            ),
            Starter { name, passed, tests } if passed < tests => write!(
                f,
                "{name} passes {passed} of {}, and goes into the handout.",
                count(tests, "test")
            ),
            Starter { name, .. } => {
                write!(f, "{name} passes every test, so the handout would give a solution away.")
            }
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
            Scope(scope) => write!(f, "A check with its handout will say: {scope}"),
        }
    }
}

fn mutants(f: &mut Formatter, name: &str, score: &Score) -> fmt::Result {
    let Score { mutants, ref missed, is_exact, uses_floats } = *score;
    let least = if is_exact || missed.is_empty() { "" } else { "at least " };
    let (caught, mutants) = (mutants - missed.len(), count(mutants, "mutant"));
    write!(
        f,
        "The tests catch {least}{caught} of {mutants} of {name} (copies with one small change)."
    )?;
    if missed.is_empty() {
        return Ok(());
    }
    f.write_str(if is_exact { " Not caught:" } else { " These passed every test that they ran:" })?;
    let shown = missed.iter().take(MOST_MUTANTS_SHOWN);
    for ReferenceMutant { line, before, after, .. } in shown.sorted_by_key(|it| it.line) {
        match near_difference(before, after).map(|it| elide(&it, 60)) {
            [before, after] if after.is_empty() => write!(f, "\nline {line}: without `{before}`"),
            [before, after] => write!(f, "\nline {line}: `{after}` in place of `{before}`"),
        }?;
    }
    if missed.len() > MOST_MUTANTS_SHOWN {
        write!(f, "\nand {} more", missed.len() - MOST_MUTANTS_SHOWN)?;
    }
    f.write_str(
        "\nSuch a change may make no difference, or need an input that is rare or not allowed. If \
         you know an input that shows one, add it as an example.",
    )?;
    let warning = " Avoid one that is exactly at a limit: with floating point, right programs may \
        differ there.";
    f.write_str(if uses_floats { warning } else { "" })
}
