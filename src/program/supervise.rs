//! Sees one run through: feeds it, listens to it, and stops it at a limit.

use std::time::{Duration, Instant};

use super::error::Doing;
use super::launch::Launch;
use super::platform::{Activity, Event, Exit, Output, Role, Running, Status, Usage};
use super::watchdog::{Allowance, IfStalled, Limit, Observation, Watchdog};
use super::workspace::Workspace;
use super::{Cancel, Error, Options};
use crate::check::{Conversation, RunInput};

/// How much of the end of standard error is kept, for the trace of a crash.
const KEPT_STDERR: usize = 256 << 10;
/// With this much in its pipe, a program may have been unable to write more.
const SMALLEST_FULL_PIPE: usize = 4096;

pub struct Supervisor<'a> {
    pub allowance: Allowance,
    pub cancel: &'a Cancel,
    pub workspace: &'a Workspace,
    pub in_worker: bool,
}

/// How a run went, before its language has had a say.
pub struct Supervised {
    pub conversation: Conversation,
    pub stderr: Vec<u8>,
    pub stop: Stop,
    /// Zero where it is not known.
    pub peak_memory: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    Exited(Status),
    Over(Limit),
    /// The conversation needs no more.
    HeardEnough,
}

impl Supervisor<'_> {
    /// Returns as soon as the outcome is known. The caller then ends the program.
    pub fn supervise(
        &self,
        program: &mut dyn Running,
        run_input: &RunInput,
    ) -> Result<Supervised, Error> {
        let mut conversation = Conversation::new(run_input);
        let mut watchdog = Watchdog::new(self.allowance, self.in_worker);
        let mut output = Output::default();
        let mut volume = Volume::default();
        let mut peak_memory = 0;
        let stop = loop {
            if self.cancel.is_cancelled() {
                return Err(Error::Cancelled);
            }
            if conversation.is_stopped() {
                break Stop::HeardEnough;
            }
            let input = conversation.take_input();
            if !input.is_empty() {
                program.send(&input);
                watchdog.saw_input();
            }
            if conversation.input_ended() {
                program.close_input();
            }

            // We look only once all input that is due has been sent, and listen before we judge.
            // So a program that waits for us, to answer it or to empty its pipe, is found out.
            let pause = watchdog.until_next_look();
            let mut usage = pause.is_zero().then(|| self.usage(program));
            let known_stderr = output.stderr.len();
            let event = program.wait(pause, &mut output);
            let event = event.doing("watch the program")?;
            let new_stderr = output.stderr.len() - known_stderr;
            let received = output.stdout.len() + new_stderr;
            let room = self.allowance.stdout.saturating_sub(volume.stdout);
            volume.add(output.stdout.len(), new_stderr);
            if !output.stdout.is_empty() {
                output.stdout.truncate(room.try_into().unwrap_or(usize::MAX));
                conversation.hear(&output.stdout);
                output.stdout.clear();
                watchdog.saw_output();
            }
            let waited_for_us = conversation.has_input_due() || received >= SMALLEST_FULL_PIPE;
            if waited_for_us && let Some(usage) = &mut usage {
                usage.activity = Activity::Busy;
            }
            if output.stderr.len() > 2 * KEPT_STDERR {
                output.stderr.drain(..output.stderr.len() - KEPT_STDERR);
            }
            if volume.stdout > self.allowance.stdout || volume.stderr > self.allowance.stderr {
                break Stop::Over(Limit::Output);
            }

            match event {
                Event::Exited(exit) => {
                    peak_memory = exit.peak_memory;
                    break self.judge_exit(exit);
                }
                Event::TooManyProcesses => break Stop::Over(Limit::Processes),
                Event::WantsInput => conversation.stall(),
                Event::Continues => {}
            }
            if let Some(usage) = usage {
                match watchdog.look(&usage, if_stalled(&conversation)) {
                    Observation::Over(Limit::Time) if volume.is_flood() => {
                        break Stop::Over(Limit::Output);
                    }
                    Observation::Over(limit) => break Stop::Over(limit),
                    Observation::MachineTooBusy(time) => return Err(Error::MachineTooBusy(time)),
                    _ if self.workspace.scratch.holds_more_than(self.allowance.disk) => {
                        break Stop::Over(Limit::Output);
                    }
                    Observation::Stalled => conversation.stall(),
                    Observation::Fine => {}
                }
            }
        };
        Ok(Supervised { conversation, stderr: output.stderr, stop, peak_memory })
    }

    fn usage(&self, program: &mut dyn Running) -> Usage {
        let mut usage = program.usage();
        if self.workspace.may_run_elsewhere() && usage.activity != Activity::Busy {
            usage.activity = Activity::Quiet;
        }
        usage
    }

    /// A program can go over a limit and end between two looks.
    fn judge_exit(&self, exit: Exit) -> Stop {
        if exit.peak_memory > self.allowance.memory {
            Stop::Over(Limit::Memory)
        } else if exit.cpu > self.allowance.cpu {
            Stop::Over(Limit::Time)
        } else {
            Stop::Exited(exit.status)
        }
    }
}

