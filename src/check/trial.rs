//! One game played on a program, and how it went.

use std::ops::RangeInclusive;

use super::compare::{Comparison, first_difference};
use super::{Difference, Failure, StepNote, Transcript, Verdict};
use crate::games::{Checkable, Message, Step};
use crate::program::{self, Dialogue, Ending, Program, Run, Script, Start};
use crate::text::{elide, escape_bytes};

/// How much more than the expected output is kept. The rest of a flood only takes memory.
const KEPT_BEYOND_EXPECTED: usize = 4096;
/// The same for a game of the user's own, where the output is shown whole.
const LONGEST_TRANSCRIPT: usize = 64 << 10;

pub struct Trial<G: Checkable> {
    pub record: G::Record,
    pub expected: Vec<Message>,
    pub output: String,
    /// The output's lines that count.
    pub lines: Vec<String>,
    /// What an idle program printed once it was given more input.
    pub late_output: String,
    pub ending: Ending,
    pub verdict: Verdict,
    pub difference: Option<Difference>,
    pub was_warm: bool,
    /// Whether it waited for input while it owed a line.
    pub stalled: bool,
    filled_memory: bool,
}

impl<G: Checkable> Trial<G> {
    pub fn play(
        program: &Program,
        record: &G::Record,
        comparison: Comparison,
        start: Start,
    ) -> Result<Self, program::Error> {
        Self::play_as(&record.to_string(), program, record, comparison, start)
    }

    /// Plays `record` with its `input` laid out in some other way.
    pub fn play_as(
        input: &str,
        program: &Program,
        record: &G::Record,
        comparison: Comparison,
        start: Start,
    ) -> Result<Self, program::Error> {
        let expected = G::output(record);
        let run = program.run(&script(input, G::replies(record), &expected), start)?;
        Ok(Self::of_run(record, expected, run, comparison))
    }

    /// Plays `record` in a fresh process, and keeps all that the program prints.
    pub fn play_with_transcript(
        program: &Program,
        record: &G::Record,
        comparison: Comparison,
    ) -> Result<(Self, Transcript), program::Error> {
        let expected = G::output(record);
        let script = script(&record.to_string(), G::replies(record), &expected);
        let run = program.run(&script, Start::Fresh)?;
        let most = Message::lines(&expected).len() + LONGEST_TRANSCRIPT;
        let transcript = Transcript {
            stdout: elide(&escape_bytes(&run.stdout), most),
            stderr: elide(&program.as_author(&escape_bytes(&run.stderr)), most),
        };
        Ok((Self::of_run(record, expected, run, comparison), transcript))
    }

    pub fn of_run(
        record: &G::Record,
        expected: Vec<Message>,
        mut run: Run,
        comparison: Comparison,
    ) -> Self {
        let expected_text = Message::lines(&expected);
        let most = 4 * expected_text.len() + KEPT_BEYOND_EXPECTED;
        let late_output = match run.ending {
            Ending::Idle { heard, .. } => elide(&escape_bytes(&run.stdout.split_off(heard)), most),
            _ => String::new(),
        };
        if run.ending != Ending::Exited {
            run.stdout.truncate(most);
        }
        // An output that ended well is compared whole, since any amount of it may be blank.
        let mut output = escape_bytes(&run.stdout);
        let mut lines = comparison.lines(&output);
        let difference = first_difference(&comparison.lines(&expected_text), &lines);
        output.truncate(output.floor_char_boundary(most));
        output.shrink_to_fit();
        keep_within(&mut lines, most);
        let verdict = match run.ending {
            Ending::Exited if difference.is_none() => Verdict::Accepted,
            Ending::Exited | Ending::Stopped => Verdict::WrongAnswer,
            Ending::Crashed(_) => Verdict::RuntimeError,
            Ending::TimeLimit => Verdict::TimeLimit,
            Ending::MemoryLimit => Verdict::MemoryLimit,
            Ending::OutputLimit => Verdict::OutputLimit,
            Ending::Idle { .. } => Verdict::Idle,
        };
        let difference = difference.map(|difference| Difference {
            actual: difference.actual.map(|line| line[..line.floor_char_boundary(most)].to_owned()),
            ..difference
        });
        Self {
            record: record.clone(),
            expected,
            output,
            lines,
            late_output,
            ending: run.ending,
            verdict,
            difference,
            was_warm: run.warm,
            stalled: run.stalled,
            filled_memory: run.filled_memory,
        }
    }

