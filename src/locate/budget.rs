//! How much work one search may do. It is counted in runs, so that the search stops at the same
//! point on every machine.

use std::cell::Cell;
use std::time::Duration;

use super::trial::TrialResult;
use crate::check::{DEFAULT_CASES, Listener, Progress, Runner};
use crate::language::spec::Costs;

/// The search may cost as much as this many checks, each with its build.
const CHECKS: usize = 7;
/// A run that had to be stopped costs as much as this many.
const STOPPED_RUN: usize = 250;
/// Only a very slow program or machine gets this far.
const LONGEST: Duration = Duration::from_secs(60);

pub struct Budget<'a> {
    total: usize,
    spent: Cell<usize>,
    pub costs: &'static Costs,
    listener: Listener<'a>,
    clock: &'a dyn Runner,
    deadline: Duration,
    ran_out_of_time: Cell<bool>,
}

impl<'a> Budget<'a> {
    pub fn new(costs: &'static Costs, clock: &'a dyn Runner, listener: Listener<'a>) -> Self {
        Self {
            total: CHECKS * (DEFAULT_CASES + costs.schemata_build),
            spent: Cell::new(0),
            costs,
            listener,
            clock,
            deadline: clock.elapsed() + LONGEST,
            ran_out_of_time: Cell::new(false),
        }
    }

    pub fn spend(&self, runs: usize) {
        self.spent.set(self.spent.get() + runs);
    }

    pub fn spend_on_trials(&self, results: &[TrialResult]) {
        let cost = |result: &TrialResult| match result {
            TrialResult { met_a_limit: true, .. } => STOPPED_RUN,
            TrialResult { was_warm: false, .. } => self.costs.fresh_run,
            _ => 1,
        };
        let steps: usize = results.iter().map(|result| result.steps).sum();
        self.spend(results.iter().map(cost).sum::<usize>() + steps / self.costs.steps_in_a_run);
        self.show_progress();
    }

    pub fn is_spent(&self) -> bool {
        let is_late = self.clock.elapsed() >= self.deadline;
        let is_used_up = self.spent.get() >= self.total;
        self.ran_out_of_time.set(self.ran_out_of_time.get() || is_late && !is_used_up);
        is_used_up || is_late
    }

    pub fn ran_out_of_time(&self) -> bool {
        self.ran_out_of_time.get()
    }

    pub fn show_progress(&self) {
        let total = self.total;
        (self.listener)(Progress::Searching { done: self.spent.get().min(total), total });
    }
}
