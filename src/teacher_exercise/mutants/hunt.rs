//! Runs the mutants that are still alive on one input after another.
//!
//! A traced run first shows which of them the input reaches. Those that have survived a few inputs
//! are then switched on together, and run one by one only if that changes the output.

use std::collections::HashMap;
use std::slice;

use itertools::Itertools;

use crate::check::{self, Comparison, Start};
use crate::exercise::{AnswerKey, BoxError, TestCase};
use crate::locate::Observation;
use crate::locate::reference_mutants::{Attempt, ReferenceMutants};
use crate::teacher_exercise::exercise::TeacherExercise;
use crate::teacher_exercise::reference::Reference;

/// In bytes. A longer input is slow to run and hard to read.
pub const LONGEST_INPUT: usize = 600;
/// Two mutants can cancel each other out, so each first runs alone on this many inputs.
const RUNS_ALONE: usize = 2;
/// More do not fit into a run's header.
const LARGEST_GROUP: usize = 20;
/// The first inputs kill most mutants, so they run one at a time. Later ones run in batches.
const SINGLE_INPUTS: usize = 8;
const BATCH: usize = 8;
/// A run that had to be stopped costs as much as this many, and so does one of very many steps.
const STOPPED_RUN: usize = 250;
const LONG_RUN: usize = 10;

pub struct Hunt<'a> {
    exercise: &'a TeacherExercise,
    reference: &'a Reference,
    pub mutants: &'a ReferenceMutants,
    pub runs_left: usize,
    /// Whether its inputs are those of a check, whose answers and roundings are known.
    pub is_scoring: bool,
    /// For each mutant, how many inputs have reached it without killing it. `None` once it is dead.
    pub survived: Vec<Option<usize>>,
    /// If set, only these mutants are run.
    pub focus: Option<Vec<usize>>,
    /// The dead mutants, each with the input that killed it, in that order.
    pub kills: Vec<(usize, TestCase)>,
    /// The inputs that have been tried, each with the run that has no mutant switched on.
    pub traced: Vec<(TestCase, Observation)>,
    answers: HashMap<String, Option<String>>,
}

/// Some mutants, and the index in `traced` of the input to run them on.
type Group = (Vec<usize>, usize);

impl<'a> Hunt<'a> {
    pub fn new(
        exercise: &'a TeacherExercise,
        reference: &'a Reference,
        mutants: &'a ReferenceMutants,
    ) -> Self {
        let (runs_left, is_scoring, focus, kills, traced, answers) = Default::default();
        let survived = vec![Some(0); mutants.all.len()];
        Self {
            exercise,
            reference,
            mutants,
            runs_left,
            is_scoring,
            survived,
            focus,
            kills,
            traced,
            answers,
        }
    }

    pub fn survivors(&self) -> impl Iterator<Item = usize> {
        self.survived.iter().positions(Option::is_some)
    }

    pub fn has_survivors(&self) -> bool {
        self.survivors().next().is_some()
    }

    /// Stops once no mutant or no run is left.
    pub fn try_on(&mut self, mut cases: &[TestCase]) -> Result<(), BoxError> {
        while !cases.is_empty() && self.runs_left > 0 && self.has_survivors() {
            let size = if self.traced.len() < SINGLE_INPUTS { 1 } else { BATCH };
            let (batch, later) = cases.split_at(size.min(cases.len()));
            cases = later;
            let first = self.traced.len();
            let trace = |case| Attempt { case, switches: Vec::new(), steps: None };
            let runs = self.run(&batch.iter().map(trace).collect_vec())?;
            let traced = batch.iter().cloned().zip(runs);
            self.traced.extend(traced.filter(|(_, run)| run.output.is_some()));

            let groups = (first..self.traced.len()).flat_map(|at| self.groups(at)).collect();
            for (group, at) in self.failing(groups)? {
                let alive = group.iter().filter(|&&it| self.survived[it].is_some());
                let mut killed = alive.map(|&it| (vec![it], at)).collect_vec();
                if group.len() > 1 {
                    killed = self.failing(killed)?;
                }
                for mutant in killed.into_iter().flat_map(|(alone, _)| alone) {
                    self.survived[mutant] = None;
                    self.kills.push((mutant, self.traced[at].0.clone()));
                }
            }
        }
        Ok(())
    }

    /// Whether this input catches the mutant, even if another has before.
    pub fn catches(&mut self, mutant: usize, case: &TestCase) -> Result<bool, BoxError> {
        (self.survived[mutant], self.focus) = (Some(0), Some(vec![mutant]));
        self.try_on(slice::from_ref(case))?;
        Ok(self.survived[mutant].is_none())
    }

