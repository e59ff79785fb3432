//! The run that a trace has to repeat, and where its output goes wrong.

use std::ops::Range;

use crate::check::{Comparison, Ending, Failure, OracleKind, Run, Verdict};
use crate::exercise::{Exercise, TestCase};
use crate::interface::transcript::PRINTED;
use crate::text::line_start;

/// A report may have only the start of an output that is longer than this.
const SURELY_WHOLE: usize = 4000;

pub struct PlainRun<'a> {
    pub exercise: &'a dyn Exercise,
    pub comparison: Comparison,
    pub case: &'a TestCase,
    /// As the report shows it.
    pub output: &'a str,
    /// `None` if it passed.
    pub failure: Option<&'a Failure>,
}

impl PlainRun<'_> {
    pub fn verdict(&self) -> Verdict {
        self.failure.map_or(Verdict::Accepted, |it| it.verdict)
    }

    fn has_calls(&self) -> bool {
        self.exercise.interface().calls.is_some()
    }

    /// Whether the `traced` run did the same. `answer` is its answer without the records.
    pub fn is_repeated_by(&self, traced: &Run, answer: &str) -> bool {
        let interface = self.exercise.interface();
        let comparable = |text: &str| match interface.has_files {
            // An empty line may be ours, between what was printed and the files.
            true => text.split_inclusive('\n').filter(|&it| it != "\n").collect(),
            false => text.to_owned(),
        };
        let (own, theirs) = (comparable(&interface.shown(answer)), comparable(self.output));
        let goes_on_from_it = own.starts_with(theirs.trim_end_matches('…'));
        let crash = self.failure.and_then(|it| it.crash.as_ref()).filter(|_| !self.has_calls());
        let kind = |message: &str| message.split(':').next().map(str::to_owned);
        match (crash, &traced.ending) {
            // Either may have been stopped first, and a stopped program loses its buffer.
            _ if self.verdict().is_limit() => goes_on_from_it || theirs.starts_with(&own),
            (Some(crash), Ending::Crashed(own)) => {
                goes_on_from_it && kind(&own.message) == kind(&crash.message)
            }
            (Some(_), _) => false,
            // A dialogue is stopped at its first wrong line.
            _ if self.exercise.replies(self.case).is_some() => goes_on_from_it,
            (None, Ending::Exited) => {
                own == theirs || theirs.len() > SURELY_WHOLE && goes_on_from_it
            }
            (None, _) => false,
        }
    }

    /// The offset in `answer` of the first character that differs from what was expected. For a
    /// call that gives no value, it is where the next call starts.
    pub fn first_difference(&self, answer: &str) -> Option<usize> {
        let failure = self.failure?;
        let (difference, OracleKind::ExpectedOutput(how)) = (&failure.difference, failure.oracle)
        else {
            return None;
        };
        let wrong = difference.actual.as_deref().unwrap_or_default();
        let lines = lines_of(answer);
        let index = match how.has_lines_in_any_order() {
            true => lines.iter().rposition(|it| answer[it.clone()].trim() == wrong)?,
            false => lines.partition_point(|it| {
                self.comparison.lines(&answer[..it.end]).len() <= difference.line
            }),
        };
        let line = lines.get(index).filter(|_| self.has_calls() || !wrong.is_empty())?;
        let text = &answer[line.clone()];
        // The same word may stand twice in a line.
        let start =
            text.find(wrong).filter(|_| !wrong.is_empty() && text.matches(wrong).count() == 1);
        match start {
            Some(start) if !how.has_lines_in_any_order() => {
                Some(line.start + start + difference.column().min(wrong.len() - 1))
            }
            _ if how.by_words => None,
            _ => Some(line.start),
        }
    }

    /// What the program itself printed of this `part` of `answer`.
    pub fn own_output(&self, answer: &str, part: Range<usize>) -> String {
        if !self.has_calls() {
            // The files that it wrote follow its output.
            let is_ours = self.exercise.interface().has_files && part.end == answer.len();
            return if is_ours { String::new() } else { answer[part].into() };
        }
        let mut start = line_start(answer, part.start);
        let mut printed = String::new();
        for line in answer[start..part.end].split_inclusive('\n') {
            if line.starts_with(PRINTED) {
                let own = part.start.max(start + PRINTED.len() + 1);
                printed += answer.get(own..start + line.len()).unwrap_or_default();
            }
            start += line.len();
        }
        printed
    }
}

fn lines_of(text: &str) -> Vec<Range<usize>> {
    let next = |end: &mut usize, line: &str| {
        *end += line.len();
        Some(*end - line.len()..*end)
    };
    text.split_inclusive('\n').scan(0, next).collect()
}
