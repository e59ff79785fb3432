//! Tests an exercise before it is handed out.

use std::cmp::Reverse;
use std::path::Path;

use itertools::Itertools;

use super::open::open_unvalidated;
use super::programs::{nudged_copies, try_starter};
use super::remark::{Refusal, Remark};
use super::{files, handout, validation};
use crate::check::{self, Comparison, Report, Request, Warning};
use crate::exercise::{AnswerKey, BoxError, Exercise, Inputs, Message, Outcome, TestCase};
use crate::language::Crash;
use crate::locate::contained;
use crate::locate::reference_mutants::ReferenceMutants;
use crate::process::Options;
use crate::program::Solution;
use crate::teacher_exercise::{
    Draws, ExerciseFault, Reference, RunError, TeacherExercise, TeacherProgram, WrongProgram,
    mutants,
};
use crate::text::beyond_32_bits;
use crate::toolchain;

const MOST_REFUSALS_SHOWN: usize = 5;
const CHECKER_TRIALS: usize = 40;

/// Gives each remark to `tell` as it is made. An error is never the exercise's fault.
pub fn verify(
    path: &Path,
    draws: Draws,
    options: &Options,
    tell: &mut dyn FnMut(Remark),
) -> Result<(), BoxError> {
    if handout::find(path)?.is_some() {
        return Err("this is a handout; verify the folder that it was made from".into());
    }
    let unused = files::unused(path)?;
    if !unused.is_empty() {
        tell(Remark::UnusedFiles(unused));
    }
    let exercise = match open_unvalidated(path, draws, options) {
        Ok(exercise) => exercise,
        Err(error) => return remark_on(error).map(tell),
    };
    let cases = draws.count.max(exercise.examples.all().len());
    let request = Request { seed: draws.seed, cases, ..Request::new(vec![&exercise]) };
    let mut verifier = Verifier { exercise: &exercise, request, options, tell };
    verifier.run().or_else(|error| remark_on(error).map(verifier.tell))
}

/// The error as a remark, if it is the exercise's fault.
fn remark_on(error: BoxError) -> Result<Remark<'static>, BoxError> {
    let error = match error.downcast::<check::Error>() {
        Ok(error) => match *error {
            check::Error::Machine(inner) => inner,
            other => other.into(),
        },
        Err(error) => error,
    };
    if let Some(toolchain::Error::DoesNotCompile { .. }) = error.downcast_ref() {
        return Ok(Remark::Fault(ExerciseFault::UnusableProgram(error.to_string())));
    }
    Ok(Remark::Fault(*error.downcast()?))
}

struct Verifier<'a> {
    exercise: &'a TeacherExercise,
    request: Request<'a>,
    options: &'a Options,
    tell: &'a mut dyn FnMut(Remark),
}

