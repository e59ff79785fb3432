//! Facts about the tests of any exercise, read from their text and their expected output.
//!
//! `layout` finds the subjects that the tests have, and `reading` their values in one test.
//! `candidates` lists facts about them, `truth` says which hold, and `choice` picks the best.

mod candidates;
mod choice;
mod layout;
mod reading;
mod truth;

use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;
use reading::Reading;

use super::clue_source::ClueSource;
use crate::check::condition::{Clue, Condition, Fact, Subject};
use crate::check::test_result::TestResult;
use crate::exercise::{Exercise, TestCase};

/// A test that passes is left out of the comparison if it has more bytes than this.
const LONGEST_PASS: usize = 10_000;

/// A program's tests, each with the values of all subjects.
pub struct Readings<'a> {
    exercise: &'a dyn Exercise,
    subjects: Vec<Subject>,
    messages: Vec<String>,
    by_input: HashMap<String, Reading>,
}

impl<'a> Readings<'a> {
    pub fn new(exercise: &'a dyn Exercise, suite: &[Rc<TestResult>], messages: &[String]) -> Self {
        let short = suite.iter().filter(|it| is_short(it)).map(|it| &**it).collect_vec();
        let subjects = layout::subjects(exercise, &short);
        Self { exercise, subjects, messages: messages.into(), by_input: HashMap::new() }
    }

    fn add(&mut self, result: &TestResult) {
        if !self.by_input.contains_key(result.case.input()) {
            let reading = Reading::new(self.exercise, &self.subjects, &result.case, Some(result));
            self.by_input.insert(result.case.input().to_owned(), reading);
        }
    }

    /// Whether the condition of a claim holds in a test.
    pub fn meets(&mut self, clue: &Clue, result: &TestResult) -> bool {
        self.add(result);
        let has = |fact| self.by_input[result.case.input()].has(fact);
        match clue {
            Clue::All(facts) => facts.iter().all(has),
            Clue::Either(facts) => facts.iter().any(has),
        }
    }

    fn of(&self, results: &[Rc<TestResult>]) -> Vec<&Reading> {
        results.iter().filter_map(|it| self.by_input.get(it.case.input())).collect()
    }
}

fn is_short(result: &TestResult) -> bool {
    result.case.input().len() <= LONGEST_PASS
}

/// The search for what one kind of failure shares.
pub struct InputClues<'r, 'a> {
    readings: &'r mut Readings<'a>,
    /// Each with its weight.
    candidates: Vec<(Fact, f64)>,
    /// Tests of the suite that a clue should not hold in. Those that a search adds would bias it.
    others: Vec<Rc<TestResult>>,
    /// How many of the suite's tests have this kind of failure.
    failures: usize,
    /// Whether inputs like the one that is shown can be made and tried.
    can_vary: bool,
}

impl<'r, 'a> InputClues<'r, 'a> {
    pub fn new(
        readings: &'r mut Readings<'a>,
        shown: &TestResult,
        mut others: Vec<Rc<TestResult>>,
        failures: usize,
    ) -> Self {
        others.retain(|it| is_short(it));
        others.iter().map(|it| &**it).chain([shown]).for_each(|it| readings.add(it));
        let can_vary = !readings.exercise.inputs().variations(&shown.case).is_empty();
        let shown = &readings.by_input[shown.case.input()];
        let candidates =
            candidates::all(&readings.subjects, &readings.messages, shown, &readings.of(&others));
        Self { readings, candidates, others, failures, can_vary }
    }
}

impl ClueSource for InputClues<'_, '_> {
    type Clue = Clue;
    const SEARCHED_CASES: usize = 48;

    fn best(&mut self, failed: &[Rc<TestResult>], _: &[Rc<TestResult>]) -> Option<Clue> {
        if self.others.len() < choice::LEAST_SPARED {
            return None;
        }
        failed.iter().for_each(|it| self.readings.add(it));
        let (mut failed, others) = (self.readings.of(failed), self.readings.of(&self.others));
        // Most facts are then ruled out by a small test.
        failed.sort_by_key(|it| it.length);
        let Self { failures, can_vary, .. } = *self;
        choice::Sample { failed, others, failures, can_vary }.best(&self.candidates)
    }

    fn parts(clue: &Clue) -> usize {
        if let Clue::All(facts) = clue { facts.len() } else { 1 }
    }

    /// Until a case has been run, a fact about its expected output may go either way.
    fn is_near_miss(&mut self, clue: &Clue, part: usize, case: &TestCase) -> bool {
        let Readings { exercise, subjects, by_input, .. } = &*self.readings;
        let unrun;
        let reading = match by_input.get(case.input()) {
            Some(known) => known,
            None => {
                unrun = Reading::new(*exercise, subjects, case, None);
                &unrun
            }
        };
        let may_be = |fact: &Fact, wanted: bool| {
            !reading.has_output && truth::needs_output(fact, subjects)
                || reading.has(fact) == wanted
        };
        match clue {
            Clue::All(facts) => facts.iter().enumerate().all(|(at, it)| may_be(it, at != part)),
            Clue::Either(facts) => facts.iter().all(|it| may_be(it, false)),
        }
    }

    fn lacks(&mut self, clue: &Clue, result: &TestResult) -> bool {
        !self.readings.meets(clue, result)
    }

    fn condition(&self, clue: &Clue) -> Condition {
        Condition::Input { clue: clue.clone(), subjects: self.readings.subjects.clone() }
    }
}
