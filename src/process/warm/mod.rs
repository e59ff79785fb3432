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
/// The same until a program has needed more. This much is wasted on an endless loop.
const LONGEST_FIRST_RUN: Duration = Duration::from_millis(250);

/// Workers are given up once they have met this many limits that a fresh process did not.
const MOST_FALSE_ALARMS: usize = 15;
/// One counts as this many if the fresh process was quick, since the worker is then to blame.
const QUICK_ALARM: usize = 5;

/// After this many mutants that a worker cannot run, the next kind of worker gets them all.
const MOST_FAILURES: usize = 4;

/// The processor time that a worker gets.
#[derive(Clone, Copy)]
pub struct Patience {
    pub run: Duration,
    /// What a fresh process needs before the program starts.
    pub startup: Duration,
}

/// Builds a worker when one is first needed, and says how to start it. `None` if it cannot.
pub type Planner = Box<dyn Fn() -> Option<Launch> + Send + Sync>;

/// The workers of one program, one for each run that happens at the same time.
#[derive(Default)]
pub struct Pool {
    planner: Option<Planner>,
    next: Option<Box<Pool>>,
    /// With mutant schemata, a worker's failure may be due to one mutant among a thousand.
    is_schemata: bool,
    options: Options,
    plan: Mutex<Option<Launch>>,
    idle: Mutex<Vec<Worker>>,
    has_served: AtomicBool,
    retired: AtomicBool,
    failures: AtomicUsize,
    false_alarms: AtomicUsize,
}

pub struct Worker {
    // Before the workspace, so that it dies before its folder is removed.
    process: Process,
    workspace: Workspace,
}

impl Pool {
    /// Each of `planners` gets the runs that those before it cannot make.
    pub fn new(planners: Vec<Planner>, is_schemata: bool, options: &Options) -> Self {
        let chained = planners.into_iter().rfold(None, |next: Option<Self>, planner| {
            let (planner, next, options) = (Some(planner), next.map(Box::new), options.clone());
            Some(Self { planner, next, is_schemata, options, ..Self::default() })
        });
        chained.unwrap_or_default()
    }

    /// `None` if no worker can make this run. A fresh process then either works or meets the same
    /// problem, and can report it.
    pub fn run(
        &self,
        allowance: Allowance,
        patience: Patience,
        input: &RunInput,
    ) -> Option<Supervised> {
        let next = || self.next.as_ref()?.run(allowance, patience, input);
        if self.planner.is_none() || self.retired.load(Ordering::Relaxed) {
            return next();
        }
        let needs_more = self.is_schemata || self.false_alarms.load(Ordering::Relaxed) > 0;
        let run = patience.run.min(if needs_more { LONGEST_RUN } else { LONGEST_FIRST_RUN });
        let outcome = self.try_run(allowance, Patience { run, ..patience }, input);
        let has_served = self.has_served.fetch_or(outcome.is_some(), Ordering::Relaxed);
        outcome.or_else(|| {
            let failures = self.failures.fetch_add(1, Ordering::Relaxed) + 1;
            let has_a_better = self.next.is_some() && failures >= MOST_FAILURES;
            if !(self.is_schemata && has_served) || has_a_better {
                self.retire();
            }
            next()
        })
    }

    pub fn is_in_use(&self) -> bool {
        self.planner.is_some() && !self.retired.load(Ordering::Relaxed)
            || self.next.as_ref().is_some_and(|next| next.is_in_use())
    }

    /// A fresh process took `time` to finish a run on which a worker met a limit.
    pub fn note_false_alarm(&self, time: Duration) {
        if let Some(next) = self.next.as_ref().filter(|_| self.retired.load(Ordering::Relaxed)) {
            return next.note_false_alarm(time);
        }
        let weight = if time < LONGEST_FIRST_RUN { QUICK_ALARM } else { 1 };
        if self.false_alarms.fetch_add(weight, Ordering::Relaxed) + weight >= MOST_FALSE_ALARMS {
            self.retire();
        }
    }

    fn retire(&self) {
        self.retired.store(true, Ordering::Relaxed);
        lock(&self.idle).clear();
    }

    fn try_run(
        &self,
        mut allowance: Allowance,
        patience: Patience,
        input: &RunInput,
    ) -> Option<Supervised> {
        let idle = lock(&self.idle).pop();
        // A worker has more to load than the program alone.
        let startup = if idle.is_some() { Duration::ZERO } else { 2 * patience.startup };
        allowance.cpu = allowance.cpu.min(patience.run + startup);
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
