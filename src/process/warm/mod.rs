//! Warm workers: a runtime that is started once and gives each run a clean state.
//!
//! A worker is only an optimisation. Whenever its result is in doubt, the run is repeated in a
//! fresh process.

mod hosted;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use super::launch::{Launch, Role};
use super::options::Options;
use super::parallel::lock;
use super::platform::{Process, Running};
use super::supervise::{StopReason, Supervised};
use super::watchdog::Allowance;
use super::workspace::Workspace;
use crate::check::RunInput;

/// A run that takes longer gains little from a worker, and may be near its limit.
const LONGEST_RUN: Duration = Duration::from_millis(750);

/// How often workers may meet a limit that a fresh process does not, before they are given up.
const MOST_FALSE_ALARMS: usize = 3;

/// Builds a worker when one is first needed, and says how to start it. `None` if it cannot.
pub type Planner = Box<dyn Fn() -> Option<Launch> + Send + Sync>;

/// The workers of one program, one for each run that happens at the same time.
#[derive(Default)]
pub struct Pool {
    planner: Option<Planner>,
    /// With mutant schemata, a worker's failure may be due to one mutant among a thousand.
    is_schemata: bool,
    options: Options,
    plan: Mutex<Option<Launch>>,
    idle: Mutex<Vec<Worker>>,
    has_served: AtomicBool,
    retired: AtomicBool,
    false_alarms: AtomicUsize,
}

pub struct Worker {
    // Before the workspace, so that it dies before its folder is removed.
    process: Process,
    workspace: Workspace,
}

impl Pool {
    pub fn new(planner: Option<Planner>, is_schemata: bool, options: Options) -> Self {
        Self { planner, is_schemata, options, ..Self::default() }
    }

    /// `None` if no worker can make this run. A fresh process then either works or meets the same
    /// problem, and can report it.
    pub fn run(&self, mut allowance: Allowance, input: &RunInput) -> Option<Supervised> {
        if self.retired.load(Ordering::Relaxed) {
            return None;
        }
        allowance.cpu = allowance.cpu.min(LONGEST_RUN);
        let outcome = self.try_run(allowance, input);
        let has_served = self.has_served.fetch_or(outcome.is_some(), Ordering::Relaxed);
        if outcome.is_none() && !(self.is_schemata && has_served) {
            self.retire();
        }
        outcome
    }

    pub fn note_false_alarm(&self) {
        if self.false_alarms.fetch_add(1, Ordering::Relaxed) + 1 >= MOST_FALSE_ALARMS {
            self.retire();
        }
    }

    fn retire(&self) {
        self.retired.store(true, Ordering::Relaxed);
        lock(&self.idle).clear();
    }

    fn try_run(&self, allowance: Allowance, input: &RunInput) -> Option<Supervised> {
        let idle = lock(&self.idle).pop();
        let mut worker =
            idle.or_else(|| Worker::start(&self.plan()?, &allowance, &self.options))?;
        let outcome = worker.run(allowance, input)?;
        if !worker.workspace.scratch.is_empty() {
            // The next run must not see these files, and a new worker each time would gain nothing.
            return None;
        }
        if !matches!(outcome.stop, StopReason::Over(_)) {
            lock(&self.idle).push(worker);
        }
        Some(outcome)
    }

    fn plan(&self) -> Option<Launch> {
        // Held while the worker is compiled, so that only one thread does that.
        let mut known = lock(&self.plan);
        if known.is_none() {
            *known = self.planner.as_ref()?();
        }
        known.clone()
    }
}

impl Worker {
    pub fn start(launch: &Launch, allowance: &Allowance, options: &Options) -> Option<Self> {
        let workspace = Workspace::new(launch, options).ok()?;
        Some(Self { process: workspace.spawn(allowance, &[]).ok()?, workspace })
    }

    /// After `None`, the worker is of no further use.
    pub fn run(&mut self, allowance: Allowance, input: &RunInput) -> Option<Supervised> {
        self.workspace.put_files(input).ok()?;
        let outcome = self.supervise(allowance, input)?;
        Some(self.workspace.take_files(input, allowance, outcome))
    }

    fn supervise(&mut self, allowance: Allowance, input: &RunInput) -> Option<Supervised> {
        let arguments: Option<String> = input
            .setup
            .as_ref()
            .map(|setup| setup.arguments.iter().flat_map(|argument| [argument, "\0"]).collect());
        let supervise =
            |run: &mut dyn Running| self.workspace.supervise(run, allowance, input).ok();
        if self.workspace.launch.role == Role::ForkServer {
            return self.process.fork(&arguments.unwrap_or_default(), supervise).ok()?;
        }
        let mut run = hosted::Hosted::new(&mut self.process, arguments);
        let outcome = supervise(&mut run)?;
        if outcome.stop == StopReason::HeardEnough {
            run.stop().ok()?;
        }
        Some(outcome)
    }
}
