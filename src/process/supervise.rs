//! Supervises one run: feeds it input, collects its output, and stops it at a limit.

use std::time::{Duration, Instant};

use super::launch::{Launch, Role};
use super::messages::{Doing, ProcessError};
use super::options::Options;
use super::platform::{Activity, Event, Exit, Output, Running, Status, Usage};
use super::test_files;
use super::watchdog::{Allowance, IfStalled, Limit, Observation, Watchdog};
use super::workspace::Workspace;
use crate::check::{Conversation, Limits, RunInput};
use crate::interface::files::Files;

/// With this much in its pipe, a program may have been unable to write more.
const SMALLEST_FULL_PIPE: usize = 4096;

/// How a run went, before any crash trace has been read.
pub struct Supervised {
    pub conversation: Conversation,
    pub stderr: Vec<u8>,
    pub stop: StopReason,
    /// Zero where it is not known.
    pub peak_memory: u64,
    /// Those that count, if the run had a set-up and has ended by itself.
    pub files: Files,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StopReason {
    Exited(Status),
    Over(Limit),
    /// The conversation needs no more.
    HeardEnough,
}

impl Workspace {
    /// Runs a fresh process.
    pub fn run(&self, allowance: Allowance, input: &RunInput) -> Result<Supervised, ProcessError> {
        let arguments = input.setup.as_ref().map_or(&[][..], |setup| &setup.arguments);
        self.put_files(input)?;
        let outcome = self.supervise(&mut self.spawn(&allowance, arguments)?, allowance, input)?;
        Ok(self.take_files(input, allowance, outcome))
    }

    pub(super) fn put_files(&self, input: &RunInput) -> Result<(), ProcessError> {
        let Some(setup) = &input.setup else { return Ok(()) };
        test_files::write(self.scratch.path(), setup).doing("write the test's files")
    }

    /// Moves the files from the scratch folder into `outcome`. The program must have been ended.
    pub(super) fn take_files(
        &self,
        input: &RunInput,
        allowance: Allowance,
        mut outcome: Supervised,
    ) -> Supervised {
        let Some(setup) = &input.setup else { return outcome };
        if matches!(outcome.stop, StopReason::Exited(_)) {
            match test_files::read(self.scratch.path(), setup, allowance.stdout) {
                Some(files) => outcome.files = files,
                None => outcome.stop = StopReason::Over(Limit::Output),
            }
        }
        self.scratch.clear();
        outcome
    }

