//! Shows what a program did on one input: its steps, the values at a crash, and an endless loop.
//!
//! `writer` puts hooks around each statement and condition of a copy, as the `plan` lists them, and
//! `watches` chooses the values that they show. The copy is built like any other, and prints records
//! among its output. If that output is the `plain_run`'s, `replay` turns the records into steps, and
//! `focus` picks those for the `table`.

mod build;
mod classics;
mod focus;
mod loops;
mod plain_run;
mod plan;
mod profile;
mod replay;
mod shapes;
mod table;
mod watches;
mod writer;

use std::collections::HashMap;
use std::{mem, slice};

use build::Traced;
use itertools::Itertools;
use plain_run::PlainRun;
use writer::Mode;

use super::allowed;
use super::contained::contained;
use super::rebuilder::Rebuilder;
use crate::check::trace::{NoTrace, SlowCode, Trace};
use crate::check::{
    Comparison, Ending, Evidence, Failure, Listener, Location, Progress, Report, Request, Run,
    RunInput, Runner, Start, Verdict,
};
use crate::exercise::crash_mistakes::mistake_behind;
use crate::exercise::{BoxError, Exercise, TestCase};
use crate::language::Source;
use crate::language::spec::Classic;
use crate::text::escape_bytes;

/// Adds to `report` the traces that were asked for, or else those that a search has left room for.
pub fn trace(report: &mut Report, request: &Request, program: &dyn Rebuilder, listener: Listener) {
    let Some(exercise) = request.exercise_named(report.exercise.as_deref()) else { return };
    if report.verdict == Verdict::CompileError || !request.traces && report.localisation.is_none() {
        return;
    }
    listener(Progress::Tracing);
    let mut tracer = Tracer { request, exercise, program, copies: HashMap::new() };
    // A report can do without its table.
    drop(contained(|| tracer.add_to(report)));
}

struct Tracer<'a> {
    request: &'a Request<'a>,
    exercise: &'a dyn Exercise,
    program: &'a dyn Rebuilder,
    copies: HashMap<Mode, Result<Traced, NoTrace>>,
}

