//! Tests an exercise before it is handed out.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use super::programs::nudged_copies;
use super::vetting;
use crate::check::{self, Comparison, Crash, Report, Request};
use crate::custom::{Custom, Failing, Fault, Program, Reference, Sample, WrongProgram, the_input};
use crate::exercise::{BoxError, Exercise, Message, Outcome, TestCase};
use crate::program::{self, Options, Solution};
use crate::text::count;

const MOST_REASONS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Severity {
    Good,
    /// Worth knowing, but no fault.
    Note,
    Fault,
}

pub struct Remark {
    pub severity: Severity,
    pub message: String,
    /// The place in a file that it is about.
    pub fault: Option<Fault>,
}

/// Gives each remark to `tell` as it is made. An error is the call's or the machine's.
pub fn verify(
    path: &Path,
    sample: Sample,
    options: &Options,
    tell: &mut dyn FnMut(Remark),
) -> Result<(), BoxError> {
    if super::handout::find(path)?.is_some() {
        return Err("this is a handout; verify the folder that it was made from".into());
    }
    let unused = super::files::unused(path)?;
    if !unused.is_empty() {
        let message = format!("Not used, as no part has such a name: {}.", unused.join(", "));
        tell(Remark { severity: Severity::Note, message, fault: None });
    }
    let exercise = match super::open_unvetted(path, sample, options) {
        Ok(exercise) => exercise,
        Err(error) => return remark_on(error).map(tell),
    };
    let cases = sample.count.max(exercise.examples.all().len());
    let request = Request { seed: sample.seed, cases, ..Request::new(vec![&exercise]) };
    let mut verifier = Verifier { exercise: &exercise, request, options, tell };
    verifier.run().or_else(|error| remark_on(error).map(verifier.tell))
}

/// The error as a remark, if it is the exercise's fault.
fn remark_on(error: BoxError) -> Result<Remark, BoxError> {
    let error = match error.downcast::<check::Error>() {
        Ok(error) => match *error {
            check::Error::Machine(inner) => inner,
            other => other.into(),
        },
        Err(error) => error,
    };
    let is_build = matches!(error.downcast_ref(), Some(program::Error::DoesNotCompile { .. }));
    let (severity, message) = (Severity::Fault, error.to_string());
    match error.downcast::<Fault>() {
        Ok(fault) => Ok(Remark { severity, message, fault: Some(*fault) }),
        Err(_) if is_build => Ok(Remark { severity, message, fault: None }),
        Err(error) => Err(error),
    }
}

struct Verifier<'a> {
    exercise: &'a Custom,
    request: Request<'a>,
    options: &'a Options,
    tell: &'a mut dyn FnMut(Remark),
}

