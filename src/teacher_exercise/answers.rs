//! The reference's answers, and the faults that keep it from judging anybody.

use std::slice;

use itertools::{Itertools, izip};

use super::examples::Example;
use super::exercise::TeacherExercise;
use super::fault::{ExerciseFault, Objection};
use super::guess_filter::{GuessFilter, every_reply};
use super::program::{Reply, RunError, TeacherProgram};
use super::reference::Reference;
use crate::check::{self, Comparison, Shrinker, Start};
use crate::exercise::{BoxError, Checker, Inputs, Reach, TestCase, Tolerances};
use crate::interface::files;
use crate::interface::transcript::Printing;

/// The budget for shrinking the input of a fault, in runs. A run that hits a limit counts as many.
const SHRINK_RUNS: usize = 1000;
const RUNS_FOR_A_LIMIT: usize = 400;

impl TeacherExercise {
    /// The reference, once it has passed the examples. It answers `cases` in the same batch.
    pub fn validated_reference(&self, cases: &[TestCase]) -> Result<Option<&Reference>, BoxError> {
        let Some(reference) = &self.reference else { return Ok(None) };
        if self.is_reference_validated.get().is_some() {
            return Ok(Some(reference));
        }
        let replies = reference.replies(&[&self.examples.cases(), cases].concat())?;
        for (Example { name, case, output, .. }, reply) in self.examples.all().iter().zip(replies) {
            let fault = |why| ExerciseFault::ReferenceFailsExample {
                name: reference.name().into(),
                example: name.clone(),
                why,
            };
            let printed = reply.map_err(|error| fault(Objection::Fails(error)))?;
            let Some(output) = output else { continue };
            let output = &self.completed(output, &printed);
            let how = self.comparison_with_examples();
            let Some(why) = self.objection(how, case, output, &printed)? else { continue };
            // The example may round a half the other way.
            let answers = [vec![printed], reference.nudged_answers(case)?].concat();
            let nearest = check::nearest_answer(how, &answers, output);
            if !nearest.is_some_and(|it| how.are_same(&it, output)) {
                let is_prompts = !self.interface.ignores_prompts
                    && reference.marked.differs_in_prompts(case.input(), output)?;
                return Err(fault(if is_prompts { Objection::Prompts } else { why }).into());
            }
        }
        self.is_reference_validated.get_or_init(|| ());
        Ok(Some(reference))
    }

    /// Fails unless they pass the examples too. `answers` are the reference's, for the examples.
    pub(super) fn validate_other_references(&self, answers: &[String]) -> Result<(), BoxError> {
        for other in &self.other_references {
            let replies = other.answers(&self.examples.cases())?;
            for (example, answer, reply) in izip!(self.examples.all(), answers, replies) {
                let why = match reply {
                    Ok(output) => {
                        let how = Comparison::of(self);
                        let against = |right| self.objection(how, &example.case, right, &output);
                        against(answer)?.and(against(example.output.as_ref().unwrap_or(answer))?)
                    }
                    Err(error) => Some(Objection::Fails(error)),
                };
                if let Some(why) = why {
                    let (name, example) = (other.file.name.clone(), example.name.clone());
                    return Err(ExerciseFault::ReferenceFailsExample { name, example, why }.into());
                }
            }
        }
        Ok(())
    }

    /// An example's output need not repeat the files that the reference writes.
    pub(super) fn completed(&self, output: &str, answer: &str) -> String {
        if self.interface.has_files { files::completed(output, answer) } else { output.into() }
    }

    /// A prompt of the reference's that students would have to print too.
    pub fn prompt_that_counts(&self) -> Result<Option<String>, BoxError> {
        match (&self.reference, self.examples.all().first()) {
            (Some(reference), Some(example)) if !self.interface.ignores_prompts => {
                reference.marked.first_prompt(example.case.input())
            }
            _ => Ok(None),
        }
    }

    /// For each case the reference's answer, or its refusal. Any other failure is a fault, unless
    /// the case may not be allowed.
    pub fn answers(
        &self,
        reference: &Reference,
        cases: &[TestCase],
    ) -> Result<Vec<Reply>, BoxError> {
        self.fail_if_faulty()?;
        if let Some(filter) = &self.filter {
            return self.agreed_answers(filter, reference, cases);
        }
        let mut replies = reference.replies(cases)?;
        let is_fault = |case, reply| is_broken(reply) && self.is_surely_allowed(case);
        let broken = cases.iter().zip(&replies).filter(|&(case, reply)| is_fault(case, reply));
        let Some((case, _)) = broken.min_by_key(|(case, _)| self.size(case)) else {
            // A run over a limit has ended the batch.
            match replies.len() {
                done if done == cases.len() => {}
                0 => return Err("a run was never made".into()),
                done => replies.extend(self.answers(reference, &cases[done..])?),
            }
            return Ok(replies);
        };
        let reply_to =
            |case: &TestCase| reference.replies(slice::from_ref(case)).map(|mut it| it.pop());
        let case = self.shrunk(case, |case| {
            let reply = reply_to(case)?;
            let is_slow = matches!(&reply, Some(Err(error)) if error.is_limit());
            Ok((reply.as_ref().is_some_and(is_broken), if is_slow { RUNS_FOR_A_LIMIT } else { 1 }))
        })?;
        let error = reply_to(&case)?.and_then(Result::err).ok_or("a run was never made")?;
        Err(self.fault(ExerciseFault::ReferenceFails {
            name: reference.name().into(),
            case,
            error,
            is_generated: self.generator.is_some(),
            assertion: reference.program.file.language().map_or("assert", |it| it.spec().assertion),
        }))
    }

