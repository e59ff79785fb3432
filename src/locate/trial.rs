//! One run of mutant schemata, and what it shows.
//!
//! The input starts with a header of [`HEADER`] bytes, padded with spaces: how many steps the run
//! may take, how many it must trace, and then pairs of a site and its replacement. To trace a step,
//! the program prints the site's number between the bytes 1 and 2. When it has no steps left, it
//! prints the byte 3 and stops.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use crate::check::{Baseline, Ending, Job, Run, RunInput, Runner, Start};
use crate::exercise::{BoxError, Message};
use crate::interface::{Interface, files};

const HEADER: usize = 256;
const TRACED_STEPS: usize = 3000;
/// A test that takes more steps than this is too slow to try many mutations on.
const MOST_STEPS: usize = 150_000;
/// A batch ends once this many of its runs have met a limit.
const MOST_STOPPED: usize = 4;

pub struct Trial<'a> {
    pub job: &'a Job,
    pub selection: &'a [(usize, usize)],
    /// The steps that it may take, or `None` to trace it.
    pub steps: Option<usize>,
}

pub struct TrialResult {
    pub passes: bool,
    /// How many words at the start of the output are right.
    pub right_words: usize,
    pub output: String,
    /// Whether it had to be stopped from outside.
    pub met_a_limit: bool,
    /// Whether it crashed, or would never have ended.
    pub crashed: bool,
    ran_out_of_steps: bool,
    pub was_warm: bool,
    /// A bound on the steps that it took, or 0 if they were few.
    pub steps: usize,
    /// Each traced step's site, with what was printed before the next.
    pub trace: Vec<(usize, String)>,
}

impl TrialResult {
    /// The sites that a traced run reached, if that is known.
    pub fn coverage(&self) -> Option<BTreeSet<usize>> {
        let is_whole = self.trace.len() < TRACED_STEPS || self.ran_out_of_steps;
        is_whole.then(|| self.trace.iter().map(|(site, _)| *site).collect())
    }

    /// The steps after which a mutant is taken to loop for ever on this test.
    pub fn fair_steps(&self, job: &Job) -> usize {
        // A run that fails may have ended long before a right one would.
        let work = if self.passes { 0 } else { job.case.input().len() + 8 * job.expected.len() };
        match self.trace.len() {
            _ if self.ran_out_of_steps => 3000 + 10 * work,
            steps if steps < TRACED_STEPS => 300 + 10 * steps + 20 * work,
            _ => MOST_STEPS,
        }
    }

    pub fn is_long(&self) -> bool {
        self.trace.len() >= TRACED_STEPS
    }
}

/// A run that has no expected output to be judged by.
pub struct Observation {
    /// `None` unless it ended normally.
    pub output: Option<String>,
    /// Whether it had to be stopped from outside.
    pub met_a_limit: bool,
    pub ran_out_of_steps: bool,
    pub was_warm: bool,
    /// Each traced step's site.
    pub path: Vec<usize>,
}

impl Observation {
    /// Whether it took more steps than are traced.
    pub fn is_long(&self) -> bool {
        self.path.len() >= TRACED_STEPS
    }

    /// The steps after which a mutant is taken to loop for ever on the same input.
    pub fn fair_steps(&self) -> usize {
        if self.is_long() { 4 * MOST_STEPS } else { 10_000 + 40 * self.path.len() }
    }
}

/// The outcomes in the order of `trials`. Fewer come back once too many have met a limit.
pub fn run(
    baseline: &Baseline,
    runner: &dyn Runner,
    trials: &[Trial],
) -> Result<Vec<TrialResult>, BoxError> {
    let interface = baseline.interface();
    let judge = baseline.pass_test();
    let input = |trial: &Trial| input_of(trial, interface, Some(&trial.job.expected));
    run_each(runner, trials, input, |trial, run| outcome_of(trial, interface, run, &judge))
}

/// As [`run`], for trials that are not judged.
pub fn observe(
    runner: &dyn Runner,
    interface: &Interface,
    trials: &[Trial],
) -> Result<Vec<Observation>, BoxError> {
    run_each(
        runner,
        trials,
        |trial| input_of(trial, interface, None),
        |_, run| {
            let ran_out_of_steps = run.stdout.contains(&3);
            let (output, trace) = without_markers(&String::from_utf8_lossy(&run.stdout), interface);
            Observation {
                output: (run.ending == Ending::Exited && !ran_out_of_steps).then_some(output),
                met_a_limit: met_a_limit(&run),
                ran_out_of_steps,
                was_warm: run.warm,
                path: trace.into_iter().map(|(site, _)| site).collect(),
            }
        },
    )
}