    pub fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    /// Whether it took long to fail, so that few such runs can be afforded. No clock decides that,
    /// so it is the same on every machine.
    pub fn is_slow(&self) -> bool {
        self.verdict.is_limit() || self.failed() && (self.stalled || self.filled_memory)
    }

    /// Whether two runs of one game went the same way, as far as chance has no part in it.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.verdict == other.verdict
            && match self.ending {
                Ending::Exited => self.lines == other.lines,
                Ending::Stopped => self.difference == other.difference,
                _ => true,
            }
    }

    /// Whether the program may have printed more than arrived, because it died with a full buffer.
    pub fn may_have_lost_output(&self) -> bool {
        self.output.is_empty() && !matches!(self.ending, Ending::Exited | Ending::Idle { .. })
    }

    /// Where the output first differs, or else its end.
    fn first_difference(&self) -> Difference {
        self.difference.clone().unwrap_or(Difference {
            line: self.expected.len(),
            expected: None,
            actual: None,
        })
    }

    /// Those of `steps` that print a part of the first wrong line.
    pub fn steps_of_wrong_line(&self, steps: &[Step]) -> RangeInclusive<usize> {
        let line = self.first_difference().line;
        let start = start_of_line(&self.expected, line);
        let end = start_of_line(&self.expected, line + 1).saturating_sub(1).max(start);
        step_printing(steps, start)..=step_printing(steps, end)
    }

    /// This game as a fault of its own, with no name yet.
    pub fn failure(&self) -> Failure {
        self.failure_at(self.first_difference())
    }

    pub fn failure_at(&self, difference: Difference) -> Failure {
        let mut steps = G::narrate(&self.record).steps;
        let step = steps.swap_remove(step_at(&steps, &self.expected, &difference));
        Failure {
            verdict: self.verdict,
            input: self.record.to_string(),
            expected: Message::lines(&self.expected),
            actual: self.output.clone(),
            mistakes: Vec::new(),
            games: 1,
            is_hidden: false,
            has_mixed_verdicts: false,
            difference,
            step: Some(StepNote {
                label: step.label,
                input_line: step.input_line,
                state_name: G::STATE_NAME,
                state: step.state,
                rule: step.rule,
            }),
            crash: match &self.ending {
                Ending::Crashed(crash) => Some(crash.clone()),
                _ => None,
            },
            notes: Vec::new(),
        }
    }
}

/// With `replies`, that many of the input's last lines each wait for a line of output.
fn script(input: &str, replies: Option<usize>, expected: &[Message]) -> Script {
    let lines: Vec<&str> = input.split_inclusive('\n').collect();
    let (opening, rest) = lines.split_at(lines.len() - replies.unwrap_or(0));
    Script {
        opening: opening.concat(),
        dialogue: replies.map(|_| Dialogue {
            replies: rest.iter().map(|&reply| reply.to_owned()).collect(),
            expected: expected.iter().map(Message::to_string).collect(),
        }),
    }
}

/// Keeps about `most` bytes of `lines`.
fn keep_within(lines: &mut Vec<String>, most: usize) {
    let mut room = most;
    lines.retain_mut(|line| {
        let has_room = room > 0;
        line.truncate(line.floor_char_boundary(room));
        line.shrink_to_fit();
        room = room.saturating_sub(line.len() + 1);
        has_room
    });
    lines.shrink_to_fit();
}

/// The step that prints the first character that differs, or the last step.
fn step_at(steps: &[Step], expected: &[Message], difference: &Difference) -> usize {
    let [wanted, found] = [&difference.expected, &difference.actual]
        .map(|line| line.as_deref().unwrap_or_default().bytes());
    let column = wanted.zip(found).take_while(|(one, other)| one == other).count();
    step_printing(steps, start_of_line(expected, difference.line) + column)
}

/// How many bytes of the expected output come before this line.
fn start_of_line(expected: &[Message], line: usize) -> usize {
    expected.iter().take(line).map(|message| message.line().len()).sum()
}

/// The step that prints the byte at `offset` of the expected output, or the last step.
fn step_printing(steps: &[Step], offset: usize) -> usize {
    let mut printed = 0;
    for (index, step) in steps.iter().enumerate() {
        printed += step.printed.len();
        if offset < printed {
            return index;
        }
    }
    steps.len() - 1
}