impl Verifier<'_> {
    fn say(&mut self, severity: Severity, message: String) {
        (self.tell)(Remark { severity, message, fault: None });
    }

    fn run(&mut self) -> Result<(), BoxError> {
        let exercise = self.exercise;
        let examples = count(exercise.examples.all().len(), "example");
        match exercise.description {
            Some(_) => self.say(Severity::Good, format!("input.txt fits the {examples}.")),
            None => self.say(Severity::Good, format!("Read {examples}.")),
        }
        if let Some(generator) = &exercise.generator {
            self.generator(generator)?;
        }
        if let Some(reference) = exercise.tried_reference(&[])? {
            self.say(Severity::Good, format!("{} passes the {examples}.", reference.name()));
            exercise.aim_at(exercise.find_boundaries()?);
            self.refusals(reference)?;
        }
        let cases = check::accepted_suite(exercise, self.request.seed, self.request.cases, &[])?;
        if let Some(reference) = &exercise.reference {
            vetting::reference(exercise, reference, &cases, self.options)?;
            self.as_a_student(reference)?;
            self.halves(reference, &cases)?;
        }
        if let Some(checker) = &exercise.checker {
            self.checker(checker, &cases).or_else(|error| remark_on(error).map(&mut self.tell))?;
        }
        self.strictness(&cases)?;
        for wrong in &exercise.mistakes {
            // One that does not compile says nothing of the others.
            self.mistake(wrong, &cases).or_else(|error| remark_on(error).map(&mut self.tell))?;
        }
        if let Some(scope) = exercise.scope() {
            self.say(Severity::Note, format!("Students will be told: {scope}"));
        }
        Ok(())
    }

    fn generator(&mut self, generator: &Program) -> Result<(), BoxError> {
        vetting::generator(generator, self.request.seed)?;
        let name = &generator.file.name;
        let inputs = count(self.exercise.inputs.small().len(), "different input");
        self.say(Severity::Good, format!("{name} makes {inputs}, the same for the same seed."));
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
        let (name, inputs) = (reference.name(), count(cases.len(), "generated input"));
        if refused.is_empty() {
            self.say(Severity::Good, format!("{name} refuses none of {inputs} (0%)."));
            return Ok(());
        }
        let percent = 100.0 * refused.len() as f64 / cases.len() as f64;
        let mut message = format!(
            "{name} refuses {} of {inputs} ({percent:.1}%), which are never used:",
            refused.len()
        );
        for (times, case, failing) in reasons(&refused).into_iter().take(MOST_REASONS) {
            message += &format!("\n{times} × {failing}, as for {}", the_input(case));
        }
        self.say(Severity::Note, message);
        Ok(())
    }

    /// Checks the reference as a student's program, under the exercise's own limits.
    fn as_a_student(&mut self, reference: &Reference) -> Result<(), BoxError> {
        let options = Options { limits: self.exercise.settings.limits(), ..self.options.clone() };
        let solution = Solution::of(&reference.program.file, &options);
        let Report { failures, warnings, cases, .. } =
            check::check(&self.request, &solution, &|_| {})?.report;
        let name = reference.name();
        let (severity, message) = match failures.first() {
            None => {
                let tests = count(cases.run, "test");
                (Severity::Good, format!("{name} is steady: it passes {tests} again."))
            }
            Some(failure) => {
                let (verdict, input) = (failure.verdict.title(), the_input(&failure.case));
                let message = format!(
                    "Checked like a student's program, {name} gets \"{verdict}\" for {input}."
                );
                (Severity::Fault, message)
            }
        };
        self.say(severity, message);
        for warning in warnings {
            self.say(Severity::Note, format!("{name}: {}", warning.message));
        }
        Ok(())
    }

    fn checker(&mut self, checker: &Program, cases: &[TestCase]) -> Result<(), BoxError> {
        let answers = count(self.exercise.try_checker(checker, cases)?, "right answer");
        let name = &checker.file.name;
        self.say(Severity::Good, format!("{name} accepts {answers}, and copes with nonsense."));
        Ok(())
    }

    /// Points out where the comparison is likely to be laxer or stricter than the teacher means.
    fn strictness(&mut self, cases: &[TestCase]) -> Result<(), BoxError> {
        let leeway = self.exercise.leeway();
        let answers = self.exercise.expected(cases)?;
        let answers: String = answers.iter().flatten().map(|it| Message::lines(it)).collect();

        let is_indented = |line: &str| line.starts_with([' ', '\t']) && !line.trim().is_empty();
        if !leeway.keep_indentation && !leeway.by_words && answers.lines().any(is_indented) {
            let message = "Some answers have spaces at the start of a line, and a program without \
                           them passes. To make them count, set `keep_indentation = true` in \
                           exercise.toml.";
            self.say(Severity::Note, message.into());
        }
        Ok(())
    }

    fn halves(&mut self, reference: &Reference, cases: &[TestCase]) -> Result<(), BoxError> {
        let mut halves = 0;
        for case in cases {
            halves += usize::from(!self.exercise.roundings(case)?.is_empty());
        }
        let name = reference.name();
        if halves > 0 {
            let tests = count(halves, "test");
            let message = format!(
                "In {tests}, {name} rounds a half. Languages differ there, so both ways pass."
            );
            self.say(Severity::Good, message);
        } else if nudged_copies(&reference.program.file, self.options).is_none()
            || !reference.can_be_nudged()
        {
            let message = format!(
                "Turnwise cannot tell where {name} rounds a half, as its copy for that does not \
                 build or needs a sandbox. Only its own way of rounding passes."
            );
            self.say(Severity::Note, message);
        }
        Ok(())
    }

    fn mistake(&mut self, wrong: &WrongProgram, cases: &[TestCase]) -> Result<(), BoxError> {
        let Some(Program { file, runner }) = &wrong.program else { return Ok(()) };
        vetting::mistake(wrong)?;
        let report = check::check_running(&self.request, self.exercise, &**runner)?;
        let name = &file.name;
        let Some(failure) = report.failures.first() else {
            self.say(
                Severity::Fault,
                format!("{name} is not caught: it passes all {}.", count(report.cases.run, "test")),
            );
            return Ok(());
        };
        let (failed, run) = (report.cases.failed, count(report.cases.run, "test"));
        let caught =
            format!("{name} is caught by {failed} of {run}, first by {}", the_input(&failure.case));
        if failure.mistakes.contains(&wrong.mistake) {
            self.say(Severity::Good, format!("{caught}, and told apart."));
        } else if let Some(twin) = self.twin(wrong, cases)? {
            self.say(
                Severity::Fault,
                format!("{name} cannot be told apart from {twin}, so neither is ever named."),
            );
        } else if report.warnings.iter().any(|warning| warning.id == "nondeterministic") {
            self.say(Severity::Fault, format!("{name} is not steady, so it is never named."));
        } else {
            self.say(
                Severity::Note,
                format!(
                    "{caught}, but is never named. That takes 20 tests with answers, and a program \
                     that does more than crash, or print the same, in nearly all of them."
                ),
            );
        }
        Ok(())
    }

    /// Another wrong program that does the same in every test.
    fn twin(&self, wrong: &WrongProgram, cases: &[TestCase]) -> Result<Option<String>, BoxError> {
        let exercise = self.exercise;
        let own = wrong.outcomes(exercise, cases)?;
        let agree = |(one, other): (&Option<Outcome>, &Option<Outcome>)| {
            one.as_ref()
                .zip(other.as_ref())
                .is_none_or(|(one, other)| Comparison::of(exercise).agree(one, other))
        };
        let mut others = exercise.mistakes.iter().filter(|other| other.mistake != wrong.mistake);
        let twin = others.find(|other| {
            other.outcomes(exercise, cases).is_ok_and(|theirs| own.iter().zip(&theirs).all(agree))
        });
        Ok(twin.and_then(|twin| Some(twin.program.as_ref()?.file.name.clone())))
    }
}

/// Each place at which the reference fails, the commonest first, with its count and its first case.
fn reasons<'a>(refused: &'a [(&TestCase, Failing)]) -> Vec<(usize, &'a TestCase, &'a Failing)> {
    let mut places = HashMap::new();
    let mut reasons = Vec::new();
    for (case, failing) in refused {
        // A message may hold the input's own numbers.
        let place = match failing {
            Failing::Refusal(Crash { place: Some(place), .. }) => place.to_string(),
            _ => failing.to_string(),
        };
        let index = *places.entry(place).or_insert(reasons.len());
        if index == reasons.len() {
            reasons.push((0, *case, failing));
        }
        reasons[index].0 += 1;
    }
    reasons.sort_by_key(|&(times, ..)| Reverse(times));
    reasons
}
