//! Plays games on one program and remembers each, so that no game is played twice by accident.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::compare::Comparison;
use super::trial::Trial;
use super::{Listener, Progress, map_in_parallel, suite};
use crate::games::{Checkable, Silence};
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
    silences: Vec<Silence<G::Record>>,
    /// Words that the program keeps for itself.
    markers: Vec<String>,
    /// After this, only games that a report must show are played.
    deadline: Option<Instant>,
}

impl<'a, G: Checkable> Judge<'a, G> {
    pub fn new(program: &'a Program, comparison: Comparison, start: Start, jobs: usize) -> Self {
        Self {
            program,
            comparison,
            start,
            jobs,
            trials: Vec::new(),
            by_record: HashMap::new(),
            silences: G::silences(),
            markers: Vec::new(),
            deadline: None,
        }
    }

    pub fn stop_after(&mut self, time: Duration) {
        self.deadline = Some(Instant::now() + time);
    }

    pub fn is_out_of_time(&self) -> bool {
        has_passed(self.deadline)
    }

    /// Whether a verdict may rest on this game.
    pub fn is_fair(&self, record: &G::Record) -> bool {
        !self.silences.iter().any(|silence| (silence.covers)(record))
            && self.markers.iter().all(|marker| G::without_marker(record, marker) == *record)
    }

    /// Makes every game with this word in it unfair, and forgets those that were played.
    pub fn excuse_marker(&mut self, marker: &str) {
        self.markers.push(marker.to_owned());
        self.by_record.retain(|record, _| G::without_marker(record, marker) == *record);
        self.trials.retain(|trial| self.by_record.contains_key(&trial.record));
    }

    /// Plays a game that does not become one of the trials. A failure is a fresh process's.
    pub fn probe(&self, record: &G::Record) -> Result<Trial<G>, program::Error> {
        let trial = Trial::play(self.program, record, self.comparison, self.start)?;
        match trial.failed() && trial.was_warm {
            true => Trial::play(self.program, record, self.comparison, Start::Fresh),
            false => Ok(trial),
        }
    }

    /// Plays the first `most` of `games` that are fair and new.
    pub fn play_new(
        &mut self,
        games: impl IntoIterator<Item = G::Record>,
        most: usize,
    ) -> Result<Trials<G>, program::Error> {
        let mut seen = HashSet::new();
        let is_new = |game: &G::Record| !self.has_played(game) && seen.insert(game.clone());
        let fair = games.into_iter().filter(is_new).filter(|game| self.is_fair(game));
        let chosen: Vec<G::Record> = fair.take(most).collect();
        self.play_suite(&chosen, &|_| {})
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
        let deadline = self.deadline;
        let play = |game: &G::Record| {
            if slow_failures.load(Relaxed) >= MOST_SLOW_FAILURES
                || has_fault.load(Relaxed)
                || has_passed(deadline)
            {
                return None;
            }
            let start = if opening.contains(game) { Start::Fresh } else { usual_start };
            let trial = Trial::<G>::play(program, game, comparison, start);
            match &trial {
                Ok(trial) => drop(slow_failures.fetch_add(trial.is_slow().into(), Relaxed)),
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
                slow += usize::from(trial.is_slow());
                played.push(self.remember(trial));
            }
        }
        Ok(played)
    }

    /// The game's outcome as a fresh process gives it, once it has proved steady.
    pub fn confirm(&mut self, record: &G::Record) -> Result<Rc<Trial<G>>, Halt<G>> {
        let trial = self.play(record)?;
        let starts: &[Start] = if !trial.is_slow() {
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

    pub fn remember(&mut self, trial: Trial<G>) -> Rc<Trial<G>> {
        let trial = Rc::new(trial);
        if let Entry::Vacant(entry) = self.by_record.entry(trial.record.clone()) {
            entry.insert(Rc::clone(&trial));
            self.trials.push(Rc::clone(&trial));
        }
        trial
    }
}

fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}
