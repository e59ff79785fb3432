//! What programs for one exercise are measured against: the behaviours of a right program, and the
//! code that students start from. Each is worked out once, when it is first needed.

use std::collections::HashMap;
use std::sync::OnceLock;

use itertools::{Either, Itertools};

use super::estimate::{Estimate, Test};
use crate::authoring;
use crate::check::{self, Request};
use crate::exercise::{BoxError, Exercise, Message, Outcome, TestCase};
use crate::grade::fingerprint;
use crate::interface::transcript;
use crate::language::Source;
use crate::locate::reference_mutants::Attempt;
use crate::process::Options;
use crate::teacher_exercise::TeacherExercise;
use crate::text::regex;

/// With more kinds of line than this in the answers, they are data and not messages.
const MOST_MESSAGES: usize = 24;

/// Cases, each with whether a program passes it.
type Passes = [(TestCase, bool)];

pub struct Yardstick<'a> {
    /// A game has no reference and no starter.
    exercise: Option<&'a TeacherExercise>,
    request: Request<'a>,
    options: Options,
    /// By input, the places in the reference that it reaches.
    paths: OnceLock<HashMap<String, Vec<String>>>,
    /// Those that do better than a constant answer.
    starters: OnceLock<Vec<Vec<(TestCase, bool)>>>,
}

impl<'a> Yardstick<'a> {
    pub fn new(
        exercise: Option<&'a TeacherExercise>,
        request: &Request<'a>,
        options: &Options,
    ) -> Self {
        let (paths, starters) = Default::default();
        Self { exercise, request: request.clone(), options: options.clone(), paths, starters }
    }

    /// Whether it is a starter, apart from names, comments and spacing.
    pub fn is_a_starter(&self, source: &Source) -> bool {
        let mut starters = self.exercise.iter().flat_map(|it| &it.starters);
        starters.any(|file| {
            fingerprint::are_same(
                source,
                &Source { language: file.language(), files: vec![file.clone()], cells: 0 },
            )
        })
    }

    /// Whether some starter passes as many tests, and gets as many behaviours right.
    pub fn is_no_better_than_a_starter(&self, passes: &Passes) -> Result<bool, BoxError> {
        let Some(exercise) = self.exercise else { return Ok(false) };
        for starter in self.starters.get_or_init(|| self.run_starters(exercise).unwrap_or_default())
        {
            let by_input: HashMap<_, _> =
                starter.iter().map(|(case, it)| (case.input(), *it)).collect();
            let both = |(case, own): &(TestCase, bool)| {
                Some(((case.clone(), *own), (case.clone(), *by_input.get(case.input())?)))
            };
            let (own, theirs): (Vec<_>, Vec<_>) = passes.iter().filter_map(both).unzip();
            let count = |passes: &Passes| passes.iter().filter(|it| it.1).count();
            // A program that fails only where the starter was not run has done better.
            if count(&theirs) < theirs.len()
                && count(&own) <= count(&theirs)
                && self.estimate(exercise, &own)?.right <= self.estimate(exercise, &theirs)?.right
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The examples are left out if there are other answers, so that a table of them earns nothing.
    pub fn estimate(&self, exercise: &dyn Exercise, passes: &Passes) -> Result<Estimate, BoxError> {
        let examples = exercise.inputs().examples();
        let (given, others): (Vec<_>, Vec<_>) =
            passes.iter().cloned().partition(|(case, _)| examples.contains(case));
        let answered = others.iter().filter(|(case, _)| exercise.has_answer(case)).count();
        let counted = if answered > given.len() { others } else { [given, others].concat() };
        let (cases, passes): (Vec<TestCase>, Vec<bool>) = counted.into_iter().unzip();

        let lines = |expected: Option<Vec<_>>| {
            let lines = expected.into_iter().flatten().map(|it: Message| it.to_string());
            // A constant answer is given again for each question in a test.
            lines.filter(|line| !line.starts_with(transcript::CALL)).dedup().collect_vec()
        };
        let answers = exercise.expected(&cases)?.into_iter().map(lines).collect_vec();
        let message =
            |line: &String| regex!(r"(-?\d[\d.]*[ ,]*)+").replace_all(line, "#").into_owned();
        let has_messages = answers.iter().flatten().map(message).unique().count()
            <= MOST_MESSAGES.min(cases.len() / 2);
        let paths = self.paths.get_or_init(|| self.trace_reference().unwrap_or_default());
        let test = |((case, passes), answer): ((&TestCase, bool), &Vec<String>)| {
            let mut traits = paths.get(case.input()).cloned().unwrap_or_default();
            traits.extend(
                exercise
                    .narrate(case)
                    .steps
                    .iter()
                    .flat_map(|it| &it.facts)
                    .unique()
                    .map(|it| it.to_string()),
            );
            traits.extend(answer.iter().filter(|_| has_messages).map(message).unique());

            Test { passes, answer: answer.join("\n"), traits }
        };
        let tests = cases.iter().zip(passes).zip(&answers).map(test).zip(&cases);
        let (answered, unchecked): (Vec<_>, Vec<_>) = tests.partition_map(|(test, case)| {
            if exercise.has_answer(case) { Either::Left(test) } else { Either::Right(test.passes) }
        });
        Ok(Estimate::of(&answered).with_unchecked(&unchecked))
    }

    fn suite(&self, exercise: &TeacherExercise) -> Result<Vec<TestCase>, BoxError> {
        check::accepted_suite(exercise, self.request.seed, self.request.cases, &[])
    }

    fn trace_reference(&self) -> Option<HashMap<String, Vec<String>>> {
        let exercise = self.exercise?;
        let (mutants, cases) =
            (authoring::reference_mutants(exercise, &self.options)?, self.suite(exercise).ok()?);
        let attempts = cases.iter().map(|case| Attempt { case, switches: Vec::new(), steps: None });
        let runs = mutants.run(&attempts.collect_vec()).ok()?;
        // Only the start of a long run is traced.
        let (long, whole): (Vec<_>, Vec<_>) =
            cases.iter().zip(runs).partition(|(_, run)| run.is_long());
        let everywhere =
            whole.iter().flat_map(|(_, run)| &run.path).unique().copied().collect_vec();
        let places = |sites: &[usize]| sites.iter().unique().map(usize::to_string).collect_vec();
        let long = long.iter().map(|(case, _)| (case.input().to_owned(), places(&everywhere)));
        Some(
            whole
                .iter()
                .map(|(case, run)| (case.input().to_owned(), places(&run.path)))
                .chain(long)
                .collect(),
        )
    }

    fn run_starters(
        &self,
        exercise: &TeacherExercise,
    ) -> Result<Vec<Vec<(TestCase, bool)>>, BoxError> {
        let mut starters = Vec::new();
        for file in &exercise.starters {
            let outcomes =
                authoring::try_starter(exercise, file, &self.suite(exercise)?, &self.options);
            let passes =
                outcomes.into_iter().map(|(case, it)| (case, it == Outcome::Passes)).collect_vec();
            if self.estimate(exercise, &passes)?.lead_over_a_constant() > 0.0 {
                starters.push(passes);
            }
        }
        Ok(starters)
    }
}
