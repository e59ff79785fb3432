//! The notes under a failure.

use super::condition::{likeness, never_prints, only_when};
use super::trace::named;
use crate::check::{Note, Stall, Variable, WrongFile};
use crate::exercise::{Nouns, Reach, TestCase};
use crate::text::count;

/// In bytes. Of a longer input, the size says more than the start.
const LONGEST_QUOTED_INPUT: usize = 40;

pub fn note(note: &Note, nouns: Nouns) -> String {
    let Nouns { test, input, .. } = nouns;
    let sentence = match note {
        Note::Guessed(reach) => &guessed(*reach),
        Note::CheckerSays(reason) => &format!("The checker says: {reason}"),
        Note::PassesInLayout(layout) => &format!("The program passes when {layout}."),
        Note::PassesWithoutPrompts => {
            "The program passes if its questions to the user are left out."
        }
        Note::PrintsNothing => &format!(
            "The program prints nothing in any {test}. Is there code that prints, and does it run?"
        ),
        Note::PrintsTheSame => {
            "The program prints the same thing for every input. Check that it reads standard \
             input, and that what it reads can change the answer."
        }
        Note::PrintsMore => {
            "The program prints everything that is expected, but it also prints something extra."
        }
        Note::AlsoMisworded { printed, expected } => {
            &format!("Another message is also wrong: `{printed}` should be `{expected}`.")
        }
        Note::OnlyWhen(claim) => &only_when(claim, nouns),
        Note::WrongAnswersAlike(how) => &likeness(how, nouns),
        Note::NeverPrints { message, is_of_call } => &never_prints(message, *is_of_call),
        Note::ChangesArgument(function) => &format!(
            "In this test, `{function}` changes the argument that it is given. The teacher's solution does not."
        ),
        Note::LacksErrorExit => {
            "In this test, the program should stop with an exit code other than 0, such as 1. That is how a program says that something is wrong."
        }
        Note::AsksAgain => {
            "The program asks for more input than this test has. Does it refuse a value that is allowed, or not stop when it should?"
        }
        Note::UnknownPrompt => {
            "If that is a question to the user, end it with `:` or `?`. Then it does not count."
        }
        Note::RightWhereItFinishes { finished, too_large, is_slow } => {
            &right_where_it_finishes(finished, too_large, *is_slow, test)
        }
        Note::Stalled(how) => &stall(how),
        Note::WrongFile(WrongFile::Line(name, _)) => {
            &format!("What the program writes to the file `{name}` is wrong.")
        }
        Note::WrongFile(WrongFile::NotWritten(name)) => {
            &format!("The program should create or change the file `{name}`, but it does not.")
        }
        Note::WrongFile(WrongFile::NotKept(name)) => &format!(
            "The program changes or deletes the file `{name}`, which should stay as it is."
        ),
        Note::WritesOutsideArray => {
            "The program writes outside an array, so Turnwise stopped it there. A normal run does \
             not check for this. The program may seem to work, but it overwrites other data."
        }
        Note::Uninitialised(variable) => &uninitialised(variable),
        Note::ShrinkingTimedOut => {
            &format!("The search ran out of time, so a smaller {input} may fail too.")
        }
        Note::DiagnosisPanicked => {
            "Turnwise had an error of its own while it looked for the cause. The result above is \
             still correct."
        }
    };
    sentence.into()
}

fn right_where_it_finishes(
    finished: &TestCase,
    too_large: &TestCase,
    is_slow: bool,
    test: &str,
) -> String {
    let sizes = match (finished.value_count(), too_large.value_count()) {
        (fewer, more) if fewer < more && finished.input().len() > LONGEST_QUOTED_INPUT => format!(
            "It finishes in time with an input of {}, but not with this one of {more}.",
            count(fewer, "value")
        ),
        _ => {
            format!("It finishes in time with {}, but not with this one.", named(finished.input()))
        }
    };
    let right = format!("answer was right in every {test} that it finished");
    match is_slow {
        true => format!("The program is too slow for large inputs. Its {right}. {sizes}"),
        false => format!("The program’s {right}. {sizes}"),
    }
}

fn stall(stall: &Stall) -> String {
    let sentence = match stall {
        Stall::BeforeFailing => {
            "Before that, the program waited for input when it should have printed this line."
        }
        Stall::UnfinishedLine => "The program printed part of a line and then waited for input.",
        Stall::NoPrompt(output) => &format!(
            "The program never prints a prompt. After it got all its input, it printed only \
             `{output}`."
        ),
        Stall::OtherLine(line) => {
            &format!("Turnwise then gave the program more input, and its next line was `{line}`.")
        }
        Stall::LineCameAfterMoreInput => {
            "The line appeared after the program got more input. Does it read before it prints, \
             or flush its output too late?"
        }
        Stall::LineCameAfterAllInput => {
            "The line appeared after the program got the rest of its input."
        }
        Stall::LineCameAfterEndOfInput => "The line appeared only after the input had ended.",
    };
    sentence.into()
}

pub(super) fn uninitialised(Variable { name, place }: &Variable) -> String {
    format!(
        "The result depends on the value that `{name}` ({place}) has before the program gives it \
         one. That value can be anything."
    )
}

fn guessed(reach: Reach) -> String {
    let step = match reach {
        Reach::Example | Reach::Unknown => {
            return "Check that the statement allows this input.".into();
        }
        Reach::Within => {
            return "This input is a guess from the examples. Check that the statement allows it."
                .into();
        }
        Reach::Larger => "larger numbers and longer inputs",
        Reach::Smaller => "smaller numbers and shorter inputs",
        Reach::OtherRules => "values that they never have together, such as equal ones",
        Reach::Zero => "zero",
        Reach::Negative => "negative numbers",
    };
    format!(
        "Inputs like the examples all pass, so this guess goes one step beyond them, to \
         {step}. Check that the statement allows it."
    )
}
