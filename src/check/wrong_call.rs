//! In a test of calls: the first one that goes wrong, and how.

use super::compare::{Comparison, Difference};
use crate::interface::Calls;
use crate::interface::transcript::{self, CALL, Call, Fact, PRINTED, Printing};
use crate::language::Crash;
use crate::text::{regex, words};

/// How a call went wrong, where that is one of the usual ways.
#[derive(Clone, Debug, PartialEq)]
pub enum CallMistake {
    PrintsItsResult,
    ReturnsItsOutput,
    ReturnsNothing,
    MissingName,
    WrongParameters,
    /// In an earlier call, and this one uses the argument.
    ChangedArgument,
}

/// One statement of a test.
#[derive(Clone, Debug)]
pub struct WrongCall {
    pub text: String,
    /// The index of its first line in the test.
    pub line: usize,
}

impl WrongCall {
    /// The last of `calls`, which `test` starts with.
    fn last_of(calls: &[Call], test: &str) -> Option<Self> {
        let mut lines = test.lines().enumerate();
        let mut start =
            |call: &Call| lines.find(|(_, it)| !it.is_empty() && call.text.starts_with(it));
        let (line, _) = calls.iter().map(&mut start).last()??;
        Some(Self { text: calls.last()?.text.into(), line })
    }
}

#[derive(Clone, Default)]
pub struct CallFindings {
    /// The statement at which the output first differs, if that is known.
    pub wrong_call: Option<WrongCall>,
    /// The error that it raised in place of what was expected.
    pub crash: Option<Crash>,
    pub mistake: Option<CallMistake>,
    /// A function that changed its argument by then, where the reference's did not.
    pub changes_argument: Option<String>,
}

impl CallFindings {
    /// For a run with no one right output. An error that no example names is taken for a crash.
    pub fn of_errors(tested: &Calls, test: &str, output: &str) -> Self {
        let crashes = |call: &Call| {
            let mut kinds = transcript::error_kinds(call.result.unwrap_or_default());
            call.error().is_some() && !kinds.any(|kind| tested.mentions(kind))
        };
        let calls = transcript::calls(output);
        let Some(index) = calls.iter().position(crashes) else { return Self::default() };
        let wrong_call = WrongCall::last_of(&calls[..=index], test);
        Self { wrong_call, crash: calls[index].error(), ..Self::default() }
    }

    /// `expected` and `output` are transcripts. In `difference`, the echo of the next call becomes
    /// no line at all.
    pub fn new(
        how: Comparison,
        test: &str,
        expected: &str,
        output: &str,
        difference: &mut Option<Difference>,
    ) -> Self {
        let (mut theirs, mut own) = (transcript::calls(expected), transcript::calls(output));
        let mut found = Self::default();
        if let Some(Difference { line, expected: right, actual }) = difference {
            let is_echo = |line: &mut String| line.starts_with(CALL);
            // The run was cut short, and may have lost what it had printed.
            if actual.is_none() && right.as_mut().is_some_and(is_echo) {
                let mut later = how.lines(expected).into_iter().skip(*line);
                *right = later.find(|line| !line.starts_with(CALL));
                return found;
            }
            right.take_if(is_echo);
            actual.take_if(is_echo);
            let Some(index) = wrong_call(how, output, *line).filter(|&it| it < own.len()) else {
                return found;
            };
            own.truncate(index + 1);
            theirs.truncate(index + 1);
            found.wrong_call = WrongCall::last_of(&own, test);
            let is_error = actual.as_deref().and_then(transcript::error_name).is_some();
            found.crash = own[index].error().filter(|_| is_error);
            found.mistake =
                mistake(&own[index], theirs.get(index), right.as_deref(), actual.as_deref());
        }
        let changes = own.iter().zip(&theirs).enumerate().find_map(|(index, (own, theirs))| {
            own.facts.iter().filter(|it| !theirs.facts.contains(it)).find_map(|fact| match fact {
                Fact::Changes(function) => Some((index, *function)),
                _ => None,
            })
        });
        if let Some((index, function)) = changes {
            found.changes_argument = Some(function.into());
            if found.wrong_call.is_some() && found.mistake.is_none() && is_felt(&own, index) {
                found.mistake = Some(CallMistake::ChangedArgument);
            }
        }
        found
    }
}

/// The index of the call that has, or lacks, the line of `output` with this index.
fn wrong_call(how: Comparison, output: &str, line: usize) -> Option<usize> {
    if how.tolerances().calls != Some(Printing::SameAsValue) {
        let before = how.lines(output).into_iter().take(line);
        return before.filter(|line| line.starts_with(CALL)).count().checked_sub(1);
    }
    // Examples alone do not tell which call should have given a line, unless one raised an error.
    let (calls, lines) = (transcript::calls(output), how.lines(output));
    let error = lines.get(line).filter(|line| transcript::error_name(line).is_some());
    let raises = |call: &Call| error.is_some_and(|error| call.result == Some(error));
    calls.iter().position(raises).or((calls.len() == 1).then_some(0))
}

fn mistake(
    own: &Call,
    theirs: Option<&Call>,
    right: Option<&str>,
    actual: Option<&str>,
) -> Option<CallMistake> {
    let has = |fact| own.facts.contains(&fact) && theirs.is_none_or(|it| !it.facts.contains(&fact));
    if has(Fact::Missing) {
        return Some(CallMistake::MissingName);
    }
    if has(Fact::Parameters) {
        return Some(CallMistake::WrongParameters);
    }
    let theirs = theirs?;
    let shows = |value: &str, printed: &[&str]| printed.contains(&value.trim_matches(['\'', '"']));
    match (theirs.result.filter(|_| theirs.error().is_none()), own.result) {
        (Some(value), None) if shows(value, &own.printed) && !shows(value, &theirs.printed) => {
            Some(CallMistake::PrintsItsResult)
        }
        // `card.balance` is no call, and an attribute does not return.
        (Some(value), None)
            if right == Some(value) && actual.is_none() && own.text.ends_with(')') =>
        {
            Some(CallMistake::ReturnsNothing)
        }
        (None, Some(value)) if right?.starts_with(PRINTED) && shows(value, &theirs.printed) => {
            Some(CallMistake::ReturnsItsOutput)
        }
        _ => None,
    }
}

/// Whether the last of `calls` uses a variable that an earlier one, at `index`, got as an argument.
fn is_felt(calls: &[Call], index: usize) -> bool {
    let Some(last) = calls[index + 1..].last() else { return false };
    let mut arguments = regex!(r"[(,] *([A-Za-z_]\w*) *[,)]").captures_iter(calls[index].text);
    arguments.any(|found| words(last.text).any(|word| word == &found[1]))
}
