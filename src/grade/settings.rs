//! What a class was set, and how each submission is checked and marked.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use super::mark::{Assessment, Assessor, Costs, Yardstick};
use super::worksheet::Worksheet;
use crate::check::{self, Builder, Report, Request, Verdict};
use crate::interface::Interface;
use crate::language::Source;
use crate::pipeline::check_and_locate;
use crate::process::Options;
use crate::program::Solution;
use crate::teacher_exercise::TeacherExercise;

pub struct Settings<'a> {
    /// Several make a homework. There is at least one.
    pub tasks: Vec<Task<'a>>,
    /// Whether edited copies of a program that fails are tried.
    pub locates: bool,
    pub costs: Costs,
    /// Where the reports go.
    pub reports: Vec<PathBuf>,
    /// The exercises and the worksheet. Like the reports, they are nobody's submission even if they
    /// lie in the class's folder.
    pub inputs: Vec<PathBuf>,
    pub worksheet: Option<Worksheet>,
}

/// One of a teacher's exercises, or else all the games that are graded.
pub struct Task<'a> {
    pub request: Request<'a>,
    pub options: Options,
    pub teacher_exercise: Option<&'a TeacherExercise>,
    yardstick: Yardstick<'a>,
}

impl<'a> Settings<'a> {
    pub fn is_homework(&self) -> bool {
        self.tasks.len() > 1
    }

    /// The one that has the exercise with this name, or else the first.
    pub fn task_of(&self, exercise: Option<&str>) -> &Task<'a> {
        let has_it = |task: &&Task| task.request.exercise_named(exercise).is_some();
        self.tasks.iter().find(has_it).unwrap_or(&self.tasks[0])
    }

    /// Of all that is graded.
    pub fn exercise_names(&self) -> Vec<&'a str> {
        self.tasks.iter().flat_map(|it| &it.request.exercises).map(|it| it.name()).collect()
    }

    /// Why `source` cannot be built here for any exercise, as when its toolchain is missing.
    pub(super) fn obstacle_to(&self, source: &Source) -> Option<String> {
        let options = Options { interface: Interface::PLAIN, ..self.tasks[0].options.clone() };
        let solution = Solution::new(source.clone(), &options);
        solution.build(solution.source()).err().map(|error| error.to_string())
    }

    pub fn jobs(&self) -> usize {
        self.tasks[0].options.jobs
    }
}

impl<'a> Task<'a> {
    pub fn new(
        request: Request<'a>,
        options: Options,
        teacher_exercise: Option<&'a TeacherExercise>,
    ) -> Self {
        let yardstick = Yardstick::new(teacher_exercise, &request, &options);
        Self { request, options, teacher_exercise, yardstick }
    }

    pub fn points(&self) -> Option<f64> {
        self.teacher_exercise?.settings.points
    }

    pub(super) fn check(
        &self,
        source: &Source,
        locates: bool,
        jobs: usize,
    ) -> Result<(Report, Assessment), check::Error> {
        self.with_solution(source, jobs, |program| {
            let request =
                &Request { secret_seed: Some(self.secret_seed(source)), ..self.request.clone() };
            let (mut report, baseline) =
                check_and_locate(request, program, locates, &|_| {}, &mut |_| {})?;
            if report.verdict == Verdict::Unchecked {
                return Err(check::Error::NothingToRun);
            }
            let assessor = Assessor { request, yardstick: &self.yardstick, program, locates };
            let assessment = assessor.assess(&report, baseline.as_ref())?;
            if report.is_game {
                // They can only show a fault in a teacher's exercise, and take much memory.
                report.failed_cases = Vec::new();
            }
            // Only programs that compile are compared across a class.
            report.mended.iter_mut().for_each(|mended| mended.failed_cases = Vec::new());
            Ok((report, assessment))
        })
    }

    /// The same on every run and machine, but no student can work it out beforehand. It comes from
    /// the reference. A game has nothing secret, so there it comes from the program itself, which
    /// cannot hold the answers to tests that change with its own text.
    fn secret_seed(&self, source: &Source) -> u64 {
        let secret =
            self.request.exercises.iter().find_map(|exercise| exercise.answer_key().secret());
        let digest = Sha256::digest(secret.map_or_else(|| source.text(), str::to_owned));
        let first = digest.first_chunk().expect("a digest has 32 bytes");
        u64::from_le_bytes(*first) ^ self.request.seed
    }

    /// Does `work` on a program, with `jobs` runs at once. A bug that one program sets off must not
    /// cost the class its results, so a panic becomes an error.
    pub(super) fn with_solution<T>(
        &self,
        source: &Source,
        jobs: usize,
        work: impl FnOnce(&Solution) -> Result<T, check::Error>,
    ) -> Result<T, check::Error> {
        let work =
            || work(&Solution::new(source.clone(), &Options { jobs, ..self.options.clone() }));
        panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
            Err(check::Error::Machine("Turnwise itself failed on this file".into()))
        })
    }
}
