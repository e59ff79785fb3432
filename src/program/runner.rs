//! A program that is built and ready to run, any number of times and from any thread.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::parallel::lock;
use super::platform::MOST_PROCESSES;
use super::recipe::Recipe;
use super::supervise::{Stop, Supervised, run_once};
use super::warm::Pool;
use super::watchdog::{Allowance, Limit};
use super::workspace::Workspace;
use super::{Error, Options, cache, map_in_parallel};
use crate::check::{Crash, Ending, OnRun, Probe, Run, RunInput, Runner, Start, Variable, Warning};
use crate::exercise::BoxError;
use crate::staging::Cause;
use crate::text::escape_bytes;

/// Dropping it ends its workers.
pub struct Program {
    recipe: Recipe,
    spare_workspaces: Mutex<Vec<Workspace>>,
    workers: Pool,
    built: Instant,
    // Last, so that an uncached build outlives the workers that run it.
    options: Options,
}

impl Runner for Program {
    fn run_batch(&self, batch: &[(RunInput, Start)], on_run: OnRun<'_>) -> Result<(), BoxError> {
        let (on_run, is_stopped) = (Mutex::new(on_run), AtomicBool::new(false));
        let numbered: Vec<_> = batch.iter().enumerate().collect();
        let outcomes = map_in_parallel(&numbered, self.options.jobs, |&(index, (input, start))| {
            if is_stopped.load(Ordering::Relaxed) {
                return Ok(());
            }
            let flow = self.run(input, *start).map(|run| lock(&on_run)(index, run));
            if !flow.as_ref().is_ok_and(|flow| flow.is_continue()) {
                is_stopped.store(true, Ordering::Relaxed);
            }
            flow.map(drop)
        });
        Ok(outcomes.into_iter().collect::<Result<(), Error>>()?)
    }

    fn elapsed(&self) -> Duration {
        self.built.elapsed()
    }

    fn probe(&self, probe: &Probe) -> Result<Option<Box<dyn Runner>>, BoxError> {
        Ok(self.probed(probe)?.map(|program| Box::new(program) as Box<dyn Runner>))
    }

    fn uninitialised(&self) -> &[Variable] {
        &self.recipe.uninitialised
    }
}

impl Program {
    pub fn new(recipe: Recipe, options: Options) -> Self {
        Self {
            recipe,
            spare_workspaces: Mutex::default(),
            workers: Pool::default(),
            built: Instant::now(),
            options,
        }
    }

    pub fn warnings(&self) -> Vec<Warning> {
        self.recipe.warnings.clone()
    }

    pub fn run(&self, run_input: &RunInput, start: Start) -> Result<Run, Error> {
        if self.options.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let allowance = Allowance::new(self.options.limits, self.recipe.runtime_memory);
        if start == Start::Warm
            && self.options.warm
            && let Some(outcome) =
                self.workers.run(&self.recipe, allowance, &self.options, run_input)?
        {
            let met_limit = matches!(outcome.stop, Stop::Over(_));
            let run = self.conclude(outcome, true);
            let is_doubtful = met_limit || run.ending == Ending::MemoryLimit;
            if !is_doubtful || self.options.switched {
                return Ok(run);
            }
            // Only a fresh process can tell whether that was the program's doing or the worker's.
            let fresh = self.run_fresh(allowance, run_input)?;
            if fresh.ending == Ending::Exited {
                self.workers.note_false_alarm();
            }
            return Ok(fresh);
        }
        self.run_fresh(allowance, run_input)
    }

    /// A special form of the program, if it is C or C++ and the compiler can make that. A finding
    /// ends a run as [`Ending::Crashed`].
    pub fn probed(&self, probe: &Probe) -> Result<Option<Program>, Error> {
        let Some(build) = &self.recipe.probes else { return Ok(None) };
        let mut options = self.options.clone();
        if !matches!(probe, Probe::Zeros(_)) {
            // The checks cost time and memory that are not the program's.
            options.limits.cpu = options.limits.cpu.saturating_mul(2);
            options.limits.memory = options.limits.memory.saturating_mul(2);
        }
        Ok(build(probe, &options)?.map(|recipe| Self::new(recipe, options)))
    }

    fn run_fresh(&self, allowance: Allowance, run_input: &RunInput) -> Result<Run, Error> {
        let spare = lock(&self.spare_workspaces).pop();
        let workspace = match spare.filter(|workspace| workspace.scratch.is_empty()) {
            Some(workspace) => workspace,
            None => Workspace::new(&self.recipe.launch, &self.options)?,
        };
        let outcome = run_once(&workspace, allowance, &self.options.cancel, run_input)?;
        lock(&self.spare_workspaces).push(workspace);
        Ok(self.conclude(outcome, false))
    }

    fn conclude(&self, outcome: Supervised, warm: bool) -> Run {
        let ending = match outcome.stop {
            Stop::Exited(status) => {
                self.recipe.cause(status, &outcome.stderr).map_or(Ending::Exited, Cause::ending)
            }
            Stop::Over(Limit::Time) => Ending::TimeLimit,
            Stop::Over(Limit::Memory) => Ending::MemoryLimit,
            Stop::Over(Limit::Output) => Ending::OutputLimit,
            Stop::Over(Limit::Processes) => Ending::Crashed(Crash {
                message: format!("started too many threads, or over {MOST_PROCESSES} processes"),
                place: None,
            }),
            Stop::HeardEnough => Ending::Stopped,
        };
        let stalled = outcome.conversation.has_stalled();
        let (stdout, mut ending) = outcome.conversation.conclude(ending);
        if let Ending::Crashed(crash) = &mut ending {
            crash.message = self.as_author(&crash.message);
        }
        let filled_memory = matches!(ending, Ending::Crashed(_))
            && outcome.peak_memory > self.options.limits.memory / 10 * 9;
        Run {
            stdout,
            stderr: self.as_author(&escape_bytes(&outcome.stderr)),
            ending,
            stalled,
            filled_memory,
            warm,
        }
    }

    /// `text` with the author's names for the source files.
    fn as_author(&self, text: &str) -> String {
        match self.recipe.staging.is_named_in(text) {
            true => self.recipe.staging.as_author(&cache::without_build_folders(text)),
            false => text.to_owned(),
        }
    }
}
