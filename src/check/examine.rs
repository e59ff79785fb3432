//! The course of one check, from a program that runs to its report.

use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::compare::Comparison;
use super::diagnose::{self, Diagnosis};
use super::judge::{Halt, Judge, Trials};
use super::literals::{self, Marker};
use super::suite::suite_with;
use super::trial::Trial;
use super::{
    Counts, DEFAULT_GAMES, Error, Failure, Listener, Progress, Report, Request, Verdict, Warning,
    warnings,
};
use crate::games::Checkable;
use crate::program::{self, Program, Start};

/// A diagnosis may take twice as long as the games did, within these bounds.
const LEAST_DIAGNOSIS_TIME: Duration = Duration::from_secs(15);
const MOST_DIAGNOSIS_TIME: Duration = Duration::from_secs(60);

pub fn examine<G: Checkable>(
    program: &Program,
    request: &Request,
    listener: Listener<'_>,
) -> Result<Report, Error> {
    let comparison =
        if request.exact { Comparison::Exact } else { Comparison::Tolerant(G::BLANK_LINES) };
    for (index, input) in request.retry.iter().enumerate() {
        // The file may have become a program for another game.
        if let Ok(game) = G::parse(input) {
            let passed = !Trial::<G>::play(program, &game, comparison, Start::Fresh)?.failed();
            listener(Progress::Retried { index, passed });
        }
    }
    let own_game = request.only.as_deref().map(G::parse).transpose().map_err(Error::UnfairGame)?;
    let mut start = Start::Warm;
    loop {
        let mut exam = Exam {
            judge: Judge::<G>::new(program, comparison, start, request.jobs),
            request,
            listener,
            words: literals::words(&request.target),
            markers: Vec::new(),
            started: Instant::now(),
            report: Report::new(&request.target, Some(G::ID), program.toolchain().to_owned()),
        };
        let outcome = match &own_game {
            Some(game) => exam.judge_own_game(game),
            None => exam.judge_suite(),
        };
        match outcome {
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
    /// Those that the source has in quotes.
    words: Vec<String>,
    markers: Vec<Marker>,
    started: Instant,
    report: Report,
}

impl<G: Checkable> Exam<'_, G> {
    fn judge_suite(&mut self) -> Result<(), Halt<G>> {
        let games = self.suite(self.request.games);
        let mut played = self.judge.play_suite(&games, self.listener)?;
        if !played.iter().any(|trial| trial.is_slow()) {
            self.find_markers()?;
        }
        if !self.markers.is_empty() {
            played = self.judge.play_suite(&self.suite(self.request.games), &|_| {})?;
        }
        let failed: Trials<G> = played.iter().filter(|trial| trial.failed()).cloned().collect();
        self.report.games =
            Counts { run: played.len(), failed: failed.len(), planned: games.len() };
        let Some(smallest) = failed.iter().min_by_key(|trial| G::size(&trial.record)) else {
            self.report.warnings = warnings::silences(&self.judge)?;
            self.report.warnings.extend(self.markers.iter().map(|marker| marker.warning.clone()));
            return Ok(());
        };
        self.start_diagnosis()?;
        let diagnosis = unless_it_panics(smallest, failed.len(), || {
            diagnose::faults(&mut self.judge, &played)
        })?;
        self.report.failures = diagnosis.failures;
        self.report.other_failures = diagnosis.other_failures;
        Ok(())
    }

    fn judge_own_game(&mut self, game: &G::Record) -> Result<(), Halt<G>> {
        let (trial, transcript) =
            Trial::play_with_transcript(self.judge.program, game, self.judge.comparison)?;
        self.report.transcript = Some(transcript);
        self.report.games = Counts { run: 1, failed: 0, planned: 1 };
        self.judge.remember(trial);
        let trial = self.judge.confirm(game)?;
        if !trial.failed() {
            return Ok(());
        }
        if let Some(warning) = self.excuse(&trial)? {
            self.report.warnings.push(warning);
            return Ok(());
        }
        self.report.games.failed = 1;
        self.start_diagnosis()?;
        let diagnosis =
            unless_it_panics(&trial, 1, || diagnose::one_game(&mut self.judge, &trial))?;
        self.report.failures = diagnosis.failures;
        Ok(())
    }

    /// The warning that stands in for the failure of a game on which no verdict may rest.
    fn excuse(&mut self, trial: &Trial<G>) -> Result<Option<Warning>, program::Error> {
        if let Some(warning) = warnings::excuse(trial) {
            return Ok(Some(warning));
        }
        self.find_markers()?;
        let marker = self
            .markers
            .iter()
            .find(|marker| G::without_marker(&trial.record, &marker.word) != trial.record);
        Ok(marker.map(|marker| marker.warning.clone()))
    }

    fn find_markers(&mut self) -> Result<(), program::Error> {
        self.markers = literals::markers(&self.judge, &self.words)?;
        self.markers.iter().for_each(|marker| self.judge.excuse_marker(&marker.word));
        Ok(())
    }

    /// The games for this program: with its own words, but without its markers.
    fn suite(&self, count: usize) -> Vec<G::Record> {
        let own = literals::fair_games::<G>(&self.words);
        let mut games = suite_with::<G>(self.request.seed, count, own);
        for marker in &self.markers {
            games = games.iter().map(|game| G::without_marker(game, &marker.word)).collect();
        }
        // One marker's new name can be another marker.
        games.retain(|game| self.judge.is_fair(game));
        games
    }

    fn start_diagnosis(&mut self) -> Result<(), program::Error> {
        (self.listener)(Progress::Diagnosing);
        let time = (2 * self.started.elapsed()).clamp(LEAST_DIAGNOSIS_TIME, MOST_DIAGNOSIS_TIME);
        self.judge.stop_after(time);
        // A name must hold for a whole suite, however few games were asked for.
        let trials = self.judge.trials();
        if trials.len() < DEFAULT_GAMES && !trials.iter().any(|trial| trial.is_slow()) {
            self.judge.play_new(self.suite(DEFAULT_GAMES), DEFAULT_GAMES)?;
        }
        Ok(())
    }

    fn report_unsteady(&mut self, failed: &Rc<Trial<G>>, other: &Trial<G>) {
        let games = &mut self.report.games;
        games.failed = games.failed.max(1);
        self.report.other_failures = games.failed - 1;
        self.report.failures = vec![failed.failure()];
        self.report.warnings.push(warnings::unsteady(failed.verdict, other.verdict));
    }

    fn finish(mut self) -> Result<Report, program::Error> {
        let report = &mut self.report;
        report.verdict = report.failures.first().map_or(Verdict::Accepted, |first| first.verdict);
        if report.failures.is_empty() {
            report.warnings.extend(warnings::leading_blank_line(&self.judge));
        }
        report.warnings.extend(warnings::sanitize(&self.judge, &mut report.failures)?);
        let notes = self.judge.program.notes().into_iter();
        report.warnings.extend(notes.map(|note| Warning::new(note.id, note.message)));
        Ok(self.report)
    }
}

/// A bug in our diagnosis must not cost a student the verdict. Then `trial`, one of `failed`
/// games, is shown as it is.
fn unless_it_panics<G: Checkable>(
    trial: &Trial<G>,
    failed: usize,
    diagnose: impl FnOnce() -> Result<Diagnosis, Halt<G>>,
) -> Result<Diagnosis, Halt<G>> {
    panic::catch_unwind(AssertUnwindSafe(diagnose)).unwrap_or_else(|_| {
        let note = "Turnwise failed while it looked for the cause. The verdict holds all the same.";
        let failure = Failure { notes: vec![note.into()], ..trial.failure() };
        Ok(Diagnosis { failures: vec![failure], other_failures: failed - 1 })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::rps::Rps;
    use crate::program::{Ending, Run};

    #[test]
    fn a_panic_in_the_diagnosis_leaves_the_verdict_and_a_failing_game() {
        let (stdout, stderr) = (b"wrong".into(), Vec::new());
        let run = Run {
            stdout,
            stderr,
            ending: Ending::Exited,
            stalled: false,
            filled_memory: false,
            warm: false,
        };
        let game = Rps::smallest();
        let trial = Trial::<Rps>::of_run(
            &game,
            <Rps as crate::games::Exercise>::output(&game),
            run,
            Comparison::Exact,
        );
        let Ok(diagnosis) = unless_it_panics(&trial, 3, || panic!("a bug")) else {
            panic!("halted")
        };
        let [failure] = &diagnosis.failures[..] else { panic!("not one failure") };
        assert_eq!((failure.verdict, failure.input.as_str()), (Verdict::WrongAnswer, "0\n1\n0\n"));
        assert_eq!(diagnosis.other_failures, 2);
    }
}
