//! The warnings at the end of a report.

use std::fmt::{self, Display, Formatter};

use super::notes::uninitialised;
use super::verdict::verdict;
use crate::check::{SanitizerFinding, UndefinedBehaviour, Verdict, Warning};
use crate::exercise::{Nouns, TestCase};
use crate::text::{count, elide, list, on_one_line};

pub const MINOR_WARNINGS: &str = "Inputs for which the exercise has no rule";

pub fn minor_warnings(number: usize) -> String {
    let inputs = count(number, "unusual input");
    format!(
        "The program differs from Turnwise's solution on {inputs}. The exercise does not say \
         what is right there, so this is not a mistake."
    )
}

pub fn warning(warning: &Warning, nouns: Nouns) -> String {
    match warning {
        Warning::Language(warning) => warning.message.clone(),
        Warning::Unspecified { description, case, .. } => format!(
            "The program differs from Turnwise's solution when {description} ({}). The exercise \
             does not say what is right there.",
            in_brief(case),
        ),
        Warning::Sentinel(sentinel) => format!(
            "The program differs from Turnwise's solution when an element is `{}` ({}). Your \
             code also has this word in quotes. If you use it to mark a card as found, choose a \
             value that no card can have, such as an empty string.",
            sentinel.word,
            on_one_line(sentinel.case.input()),
        ),
        Warning::ChangesArgument { function, case } => format!(
            "`{function}` changes the argument that it is given, and the teacher's solution does \
             not ({}). Its results are right, but the caller may still need that value.",
            in_brief(case),
        ),
        Warning::LeadingBlankLine => "The output starts with an empty line. The exercise's judge \
            usually ignores that, but a stricter judge would not."
            .into(),
        &Warning::Flaky { failed, other } => flaky(failed, other, nouns),
        Warning::Sanitizer { finding, is_output_right } => {
            sanitizer(finding, *is_output_right, nouns)
        }
        Warning::OtherGame { likely, named } => {
            format!("This looks like a program for {likely}, but it was checked as {named}.")
        }
        Warning::EmptyFile => "The file is empty. Has it been saved?".into(),
        Warning::Notebook(language) => format!(
            "The notebook's code cells were run from top to bottom. An online judge expects one \
             .{} file, so copy them into one before you submit.",
            language.spec().extensions[0]
        ),
        Warning::SeveralFiles(others) => format!(
            "The program also uses {}. An online judge expects one file, so put all the code \
             into one before you submit.",
            list(others)
        ),
    }
}

fn flaky(failed: Verdict, other: Verdict, nouns: Nouns) -> String {
    let then = match other {
        Verdict::Accepted => "passed it".to_owned(),
        _ if other == failed => "printed something else".to_owned(),
        _ => format!("got the verdict \"{}\"", verdict(other)),
    };
    let is_near = |limit| failed != other && [failed, other].contains(&limit);
    let advice = match is_near(Verdict::TimeLimit) || is_near(Verdict::MemoryLimit) {
        true => "The program may just be close to that limit.",
        false => {
            "The usual causes are random numbers, clocks, threads, and memory that never gets a value."
        }
    };
    format!(
        "The program does not always do the same thing with the same {}: another run {then}. \
         {advice}",
        nouns.input,
    )
}

fn sanitizer(finding: &SanitizerFinding, is_output_right: bool, nouns: Nouns) -> String {
    let SanitizerFinding { case, crash } = finding;
    let line = crash.place.as_ref().map(|place| format!(" on {place}")).unwrap_or_default();
    let fault = format!("an error{line}: {} ({}: {})", crash.message, nouns.input, in_brief(case));
    match is_output_right {
        true => format!(
            "The output is right, but a run with extra checks (a sanitizer) found {fault}. The \
             program may go wrong on another computer."
        ),
        false => format!("A run with extra checks (a sanitizer) found {fault}."),
    }
}

fn in_brief(case: &TestCase) -> String {
    elide(&on_one_line(case.input()), 48)
}

/// Only a teacher's reference is inspected in this way, so its cases are never called games.
impl Display for UndefinedBehaviour {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&match self {
            Self::Sanitizer(finding) => sanitizer(finding, false, Nouns::of(false)),
            Self::Uninitialised(variable) => uninitialised(variable),
        })
    }
}
