//! What a check can say besides its verdict. The words for each are in `report::words`.

use super::condition::{Likeness, OnlyWhen};
use super::runner::Variable;
use super::verdict::Verdict;
use super::wrong_file::WrongFile;
use crate::exercise::{Reach, TestCase};
use crate::language::{self, Crash, Language};

/// More about one failure: what its cases have in common, or how the program behaved.
#[derive(Clone, Debug)]
pub enum Note {
    /// The statement may not allow the case.
    Guessed(Reach),
    /// The teacher's checker gave this reason for rejecting the output.
    CheckerSays(String),
    /// The program passes when its input has this other layout.
    PassesInLayout(&'static str),
    PassesWithoutPrompts,
    PrintsNothing,
    PrintsTheSame,
    /// The expected output is all there, with other text around it.
    PrintsMore,
    /// Another message than the one shown is worded wrongly. `…` stands for each value.
    AlsoMisworded {
        printed: String,
        expected: String,
    },
    OnlyWhen(OnlyWhen),
    WrongAnswersAlike(Likeness),
    /// An expected line that is in no output. `…` stands for numbers.
    NeverPrints {
        message: String,
        /// Then it is a line of a transcript.
        is_of_call: bool,
    },
    /// The function with this name does, where the reference's does not.
    ChangesArgument(String),
    LacksErrorExit,
    /// It reads again after the last line of the input.
    AsksAgain,
    /// Prompts are ignored, and yet the program prints more than it should.
    UnknownPrompt,
    Stalled(Stall),
    /// Running out of time is its only failure.
    RightWhereItFinishes {
        /// The largest case that it passed, of those that are smaller than `too_large`.
        finished: TestCase,
        too_large: TestCase,
        /// Whether it has been seen to take long over a case, and still finish.
        is_slow: bool,
    },
    WrongFile(WrongFile),
    WritesOutsideArray,
    Uninitialised(Variable),
    ShrinkingTimedOut,
    DiagnosisPanicked,
}

impl Note {
    pub fn is_only_when(&self) -> bool {
        matches!(self, Self::OnlyWhen(_))
    }
}

/// What happened when a program waited for input instead of printing its next line.
#[derive(Clone, Debug)]
pub enum Stall {
    /// It went on to fail in some other way.
    BeforeFailing,
    UnfinishedLine,
    /// It printed only this, after it had been given all its input.
    NoPrompt(String),
    /// Given more input, it printed this line instead.
    OtherLine(String),
    LineCameAfterMoreInput,
    LineCameAfterAllInput,
    LineCameAfterEndOfInput,
}

/// Something worth saying that does not fail the program.
#[derive(Clone, Debug)]
pub enum Warning {
    /// Something that only one language has.
    Language(language::Warning),
    /// The program differs on a kind of case for which the exercise gives no rule.
    Unspecified {
        id: &'static str,
        description: &'static str,
        /// Whether a real judge might try such a case.
        is_likely: bool,
        case: TestCase,
    },
    /// A word of the input has a special meaning in the program.
    Sentinel(Sentinel),
    /// A function changes its argument where the reference's does not, but no test sees that.
    ChangesArgument { function: String, case: TestCase },
    /// The judge trims it, but another might not.
    LeadingBlankLine,
    /// Two runs of one case differed. These are their verdicts.
    Flaky { failed: Verdict, other: Verdict },
    /// Undefined behaviour.
    Sanitizer { finding: SanitizerFinding, is_output_right: bool },
    /// A failing program looks like one for this game, and not for the one that was named.
    OtherGame { likely: &'static str, named: String },
    /// Perhaps it has not been saved.
    EmptyFile,
    /// A judge takes only a plain source file.
    Notebook(Language),
    /// The names of the files besides the main one.
    SeveralFiles(Vec<String>),
}

impl Warning {
    /// Released in JSON, so none may change.
    pub fn id(&self) -> &'static str {
        match self {
            Self::Language(language::Warning { id, .. }) | Self::Unspecified { id, .. } => id,
            Self::Sentinel(_) => "own-marker",
            Self::ChangesArgument { .. } => "changes-argument",
            Self::LeadingBlankLine => "leading-blank-line",
            Self::Flaky { .. } => "nondeterministic",
            Self::Sanitizer { .. } => "sanitizer",
            Self::OtherGame { .. } => "other-game",
            Self::EmptyFile => "empty-file",
            Self::Notebook(_) => "notebook",
            Self::SeveralFiles(_) => "several-files",
        }
    }

    /// Whether a student can safely ignore it.
    pub fn is_minor(&self) -> bool {
        matches!(self, Self::Unspecified { is_likely: false, .. })
    }
}

/// Why a check could not compare every output.
#[derive(Clone, Debug)]
pub enum Scope {
    /// In the exercise's own words.
    OfExercise(String),
    NoAnswerForOwnInput,
}

/// A word with a special meaning in the program, such as `X` for a card that has been found.
#[derive(Clone, Debug)]
pub struct Sentinel {
    pub word: String,
    /// A case that fails because it contains the word.
    pub case: TestCase,
}

#[derive(Clone, Debug)]
pub struct SanitizerFinding {
    pub case: TestCase,
    pub crash: Crash,
}

pub enum UndefinedBehaviour {
    Sanitizer(SanitizerFinding),
    Uninitialised(Variable),
}
