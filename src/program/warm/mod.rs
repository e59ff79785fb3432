//! Warm workers: a runtime that is started once and gives each run a clean state.
//!
//! A worker is only ever a short cut. Whenever one cannot vouch for a run, the run is made again
//! in a fresh process.

mod hosted;

use std::{
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    time::Duration,
};

use super::{
    Error, Options, Script,
    cell::Cell,
    cleanup::lock,
    error::Doing,
    platform::{Process, Role},
    recipe::{Blueprint, Recipe},
    supervise::{Halt, Outcome, Supervisor},
    watchdog::Budget,
};

/// A run that takes longer gains little from a worker, and may be near its limit.
const LONGEST_RUN: Duration = Duration::from_millis(750);

/// How often workers may meet a limit that a fresh process does not, before they are given up.
const MOST_FALSE_ALARMS: usize = 3;

/// The workers of one program: as many as there have been runs at a time.
#[derive(Default)]
pub struct Pool {
    blueprint: Mutex<Option<Blueprint>>,
    idle: Mutex<Vec<Worker>>,
    retired: AtomicBool,
    false_alarms: AtomicUsize,
}

struct Worker {
    // Before the cell, so that it dies before its folder is removed.
    process: Process,
    cell: Cell,
    role: Role,
}

impl Pool {
    /// `None` if no worker can make this run.
    pub fn run<'s>(
        &self,
        recipe: &Recipe,
        mut budget: Budget,
        options: &Options,
        script: &'s Script,
    ) -> Result<Option<Outcome<'s>>, Error> {
        if self.retired.load(Ordering::Relaxed) {
            return Ok(None);
        }
        budget.cpu = budget.cpu.min(LONGEST_RUN);
        let result = self.try_run(recipe, budget, options, script);
        if options.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        // Whatever else went wrong, a fresh process will either work or meet it again.
        let outcome = result.ok().flatten();
        if outcome.is_none() {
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

    fn try_run<'s>(
        &self,
        recipe: &Recipe,
        budget: Budget,
        options: &Options,
        script: &'s Script,
    ) -> Result<Option<Outcome<'s>>, Error> {
        let idle = lock(&self.idle).pop();
        let mut worker = match idle {
            Some(worker) => worker,
            None => match self.blueprint(recipe, options)? {
                Some(blueprint) => Worker::start(&blueprint, &budget, options)?,
                None => return Ok(None),
            },
        };
        let outcome = worker.run(budget, options, script)?;
        if !worker.cell.scratch.is_empty() {
            // The next run must not see these files, and a new worker each time would gain nothing.
            return Ok(None);
        }
        if !matches!(outcome.halt, Halt::Over(_)) {
            lock(&self.idle).push(worker);
        }
        Ok(Some(outcome))
    }

    fn blueprint(&self, recipe: &Recipe, options: &Options) -> Result<Option<Blueprint>, Error> {
        // Held while the worker is compiled, so that only one thread does that.
        let mut known = lock(&self.blueprint);
        if let (None, Some(draw)) = (&*known, &recipe.worker) {
            *known = draw(options)?;
        }
        Ok(known.clone())
    }
}

impl Worker {
    fn start(blueprint: &Blueprint, budget: &Budget, options: &Options) -> Result<Self, Error> {
        let cell = Cell::new(&blueprint.launch, options)?;
        Ok(Self { process: cell.spawn(blueprint.role, budget)?, cell, role: blueprint.role })
    }

    fn run<'s>(
        &mut self,
        budget: Budget,
        options: &Options,
        script: &'s Script,
    ) -> Result<Outcome<'s>, Error> {
        let supervisor =
            Supervisor { budget, cancel: &options.cancel, cell: &self.cell, in_worker: true };
        if self.role == Role::ForkServer {
            let outcome = self.process.fork(|run| supervisor.attend(run, script));
            return outcome.doing("use a worker")?;
        }
        let mut run = hosted::Hosted::new(&mut self.process);
        let outcome = supervisor.attend(&mut run, script)?;
        if outcome.halt == Halt::Stopped {
            run.stop().doing("use a worker")?;
        }
        Ok(outcome)
    }
}
