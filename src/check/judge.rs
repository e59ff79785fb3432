//! Plays games on one program and remembers each, so that no game is played twice by accident.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::compare::Comparison;
use super::trial::Trial;
use super::{Listener, Progress, map_in_parallel, suite};
use crate::games::Checkable;
use crate::program::{self, Program, Start};

/// After this many slow failures, the rest of a suite is not played.
const MOST_SLOW_FAILURES: usize = 4;

/// Why the work on a program cannot go on as it was.
pub enum Halt<G: Checkable> {
    Fault(program::Error),
    /// A warm worker and a fresh process differ, so all that the workers said is in doubt.
    WorkersDisagree,
    /// Two fresh runs of one game differ.
    Unsteady {
        failed: Rc<Trial<G>>,
        other: Rc<Trial<G>>,
    },
}

impl<G: Checkable> From<program::Error> for Halt<G> {
    fn from(error: program::Error) -> Self {
        Self::Fault(error)
    }
}

pub type Trials<G> = Vec<Rc<Trial<G>>>;

pub struct Judge<'a, G: Checkable> {
    pub program: &'a Program,
    pub comparison: Comparison,
    start: Start,
    pub jobs: usize,
    trials: Trials<G>,
    by_record: HashMap<G::Record, Rc<Trial<G>>>,
}

impl<'a, G: Checkable> Judge<'a, G> {
    pub fn new(program: &'a Program, comparison: Comparison, start: Start, jobs: usize) -> Self {
        Self { program, comparison, start, jobs, trials: Vec::new(), by_record: HashMap::new() }
    }

    /// Every game played so far.
    pub fn trials(&self) -> &[Rc<Trial<G>>] {
        &self.trials
    }

    pub fn has_played(&self, record: &G::Record) -> bool {
        self.by_record.contains_key(record)
    }

    pub fn play(&mut self, record: &G::Record) -> Result<Rc<Trial<G>>, program::Error> {
        match self.by_record.get(record) {
            Some(trial) => Ok(Rc::clone(trial)),
            None => {
                Ok(self.remember(Trial::play(self.program, record, self.comparison, self.start)?))
            }
        }
    }

    /// Plays `games` in parallel. Where failures are slow it plays only a first part of them, which
    /// is the same however the runs fall in time.
    pub fn play_suite(
        &mut self,
        games: &[G::Record],
        listener: Listener<'_>,
    ) -> Result<Trials<G>, program::Error> {
        let (opening, done) = (suite::opening::<G>(), AtomicUsize::new(0));
        let (slow_failures, has_fault) = (AtomicUsize::new(0), AtomicBool::new(false));
        let (program, comparison, usual_start, jobs) =
            (self.program, self.comparison, self.start, self.jobs);
        let play = |game: &G::Record| {
            if slow_failures.load(Relaxed) >= MOST_SLOW_FAILURES || has_fault.load(Relaxed) {
                return None;
            }
            let start = if opening.contains(game) { Start::Fresh } else { usual_start };
            let trial = Trial::<G>::play(program, game, comparison, start);
            match &trial {
                Ok(trial) => drop(slow_failures.fetch_add(trial.verdict.is_slow().into(), Relaxed)),
                Err(_) => has_fault.store(true, Relaxed),
            }
            listener(Progress::Playing {
                done: done.fetch_add(1, Relaxed) + 1,
                total: games.len(),
            });
            Some(trial)
        };
        // A program that is slow to fail both the smallest game and an example needs no more.
        let (first, rest) = games.split_at(games.len().min(2));
        let mut results = map_in_parallel(first, jobs, play);
        if slow_failures.load(Relaxed) < first.len() {
            results.extend(map_in_parallel(rest, jobs, play));
        }
        let (mut played, mut slow) = (Vec::new(), 0);
        for trial in results.into_iter().flatten() {
            let trial = trial?;
            if slow < MOST_SLOW_FAILURES {
                slow += usize::from(trial.verdict.is_slow());
                played.push(self.remember(trial));
            }
        }
        Ok(played)
    }

    /// The game's outcome as a fresh process gives it, once it has proved steady.
    pub fn confirm(&mut self, record: &G::Record) -> Result<Rc<Trial<G>>, Halt<G>> {
        let trial = self.play(record)?;
        let starts: &[Start] = if !trial.verdict.is_slow() {
            &[Start::Fresh, if trial.was_warm { Start::Fresh } else { self.start }]
        } else if trial.was_warm
            || self.trials.iter().filter(|other| other.verdict == trial.verdict).count() == 1
        {
            &[Start::Fresh]
        } else {
            // Other games have failed in the same slow way, which rules out a fluke.
            &[]
        };
        let reruns = self.replay(&Vec::from_iter(starts.iter().map(|&start| (&trial, start))))?;
        Ok(reruns.into_iter().find(|rerun| !rerun.was_warm).unwrap_or(trial))
    }

    /// Plays `trials` again, to see that they go the same way.
    pub fn repeat(&self, trials: &[Rc<Trial<G>>]) -> Result<(), Halt<G>> {
        self.replay(&Vec::from_iter(trials.iter().map(|trial| (trial, self.start)))).map(drop)
    }

    fn replay(&self, plan: &[(&Rc<Trial<G>>, Start)]) -> Result<Trials<G>, Halt<G>> {
        let (program, comparison) = (self.program, self.comparison);
        let runs = Vec::from_iter(plan.iter().map(|(trial, start)| (&trial.record, *start)));
        let reruns = map_in_parallel(&runs, self.jobs, |&(record, start)| {
            Trial::play(program, record, comparison, start)
        });
        let mut agreeing = Vec::new();
        for (&(trial, _), rerun) in plan.iter().zip(reruns) {
            let (trial, rerun) = (Rc::clone(trial), Rc::new(rerun?));
            if !trial.agrees_with(&rerun) {
                return Err(match (trial.was_warm || rerun.was_warm, trial.failed()) {
                    (true, _) => Halt::WorkersDisagree,
                    (false, true) => Halt::Unsteady { failed: trial, other: rerun },
                    (false, false) => Halt::Unsteady { failed: rerun, other: trial },
                });
            }
            agreeing.push(rerun);
        }
        Ok(agreeing)
    }

    fn remember(&mut self, trial: Trial<G>) -> Rc<Trial<G>> {
        let trial = Rc::new(trial);
        self.by_record.insert(trial.record.clone(), Rc::clone(&trial));
        self.trials.push(Rc::clone(&trial));
        trial
    }
}
