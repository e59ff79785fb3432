//! The reference's answers, and the faults that keep it from judging anybody.

use std::slice;

use super::examples::Example;
use super::exercise::Custom;
use super::fault::{Fault, brief, briefs, the_input};
use super::program::{Failing, Program, Reply};
use super::reference::Reference;
use super::refusal;
use crate::check::{self, Comparison, Language, Shrinker, Start};
use crate::exercise::{BoxError, Checker, Exercise, TestCase};

/// What may be spent on shrinking the input for a fault, in runs. One that meets a limit is slow.
const SHRINK_RUNS: usize = 1000;
const RUNS_FOR_A_LIMIT: usize = 400;

impl Custom {
    /// The reference, once it has passed the examples. It answers `cases` in the same batch.
    pub fn tried_reference(&self, cases: &[TestCase]) -> Result<Option<&Reference>, BoxError> {
        let Some(reference) = &self.reference else { return Ok(None) };
        if self.is_reference_tried.get().is_some() {
            return Ok(Some(reference));
        }
        let replies = reference.replies(&[&self.examples.cases(), cases].concat())?;
        for (Example { name, case, output, .. }, reply) in self.examples.all().iter().zip(replies) {
            let fault = |what| {
                Fault::Other(format!("{} fails the example {name}: {what}", reference.name()))
            };
            let printed = reply.map_err(|failing| fault(failing.to_string()))?;
            let output = output.as_deref().unwrap_or_default();
            let Some(why) = self.objection(case, output, &printed)? else { continue };
            // The example may round a half the other way.
            let how = Comparison::of(self);
            let answers = [vec![printed], reference.nudged_answers(case)?].concat();
            if !check::nearest_answer(how, &answers, output)
                .is_some_and(|it| how.are_same(&it, output))
            {
                return Err(fault(why).into());
            }
        }
        self.is_reference_tried.get_or_init(|| ());
        Ok(Some(reference))
    }

    /// For each case the reference's answer, or its refusal. Any other failure is a fault.
    pub fn answers(
        &self,
        reference: &Reference,
        cases: &[TestCase],
    ) -> Result<Vec<Reply>, BoxError> {
        self.fail_if_faulty()?;
        let replies = reference.replies(cases)?;
        let broken = cases.iter().zip(&replies).filter(|(_, reply)| is_broken(reply));
        let Some((case, _)) = broken.min_by_key(|(case, _)| self.size(case)) else {
            let is_whole = replies.len() == cases.len();
            return if is_whole { Ok(replies) } else { Err("a run was never made".into()) };
        };
        let reply_to =
            |case: &TestCase| reference.replies(slice::from_ref(case)).map(|mut it| it.pop());
        let case = self.shrunk(case, |case| {
            let reply = reply_to(case)?;
            let is_slow = matches!(reply, Some(Err(Failing::Limit(_))));
            Ok((reply.as_ref().is_some_and(is_broken), if is_slow { RUNS_FOR_A_LIMIT } else { 1 }))
        })?;
        let failing = reply_to(&case)?.and_then(Result::err).ok_or("a run was never made")?;
        let (name, input) = (reference.name(), the_input(&case));
        let rule = if self.generator.is_some() { "the generator" } else { "input.txt" };
        let how = refusal::assertion(Language::of_path(name.as_ref()));
        let mend = match failing {
            Failing::Limit(_) => format!("mend {name} or raise the limit in exercise.toml"),
            _ => format!("mend {name}"),
        };
        Err(self.fault(format!(
            "{name} fails on {input}: {failing}\nIf that input is allowed, {mend}. If it is not, \
             rule it out in {rule}, or refuse it in {name} with `{how}`."
        )))
    }

    /// Fails unless `again`, which is the reference run in another way, gives the same answers.
    pub fn compare_with_reference(
        &self,
        again: &Program,
        cases: &[TestCase],
        start: Start,
    ) -> Result<(), BoxError> {
        let Some(reference) = &self.reference else { return Ok(()) };
        // Each case with its two replies, where those differ.
        let differing = |cases: &[TestCase]| -> Result<Vec<(TestCase, [Reply; 2])>, BoxError> {
            let second = again.replies(cases.iter().map(TestCase::input), start)?;
            let mut found = Vec::new();
            for ((case, first), second) in
                cases.iter().zip(self.answers(reference, cases)?).zip(second)
            {
                let agree = match (&first, &second) {
                    (Ok(first), Ok(second)) => self.objection(case, first, second)?.is_none(),
                    (first, second) => first.is_err() && second.is_err(),
                };
                found.extend((!agree).then(|| (case.clone(), [first, second])));
            }
            Ok(found)
        };
        let Some(mut smallest) =
            differing(cases)?.into_iter().min_by_key(|(case, _)| self.size(case))
        else {
            return Ok(());
        };
        // Replies that come by chance may not come again, so those that were seen are kept.
        self.shrunk(&smallest.0.clone(), |case| {
            let found = differing(slice::from_ref(case))?.pop();
            let differs = found.map(|found| smallest = found).is_some();
            Ok((differs, if start == Start::Fresh { 20 } else { 2 }))
        })?;
        let (name, input) = (reference.name(), the_input(&smallest.0));
        let [first, second] = match smallest.1 {
            [Ok(first), Ok(second)] => briefs(&first, &second),
            replies => replies.map(|it| it.map_or_else(|why| why.to_string(), |text| brief(&text))),
        };
        Err(self.fault(format!(
            "{name} gives two answers for {input}: {first} in one run, and {second} in another.\n\
             If it goes through a set, sort that first. If both answers are right, set `any_order` \
             in exercise.toml or add a checker."
        )))
    }

    /// Once a fault has been met, the exercise judges nobody.
    pub fn fail_if_faulty(&self) -> Result<(), BoxError> {
        self.fault.get().map_or(Ok(()), |message| Err(Fault::Other(message.clone()).into()))
    }

    fn fault(&self, message: String) -> BoxError {
        Fault::Other(self.fault.get_or_init(|| message).clone()).into()
    }

    /// `shows` says whether a case has the fault, and how many runs it cost to find out.
    fn shrunk(
        &self,
        case: &TestCase,
        mut shows: impl FnMut(&TestCase) -> Result<(bool, usize), BoxError>,
    ) -> Result<TestCase, BoxError> {
        let mut spent = 0;
        Shrinker::new(self).descend(case.clone(), &mut |case| {
            if spent >= SHRINK_RUNS {
                return Ok(None);
            }
            let (has_fault, cost) = shows(case)?;
            spent += cost;
            Ok(Some(has_fault))
        })
    }

    /// What is wrong with an output, if anything is.
    fn objection(
        &self,
        case: &TestCase,
        expected: &str,
        output: &str,
    ) -> Result<Option<String>, BoxError> {
        let comparison = Comparison::of(self);
        let Some(difference) =
            comparison.difference(&comparison.lines(expected), &comparison.lines(output))
        else {
            return Ok(None);
        };
        if let Some(checker) = &self.checker {
            return checker.objection(case, expected, output);
        }
        let lines = [difference.expected, difference.actual].map(Option::unwrap_or_default);
        let [due, found] = briefs(&lines[0], &lines[1]);
        Ok(Some(format!("it prints {found} where {due} is due")))
    }
}

fn is_broken(reply: &Reply) -> bool {
    matches!(reply, Err(Failing::Crash(_) | Failing::Limit(_)))
}
