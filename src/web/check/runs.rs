//! The runs of a program that the page's worker has built.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::question::{CheckQuestion, RunLimits};
use super::unsupported::unsupported;
use crate::check::{Conversation, Ending, Limits, OnRun, Run, RunInput, Runner, Start};
use crate::exercise::BoxError;
use crate::interface::Interface;
use crate::language::spec::Browser;
use crate::language::{Cause, Staging};
use crate::web::{host, platform};

thread_local! {
    /// The conversation of the current run. The worker carries it on through [`exchange`].
    static CONVERSATION: RefCell<Option<Conversation>> = const { RefCell::new(None) };
}

pub struct WebRunner {
    /// The worker's id for the program.
    pub number: u32,
    pub browser: &'static Browser,
    pub text_hash: u64,
    pub staging: Staging,
    pub interface: Interface,
    pub limits: Limits,
    /// A mutant that does something unsupported only fails, and does not end the check.
    pub is_mutant: bool,
    pub built_at: Duration,
}

/// It comes with the bytes of output that no exchange has passed on yet.
#[derive(Deserialize)]
struct RunReply {
    stop: Stop,
    stderr: String,
    /// What a run with a set-up has left in its folder. Each character is one byte.
    files: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stop {
    Exited(u8),
    Time,
    Memory,
    Output,
    HeardEnough,
    /// Completes "it …".
    Unsupported(String),
}

#[derive(Serialize)]
pub struct Exchange {
    input: String,
    input_ended: bool,
    heard_enough: bool,
}

impl WebRunner {
    fn run(&self, input: &RunInput, start: Start) -> Result<Run, BoxError> {
        let mut conversation = Conversation::new(input);
        // The worker gets the opening with the run.
        conversation.take_input();
        CONVERSATION.set(Some(conversation));
        let (outcome, output) = self.outcome(input)?;
        let mut conversation = CONVERSATION.take().ok_or("the run has lost its input")?;
        conversation.hear(&output);

        let stalled = conversation.has_stalled();
        let is_error_exit = matches!(outcome.stop, Stop::Exited(1..));
        let (stdout, mut ending) =
            conversation.conclude(self.ending(outcome.stop, &outcome.stderr)?);
        let mut stdout = self.interface.answer(stdout, input.expected.as_deref());
        if let (Some(setup), Ending::Exited) = (&input.setup, &ending) {
            let bytes = |text: String| text.chars().map(|byte| byte as u8).collect();
            let files = outcome.files.into_iter().map(|(name, text)| (name, bytes(text)));
            stdout = setup.answer(&stdout, is_error_exit, &files.collect());
        }
        if ending == Ending::OutputLimit
            && self.interface.has_only_asked(&stdout, self.limits.output)
        {
            ending = Ending::TimeLimit;
        }
        let stderr = self.staging.as_author(&outcome.stderr);
        // Every run is warm here, but reporting that would change how the checker spends its runs.
        let warm = start == Start::Warm;
        Ok(Run { stdout, stderr, ending, stalled, filled_memory: false, warm })
    }

    fn outcome(&self, input: &RunInput) -> Result<(RunReply, Vec<u8>), BoxError> {
        let Limits { cpu, memory, output } = self.limits;
        let cpu = if input.is_brief { self.limits.brief() } else { cpu };
        let replies = input.dialogue.as_ref().map(|dialogue| &dialogue.replies);
        let question = CheckQuestion::Run {
            program: self.number,
            name: hash((self.text_hash, &input.opening, &input.setup, replies, cpu)).to_string(),
            opening: &input.opening,
            setup: input.setup.as_ref(),
            dialogue: input.dialogue.as_ref(),
            is_brief: input.is_brief,
            flood: input.flood,
            limits: RunLimits {
                milliseconds: cpu.as_millis().try_into()?,
                memory,
                output,
                stderr: self.limits.stderr(),
                kept_stderr: Limits::KEPT_STDERR,
            },
        };
        if let (Some(outcome), output) = host::ask(&question)? {
            return Ok((outcome, output));
        }
        // The run uses promises, and has not ended yet.
        platform::settle();
        host::ask(&CheckQuestion::Outcome)
    }

    fn ending(&self, stop: Stop, stderr: &str) -> Result<Ending, BoxError> {
        Ok(match stop {
            Stop::Exited(0) => Ending::Exited,
            Stop::Exited(code) => match (self.browser.read_crash)(stderr, &self.staging) {
                Some(cause) => cause.into(),
                None if self.interface.has_files => Ending::Exited,
                None => Cause::crash(&format!("exit code {code}"), None).into(),
            },
            Stop::Time => Ending::TimeLimit,
            Stop::Memory => Ending::MemoryLimit,
            Stop::Output => Ending::OutputLimit,
            Stop::HeardEnough => Ending::Stopped,
            Stop::Unsupported(what) if self.is_mutant => Cause::crash(&what, None).into(),
            Stop::Unsupported(what) => {
                return Err(unsupported(&self.staging.as_author(&self.staging.paths[0]), &what));
            }
        })
    }
}

impl Runner for WebRunner {
    fn run_batch(&self, batch: &[(RunInput, Start)], on_run: OnRun<'_>) -> Result<(), BoxError> {
        for (index, (input, start)) in batch.iter().enumerate() {
            if on_run(index, self.run(input, *start)?).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn elapsed(&self) -> Duration {
        host::time().saturating_sub(self.built_at)
    }

    fn time_limit(&self) -> Duration {
        self.limits.cpu
    }
}

impl Drop for WebRunner {
    fn drop(&mut self) {
        host::tell(&CheckQuestion::Forget { program: self.number });
    }
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Takes what the program has printed. If it `wants_input`, it gets more input or the end of input.
pub fn exchange(output: &[u8], wants_input: bool) -> Result<Exchange, BoxError> {
    CONVERSATION.with_borrow_mut(|conversation| {
        let conversation = conversation.as_mut().ok_or("no run is under way")?;
        conversation.hear(output);
        if wants_input && !conversation.has_pending_input() {
            conversation.stall();
        }
        Ok(Exchange {
            input: String::from_utf8(conversation.take_input())?,
            input_ended: conversation.input_ended(),
            heard_enough: conversation.is_stopped(),
        })
    })
}
