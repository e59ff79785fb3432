//! Keeps a guessed input out of a check if a right program has no sensible answer for it.

use super::program::{Reply, RunError, TeacherProgram, lock};
use crate::exercise::{BoxError, TestCase};
use crate::text::{beyond_32_bits, regex};

/// After this many runs over a limit, the rest of a batch is given up.
const MOST_SLOW_RUNS: usize = 4;

/// A test for an output that makes no sense, and the words for it.
type Oddity = (fn(&str) -> bool, &'static str);

/// What shows that an input makes no sense to a program, unless the examples' answers have it too.
const ODDITIES: [Oddity; 3] = [
    (|output| output.trim().is_empty(), "it prints nothing"),
    (
        |output| regex!(r"(?i)\b(nan|inf|infinity|undefined)\b|∞").is_match(output),
        "its result is not a number",
    ),
    // Right programs differ in how they hold such a number.
    (
        |output| beyond_32_bits(output).is_some(),
        "its result is far larger than those of the examples",
    ),
];

pub struct GuessFilter {
    oddities: Vec<Oddity>,
    /// In C, an input that is not allowed seldom makes an ordinary build crash.
    pub sanitized: Option<TeacherProgram>,
    /// If so, inputs within the examples' ranges are spared that build, which is slow.
    pub trusts_within: bool,
}

impl GuessFilter {
    /// `answers` are the reference's, for the examples.
    pub fn new(answers: &[String], sanitized: Option<TeacherProgram>) -> Self {
        let oddities =
            ODDITIES.into_iter().filter(|(shows, _)| !answers.iter().any(|it| shows(it)));
        Self { oddities: oddities.collect(), sanitized, trusts_within: false }
    }

    /// Turns an output that makes no sense into an error.
    pub fn doubted(&self, reply: Reply) -> Reply {
        let oddity = self.oddities.iter().find(|(shows, _)| reply.as_deref().is_ok_and(shows));
        oddity.map_or(reply, |(_, why)| Err(RunError::Doubtful(why)))
    }
}

/// One for each case. A run over a limit ends a batch, so this starts others.
pub fn every_reply(program: &TeacherProgram, cases: &[TestCase]) -> Result<Vec<Reply>, BoxError> {
    let mut replies = Vec::new();
    for _ in 0..MOST_SLOW_RUNS {
        replies.extend(program.answers(&cases[replies.len()..])?);
    }
    let mut known = lock(&program.known);
    let given_up = |case: &TestCase| {
        known.entry(case.input().into()).or_insert(Err(RunError::OutOfTime)).clone()
    };
    replies.extend(cases[replies.len()..].iter().map(given_up));
    Ok(replies)
}
