//! Samples a running program, to see if it is over a limit or waits for input.
//!
//! A program is charged for its processor time, and for the time in which it is blocked. It is not
//! charged while it queues for a processor or waits for us, so a loaded machine costs it nothing.

use std::mem;
use std::time::{Duration, Instant};

use super::launch::MIB;
use super::platform::{Activity, MOST_PROCESSES, Usage};
use crate::check::Limits;

/// Most runs are over before the first sample, and so pay nothing for it.
const FIRST_SAMPLE: Duration = Duration::from_millis(8);
const LONGEST_PAUSE: Duration = Duration::from_millis(25);
const MOST_THREADS: usize = 1024;

/// All that one run may use.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub cpu: Duration,
    /// The runtime's own needs included.
    pub memory: u64,
    pub stdout: u64,
    pub stderr: u64,
    /// For one file, and for the whole scratch folder.
    pub disk: u64,
}

impl Allowance {
    pub fn new(limits: Limits, runtime_memory: u64) -> Self {
        Self {
            cpu: limits.cpu,
            memory: limits.memory.saturating_add(runtime_memory),
            stdout: limits.output,
            stderr: limits.stderr(),
            disk: 32 * MIB,
        }
    }

    fn wall(&self) -> Duration {
        self.cpu.saturating_mul(2).saturating_add(Duration::from_secs(1))
    }
}

/// A limit that a program has gone over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
    Output,
    Processes,
}

pub enum Observation {
    Fine,
    Stalled,
    Over(Limit),
    /// It is ready to run, but for this long it has hardly been given a processor.
    MachineTooBusy(Duration),
}

/// What it would mean if the program waited for input now. If that alone fails it, we wait longer
/// before we say so.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfStalled {
    /// Its input has ended, so it cannot.
    Impossible,
    HasFailedAnyway,
    Fails,
}

pub struct Watchdog {
    allowance: Allowance,
    /// What a worker had used before this run. Learnt at the first sample.
    cpu_before: Option<Duration>,
    last_sample: Instant,
    pause: Duration,
    /// How long it has been seen blocked, in all.
    blocked: Duration,
    /// How long it may have waited for input, since the last input or output.
    waited: Option<Duration>,
    /// What it was doing when it was last seen blocked.
    last_wait: Activity,
    /// How long we have watched it since its last input, without the times when we were held up.
    watched: Duration,
}

impl Watchdog {
    pub fn new(allowance: Allowance, in_worker: bool) -> Self {
        Self {
            allowance,
            cpu_before: (!in_worker).then_some(Duration::ZERO),
            last_sample: Instant::now(),
            pause: FIRST_SAMPLE,
            blocked: Duration::ZERO,
            waited: None,
            last_wait: Activity::Quiet,
            watched: Duration::ZERO,
        }
    }

    pub fn until_next_sample(&self) -> Duration {
        self.pause.saturating_sub(self.last_sample.elapsed())
    }

    pub fn saw_input(&mut self) {
        self.waited = None;
        self.watched = Duration::ZERO;
    }

    pub fn saw_output(&mut self) {
        self.waited = None;
    }

    pub fn observe(&mut self, usage: &Usage, if_stalled: IfStalled) -> Observation {
        // A longer gap means that we were delayed ourselves, and cannot tell what it did.
        let gap = self.last_sample.elapsed().min(2 * LONGEST_PAUSE);
        self.last_sample = Instant::now();
        self.watched += gap;
        self.pause = (self.pause * 2).min(LONGEST_PAUSE);
        let cpu = usage.cpu.saturating_sub(*self.cpu_before.get_or_insert(usage.cpu));
        if usage.processes > MOST_PROCESSES || usage.threads > MOST_THREADS {
            return Observation::Over(Limit::Processes);
        }
        if usage.memory > self.allowance.memory {
            return Observation::Over(Limit::Memory);
        }
        if cpu > self.allowance.cpu {
            return Observation::Over(Limit::Time);
        }
        if usage.activity != Activity::Busy {
            self.blocked += gap;
        }
        if self.has_stalled(usage.activity, if_stalled, gap) {
            return Observation::Stalled;
        }
        if cpu + self.blocked <= self.allowance.wall() {
            // No run may last for ever, even one that stays within its limits.
            let patience = self.allowance.wall().saturating_mul(12).max(Duration::from_secs(60));
            return match self.watched > patience {
                true => Observation::MachineTooBusy(patience),
                false => Observation::Fine,
            };
        }
        if if_stalled == IfStalled::Fails && self.waited.is_some() {
            // It fails either way now. Some more time shows whether input is what it lacks.
            self.blocked = self.blocked.saturating_sub(Duration::from_millis(1500));
            return Observation::Stalled;
        }
        Observation::Over(Limit::Time)
    }

    fn has_stalled(&mut self, activity: Activity, if_stalled: IfStalled, gap: Duration) -> bool {
        let patience = Duration::from_millis(match (activity, if_stalled) {
            (Activity::Busy, _) => return false,
            (Activity::Sleeping, _) | (_, IfStalled::Impossible) => {
                self.waited = None;
                return false;
            }
            (Activity::Reading, IfStalled::HasFailedAnyway) => 1,
            (Activity::Reading, IfStalled::Fails) => 50,
            (Activity::ReadingWithTimers, IfStalled::HasFailedAnyway) => 50,
            (Activity::ReadingWithTimers | Activity::InRead, IfStalled::Fails) => 700,
            (Activity::InRead | Activity::Quiet, IfStalled::HasFailedAnyway) => 300,
            (Activity::Quiet, IfStalled::Fails) => u64::MAX,
        });
        // A read after another kind of wait may be a short one from a file.
        if mem::replace(&mut self.last_wait, activity) != activity && activity == Activity::InRead {
            self.waited = None;
        }
        // One sample is never enough: its output may be on its way to us.
        let waited = self.waited.map_or(Duration::ZERO, |waited| waited + gap);
        self.waited = Some(waited);
        self.pause = self.pause.min(patience);
        waited >= patience
    }
}
