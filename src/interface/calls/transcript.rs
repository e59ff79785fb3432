//! The answer to a test of calls, which reads like statements typed at a prompt.
//!
//! ```text
//! >>> card.deposit(-3)
//! raises ValueError: not positive
//! >>> card.show()
//! prints: Balance: 4.5
//! >>> card.balance
//! 4.5
//! ```
//!
//! The code that runs a test starts each of its own lines with the byte 5 and a sign: `>` before a
//! statement, `=` before its value or its error, and `?` before a [`Fact`]. The program printed the
//! rest. Handouts store transcripts, so their form is a promise.

use serde::{Deserialize, Serialize};

use crate::interface::{files, records};
use crate::language::{Crash, Place};
use crate::text::{capture, regex};

pub const CALL: &str = ">>> ";
pub const PRINTED: &str = "prints:";
const FACT: &str = "turnwise: ";

/// What it means when a function prints.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Printing {
    /// The reference never does, so a student's debugging output does no harm.
    Ignored,
    Counts,
    /// An example does not say whether a line was printed or returned, nor always by which call.
    SameAsValue,
}

/// What was seen of a call besides its result. It is never compared or shown.
#[derive(Debug, PartialEq)]
pub enum Fact<'a> {
    /// Where in the program the error was raised.
    At(Place),
    /// The test uses a name that the program does not have.
    Missing,
    /// The function cannot take these arguments.
    Parameters,
    /// The function with this name changed a list, or the like, that it was given.
    Changes(&'a str),
}

/// One statement of a test, and what it did.
#[derive(Default)]
pub struct Call<'a> {
    pub text: &'a str,
    pub printed: Vec<&'a str>,
    /// The first line of its value or its error.
    pub result: Option<&'a str>,
    pub facts: Vec<Fact<'a>>,
}

impl Call<'_> {
    pub fn error(&self) -> Option<Crash> {
        let message = self.result.filter(|line| error_name(line).is_some())?.split_once(' ')?.1;
        let place = self.facts.iter().find_map(|fact| match fact {
            Fact::At(place) => Some(place.clone()),
            _ => None,
        });
        Some(Crash { message: message.into(), place })
    }
}

/// Turns what an adapted program has printed into a transcript.
pub fn of_output(stdout: &[u8]) -> Vec<u8> {
    let mut transcript = String::new();
    for line in String::from_utf8_lossy(stdout).split_inclusive('\n') {
        let (mut printed, own) = line.split_once('\x05').unwrap_or((line, ""));
        while let length @ 1.. = records::length_of_first(printed.as_bytes()) {
            transcript += &printed[..length];
            printed = &printed[length..];
        }
        if !printed.is_empty() {
            transcript += &format!("{PRINTED} {}\n", printed.trim_end_matches('\n'));
        }
        transcript += &match own.split_at_checked(1) {
            Some((">", statement)) => format!("{CALL}{statement}"),
            Some(("?", fact)) => format!("{FACT}{fact}"),
            Some((_, result)) => result.to_owned(),
            None => String::new(),
        };
    }
    // An object's address is another in each run.
    regex!(" at 0x[0-9a-fA-F]+>").replace_all(&transcript, ">").into_owned().into_bytes()
}

pub fn calls(transcript: &str) -> Vec<Call<'_>> {
    let mut calls: Vec<Call> = Vec::new();
    // The files that a test has written are no call's result.
    for line in files::split_answer(transcript).0.lines() {
        if let Some(text) = line.strip_prefix(CALL) {
            calls.push(Call { text, ..Call::default() });
        } else if let Some(call) = calls.last_mut() {
            match (line.strip_prefix(PRINTED), line.strip_prefix(FACT)) {
                (Some(text), _) => call.printed.push(text.trim_ascii()),
                (_, Some(text)) => call.facts.extend(fact(text)),
                _ => call.result = call.result.or(Some(line)),
            }
        }
    }
    calls
}

fn fact(text: &str) -> Option<Fact<'_>> {
    let (kind, rest) = text.split_once(' ').unwrap_or((text, ""));
    Some(match kind {
        "at" => {
            let (line, file) = rest.split_once(' ').unwrap_or((rest, ""));
            Fact::At(Place {
                line: line.parse().ok()?,
                file: (!file.is_empty()).then(|| file.into()),
            })
        }
        "missing" => Fact::Missing,
        "parameters" => Fact::Parameters,
        "changes" => Fact::Changes(rest),
        _ => return None,
    })
}

/// `ValueError`, for the line `raises ValueError: not positive`.
pub fn error_name(line: &str) -> Option<&str> {
    error_kinds(line).next()
}

/// An error's name, and then those of the classes that it extends, as in `raises Full (ValueError)`.
pub fn error_kinds(line: &str) -> impl Iterator<Item = &str> {
    // This is asked of every line that differs, and a regex takes longer.
    let is_error = line.starts_with("raises ") || line.starts_with("throws ");
    let kinds = is_error.then(|| capture(regex!(r"^\w+ ([^\s:(]+(?: \([^:]+\))?)(?::|$)"), line));
    kinds.flatten().unwrap_or_default().split([' ', '(', ',', ')']).filter(|it| !it.is_empty())
}

/// A line as it is compared, or `None` if it does not count. `trim` is for printed text.
pub fn counted(line: &str, printing: Printing, trim: fn(&str) -> &str) -> Option<String> {
    let printed = line.strip_prefix(PRINTED).map(|it| trim(it.strip_prefix(' ').unwrap_or(it)));
    match (printing, printed) {
        _ if line.starts_with(FACT) => None,
        (Printing::Ignored, Some(_)) => None,
        (Printing::Counts, Some(text)) => Some(format!("{PRINTED} {text}")),
        (Printing::SameAsValue, _) if line.starts_with(CALL) => None,
        (_, printed) => Some(printed.unwrap_or(trim(line)).to_owned()),
    }
}

/// The transcript as people see it.
pub fn without_facts(transcript: &str) -> String {
    transcript.split_inclusive('\n').filter(|line| !line.starts_with(FACT)).collect()
}

/// The transcript without the lines of the program at which its errors were raised.
pub fn without_places(transcript: &str) -> String {
    let is_place = |line: &str| line.strip_prefix(FACT).is_some_and(|it| it.starts_with("at "));
    transcript.split_inclusive('\n').filter(|line| !is_place(line)).collect()
}
