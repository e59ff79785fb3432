//! A program that is built and ready to run, any number of times and from any thread.

use std::mem;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::messages::Message;
use crate::check::{Ending, OnRun, Probe, Run, RunInput, Runner, Start, Variable};
use crate::exercise::BoxError;
use crate::language::{Cause, Crash};
use crate::process::{
    Allowance, Limit, Options, Patience, Pool, Status, StopReason, Supervised, Workspace, lock,
    map_in_parallel, platform,
};
use crate::text::escape_bytes;
use crate::toolchain::common::{BuildMode, Error, Recipe, cache};

/// Dropping it ends its workers.
pub struct BuiltProgram {
    pub recipe: Recipe,
    spare_workspaces: Mutex<Vec<Workspace>>,
    workers: Pool,
    built: Instant,
    options: Options,
    // Last, so that a mutant's build outlives the workers that run it.
    mode: BuildMode,
}

impl Runner for BuiltProgram {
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

    fn time_limit(&self) -> Duration {
        self.options.limits.cpu
    }

    fn starts_slowly(&self) -> bool {
        let has_workers = self.options.warm && self.workers.is_in_use();
        self.recipe.startup > Duration::ZERO && !has_workers
    }

    fn probe(&self, probe: &Probe) -> Result<Option<Box<dyn Runner>>, BoxError> {
        Ok(self.probed(probe)?.map(|program| Box::new(program) as Box<dyn Runner>))
    }

    fn uninitialised(&self) -> &[Variable] {
        &self.recipe.uninitialised
    }
}

impl BuiltProgram {
    pub fn new(mut recipe: Recipe, options: Options, mode: BuildMode) -> Self {
        let workers = Pool::new(mem::take(&mut recipe.workers), mode.is_schemata(), &options);
        let (spare_workspaces, built) = (Mutex::default(), Instant::now());
        Self { recipe, spare_workspaces, workers, built, options, mode }
    }

    pub fn run(&self, run_input: &RunInput, start: Start) -> Result<Run, Error> {
        self.options.cancel.check()?;
        let (limits, startup) = (self.options.limits, self.recipe.startup);
        let mut allowance = Allowance::new(limits, self.recipe.runtime_memory);
        let (mut in_worker, is_brief) = (Patience { run: limits.cpu, startup }, run_input.is_brief);
        if is_brief {
            (in_worker.run, allowance.cpu) =
                (limits.brief(), limits.cpu.min(limits.brief() + startup));
        }
        let is_warm = start == Start::Warm && self.options.warm;
        let outcome = is_warm.then(|| self.workers.run(allowance, in_worker, run_input));
        self.options.cancel.check()?;
        let Some(outcome) = outcome.flatten() else { return self.run_fresh(allowance, run_input) };
        let met_limit = matches!(outcome.stop, StopReason::Over(_));
        let run = self.conclude(run_input, outcome, true);
        let is_doubtful = met_limit || run.ending == Ending::MemoryLimit;
        if !is_doubtful || self.mode.is_schemata() || is_brief && run.ending == Ending::TimeLimit {
            return Ok(run);
        }
        // Only a fresh process can tell whether the program or the worker caused that.
        let started = Instant::now();
        let fresh = self.run_fresh(allowance, run_input)?;
        if fresh.ending == Ending::Exited {
            self.workers.note_false_alarm(started.elapsed());
        }
        Ok(fresh)
    }

    /// The program built for `probe`, if its language and compiler support that. A finding ends
    /// a run as [`Ending::Crashed`].
    pub fn probed(&self, probe: &Probe) -> Result<Option<BuiltProgram>, Error> {
        let Some(build) = &self.recipe.probes else { return Ok(None) };
        let mut options = self.options.clone();
        if !matches!(probe, Probe::Zeros(_)) {
            // The checks cost time and memory that are not the program's.
            options.limits.cpu = options.limits.cpu.saturating_mul(2);
            options.limits.memory = options.limits.memory.saturating_mul(2);
        }
        Ok(build(probe)?.map(|recipe| Self::new(recipe, options, self.mode.clone())))
    }

    fn run_fresh(&self, allowance: Allowance, run_input: &RunInput) -> Result<Run, Error> {
        let spare = lock(&self.spare_workspaces).pop();
        let workspace = match spare.filter(|workspace| workspace.scratch.is_empty()) {
            Some(workspace) => workspace,
            None => Workspace::new(&self.recipe.launch, &self.options)?,
        };
        let outcome = workspace.run(allowance, run_input)?;
        lock(&self.spare_workspaces).push(workspace);
        Ok(self.conclude(run_input, outcome, false))
    }

    fn conclude(&self, input: &RunInput, outcome: Supervised, warm: bool) -> Run {
        let setup = input.setup.as_ref();
        let ending = match &outcome.stop {
            StopReason::Exited(status) => {
                let cause = self.cause(status, &outcome.stderr, setup.is_some());
                cause.map_or(Ending::Exited, Ending::from)
            }
            StopReason::Over(Limit::Time) => Ending::TimeLimit,
            StopReason::Over(Limit::Memory) => Ending::MemoryLimit,
            StopReason::Over(Limit::Output) => Ending::OutputLimit,
            StopReason::Over(Limit::Processes) => {
                let message = Message::TooManyProcesses(platform::MOST_PROCESSES).to_string();
                Ending::Crashed(Crash { message, place: None })
            }
            StopReason::HeardEnough => Ending::Stopped,
        };
        let stalled = outcome.conversation.has_stalled();
        let (stdout, mut ending) = outcome.conversation.conclude(ending);
        let mut stdout = self.options.interface.answer(stdout, input.expected.as_deref());
        if let (Some(setup), Ending::Exited, StopReason::Exited(status)) =
            (setup, &ending, &outcome.stop)
        {
            // A code that may be garbage, as after `void main`, is taken to be the expected one.
            let is_error = *status != Status::Code(0)
                && ((self.recipe.is_crash)(status) || setup.expects_error_exit());
            stdout = setup.answer(&stdout, is_error, &outcome.files);
        }
        let Options { interface, limits, .. } = &self.options;
        if ending == Ending::OutputLimit && interface.has_only_asked(&stdout, limits.output) {
            ending = Ending::TimeLimit;
        }
        if let Ending::Crashed(crash) = &mut ending {
            crash.message = self.as_author(&crash.message);
        }
        let filled_memory = matches!(ending, Ending::Crashed(_))
            && outcome.peak_memory > self.options.limits.memory / 10 * 9;
        let stderr = self.as_author(&escape_bytes(&outcome.stderr));
        Run { stdout, stderr, ending, stalled, filled_memory, warm }
    }

    /// What went wrong in a run that ended by itself, if anything.
    fn cause(&self, status: &Status, stderr: &[u8], allows_any_code: bool) -> Option<Cause> {
        let plain = match status {
            Status::Code(0) => return None,
            Status::Code(code) => Message::ExitCode(*code).to_string(),
            Status::Fault(fault) => fault.clone(),
        };
        let stderr = String::from_utf8_lossy(stderr).replace("\r\n", "\n");
        let found = (self.recipe.read_crash)(&stderr, &self.recipe.staging);
        let is_allowed = allows_any_code && matches!(status, Status::Code(_));
        found
            .or((!is_allowed && (self.recipe.is_crash)(status)).then(|| Cause::crash(&plain, None)))
    }

    /// `text` with the author's names for the source files.
    fn as_author(&self, text: &str) -> String {
        match self.recipe.staging.is_named_in(text) {
            true => self.recipe.staging.as_author(&cache::without_build_folders(text)),
            false => text.to_owned(),
        }
    }
}