impl<'a> Verifier<'a> {
    fn run(&mut self) -> Result<(), BoxError> {
        let exercise = self.exercise;
        let examples = exercise.examples.all().len();
        // Only an example of calls need not fit.
        let misfits = exercise.examples.all().iter().filter_map(|example| {
            let invalid = exercise.description.as_ref()?.read(example.case.input()).err()?;
            Some((&example.name, invalid.to_string()))
        });
        let misfits = misfits.take(MOST_REFUSALS_SHOWN).collect_vec();
        let fit_description = exercise.description.is_some() && misfits.is_empty();
        (self.tell)(Remark::ExamplesRead { examples, fit_description });
        for (name, why) in misfits {
            (self.tell)(Remark::ExampleDoesNotFit(
                name,
                why.lines().next().unwrap_or_default().into(),
            ));
        }
        if let Some(generator) = &exercise.generator {
            validation::generator(generator, self.request.seed)?;
            let inputs = exercise.inputs.small().len();
            (self.tell)(Remark::GeneratorWorks(&generator.file.name, inputs));
        }
        let mut mutants = None;
        if let Some(reference) = exercise.validated_reference(&[])? {
            (self.tell)(Remark::ReferencePassesExamples(reference.name(), examples));
            if let Some(prompt) = exercise.prompt_that_counts()? {
                (self.tell)(Remark::PromptCounts(reference.name(), prompt));
            }
            mutants = validation::reference_mutants(exercise, self.options);
            validation::aim(exercise, mutants.as_ref())?;
            self.refusals(reference)?;
        }
        let cases = check::accepted_suite(exercise, self.request.seed, self.request.cases, &[])?;
        if let Some(reference) = &exercise.reference {
            validation::reference(exercise, reference, &cases, self.options)?;
            if let Some(file) = validation::uncompared_file(exercise, self.options) {
                (self.tell)(Remark::FileIgnored(reference.name(), file));
            }
            self.as_a_student(reference)?;
            self.halves(reference, &cases)?;
        }
        if let Some(checker) = &exercise.checker {
            (self.tell)(match exercise.validate_checker(checker, &cases, CHECKER_TRIALS) {
                Ok(answers) => Remark::CheckerWorks(&checker.file.name, answers),
                Err(error) => remark_on(error)?,
            });
        }
        if let Some(reference) = &exercise.reference {
            self.mutants(reference, mutants, &cases);
        }
        self.indentation(&cases)?;
        self.large_numbers(&cases)?;
        for wrong in &exercise.mistakes {
            // The others can be tested even if this one does not compile.
            self.mistake(wrong, &cases).or_else(|error| remark_on(error).map(&mut self.tell))?;
        }
        for starter in &exercise.starters {
            let outcomes = try_starter(exercise, starter, &cases, self.options);
            let passed = outcomes.iter().filter(|(_, it)| *it == Outcome::Passes).count();
            (self.tell)(Remark::Starter { name: &starter.name, passed, tests: cases.len() });
        }
        exercise.scope().map(Remark::Scope).into_iter().for_each(&mut self.tell);
        Ok(())
    }

    fn refusals(&mut self, reference: &Reference) -> Result<(), BoxError> {
        let exercise = self.exercise;
        if exercise.has_fixed_tests() {
            return Ok(());
        }
        let mut cases = check::suite(exercise, self.request.seed, self.request.cases, Vec::new());
        cases.retain(|case| exercise.examples.of(case).is_none());
        cases.sort_by_cached_key(|case| exercise.size(case));
        let replies = cases.iter().zip(exercise.answers(reference, &cases)?);
        let refused: Vec<_> =
            replies.filter_map(|(case, reply)| Some((case, reply.err()?))).collect();
        let (name, tried, commonest) = (reference.name(), cases.len(), commonest(&refused));
        (self.tell)(Remark::Refusals { name, refused: refused.len(), tried, commonest });
        Ok(())
    }

    /// Checks the reference as a student's program, under the exercise's own limits.
    fn as_a_student(&mut self, reference: &Reference) -> Result<(), BoxError> {
        let (limits, interface) =
            (self.exercise.settings.limits(), self.exercise.interface.clone());
        let options = Options { limits, interface, ..self.options.clone() };
        let solution = Solution::of(&reference.program.file, &options);
        let (Report { failures, warnings, cases, .. }, _) =
            check::check(&self.request, &solution, &|_| {})?;
        let name = reference.name();
        (self.tell)(match failures.first() {
            None => Remark::ReferencePasses(name, cases.run),
            Some(failure) => Remark::ReferenceFails(name, failure.verdict, &failure.case),
        });
        for warning in warnings {
            (self.tell)(Remark::ReferenceWarning(name, warning));
        }
        Ok(())
    }

    fn mutants(
        &mut self,
        reference: &Reference,
        mutants: Option<ReferenceMutants>,
        cases: &[TestCase],
    ) {
        let score = |it| contained(|| mutants::score(self.exercise, it, cases)).ok();
        match mutants.as_ref().and_then(score) {
            None => (self.tell)(Remark::MutantsUnknown(reference.name())),
            Some(score) if score.mutants == 0 => {}
            Some(score) => (self.tell)(Remark::Mutants(reference.name(), score)),
        }
    }

    /// A student who goes by the examples would choose a type that is too small.
    fn large_numbers(&mut self, cases: &[TestCase]) -> Result<(), BoxError> {
        let exercise = self.exercise;
        let mut found = Vec::new();
        for (case, answer) in cases.iter().zip(exercise.expected(cases)?) {
            let answer = Message::lines(&answer.unwrap_or_default());
            let in_input = beyond_32_bits(case.input()).map(|number| (number, false));
            let number = in_input.or_else(|| beyond_32_bits(&answer).map(|number| (number, true)));
            found.extend(number.map(|(number, is_answer)| (case, number, is_answer)));
        }
        let tests = found.len();
        if found.iter().all(|(case, ..)| exercise.examples.of(case).is_none())
            && let Some((first, number, is_answer)) =
                found.into_iter().min_by_key(|(case, ..)| exercise.size(case))
        {
            (self.tell)(Remark::LargeNumbers { tests, first, number, is_answer });
        }
        Ok(())
    }

