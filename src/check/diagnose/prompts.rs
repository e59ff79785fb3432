//! Finds the prompts that a program asks before it reads, such as `Enter a move:`.

use std::collections::BTreeSet;

use itertools::Itertools;
use regex_lite::Regex;

use crate::check::compare::Comparison;
use crate::check::harness::Harness;
use crate::check::report::OracleKind;
use crate::check::run::{Dialogue, Ending, RunInput, Start};
use crate::check::test_result::TestResult;
use crate::exercise::{BlankLines, BoxError, Exercise, Message, TestCase};
use crate::interface::prompts::{PROMPT_ENDS, has_asking_word};
use crate::text::{escape_bytes, regex};

/// Text that varies more than this is a program's data, not its prompts.
const MOST_PROMPTS: usize = 8;

#[derive(Clone)]
pub struct Prompts(Regex);

impl Prompts {
    /// Finds prompts in the text that is printed before and between the expected lines.
    pub fn learn(harness: &Harness) -> Result<Option<Self>, BoxError> {
        let extras = harness.results().iter().filter_map(|result| extra_text(result)).flatten();
        let extras: BTreeSet<&str> = extras.filter(|extra| !extra.is_empty()).collect();
        if extras.is_empty() {
            return Ok(None);
        }
        let pieces = extras.iter().flat_map(|extra| extra.split_inclusive(PROMPT_ENDS));
        let is_prompt = |piece: &&str| piece.ends_with(PROMPT_ENDS) || has_asking_word(piece);
        let mut prompts = pieces.map(str::trim).filter(is_prompt).map(str::to_owned).collect_vec();
        // A label such as `Move 1:` also ends in a colon, but it does not come before a read.
        if !prompts.iter().any(|prompt| has_asking_word(prompt)) {
            let asked = asked_before_reading(harness, harness.exercise.inputs().smallest())?;
            if asked.is_empty() {
                return Ok(None);
            }
            prompts.extend(asked);
        }
        Ok(Self::new(&prompts))
    }

    fn new(prompts: &[String]) -> Option<Self> {
        let digits = regex!(r"\d+");
        let pattern = |text: &String| digits.replace_all(&regex_lite::escape(text), r"\d+").into();
        let patterns: BTreeSet<String> = prompts.iter().map(pattern).collect();
        if patterns.is_empty() || patterns.len() > MOST_PROMPTS {
            return None;
        }
        // Backwards, so that a prompt comes before a shorter one that it starts with.
        let choices = patterns.iter().rev().join("|");
        Regex::new(&format!(r"^(?:(?:{choices})\s*)+")).ok().map(Self)
    }

    /// The lines as they would be without the prompts.
    pub fn strip(&self, lines: &[String]) -> Vec<String> {
        let rest = |line: &String| match self.0.find(line) {
            Some(prompts) if prompts.end() == line.len() => None,
            Some(prompts) => Some(line[prompts.end()..].to_owned()),
            None => Some(line.clone()),
        };
        lines.iter().filter_map(rest).collect()
    }
}

/// Whether every failure is gone once the text that the program prints before it reads is.
pub fn is_right_but_for_prompts(harness: &Harness) -> Result<bool, BoxError> {
    let comparison = harness.executor.comparison;
    if matches!(comparison, Comparison::Exact) || !harness.failed().all(|it| prints_more(it)) {
        return Ok(false);
    }
    let asked = asked_before_reading(harness, harness.smallest_failed().map(|it| it.case.clone()))?;
    let Some(prompts) = Prompts::new(&asked) else { return Ok(false) };
    let lines = |text: &str| Comparison::Tolerant(BlankLines::AtTheEnd).lines(text);
    let mut compared = harness.results().iter().filter(|it| it.oracle != OracleKind::NormalEnd);
    Ok(compared.all(|result| {
        let answers = prompts.strip(&lines(&result.output)).join("\n");
        comparison.are_same(&Message::lines(&result.expected), &answers)
    }))
}

/// What the program prints while it waits for each of the first lines of a case.
fn asked_before_reading(
    harness: &Harness,
    case: Option<TestCase>,
) -> Result<Vec<String>, BoxError> {
    let Some(job) = harness.executor.jobs(case.as_slice(), Start::Warm)?.pop() else {
        return Ok(Vec::new());
    };
    // C holds its prompts back in a buffer, but its sanitized build does not.
    let sanitized = harness.executor.sanitized()?;
    let executor = sanitized.as_ref().unwrap_or(&harness.executor);
    let answers: Vec<String> = job.expected.iter().map(ToString::to_string).collect();
    let (mut prompts, mut given, mut printed) = (Vec::new(), String::new(), String::new());
    let whole = RunInput::of(job.case.input(), harness.exercise.interface(), Some(&[]))?;
    for line in whole.opening.split_inclusive('\n').take(MOST_PROMPTS) {
        // With no reply to give, the input stays open until the program waits for it.
        let dialogue = Some(Dialogue { replies: Vec::new(), expected: Vec::new() });
        let input = RunInput { opening: given.clone(), dialogue, ..whole.clone() };
        let mut run = executor.runner.run_one(input, Start::Warm)?;
        if let Ending::Idle { heard: heard @ 1.., .. } = run.ending {
            run.stdout.truncate(heard);
        }
        let output = escape_bytes(&run.stdout);
        if answers.iter().any(|it| output.contains(it)) || has_message(harness.exercise, &output) {
            break;
        }
        let new = output.strip_prefix(&printed).unwrap_or_default();
        // A whole line with no such end is more likely a greeting.
        let asks = !new.ends_with('\n') || new.trim().ends_with(PROMPT_ENDS);
        if asks && !new.trim().is_empty() {
            prompts.push(new.trim().to_owned());
        }
        printed = output;
        given += line;
    }
    Ok(prompts)
}

/// Whether `output` holds the words of one of the exercise's own messages.
fn has_message(exercise: &dyn Exercise, output: &str) -> bool {
    let words = exercise.templates().iter().flat_map(|template| template.0);
    words.filter(|words| words.len() > 5).any(|words| output.contains(words))
}

/// Whether the program ended normally, with all the expected output among what it printed.
pub fn prints_more(result: &TestResult) -> bool {
    result.ending == Ending::Exited && extra_text(result).is_some()
}

/// What else the program printed, if each expected line ends one of its lines, in order.
fn extra_text(result: &TestResult) -> Option<Vec<&str>> {
    let mut expected = result.expected.iter().map(ToString::to_string).peekable();
    let mut extras = Vec::new();
    for line in &result.lines {
        let answer = expected.next_if(|expected| line.ends_with(expected.as_str()));
        extras.push(&line[..line.len() - answer.map_or(0, |answer| answer.len())]);
    }
    // A dialogue is stopped after its expected number of lines, before the later ones can come.
    (expected.peek().is_none() || result.ending == Ending::Stopped).then_some(extras)
}
