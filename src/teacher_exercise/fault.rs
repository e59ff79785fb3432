//! What can be wrong with an exercise, and the words for it. None of it is a student's fault.

use std::path::PathBuf;
use std::sync::Arc;

use super::program::{Reply, RunError};
use crate::exercise::TestCase;
use crate::text::{Invalid, elide, near_difference, on_one_line};

/// A `name` is that of the file at fault.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ExerciseFault {
    /// A place in one of the exercise's files.
    #[error("{file}, {invalid}")]
    InFile { file: String, invalid: Arc<Invalid> },

    #[error("exercise.toml: `{key}` is {value}; expected {low} to {high}{unit}")]
    SettingOutOfRange { key: &'static str, value: f64, low: f64, high: f64, unit: &'static str },
    #[error("exercise.toml: `keep_indentation` needs `compare = \"lines\"`")]
    IndentationOfWords,
    #[error("exercise.toml has `calls = true`, which cannot be used together with {0}")]
    NotWithCalls(&'static str),
    #[error("exercise.toml: `error_messages` needs `calls = true`")]
    ErrorMessagesWithoutCalls,
    #[error(
        "exercise.toml has `calls = true`, which needs a reference in {languages}. For {name}, \
         write a driver that calls the functions, and remove that setting"
    )]
    CallsInOtherLanguage { name: String, languages: String },
    #[error(
        "this package compares outputs in a way of its own, which Turnwise does not run. Say how \
         to compare them in an exercise.toml, or add a checker"
    )]
    ForeignValidator,
    #[error("there is {0} and {1}; keep one")]
    TwoPrograms(String, String),
    #[error("mistakes/{0} and {1} would have one id; rename one")]
    TwoMistakesWithOneId(String, String),
    /// The message is the toolchain's.
    #[error("{0}")]
    UnusableProgram(String),
    #[error("{0}\nFix it, or take it out of the exercise.")]
    UnusableMistake(String),

    #[error(
        "{} has no examples. It needs at least examples/1.in and examples/1.out; `turnwise new \
         DIR` writes an exercise to start from",
        .0.display()
    )]
    NoExamples(PathBuf),
    #[error("{0} has no output (.out) of the same name beside it")]
    ExampleWithoutOutput(String),
    #[error("{0} has no input (.in) of the same name beside it")]
    ExampleWithoutInput(String),
    #[error("{0}: {1}")]
    UnusableExample(String, String),
    #[error("{0} and {1} are the same input, but their outputs differ")]
    ExamplesDisagree(String, String),

    #[error(
        "{0} is a dialogue from a terminal, which needs `prompts = \"ignore\"` in exercise.toml"
    )]
    DialogueWithoutSetting(String),
    #[error(
        "{0} is taken for a dialogue from a terminal, and only a reference can tell which of its \
         lines were typed. Add one, or split the dialogue into an .in and an .out file"
    )]
    DialogueWithoutReference(String),
    #[error(
        "{name} does not print the dialogue in {example}. Given {}, it prints {}.\nThe two must \
         have the same prompts and answers. Or split the dialogue into an .in and an .out file.",
        brief(&.closest[0]),
        brief(&.closest[1])
    )]
    ReferenceFailsDialogue { name: String, example: String, closest: Box<[String; 2]> },

    #[error(
        "{0} cannot be used: a driver is for a compiled language. To test functions in this one, \
         remove it and set `calls = true` in exercise.toml"
    )]
    NeedlessDriver(String),
    #[error("{0} needs a reference with the functions that it calls, so that it can be tested")]
    DriverWithoutReference(String),
    #[error("{0} is built with {1}, so it must be in the same language")]
    NotInDriversLanguage(String, String),

    /// The compiler's message would show its code to a student.
    #[error("{0} does not compile, so it cannot serve as the right program")]
    RightProgramDoesNotCompile(String),
    #[error("{name} fails the example {example}: {why}")]
    ReferenceFailsExample { name: String, example: String, why: Objection },
    #[error(
        "{name} fails on {}: {error}\nIf that input is allowed, fix {name}{}. If it is not, rule \
         it out in {}, or refuse it in {name} with `{assertion}`.",
        the_input(.case),
        if .error.is_limit() { " or raise the limit in exercise.toml" } else { "" },
        if *.is_generated { "the generator" } else { "input.txt" }
    )]
    ReferenceFails {
        name: String,
        case: TestCase,
        error: RunError,
        is_generated: bool,
        assertion: &'static str,
    },
    #[error(
        "{name} gives two answers for {}: {}.\nIf it goes through a set, sort that first. If both \
         answers are right, set `any_order` in exercise.toml or add a checker.",
        the_input(.case),
        in_two_runs(.replies)
    )]
    FlakyReference { name: String, case: TestCase, replies: Box<[Reply; 2]> },
    #[error(
        "{0} refuses every generated input, so only the examples would be tested.\nPut more of its \
         rules into input.txt, or write a generator."
    )]
    ReferenceRefusesAll(String),
    #[error(
        "{name} prints nothing, and the file `{written}` that it writes is not compared, so any \
         program would pass.\nTo compare files, give an example an empty `.args` file, such as \
         examples/1.args."
    )]
    OnlyWritesFiles { name: String, written: String },
    #[error(
        "{name} has undefined behaviour, so its answers are a matter of chance. {what}\nFix {name}."
    )]
    UndefinedBehaviour { name: String, what: String },

    #[error("{name} fails, given the seed and size {} on standard input: {error}", brief(.request))]
    GeneratorFails { name: String, request: String, error: RunError },
    #[error("{name} prints nothing, given the seed and size {} on standard input", brief(.request))]
    SilentGenerator { name: String, request: String },
    #[error(
        "{0} prints different inputs for one seed, so no check can be repeated.\nSeed its random \
         numbers with the first number that it reads."
    )]
    FlakyGenerator(String),

    #[error(
        "{name} {}. It was given {}, and as the output {}",
        no_verdict(.reply),
        the_input(.case),
        brief(.output)
    )]
    CheckerFails { name: String, case: TestCase, output: String, reply: Box<Reply> },
    #[error("{name} rejects the right answer {} for {}: {why}", brief(.answer), the_input(.case))]
    CheckerTooStrict { name: String, case: TestCase, answer: String, why: String },
    #[error("{0} accepts an empty output and other nonsense.")]
    CheckerTooLax(String),

    #[error("this handout has format {0}, which needs a newer Turnwise")]
    NewerHandout(u32),
    #[error("handout.json is damaged, so get the handout again: {0}")]
    DamagedHandout(String),
}

