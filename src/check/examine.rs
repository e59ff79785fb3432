//! The course of one check, from a program that runs to its report.

use std::rc::Rc;

use super::compare::Comparison;
use super::judge::{Halt, Judge, Trials};
use super::trial::Trial;
use super::{
    Counts, DEFAULT_GAMES, Error, Failure, Listener, Progress, Report, Request, Verdict, Warning,
};
use super::{diagnose, suite, warnings};
use crate::games::Checkable;
use crate::program::{self, Program, Start};

pub fn examine<G: Checkable>(
    program: &Program,
    request: &Request,
    listener: Listener<'_>,
) -> Result<Report, Error> {
    let comparison = match request.exact {
        true => Comparison::Exact,
        false => Comparison::Tolerant { ignores_blank_lines: G::IGNORES_BLANK_LINES },
    };
    for (index, input) in request.retry.iter().enumerate() {
        // The file may have become a program for another game.
        if let Ok(game) = G::parse(input) {
            let passed = !Trial::<G>::play(program, &game, comparison, Start::Fresh)?.failed();
            listener(Progress::Retried { index, passed });
        }
    }
    let games = match &request.only {
        Some(input) => vec![G::parse(input).map_err(Error::UnfairGame)?],
        None => suite::<G>(request.seed, request.games),
    };
    let mut start = Start::Warm;
    loop {
        let mut exam = Exam {
            judge: Judge::<G>::new(program, comparison, start, request.jobs),
            request,
            listener,
            report: Report::new(&request.target, Some(G::ID), program.toolchain().to_owned()),
        };
        match exam.sit(&games) {
            Ok(()) => {}
            Err(Halt::Fault(error)) => return Err(error.into()),
            Err(Halt::Unsteady { failed, other }) => exam.report_unsteady(&failed, &other),
            Err(Halt::WorkersDisagree) => {
                start = Start::Fresh;
                continue;
            }
        }
        return Ok(exam.finish()?);
    }
}

struct Exam<'a, G: Checkable> {
    judge: Judge<'a, G>,
    request: &'a Request,
    listener: Listener<'a>,
    report: Report,
}

impl<G: Checkable> Exam<'_, G> {
    fn sit(&mut self, games: &[G::Record]) -> Result<(), Halt<G>> {
        let played = match self.request.only {
            Some(_) => vec![self.judge.confirm(&games[0])?],
            None => self.judge.play_suite(games, self.listener)?,
        };
        let failed: Trials<G> = played.iter().filter(|trial| trial.failed()).cloned().collect();
        self.report.games =
            Counts { run: played.len(), failed: failed.len(), planned: games.len() };
        let Some(first_failed) = failed.first() else {
            if self.request.only.is_none() {
                self.report.warnings = warnings::silences(&self.judge)?;
            }
            self.report.warnings.extend(warnings::sanitizers(&self.judge, games)?);
            return Ok(());
        };
        if self.request.only.is_some()
            && let Some(warning) = warnings::excuse(first_failed)
        {
            self.report.games.failed = 0;
            self.report.warnings.push(warning);
            return Ok(());
        }
        (self.listener)(Progress::Diagnosing);
        // A name must hold for a whole suite, however few games were asked for.
        if games.len() < DEFAULT_GAMES && !failed.iter().any(|trial| trial.verdict.is_slow()) {
            let mut more = suite::<G>(self.request.seed, DEFAULT_GAMES);
            more.retain(|game| !self.judge.has_played(game));
            self.judge.play_suite(&more, &|_| {})?;
        }
        self.report.failures = match self.request.only {
            Some(_) => vec![diagnose::one_game(&mut self.judge, first_failed)?],
            None => diagnose::faults(&mut self.judge, &played)?,
        };
        Ok(())
    }

    fn report_unsteady(&mut self, failed: &Rc<Trial<G>>, other: &Trial<G>) {
        let then = match other.verdict {
            Verdict::Accepted => "passed it".to_owned(),
            verdict if verdict == failed.verdict => "printed something else".to_owned(),
            verdict => format!("got the verdict \"{}\"", verdict.title()),
        };
        let games = &mut self.report.games;
        *games = Counts {
            run: games.run.max(1),
            failed: games.failed.max(1),
            planned: games.planned.max(1),
        };
        self.report.failures = vec![Failure { games: games.failed, ..failed.failure() }];
        self.report.warnings.push(Warning {
            id: "nondeterministic",
            message: format!(
                "The program answers the same game differently: a second run {then}. No mistake can be \
                 named. Look for randomness, clocks, threads, or memory that was never set."
            ),
        });
    }

    fn finish(mut self) -> Result<Report, program::Error> {
        if let Some(smallest) = self.report.failures.first() {
            self.report.verdict = smallest.verdict;
        }
        warnings::locate_crashes(&self.judge, &mut self.report.failures)?;
        let notes = self.judge.program.notes().into_iter();
        self.report
            .warnings
            .extend(notes.map(|note| Warning { id: note.id, message: note.message }));
        Ok(self.report)
    }
}