fn if_stalled(conversation: &Conversation) -> IfStalled {
    if conversation.input_ended() {
        IfStalled::Impossible
    } else if conversation.has_failed() {
        IfStalled::HasFailedAnyway
    } else {
        IfStalled::Fails
    }
}

/// How much a program has printed.
#[derive(Default)]
struct Volume {
    stdout: u64,
    stderr: u64,
    latest: Option<Instant>,
}

impl Volume {
    fn add(&mut self, stdout: usize, stderr: usize) {
        self.stdout += stdout as u64;
        self.stderr += stderr as u64;
        if stdout + stderr > 0 {
            self.latest = Some(Instant::now());
        }
    }

    /// A loop that prints short lines can run out of time before it fills the output limit.
    fn is_flood(&self) -> bool {
        let is_recent = |latest: Instant| latest.elapsed() < Duration::from_millis(500);
        self.stdout + self.stderr > 32 << 10 && self.latest.is_some_and(is_recent)
    }
}

/// Runs a fresh process in `workspace`.
pub fn run_once(
    workspace: &Workspace,
    allowance: Allowance,
    cancel: &Cancel,
    run_input: &RunInput,
) -> Result<Supervised, Error> {
    let supervisor = Supervisor { allowance, cancel, workspace, in_worker: false };
    supervisor.supervise(&mut workspace.spawn(Role::Once, &allowance)?, run_input)
}

/// What a compiler or another tool said.
pub struct ToolRun {
    pub stdout: String,
    pub stderr: String,
    pub stop: Stop,
}

impl ToolRun {
    pub fn succeeded(&self) -> bool {
        self.stop == Stop::Exited(Status::Code(0))
    }
}

impl From<Supervised> for ToolRun {
    fn from(outcome: Supervised) -> Self {
        Self {
            stdout: String::from_utf8_lossy(outcome.conversation.stdout()).into(),
            stderr: String::from_utf8_lossy(&outcome.stderr).into(),
            stop: outcome.stop,
        }
    }
}

/// Limits that any honest build stays within.
pub const TOOL_ALLOWANCE: Allowance = Allowance {
    cpu: Duration::from_secs(30),
    memory: 2 << 30,
    stdout: 4 << 20,
    stderr: 4 << 20,
    disk: 256 << 20,
};

/// Runs a tool without input.
pub fn run_tool(mut launch: Launch, options: &Options) -> Result<ToolRun, Error> {
    launch.is_tool = true;
    let no_input = RunInput { opening: String::new(), dialogue: None };
    let workspace = Workspace::new(&launch, options)?;
    Ok(run_once(&workspace, TOOL_ALLOWANCE, &options.cancel, &no_input)?.into())
}