    /// Returns as soon as the outcome is known. The caller then ends the program.
    pub(super) fn supervise(
        &self,
        program: &mut dyn Running,
        allowance: Allowance,
        run_input: &RunInput,
    ) -> Result<Supervised, ProcessError> {
        let mut conversation = Conversation::new(run_input);
        let mut watchdog = Watchdog::new(allowance, self.launch.role != Role::Once);
        let mut output = Output::default();
        let mut volume = Volume::default();
        let mut peak_memory = 0;
        let stop = loop {
            self.cancel.check()?;
            if conversation.is_stopped() {
                break StopReason::HeardEnough;
            }
            let input = conversation.take_input();
            if !input.is_empty() {
                watchdog.saw_input();
            }
            program.send(&input, conversation.input_ended());

            // Sample only after all pending input has been sent, and read output before judging.
            // That way we notice a program that is waiting for us to answer or to drain its pipe.
            let pause = watchdog.until_next_sample();
            let mut usage = pause.is_zero().then(|| self.usage(program));
            let known_stderr = output.stderr.len();
            let event = program.wait(pause, &mut output).doing("watch the program")?;
            let new_stderr = output.stderr.len() - known_stderr;
            let received = output.stdout.len() + new_stderr;
            let room = allowance.stdout.saturating_sub(volume.stdout);
            volume.add(output.stdout.len(), new_stderr);
            if !output.stdout.is_empty() {
                output.stdout.truncate(room.try_into().unwrap_or(usize::MAX));
                conversation.hear(&output.stdout);
                output.stdout.clear();
                watchdog.saw_output();
            }
            let waited_for_us = conversation.has_pending_input() || received >= SMALLEST_FULL_PIPE;
            if waited_for_us && let Some(usage) = &mut usage {
                usage.activity = Activity::Busy;
            }
            if output.stderr.len() > 2 * Limits::KEPT_STDERR {
                output.stderr.drain(..output.stderr.len() - Limits::KEPT_STDERR);
            }
            if volume.stdout > allowance.stdout || volume.stderr > allowance.stderr {
                break StopReason::Over(Limit::Output);
            }

            match event {
                Event::Exited(exit) => {
                    peak_memory = exit.peak_memory;
                    break judge_exit(exit, allowance);
                }
                Event::TooManyProcesses => break StopReason::Over(Limit::Processes),
                Event::WantsInput => conversation.stall(),
                Event::Continues => {}
            }
            if let Some(usage) = usage {
                match watchdog.observe(&usage, if_stalled(&conversation)) {
                    Observation::Over(Limit::Time) if volume.is_flood(run_input) => {
                        break StopReason::Over(Limit::Output);
                    }
                    Observation::Over(limit) => break StopReason::Over(limit),
                    Observation::MachineTooBusy(time) => {
                        return Err(ProcessError::MachineTooBusy(time));
                    }
                    _ if self.scratch.holds_more_than(allowance.disk) => {
                        break StopReason::Over(Limit::Output);
                    }
                    Observation::Stalled => conversation.stall(),
                    Observation::Fine => {}
                }
            }
        };
        Ok(Supervised {
            conversation,
            stderr: output.stderr,
            stop,
            peak_memory,
            files: Files::new(),
        })
    }

    fn usage(&self, program: &mut dyn Running) -> Usage {
        let mut usage = program.usage();
        if self.may_run_elsewhere() && usage.activity != Activity::Busy {
            usage.activity = Activity::Quiet;
        }
        usage
    }
}

/// A program can go over a limit and end between two samples.
fn judge_exit(exit: Exit, allowance: Allowance) -> StopReason {
    if exit.peak_memory > allowance.memory {
        StopReason::Over(Limit::Memory)
    } else if exit.cpu > allowance.cpu {
        StopReason::Over(Limit::Time)
    } else {
        StopReason::Exited(exit.status)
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

    fn is_flood(&self, input: &RunInput) -> bool {
        let is_recent = |latest: Instant| latest.elapsed() < Duration::from_millis(500);
        !input.is_brief
            && self.stdout + self.stderr > input.flood
            && self.latest.is_some_and(is_recent)
    }
}

/// What a compiler or another tool said.
pub struct ToolRun {
    /// Its standard output, and then its standard error.
    pub output: String,
    pub stop: StopReason,
}

impl ToolRun {
    pub fn succeeded(&self) -> bool {
        self.stop == StopReason::Exited(Status::Code(0))
    }
}

impl From<Supervised> for ToolRun {
    fn from(outcome: Supervised) -> Self {
        let streams = [outcome.conversation.stdout(), &outcome.stderr];
        Self { output: streams.map(String::from_utf8_lossy).concat(), stop: outcome.stop }
    }
}

/// Limits that any ordinary build stays within.
pub const TOOL_ALLOWANCE: Allowance = Allowance {
    cpu: Duration::from_secs(30),
    memory: 2 << 30,
    stdout: 4 << 20,
    stderr: 4 << 20,
    disk: 256 << 20,
};

/// Runs a tool without input.
pub fn run_tool(mut launch: Launch, options: &Options) -> Result<ToolRun, ProcessError> {
    launch.is_tool = true;
    let no_input = RunInput::plain("");
    Ok(Workspace::new(&launch, options)?.run(TOOL_ALLOWANCE, &no_input)?.into())
}
