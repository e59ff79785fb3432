//! How much one search may do. It is counted in runs, so that it ends at the same point on any
//! machine.

use std::cell::Cell;
use std::time::Duration;

use super::dialect::Dialect;
use crate::check::{DEFAULT_CASES, Runner};

/// The search may cost as much as this many checks, each with its build.
const CHECKS: usize = 7;
/// A run that had to be stopped costs as much as this many.
const STOPPED_RUN: usize = 250;
/// Only a very slow program or machine gets this far.
const LONGEST: Duration = Duration::from_secs(60);

pub struct Budget<'a> {
    total: usize,
    spent: Cell<usize>,
    build_cost: usize,
    clock: &'a dyn Runner,
    deadline: Duration,
    ran_out_of_time: Cell<bool>,
}

impl<'a> Budget<'a> {
    pub fn new(dialect: &Dialect, clock: &'a dyn Runner) -> Self {
        let build_cost = dialect.build_cost;
        let (spent, ran_out_of_time) = Default::default();
        let (total, deadline) = (CHECKS * (DEFAULT_CASES + build_cost), clock.elapsed() + LONGEST);
        Self { total, spent, build_cost, clock, deadline, ran_out_of_time }
    }

    pub fn spend_on_runs(&self, runs: usize, stopped: usize) {
        self.spent.set(self.spent.get() + runs + stopped * STOPPED_RUN);
    }

    pub fn spend_on_a_build(&self) {
        self.spend_on_runs(self.build_cost, 0);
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

    /// What is spent, and of how much.
    pub fn progress(&self) -> (usize, usize) {
        (self.spent.get().min(self.total), self.total)
    }
}
