//! Warm workers: a runtime that is started once and gives each run a clean state.
//!
//! A worker is only ever a short cut. Whenever one cannot vouch for a run, the run is made again
//! in a fresh process.

pub mod copies;
mod hosted;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use super::error::Doing;
use super::parallel::lock;
use super::platform::{Process, Role};
use super::recipe::{Recipe, WorkerPlan};
use super::supervise::{Stop, Supervised, Supervisor};
use super::watchdog::Allowance;
use super::workspace::Workspace;
use super::{Error, Options};
use crate::check::RunInput;

/// A run that takes longer gains little from a worker, and may be near its limit.
const LONGEST_RUN: Duration = Duration::from_millis(750);

/// How often workers may meet a limit that a fresh process does not, before they are given up.
const MOST_FALSE_ALARMS: usize = 3;

/// The workers of one program: as many as there have been runs at a time.
#[derive(Default)]
pub struct Pool {
    plan: Mutex<Option<WorkerPlan>>,
    idle: Mutex<Vec<Worker>>,
    has_served: AtomicBool,
    retired: AtomicBool,
    false_alarms: AtomicUsize,
}

struct Worker {
    // Before the workspace, so that it dies before its folder is removed.
    process: Process,
    workspace: Workspace,
    role: Role,
}

impl Pool {
    /// `None` if no worker can make this run.
    pub fn run(
        &self,
        recipe: &Recipe,
        mut allowance: Allowance,
        options: &Options,
        input: &RunInput,
    ) -> Result<Option<Supervised>, Error> {
        if self.retired.load(Ordering::Relaxed) {
            return Ok(None);
        }
        allowance.cpu = allowance.cpu.min(LONGEST_RUN);
        let result = self.try_run(recipe, allowance, options, input);
        if options.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        // Whatever else went wrong, a fresh process will either work or meet it again.
        let outcome = result.ok().flatten();
        let has_served = self.has_served.fetch_or(outcome.is_some(), Ordering::Relaxed);
        // In a switched build, a failure may be the doing of one edit among a thousand.
        if outcome.is_none() && !(options.switched && has_served) {
            self.retire();
        }
        Ok(outcome)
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

    fn try_run(
        &self,
        recipe: &Recipe,
        allowance: Allowance,
        options: &Options,
        input: &RunInput,
    ) -> Result<Option<Supervised>, Error> {
        let idle = lock(&self.idle).pop();
        let mut worker = match idle {
            Some(worker) => worker,
            None => match self.plan(recipe, options)? {
                Some(plan) => Worker::start(&plan, &allowance, options)?,
                None => return Ok(None),
            },
        };
        let outcome = worker.run(allowance, options, input)?;
        if !worker.workspace.scratch.is_empty() {
            // The next run must not see these files, and a new worker each time would gain nothing.
            return Ok(None);
        }
        if !matches!(outcome.stop, Stop::Over(_)) {
            lock(&self.idle).push(worker);
        }
        Ok(Some(outcome))
    }

    fn plan(&self, recipe: &Recipe, options: &Options) -> Result<Option<WorkerPlan>, Error> {
        // Held while the worker is compiled, so that only one thread does that.
        let mut known = lock(&self.plan);
        if let (None, Some(make)) = (&*known, &recipe.worker) {
            *known = make(options)?;
        }
        Ok(known.clone())
    }
}

impl Worker {
    fn start(plan: &WorkerPlan, allowance: &Allowance, options: &Options) -> Result<Self, Error> {
        let workspace = Workspace::new(&plan.launch, options)?;
        Ok(Self { process: workspace.spawn(plan.role, allowance)?, workspace, role: plan.role })
    }

    fn run(
        &mut self,
        allowance: Allowance,
        options: &Options,
        input: &RunInput,
    ) -> Result<Supervised, Error> {
        let supervisor = Supervisor {
            allowance,
            cancel: &options.cancel,
            workspace: &self.workspace,
            in_worker: true,
        };
        if self.role == Role::ForkServer {
            let outcome = self.process.fork(|run| supervisor.supervise(run, input));
            return outcome.doing("use a worker")?;
        }
        let mut run = hosted::Hosted::new(&mut self.process);
        let outcome = supervisor.supervise(&mut run, input)?;
        if outcome.stop == Stop::HeardEnough {
            run.stop().doing("use a worker")?;
        }
        Ok(outcome)
    }
}