impl Tracer<'_> {
    fn add_to(&mut self, report: &mut Report) -> Result<(), BoxError> {
        let is_asked_for = self.request.traces;
        let has_repair = report.localisation.as_ref().is_some_and(|it| it.repair.is_some());
        // One table is enough, and a failure without a name needs it most.
        let mut needs_table = !has_repair;
        for failure in report.failures.iter_mut().sorted_by_key(|it| !it.mistakes.is_empty()) {
            let classic = if has_repair { None } else { self.classic(failure)? };
            if failure.mistakes.is_empty() {
                failure.mistakes.extend(classic.map(mistake_behind));
            }
            let has_more_to_tell = failure.crash.is_some() || failure.verdict.is_limit();
            if !(is_asked_for || has_more_to_tell || needs_table) {
                continue;
            }
            let shows_start = classic == Some(Classic::EndlessRecursion);
            let (mut trace, mut endless) = (None, None);
            // The first steps of a slow program say nothing of why it is slow.
            if is_asked_for || !failure.is_only_slow() {
                (trace, endless) =
                    self.trace(&failure.case, &failure.actual, Some(failure), shows_start)?;
            }
            // The trace may have been full before a long input was read.
            let is_reading = |it: &Location| matches!(&it.evidence, Evidence::Loop(it) if it.rounds < failure.case.input().len());
            let may_be_slow =
                failure.is_right_where_it_finishes() || endless.as_ref().is_some_and(is_reading);
            if may_be_slow && !has_repair && !endless.as_ref().is_some_and(never_ends) {
                endless = self.slow_code(&failure.case)?;
                trace.take_if(|_| endless.is_some() && !is_asked_for);
            }
            failure.trace =
                trace.map(|it| Trace { is_best_aid: mem::take(&mut needs_table), ..it });
            let locations = &mut report.localisation.get_or_insert_default().locations;
            let is_named = locations.iter().any(|it| matches!(it.evidence, Evidence::Loop(_)));
            let is_of_use = |it: &Location| !has_repair || never_ends(it);
            locations.splice(..0, endless.filter(|it| !is_named && is_of_use(it)));
        }
        if let (Some(input), Some(transcript), []) =
            (&self.request.own_input, &report.transcript, &report.failures[..])
        {
            let case = self.exercise.parse(input)?;
            report.trace = self.trace(&case, &transcript.stdout, None, false)?.0;
            report.localisation.get_or_insert_default();
        }
        Ok(())
    }

    /// A hook in code that the grammar misreads, such as a macro, could change what runs.
    fn may_run_copies(&self) -> bool {
        allowed::obstacle(self.program, self.program.source()).is_none()
    }

    fn classic(&self, failure: &Failure) -> Result<Option<Classic>, BoxError> {
        let Some(language) = self.program.source().language else { return Ok(None) };
        let crash_of = |copy: &Source| {
            if !self.may_run_copies() {
                return Ok(None);
            }
            let Ok(runner) = self.program.build(copy)?.program else { return Ok(None) };
            let run = self.run(&*runner, &failure.case, false)?;
            Ok(Some(run.ending.crash().map(|it| it.message.clone()).unwrap_or_default()))
        };
        Ok(match classics::has_two_readers(self.program, language, failure, crash_of)? {
            true => Some(Classic::TwoReaders),
            false => classics::of_message(language, failure),
        })
    }

    /// Also gives the loop that the program is stuck in.
    fn trace(
        &mut self,
        case: &TestCase,
        output: &str,
        failure: Option<&Failure>,
        shows_start: bool,
    ) -> Result<(Option<Trace>, Option<Location>), BoxError> {
        let Self { request, exercise, program, .. } = *self;

        let comparison = Comparison::for_check(exercise, request.exact);
        let plain = PlainRun { exercise, comparison, case, output, failure };
        let mode = if plain.verdict().is_limit() { Mode::UntilFull } else { Mode::ToTheEnd };
        self.build(mode)?;
        let table = match self.copies[&mode].as_ref() {
            // A copy gets its input all at once, so it would not show the wait.
            Ok(_) if plain.verdict() == Verdict::Idle => Err(NoTrace::Differs),
            Ok(Traced { plan, runner }) => {
                let run = self.run(&**runner, case, false)?;
                table::of_run(plan, program.source(), &plain, &run, request.traces, shows_start)
            }
            Err(obstacle) => Err(*obstacle),
        };
        Ok(match table {
            Ok((trace, endless)) => (Some(trace), endless),
            Err(why) => (
                request.traces.then(|| Trace {
                    obstacle: Some(why),
                    is_whole: true,
                    ..Trace::default()
                }),
                None,
            ),
        })
    }

    fn slow_code(&mut self, case: &TestCase) -> Result<Option<Location>, BoxError> {
        self.build(Mode::Counting)?;
        let Ok(Traced { plan, runner }) = &self.copies[&Mode::Counting] else { return Ok(None) };
        let slowest = |is_brief| {
            let run = self.run(&**runner, case, is_brief)?;
            let found = profile::slowest(plan, &escape_bytes(&run.stdout));
            Ok::<_, BoxError>(found.filter(|_| run.ending == Ending::TimeLimit))
        };
        // A brief run may end while a long input is still being read, or a table filled.
        let is_plain = |code: &SlowCode| match *code {
            SlowCode::Loop { rounds: count } | SlowCode::Function { calls: count } => {
                count > case.input().len() as u64
            }
            SlowCode::Statement => false,
        };
        let found = match slowest(true)? {
            Some(found) if is_plain(&found.1) => Some(found),
            _ => slowest(false)?,
        };
        Ok(found.map(|(site, code)| site.location(Evidence::Slow(code))))
    }

    fn build(&mut self, mode: Mode) -> Result<(), BoxError> {
        if !self.copies.contains_key(&mode) {
            let has_calls = self.exercise.interface().calls.is_some();
            let copy = match self.program.source().language {
                Some(_) if !self.may_run_copies() => Err(NoTrace::NeedsSandbox),
                Some(language) => build::build(self.program, language, has_calls, mode)?,
                None => Err(NoTrace::NoSource),
            };
            self.copies.insert(mode, copy);
        }
        Ok(())
    }

    /// Never as a dialogue, where the records would be taken for wrong lines.
    fn run(&self, runner: &dyn Runner, case: &TestCase, is_brief: bool) -> Result<Run, BoxError> {
        let expected = self.exercise.expected(slice::from_ref(case))?.pop().flatten();
        let input = RunInput::of(case.input(), self.exercise.interface(), expected.as_deref())?;
        runner.run_one(RunInput { is_brief, ..input }, Start::Fresh)
    }
}

fn never_ends(location: &Location) -> bool {
    matches!(&location.evidence, Evidence::Loop(it) if it.is_certain)
}
