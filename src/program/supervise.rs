//! Sees one run through: feeds it, listens to it, and stops it at a limit.

use std::time::{Duration, Instant};

use super::{
    Cancel, Error, Options, Script,
    cell::Cell,
    conversation::Conversation,
    error::Doing,
    launch::Launch,
    platform::{Activity, Event, Exit, Output, Role, Running, Status, Usage},
    watchdog::{Budget, Excess, Finding, Stakes, Watchdog},
};

/// How much of the end of standard error is kept, for the trace of a crash.
const KEPT_STDERR: usize = 256 << 10;

pub struct Supervisor<'a> {
    pub budget: Budget,
    pub cancel: &'a Cancel,
    pub cell: &'a Cell,
    pub in_worker: bool,
}

/// How a run went, before its language has had a say.
pub struct Outcome<'a> {
    pub conversation: Conversation<'a>,
    pub stderr: Vec<u8>,
    pub halt: Halt,
    /// Zero where it is not known.
    pub peak_memory: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    Exited(Status),
    Over(Excess),
    /// The conversation had heard enough.
    Stopped,
}

impl Supervisor<'_> {
    /// Returns as soon as the outcome is known. The caller then ends the program.
    pub fn attend<'s>(
        &self,
        program: &mut dyn Running,
        script: &'s Script,
    ) -> Result<Outcome<'s>, Error> {
        let mut conversation = Conversation::new(script);
        let mut watchdog = Watchdog::new(self.budget, self.in_worker);
        let mut output = Output::default();
        let mut volume = Volume::default();
        let mut peak_memory = 0;
        let halt = loop {
            if self.cancel.is_cancelled() {
                return Err(Error::Cancelled);
            }
            if conversation.is_stopped() {
                break Halt::Stopped;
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
            let has_printed = !output.stdout.is_empty() || output.stderr.len() > known_stderr;
            if let Some(usage) = usage.as_mut().filter(|_| has_printed) {
                usage.activity = Activity::Busy;
            }
            let room = self.budget.stdout.saturating_sub(volume.stdout);
            volume.add(output.stdout.len(), output.stderr.len() - known_stderr);
            if !output.stdout.is_empty() {
                output.stdout.truncate(room.try_into().unwrap_or(usize::MAX));
                conversation.hear(&output.stdout);
                output.stdout.clear();
                watchdog.saw_output();
            }
            if output.stderr.len() > 2 * KEPT_STDERR {
                output.stderr.drain(..output.stderr.len() - KEPT_STDERR);
            }
            if volume.stdout > self.budget.stdout || volume.stderr > self.budget.stderr {
                break Halt::Over(Excess::Output);
            }

            match event {
                Event::Exited(exit) => {
                    peak_memory = exit.peak_memory;
                    break self.judge_exit(exit);
                }
                Event::Swarmed => break Halt::Over(Excess::Processes),
                Event::Starved => conversation.stall(),
                Event::Continues => {}
            }
            if let Some(usage) = usage {
                match watchdog.look(&usage, stakes(&conversation)) {
                    Finding::Over(Excess::Time) if volume.is_flood() => {
                        break Halt::Over(Excess::Output);
                    }
                    Finding::Over(excess) => break Halt::Over(excess),
                    Finding::Crowded(time) => return Err(Error::Crowded(time)),
                    _ if self.cell.scratch.holds_more_than(self.budget.disk) => {
                        break Halt::Over(Excess::Output);
                    }
                    Finding::Stalled => conversation.stall(),
                    Finding::Fine => {}
                }
            }
        };
        Ok(Outcome { conversation, stderr: output.stderr, halt, peak_memory })
    }

    fn usage(&self, program: &mut dyn Running) -> Usage {
        let mut usage = program.usage();
        if self.cell.may_be_a_front() && usage.activity != Activity::Busy {
            usage.activity = Activity::Quiet;
        }
        usage
    }

    /// A program can go over a limit and end between two looks.
    fn judge_exit(&self, exit: Exit) -> Halt {
        if exit.peak_memory > self.budget.memory {
            Halt::Over(Excess::Memory)
        } else if exit.cpu > self.budget.cpu {
            Halt::Over(Excess::Time)
        } else {
            Halt::Exited(exit.status)
        }
    }
}

fn stakes(conversation: &Conversation) -> Stakes {
    if conversation.input_ended() {
        Stakes::None
    } else if conversation.has_failed() {
        Stakes::Low
    } else {
        Stakes::High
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

/// Runs a fresh process in `cell`.
pub fn run_once<'s>(
    cell: &Cell,
    budget: Budget,
    cancel: &Cancel,
    script: &'s Script,
) -> Result<Outcome<'s>, Error> {
    let supervisor = Supervisor { budget, cancel, cell, in_worker: false };
    supervisor.attend(&mut cell.spawn(Role::Once, &budget)?, script)
}

/// What a compiler or another tool said.
pub struct ToolRun {
    pub stdout: String,
    pub stderr: String,
    pub halt: Halt,
}

impl ToolRun {
    pub fn succeeded(&self) -> bool {
        self.halt == Halt::Exited(Status::Code(0))
    }
}

/// Runs a tool without input, under limits that any honest build stays within.
pub fn run_tool(mut launch: Launch, options: &Options) -> Result<ToolRun, Error> {
    const BUDGET: Budget = Budget {
        cpu: Duration::from_secs(30),
        memory: 2 << 30,
        stdout: 4 << 20,
        stderr: 4 << 20,
        disk: 256 << 20,
    };
    launch.is_tool = true;
    let silence = Script { opening: String::new(), dialogue: None };
    let outcome = run_once(&Cell::new(&launch, options)?, BUDGET, &options.cancel, &silence)?;
    Ok(ToolRun {
        stdout: String::from_utf8_lossy(outcome.conversation.stdout()).into(),
        stderr: String::from_utf8_lossy(&outcome.stderr).into(),
        halt: outcome.halt,
    })
}