    fn indentation(&mut self, cases: &[TestCase]) -> Result<(), BoxError> {
        let tolerances = self.exercise.tolerances();
        let answers = self.exercise.expected(cases)?;
        let answers: String = answers.iter().flatten().map(|it| Message::lines(it)).collect();
        let is_indented = |line: &str| line.starts_with([' ', '\t']) && !line.trim().is_empty();
        if !tolerances.keep_indentation && !tolerances.by_words && answers.lines().any(is_indented)
        {
            (self.tell)(Remark::IndentationIgnored);
        }
        Ok(())
    }

    fn halves(&mut self, reference: &Reference, cases: &[TestCase]) -> Result<(), BoxError> {
        let mut halves = 0;
        for case in cases {
            halves += usize::from(!self.exercise.roundings(case)?.is_empty());
        }
        if halves > 0 {
            (self.tell)(Remark::RoundsHalves(reference.name(), halves));
        } else if nudged_copies(&reference.program.file, self.options).is_none()
            || !reference.can_be_nudged()
        {
            (self.tell)(Remark::RoundingUnknown(reference.name()));
        }
        Ok(())
    }

    fn mistake(&mut self, wrong: &WrongProgram, cases: &[TestCase]) -> Result<(), BoxError> {
        let Some(TeacherProgram { file, runner, .. }) = &wrong.program else { return Ok(()) };
        validation::mistake(wrong)?;
        let report = check::check_running(&self.request, self.exercise, &**runner)?;
        let name = &file.name;
        let Some(failure) = report.failures.first() else {
            (self.tell)(Remark::MistakeNotCaught(name, report.cases.run));
            return Ok(());
        };
        let is_named = failure.mistakes.contains(&wrong.mistake);
        let remark = if !is_named && let Some(twin) = self.twin(wrong, cases)? {
            Remark::MistakesAlike(name, twin)
        } else if !is_named && report.warnings.iter().any(|it| matches!(it, Warning::Flaky { .. }))
        {
            Remark::FlakyMistake(name)
        } else {
            Remark::MistakeCaught { name, cases: report.cases, first: &failure.case, is_named }
        };
        (self.tell)(remark);
        Ok(())
    }

    /// The name of another wrong program that does the same in every test.
    fn twin(&self, wrong: &WrongProgram, cases: &[TestCase]) -> Result<Option<&'a str>, BoxError> {
        let exercise = self.exercise;
        let own = wrong.outcomes(exercise, cases)?;
        let agree = |(one, other): (&Option<Outcome>, &Option<Outcome>)| {
            let both = one.as_ref().zip(other.as_ref());
            both.is_none_or(|(one, other)| Comparison::of(exercise).agree(one, other))
        };
        let mut others = exercise.mistakes.iter().filter(|other| other.mistake != wrong.mistake);
        let twin = others.find(|other| {
            other.outcomes(exercise, cases).is_ok_and(|theirs| own.iter().zip(&theirs).all(agree))
        });
        Ok(twin.and_then(|twin| Some(twin.program.as_ref()?.file.name.as_str())))
    }
}

fn commonest<'a>(refused: &'a [(&TestCase, RunError)]) -> Vec<Refusal<'a>> {
    // Grouped by line where possible, since a message may hold the input's own numbers.
    let place = |(_, error): &&(_, RunError)| match error {
        RunError::Refusal(Crash { place: Some(place), .. }) => place.to_string(),
        _ => error.to_string(),
    };
    let times = refused.iter().counts_by(|it| place(&it));
    let refusal = |it @ (first, error): &'a (&TestCase, _)| Refusal {
        times: times[&place(&it)],
        first,
        error,
    };
    let refusals = refused.iter().unique_by(place).map(refusal);
    refusals.sorted_by_key(|it| Reverse(it.times)).take(MOST_REFUSALS_SHOWN).collect()
}
