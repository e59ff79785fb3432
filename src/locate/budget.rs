//! How much one search may do. It is counted in runs, so that it ends at the same point on any
//! machine.

use std::cell::Cell;
use std::time::Duration;

use super::dialect::Dialect;
use super::trial::Outcome;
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
    dialect: &'static Dialect,
    clock: &'a dyn Runner,
    deadline: Duration,
    ran_out_of_time: Cell<bool>,
}

impl<'a> Budget<'a> {
    pub fn new(dialect: &'static Dialect, clock: &'a dyn Runner) -> Self {
        Self {
            total: CHECKS * (DEFAULT_CASES + dialect.build_cost),
            spent: Cell::new(0),
            dialect,
            clock,
            deadline: clock.elapsed() + LONGEST,
            ran_out_of_time: Cell::new(false),
        }
    }

    pub fn spend(&self, runs: usize) {
        self.spent.set(self.spent.get() + runs);
    }

    pub fn spend_on_trials(&self, outcomes: &[Outcome]) {
        let cost = |outcome: &Outcome| match outcome {
            Outcome { met_a_limit: true, .. } => STOPPED_RUN,
            Outcome { was_warm: false, .. } => self.dialect.fresh_run_cost,
            _ => 1,
        };
        let steps: usize = outcomes.iter().map(|outcome| outcome.steps).sum();
        self.spend(outcomes.iter().map(cost).sum::<usize>() + steps / self.dialect.steps_in_a_run);
    }

    pub fn spend_on_a_switched_build(&self) {
        self.spend(self.dialect.build_cost);
    }

    pub fn spend_on_a_plain_build(&self) {
        self.spend(self.dialect.plain_build_cost);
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