    /// The survivors that an input reaches, in groups that can run together.
    fn groups(&mut self, at: usize) -> Vec<Group> {
        let (mut alone, mut groups) = (Vec::new(), Vec::<Vec<usize>>::new());
        let switch = |mutant: usize| &self.mutants.all[mutant].switch;
        for (mutant, survived) in self.survived.iter_mut().enumerate() {
            let is_wanted = self.focus.as_ref().is_none_or(|it| it.contains(&mutant))
                && switch(mutant).is_reached_in(&self.traced[at].1);
            let Some(survived) = survived.as_mut().filter(|_| is_wanted) else { continue };
            *survived += 1;
            let has_room = |group: &&mut Vec<usize>| {
                group.len() < LARGEST_GROUP
                    && !group.iter().any(|&other| switch(other).excludes(switch(mutant)))
            };
            match groups.iter_mut().find(has_room) {
                _ if *survived <= RUNS_ALONE => alone.push(vec![mutant]),
                Some(group) => group.push(mutant),
                None => groups.push(vec![mutant]),
            }
        }
        alone.into_iter().chain(groups).map(|group| (group, at)).collect()
    }

    /// The groups that a check would fail on their input.
    fn failing(&mut self, groups: Vec<Group>) -> Result<Vec<Group>, BoxError> {
        let (mutants, cases) =
            (self.mutants, groups.iter().map(|&(_, at)| self.traced[at].0.clone()));
        let cases = cases.collect_vec();
        let attempts = groups.iter().zip(&cases).map(|((group, at), case)| Attempt {
            case,
            switches: group.iter().map(|&it| &mutants.all[it].switch).collect(),
            steps: Some(self.traced[*at].1.fair_steps()),
        });
        let runs = self.run(&attempts.collect_vec())?;
        let mut failing = Vec::new();
        for (((group, at), case), run) in groups.into_iter().zip(&cases).zip(runs) {
            if self.traced[at].1.is_long() {
                self.runs_left = self.runs_left.saturating_sub(LONG_RUN);
            }
            if run.output != self.traced[at].1.output && self.is_wrong(case, run.output)? {
                failing.push((group, at));
            }
        }
        Ok(failing)
    }

    /// `output` is `None` for a run that did not end normally.
    fn is_wrong(&mut self, case: &TestCase, output: Option<String>) -> Result<bool, BoxError> {
        let exercise = self.exercise;
        let Some(answer) = self.answer(case)? else { return Ok(false) };
        let Some(output) = output else { return Ok(true) };
        if self.is_scoring {
            let how = Comparison::of(exercise);
            let nearest = check::nearest_answer(how, &exercise.roundings(case)?, &output);
            if nearest.is_some_and(|it| how.are_same(&it, &output)) {
                return Ok(false);
            }
        }
        self.runs_left = self.runs_left.saturating_sub(usize::from(exercise.checker.is_some()));
        // A checker that fails on a mutant's output has not caught it.
        Ok(exercise
            .objection(Comparison::of(exercise), case, &answer, &output)
            .is_ok_and(|it| it.is_some()))
    }

    /// The answer of the reference itself. `None` if it refuses the input or fails on it.
    pub fn answer(&mut self, case: &TestCase) -> Result<Option<String>, BoxError> {
        if let Some(answer) = self.answers.get(case.input()) {
            return Ok(answer.clone());
        }
        // `Reference` would remember the reply. The suite's batch would then lack this input, and
        // the next check would not find its own batch in the cache.
        let mut replies = match self.is_scoring {
            true => self.reference.replies(slice::from_ref(case))?,
            false => self.reference.program.replies([case.input()], Start::Warm)?,
        };
        let answer = replies.pop().and_then(Result::ok);
        self.answers.insert(case.input().into(), answer.clone());
        Ok(answer)
    }

    /// One for each attempt, or fewer if many have met a limit. No run is left after that.
    pub fn run(&mut self, attempts: &[Attempt]) -> Result<Vec<Observation>, BoxError> {
        let runs = self.mutants.run(attempts)?;
        let fresh_run = self.reference.program.file.language().map(|it| it.spec().costs.fresh_run);
        let cost = |run: &Observation| match run {
            Observation { met_a_limit: true, .. } => STOPPED_RUN,
            Observation { was_warm: false, .. } => fresh_run.unwrap_or(1),
            _ if run.ran_out_of_steps || run.is_long() => LONG_RUN,
            _ => 1,
        };
        self.runs_left = self.runs_left.saturating_sub(runs.iter().map(cost).sum());
        if runs.len() < attempts.len() {
            self.runs_left = 0;
        }
        Ok(runs)
    }
}