    /// For each guessed case an error, unless every right program has the same, sensible answer.
    fn agreed_answers(
        &self,
        filter: &GuessFilter,
        reference: &Reference,
        cases: &[TestCase],
    ) -> Result<Vec<Reply>, BoxError> {
        let replies = every_reply(&reference.program, cases)?;
        let mut answers = replies.into_iter().map(|it| filter.doubted(it)).collect_vec();
        let disagreement = RunError::Doubtful("the right programs disagree");
        let others = self.other_references.iter().map(|it| (it, false, disagreement.clone()));
        let sanitized = filter.sanitized.iter();
        let sanitized =
            sanitized.map(|it| (it, filter.trusts_within, RunError::UndefinedBehaviour));
        for (other, spares_within, error) in others.chain(sanitized) {
            let is_open = |case| {
                self.examples.of(case).is_none()
                    && !(spares_within && self.reach(case) == Some(Reach::Within))
            };
            let open =
                cases.iter().zip(&mut answers).filter(|(case, it)| it.is_ok() && is_open(case));
            let (cases, answers): (Vec<_>, Vec<_>) =
                open.map(|(case, it)| (case.clone(), it)).unzip();
            for (case, answer, reply) in izip!(&cases, answers, every_reply(other, &cases)?) {
                let agrees = match (&*answer, &reply) {
                    (Ok(answer), Ok(reply)) => {
                        self.objection(Comparison::of(self), case, answer, reply)?.is_none()
                    }
                    _ => false,
                };
                if !agrees {
                    *answer = Err(error.clone());
                }
            }
        }
        Ok(answers)
    }

    /// Fails unless `again`, which is the reference run in another way, gives the same answers.
    pub fn compare_with_reference(
        &self,
        again: &TeacherProgram,
        cases: &[TestCase],
        start: Start,
    ) -> Result<(), BoxError> {
        let Some(reference) = &self.reference else { return Ok(()) };
        // Each case with its two replies, where those differ.
        let differing = |cases: &[TestCase]| -> Result<Vec<(TestCase, [Reply; 2])>, BoxError> {
            let second = again.replies(cases.iter().map(TestCase::input), start)?;
            let mut found = Vec::new();
            for (case, first, second) in izip!(cases, self.answers(reference, cases)?, second) {
                let agree = match (&first, &second) {
                    (Ok(first), Ok(second)) => {
                        self.objection(Comparison::of(self), case, first, second)?.is_none()
                    }
                    (first, second) => first.is_err() && second.is_err(),
                };
                found.extend((!agree).then(|| (case.clone(), [first, second])));
            }
            Ok(found)
        };
        let smallest = differing(cases)?.into_iter().min_by_key(|(case, _)| self.size(case));
        let Some(mut smallest) = smallest else { return Ok(()) };
        // Replies that come by chance may not come again, so those that were seen are kept.
        self.shrunk(&smallest.0.clone(), |case| {
            let found = differing(slice::from_ref(case))?.pop();
            let differs = found.map(|found| smallest = found).is_some();
            Ok((differs, if start == Start::Fresh { 20 } else { 2 }))
        })?;
        let (name, case, replies) = (reference.name().into(), smallest.0, Box::new(smallest.1));
        Err(self.fault(ExerciseFault::FlakyReference { name, case, replies }))
    }

    /// Once a fault has been met, the exercise judges nobody.
    pub fn fail_if_faulty(&self) -> Result<(), BoxError> {
        self.fault.get().map_or(Ok(()), |fault| Err(fault.clone().into()))
    }

    fn fault(&self, fault: ExerciseFault) -> BoxError {
        self.fault.get_or_init(|| fault).clone().into()
    }

    /// `shows` says whether a case has the fault, and how many runs it cost to find out.
    fn shrunk(
        &self,
        case: &TestCase,
        mut shows: impl FnMut(&TestCase) -> Result<(bool, usize), BoxError>,
    ) -> Result<TestCase, BoxError> {
        // A fault must be shown on an input that is surely allowed.
        if self.generator.is_some() {
            return Ok(case.clone());
        }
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

    fn comparison_with_examples(&self) -> Comparison {
        match Comparison::of(self) {
            Comparison::Chosen(tolerances @ Tolerances { calls: Some(_), .. }) => {
                Comparison::Chosen(Tolerances { calls: Some(Printing::SameAsValue), ..tolerances })
            }
            other => other,
        }
    }

    /// What is wrong with an output, if anything is.
    pub(super) fn objection(
        &self,
        comparison: Comparison,
        case: &TestCase,
        expected: &str,
        output: &str,
    ) -> Result<Option<Objection>, BoxError> {
        let [right, printed] = [expected, output].map(|text| comparison.lines(text));
        let Some(difference) = comparison.difference(&right, &printed) else { return Ok(None) };
        if let Some(checker) = &self.checker {
            return Ok(checker.objection(case, expected, output)?.map(Objection::FromChecker));
        }
        let [expected, actual] =
            [difference.expected, difference.actual].map(Option::unwrap_or_default);
        if actual == files::ERROR_EXIT {
            return Ok(Some(Objection::ErrorExit(expected)));
        }
        Ok(Some(Objection::WrongLine { expected, actual }))
    }
}

fn is_broken(reply: &Reply) -> bool {
    !matches!(reply, Ok(_) | Err(RunError::Refusal(_)))
}
