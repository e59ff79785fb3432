//! Finds the questions that a program asks before it reads, such as `Enter a move:`.

use std::collections::BTreeSet;
use std::rc::Rc;

use regex_lite::Regex;

use crate::check::compare::Comparison;
use crate::check::judge::Judge;
use crate::check::report::Basis;
use crate::check::run::{Dialogue, Ending, RunInput, Start};
use crate::check::test_result::TestResult;
use crate::check::tester::Variant;
use crate::exercise::{BlankLines, BoxError, Exercise, Message, Mistake, TestCase};
use crate::text::{escape_bytes, regex};

pub static INPUT_PROMPT: Mistake = Mistake::new(
    "input-prompt",
    "the program prints a question before it reads",
    "A judge takes all that is printed for the answer. Read without asking.",
);

const QUESTION_ENDS: [char; 5] = [':', '?', '>', '：', '？'];
const ASKING_WORDS: [&str; 10] =
    ["enter", "input", "please", "type", "choose", "въведе", "введи", "輸入", "输入", "入力"];
/// Text that varies more than this is a program's data, not its questions.
const MOST_QUESTIONS: usize = 8;

#[derive(Clone)]
pub struct Questions(Regex);

impl Questions {
    /// The text that stands before and between right lines, if it is questions.
    pub fn learn(judge: &Judge) -> Result<Option<Self>, BoxError> {
        let extras = judge.results().iter().filter_map(|result| extra_text(result)).flatten();
        let extras: BTreeSet<&str> = extras.filter(|extra| !extra.is_empty()).collect();
        if extras.is_empty() {
            return Ok(None);
        }
        let pieces = extras.iter().flat_map(|extra| extra.split_inclusive(QUESTION_ENDS));
        let mut questions: Vec<String> = pieces
            .map(str::trim)
            .filter(|piece| piece.ends_with(QUESTION_ENDS) || has_asking_word(piece))
            .map(str::to_owned)
            .collect();
        // A label such as `Move 1:` also ends in a colon, but it does not come before a read.
        if !questions.iter().any(|question| has_asking_word(question)) {
            let asked = asked_before_reading(judge, judge.exercise.smallest())?;
            if asked.is_empty() {
                return Ok(None);
            }
            questions.extend(asked);
        }
        Ok(Self::new(&questions))
    }

    fn new(questions: &[String]) -> Option<Self> {
        let digits = regex!(r"\d+");
        let pattern = |text: &String| digits.replace_all(&regex_lite::escape(text), r"\d+").into();
        let patterns: BTreeSet<String> = questions.iter().map(pattern).collect();
        if patterns.is_empty() || patterns.len() > MOST_QUESTIONS {
            return None;
        }
        // Backwards, so that a question comes before a shorter one that it starts with.
        let choices = patterns.into_iter().rev().collect::<Vec<_>>().join("|");
        Regex::new(&format!(r"^(?:(?:{choices})\s*)+")).ok().map(Self)
    }

    /// The lines as they would be without the questions.
    pub fn strip(&self, lines: &[String]) -> Vec<String> {
        let rest = |line: &String| match self.0.find(line) {
            Some(questions) if questions.end() == line.len() => None,
            Some(questions) => Some(line[questions.end()..].to_owned()),
            None => Some(line.clone()),
        };
        lines.iter().filter_map(rest).collect()
    }
}

/// Whether every failure is gone once the text that the program prints before it reads is.
pub fn is_right_but_for_questions(judge: &Judge) -> Result<bool, BoxError> {
    let comparison = judge.tester.comparison;
    let is_plain =
        |result: &Rc<TestResult>| result.ending == Ending::Exited && extra_text(result).is_some();
    if matches!(comparison, Comparison::Exact) || !judge.failed().all(is_plain) {
        return Ok(false);
    }
    let smallest = judge.failed().min_by_key(|result| judge.exercise.size(&result.case));
    let asked = asked_before_reading(judge, smallest.map(|result| result.case.clone()))?;
    let Some(questions) = Questions::new(&asked) else { return Ok(false) };
    let lines = |text: &str| Comparison::Tolerant(BlankLines::AtTheEnd).lines(text);
    let mut compared = judge.results().iter().filter(|result| result.basis != Basis::NormalEnd);
    Ok(compared.all(|result| {
        let answers = questions.strip(&lines(&result.output)).join("\n");
        comparison.are_same(&Message::lines(&result.expected), &answers)
    }))
}

/// What the program prints while it waits for each of the first lines of a case.
fn asked_before_reading(judge: &Judge, case: Option<TestCase>) -> Result<Vec<String>, BoxError> {
    let Some(job) = judge.tester.jobs(case.as_slice(), Start::Warm)?.pop() else {
        return Ok(Vec::new());
    };
    let answers: Vec<String> = job.expected.iter().map(ToString::to_string).collect();
    let (mut questions, mut given, mut printed) = (Vec::new(), String::new(), String::new());
    for line in job.case.input().split_inclusive('\n').take(MOST_QUESTIONS) {
        // With no reply to give, the input stays open until the program waits for it.
        let dialogue = Some(Dialogue { replies: Vec::new(), expected: Vec::new() });
        let input = RunInput { opening: given.clone(), dialogue };
        // C holds its questions back in a buffer, but its sanitized build does not.
        let mut run = judge.tester.run_unjudged(Variant::Sanitized, input, Start::Warm)?;
        if let Ending::Idle { heard: heard @ 1.., .. } = run.ending {
            run.stdout.truncate(heard);
        }
        let output = escape_bytes(&run.stdout);
        if answers.iter().any(|answer| output.contains(answer))
            || has_message(judge.exercise, &output)
        {
            break;
        }
        let new = output.strip_prefix(&printed).unwrap_or_default();
        // A whole line with no such end is more likely a greeting.
        let asks = !new.ends_with('\n') || new.trim().ends_with(QUESTION_ENDS);
        if asks && !new.trim().is_empty() {
            questions.push(new.trim().to_owned());
        }
        printed = output;
        given += line;
    }
    Ok(questions)
}

/// Whether `output` holds the words of one of the exercise's own messages.
fn has_message(exercise: &dyn Exercise, output: &str) -> bool {
    let words = exercise.templates().iter().flat_map(|template| template.0);
    words.filter(|words| words.len() > 5).any(|words| output.contains(words))
}

fn has_asking_word(text: &str) -> bool {
    let text = text.to_lowercase();
    // An exercise's own messages can hold such a word too, but none of them starts with one.
    ASKING_WORDS
        .iter()
        .any(|word| if word.is_ascii() { text.starts_with(word) } else { text.contains(word) })
}

/// What else the program printed, if each expected line ends one of its lines, in order.
pub fn extra_text(result: &TestResult) -> Option<Vec<&str>> {
    let mut expected = result.expected.iter().map(ToString::to_string).peekable();
    let mut extras = Vec::new();
    for line in &result.lines {
        let answer = expected.next_if(|expected| line.ends_with(expected.as_str()));
        extras.push(&line[..line.len() - answer.map_or(0, |answer| answer.len())]);
    }
    // A dialogue is stopped after its due number of lines, before the later ones can come.
    (expected.peek().is_none() || result.ending == Ending::Stopped).then_some(extras)
}