fn run_each<T: Send>(
    runner: &dyn Runner,
    trials: &[Trial],
    input: impl Fn(&Trial) -> Result<RunInput, BoxError>,
    read: impl Fn(&Trial, Run) -> T + Sync,
) -> Result<Vec<T>, BoxError> {
    let batch = trials.iter().map(|trial| Ok((input(trial)?, Start::Warm)));
    let batch = batch.collect::<Result<Vec<_>, BoxError>>()?;
    let (mut outcomes, mut stopped) = (BTreeMap::new(), 0);
    runner.run_batch(&batch, &mut |index, run| {
        let was_stopped = met_a_limit(&run);
        stopped += usize::from(was_stopped);
        outcomes.insert(index, (was_stopped, read(&trials[index], run)));
        if stopped < MOST_STOPPED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    // Later runs that were under way are left out, so that timing does not affect the result.
    let mut stopped = 0;
    let is_in_time = |(was_stopped, _): &(bool, T)| {
        let is_kept = stopped < MOST_STOPPED;
        stopped += usize::from(*was_stopped);
        is_kept
    };
    Ok(outcomes.into_values().take_while(is_in_time).map(|(_, outcome)| outcome).collect())
}

fn met_a_limit(run: &Run) -> bool {
    !matches!(run.ending, Ending::Exited | Ending::Crashed(_))
}

/// A dialogue gets all its input at once. Only the proof checks that a program takes turns.
fn input_of(
    trial: &Trial,
    interface: &Interface,
    expected: Option<&[Message]>,
) -> Result<RunInput, BoxError> {
    let (steps, traced) = trial.steps.map_or((MOST_STEPS, TRACED_STEPS), |steps| (steps, 0));
    let pairs = trial.selection.iter().map(|(site, replacement)| format!(" {site} {replacement}"));
    let header = format!("{steps} {traced}{}", String::from_iter(pairs));
    let input = RunInput::of(trial.job.case.input(), interface, expected)?;
    Ok(RunInput { opening: format!("{header:HEADER$.HEADER$}{}", input.opening), ..input })
}

fn outcome_of(
    trial: &Trial,
    interface: &Interface,
    mut run: Run,
    passes: &impl Fn(&Job, Run) -> bool,
) -> TrialResult {
    let ran_out_of_steps = run.stdout.contains(&3);
    let expected = Message::lines(&trial.job.expected);
    let mut output = String::from_utf8_lossy(&run.stdout).into_owned();
    let mut trace = Vec::new();
    if trial.steps.is_none() {
        (output, trace) = without_markers(&output, interface);
        run.stdout = output.clone().into_bytes();
    }
    output.truncate(output.floor_char_boundary(2 * expected.len() + 1000));
    let pairs = output.split_whitespace().zip(expected.split_whitespace());
    TrialResult {
        right_words: pairs.take_while(|(one, other)| one == other).count(),
        steps: trial.steps.filter(|&limit| ran_out_of_steps || limit == MOST_STEPS).unwrap_or(0),
        met_a_limit: met_a_limit(&run),
        crashed: ran_out_of_steps || run.ending != Ending::Exited,
        was_warm: run.warm,
        passes: !ran_out_of_steps && passes(trial.job, run),
        ran_out_of_steps,
        output,
        trace,
    }
}

fn without_markers(raw: &str, interface: &Interface) -> (String, Vec<(usize, String)>) {
    // No step has printed the files that follow the output.
    let (raw, effects) = if interface.has_files { files::split_answer(raw) } else { (raw, "") };
    let mut pieces = raw.split('\u{1}');
    let (mut output, mut trace) = (pieces.next().unwrap_or_default().to_owned(), Vec::new());
    for piece in pieces {
        let (site, printed) = piece.split_once('\u{2}').unwrap_or(("", piece));
        output += printed;
        trace.extend(site.parse().ok().map(|site| (site, printed.to_owned())));
    }
    (files::join_answer(&output, effects), trace)
}
