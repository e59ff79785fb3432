//! What goes into one run of a program, and what comes out.

use std::time::Duration;

use crate::exercise::Message;
use crate::interface::Interface;
use crate::interface::files::{BadTest, TestSetup};
use crate::language::{Cause, Crash};

/// What one run may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Processor time, of all its threads and children.
    pub cpu: Duration,
    /// Bytes of real memory, above what the language's runtime needs for itself.
    pub memory: u64,
    /// Bytes of standard output.
    pub output: u64,
}

impl Limits {
    /// How many bytes at the end of standard error are kept, for the trace of a crash.
    pub const KEPT_STDERR: usize = 256 << 10;

    /// The processor time of a brief run, without what the runtime needs to start.
    pub fn brief(self) -> Duration {
        (self.cpu / 20).max(Duration::from_millis(50)).min(self.cpu)
    }

    /// Bytes of standard error. This is generous, because debugging output is not a mistake.
    pub fn stderr(self) -> u64 {
        self.output.max(8 << 20).saturating_mul(8)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { cpu: Duration::from_secs(2), memory: 256 << 20, output: 8 << 20 }
    }
}

/// How a run may start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// In a process of its own.
    Fresh,
    /// In a warm worker if one can reproduce the program faithfully, and otherwise fresh.
    Warm,
}

/// The input of one run.
#[derive(Clone, Debug)]
pub struct RunInput {
    /// Sent at once. Without a dialogue it is the whole input.
    pub opening: String,
    pub dialogue: Option<Dialogue>,
    /// Only in an exercise that has arguments or files.
    pub setup: Option<TestSetup>,
    /// The right answer, only in an exercise that ignores prompts.
    pub expected: Option<String>,
    /// Whether it gets only a small part of the time limit. `slow.rs` says why.
    pub is_brief: bool,
    /// A run that is still printing at its time limit, and has printed more bytes than this, is
    /// taken to print for ever. Such a loop may be too slow to fill the output limit.
    pub flood: u64,
}

impl RunInput {
    const FLOOD_BEYOND_THE_ANSWER: u64 = 32 << 10;

    /// Only standard input, all at once.
    pub fn plain(input: impl Into<String>) -> Self {
        let (opening, flood) = (input.into(), Self::FLOOD_BEYOND_THE_ANSWER);
        Self { opening, dialogue: None, setup: None, expected: None, is_brief: false, flood }
    }

    /// What a program gets for the text of a test. `expected` helps to tell prompts from
    /// answers, and says which written files count. Without it, all do.
    pub fn of(
        test: &str,
        interface: &Interface,
        expected: Option<&[Message]>,
    ) -> Result<Self, BadTest> {
        let answer = expected.map(Message::lines);
        let mut input = Self::plain(test);
        if interface.has_files {
            let (setup, rest) = TestSetup::split(test, answer.as_deref())?;
            input = Self { setup: Some(setup), ..Self::plain(rest) };
        }
        // Twice, since a right answer may have more spaces or longer line ends.
        input.flood += 2 * answer.as_ref().map_or(0, String::len) as u64;
        Ok(Self { expected: answer.filter(|_| interface.ignores_prompts), ..input })
    }
}

/// Input that is released a line at a time: one reply for each non-blank line of output.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Dialogue {
    /// Each with its newline.
    pub replies: Vec<String>,
    /// The line before each reply, and the last line.
    pub expected: Vec<String>,
}

/// What a program did with one [`RunInput`].
#[derive(Clone, Debug)]
pub struct Run {
    /// With a [`TestSetup`], an error exit and the files that it wrote follow what it printed.
    pub stdout: Vec<u8>,
    /// Only its end, if there was much. It has the author's name for the source file.
    pub stderr: String,
    pub ending: Ending,
    /// Whether it waited for input instead of printing a line of a dialogue.
    pub stalled: bool,
    /// Whether it crashed with most of its memory in use, as endless recursion does.
    pub filled_memory: bool,
    /// Whether it really ran in a worker.
    pub warm: bool,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself, with exit code 0. With a [`TestSetup`], also with another code and no crash trace.
    Exited,
    Crashed(Crash),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    /// It printed an unexpected line in a dialogue, so how it ended does not matter.
    Stopped,
    /// It waited for input instead of printing a line, and printed once it was given more.
    Idle {
        /// How many bytes it had printed when it began to wait.
        heard: usize,
        woken_by: Wake,
    },
}

impl Ending {
    pub fn crash(&self) -> Option<&Crash> {
        if let Self::Crashed(crash) = self { Some(crash) } else { None }
    }
}

impl From<Cause> for Ending {
    fn from(cause: Cause) -> Self {
        match cause {
            Cause::OutOfMemory => Self::MemoryLimit,
            Cause::Crash(crash) => Self::Crashed(crash),
        }
    }
}

/// What an idle program had to be given before it spoke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wake {
    /// One reply, while more remained.
    NextReply,
    AllReplies,
    EndOfInput,
}