impl ExerciseFault {
    pub fn in_file(file: impl Into<String>, invalid: Invalid) -> Self {
        Self::InFile { file: file.into(), invalid: Arc::new(invalid) }
    }
}

/// Why a run of the reference does not count as right.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Objection {
    #[error("{0}")]
    Fails(RunError),
    #[error("{0}")]
    FromChecker(String),
    #[error(
        "it ends with an error exit code where {} is expected. If that is its message on \
         standard error, leave it out of the example: only standard output counts",
        brief(.0)
    )]
    ErrorExit(String),
    #[error(
        "the two differ only in prompts, or in the lines that were typed after them.\nSo that \
         those do not count, set `prompts = \"ignore\"` in exercise.toml."
    )]
    Prompts,
    #[error("it prints {} where {} is expected", briefs(.actual, .expected)[0], briefs(.actual, .expected)[1])]
    WrongLine { expected: String, actual: String },
}

fn in_two_runs(replies: &[Reply; 2]) -> String {
    let [first, second] = match replies {
        [Ok(first), Ok(second)] => briefs(first, second),
        _ => replies.each_ref().map(|it| it.as_deref().map_or_else(RunError::to_string, brief)),
    };
    format!("{first} in one run, and {second} in another")
}

fn no_verdict(reply: &Reply) -> String {
    match reply {
        Ok(text) => {
            let text = brief(text.trim_ascii());
            format!("prints {text}, where `ok` or `wrong: REASON` is expected")
        }
        Err(error) => format!("fails: {error}"),
    }
}

/// An input or an output, short enough for a message.
pub fn brief(text: &str) -> String {
    match on_one_line(text) {
        text if text.is_empty() => "nothing".into(),
        text => format!("`{}`", elide(&text, 60)),
    }
}

/// As [`brief`], for two texts that may differ only after a long start.
fn briefs(one: &str, other: &str) -> [String; 2] {
    near_difference(one, other).map(|it| brief(&it))
}

pub fn the_input(case: &TestCase) -> String {
    match case.input().trim_ascii() {
        "" => "the empty input".into(),
        _ => format!("the input {}", brief(case.input())),
    }
}
