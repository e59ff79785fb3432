//! One run of a switched build, and what it shows.
//!
//! The input starts with a header of [`HEADER`] bytes, padded with spaces: the steps that the run
//! may take, the steps that it is to mark, and then slots, each with its variant. To mark a step,
//! the program prints the slot's number between the bytes 1 and 2. Once it has no steps left, it
//! prints the byte 3 and stops.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::switched::Choice;
use crate::check::{Ending, Job, Run, RunInput, Runner, Start, Tested};
use crate::exercise::{BoxError, Message};

const HEADER: usize = 256;
const MARKED_STEPS: usize = 3000;
/// A test that takes more steps than this is too slow to try many edits on.
const MOST_STEPS: usize = 150_000;
/// A batch ends once so many of its runs have met a limit.
const MOST_STOPPED: usize = 4;

pub struct Trial<'a> {
    pub job: &'a Job,
    pub choice: &'a Choice,
    /// The steps that it may take, or `None` to trace it.
    pub steps: Option<usize>,
}

pub struct Outcome {
    pub passes: bool,
    /// How many words at the start of the output are right.
    pub right_words: usize,
    pub output: String,
    /// Whether it had to be stopped from outside.
    pub met_a_limit: bool,
    ran_out_of_steps: bool,
    pub was_warm: bool,
    /// A bound on the steps that it took, or 0 if they were few.
    pub steps: usize,
    /// Each marked step's slot, with what was printed before the next.
    pub trace: Vec<(usize, String)>,
}

impl Outcome {
    /// The slots that a traced run came by, if that is known.
    pub fn coverage(&self) -> Option<BTreeSet<usize>> {
        let is_whole = self.trace.len() < MARKED_STEPS || self.ran_out_of_steps;
        is_whole.then(|| self.trace.iter().map(|(slot, _)| *slot).collect())
    }

    /// The steps after which an edited program is taken to loop for ever on this test.
    pub fn fair_steps(&self, job: &Job) -> usize {
        // A run that fails may have ended long before a right one would.
        let work = if self.passes { 0 } else { job.case.input().len() + 8 * job.expected.len() };
        match self.trace.len() {
            _ if self.ran_out_of_steps => 3000 + 10 * work,
            steps if steps < MARKED_STEPS => 300 + 10 * steps + 20 * work,
            _ => MOST_STEPS,
        }
    }

    pub fn is_long(&self) -> bool {
        self.trace.len() >= MARKED_STEPS
    }
}

/// The outcomes in the order of `trials`. Fewer come back once too many have met a limit.
pub fn run(
    tested: &Tested,
    runner: &dyn Runner,
    trials: &[Trial],
) -> Result<Vec<Outcome>, BoxError> {
    let batch: Vec<_> = trials.iter().map(|trial| (input_of(trial), Start::Warm)).collect();
    let (mut outcomes, mut stopped) = (Vec::new(), 0);
    let judge = tested.run_judge();
    runner.run_batch(&batch, &mut |index, run| {
        let outcome = outcome_of(&trials[index], run, &judge);
        stopped += usize::from(outcome.met_a_limit);
        outcomes.push((index, outcome));
        if stopped < MOST_STOPPED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    outcomes.sort_by_key(|(index, _)| *index);
    let mut outcomes: Vec<Outcome> = outcomes.into_iter().map(|(_, outcome)| outcome).collect();
    // Later runs that were under way are left out, so that timing has no say.
    let mut stopped = (0..outcomes.len()).filter(|&index| outcomes[index].met_a_limit);
    if let Some(last) = stopped.nth(MOST_STOPPED - 1) {
        outcomes.truncate(last + 1);
    }
    Ok(outcomes)
}

/// A dialogue gets all its input at once. Only the proof holds a program to taking turns.
fn input_of(trial: &Trial) -> RunInput {
    let (steps, marks) = trial.steps.map_or((MOST_STEPS, MARKED_STEPS), |steps| (steps, 0));
    let pairs: String =
        trial.choice.iter().map(|(slot, variant)| format!(" {slot} {variant}")).collect();
    let header = format!("{steps} {marks}{pairs}");
    RunInput {
        opening: format!("{header:HEADER$.HEADER$}{}", trial.job.case.input()),
        dialogue: None,
    }
}

fn outcome_of(trial: &Trial, mut run: Run, passes: &impl Fn(&Job, Run) -> bool) -> Outcome {
    let ran_out_of_steps = run.stdout.contains(&3);
    let met_a_limit = !matches!(run.ending, Ending::Exited | Ending::Crashed(_));
    let expected = Message::lines(&trial.job.expected);
    let mut output = String::from_utf8_lossy(&run.stdout).into_owned();
    let mut trace = Vec::new();
    if trial.steps.is_none() {
        (output, trace) = without_marks(&output);
        run.stdout = output.clone().into_bytes();
    }
    output.truncate(output.floor_char_boundary(2 * expected.len() + 1000));
    let pairs = output.split_whitespace().zip(expected.split_whitespace());
    let right_words = pairs.take_while(|(one, other)| one == other).count();
    let was_warm = run.warm;
    let passes = !ran_out_of_steps && passes(trial.job, run);
    let steps = trial.steps.filter(|&limit| ran_out_of_steps || limit == MOST_STEPS).unwrap_or(0);
    Outcome { passes, right_words, output, met_a_limit, ran_out_of_steps, was_warm, steps, trace }
}

fn without_marks(marked: &str) -> (String, Vec<(usize, String)>) {
    let mut pieces = marked.split('\u{1}');
    let (mut output, mut trace) = (pieces.next().unwrap_or_default().to_owned(), Vec::new());
    for piece in pieces {
        let (slot, printed) = piece.split_once('\u{2}').unwrap_or(("", piece));
        output += printed;
        trace.extend(slot.parse().ok().map(|slot| (slot, printed.to_owned())));
    }
    (output, trace)
}
