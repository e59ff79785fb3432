//! A program that is built and ready to run, any number of times and from any thread.

use std::sync::Mutex;

use super::{
    Crash, Ending, Error, Language, Limits, Options, Run, Script, Start, Target,
    build::{self, Refusal},
    cache,
    cell::Cell,
    cleanup::lock,
    command, languages,
    platform::MOST_PROCESSES,
    read_source,
    recipe::{Cause, Recipe, Staged},
    supervise::{Halt, Outcome, run_once},
    warm::Pool,
    watchdog::{Budget, Excess},
};

/// The outcome of building a program.
#[expect(clippy::large_enum_variant, reason = "there is one a check")]
pub enum Prepared {
    Ready(Program),
    /// The message names the author's own file and line.
    CompileError {
        toolchain: String,
        message: String,
    },
}

/// Something that the author should know, and that is not a failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub id: &'static str,
    pub message: String,
}

/// Dropping it ends its workers.
pub struct Program {
    toolchain: String,
    recipe: Recipe,
    options: Options,
    spare_cells: Mutex<Vec<Cell>>,
    workers: Pool,
}

/// Builds a program, or finds its build in the cache.
pub fn prepare(target: &Target, options: &Options) -> Result<Prepared, Error> {
    let path = match target {
        Target::File(path) => path,
        Target::Command(words) => {
            let (name, recipe) = command::recipe(words, options)?;
            return Ok(Prepared::Ready(Program::new(name, recipe, options.clone())));
        }
    };
    let text = read_source(path)?;
    let language = Language::of_path(path).ok_or_else(|| Error::UnknownLanguage(path.clone()))?;
    let toolchain = languages::find_toolchain(language, options)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match languages::recipe(language, &name, &text, &toolchain, options) {
        Ok(recipe) => {
            let program = Program::new(toolchain.name, recipe, options.clone());
            Ok(Prepared::Ready(program))
        }
        Err(Refusal::Rejected(message)) => Ok(Prepared::CompileError {
            toolchain: toolchain.name,
            message: build::abridged(&message),
        }),
        Err(Refusal::Fault(error)) => Err(error),
    }
}

impl Program {
    fn new(toolchain: String, recipe: Recipe, options: Options) -> Self {
        Self { toolchain, recipe, options, spare_cells: Mutex::default(), workers: Pool::default() }
    }

    /// Such as `Python 3.11`, or a command's name.
    pub fn toolchain(&self) -> &str {
        &self.toolchain
    }

    pub fn notes(&self) -> Vec<Note> {
        self.recipe.notes.clone()
    }

    /// What the program wrote to standard error, with its author's name for its file.
    pub fn as_author(&self, stderr: &str) -> String {
        let Some(Staged { copy, original }) = &self.recipe.staged else {
            return stderr.to_owned();
        };
        cache::without_build_folders(stderr).replace(copy, original)
    }

    pub fn run(&self, script: &Script, start: Start) -> Result<Run, Error> {
        if self.options.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let budget = Budget::new(self.options.limits, self.recipe.runtime_memory);
        if start == Start::Warm
            && self.options.warm
            && let Some(outcome) = self.workers.run(&self.recipe, budget, &self.options, script)?
        {
            let met_limit = matches!(outcome.halt, Halt::Over(_));
            let run = self.conclude(outcome, true);
            if !met_limit && run.ending != Ending::MemoryLimit {
                return Ok(run);
            }
            // Only a fresh process can tell whether that was the program's doing or the worker's.
            let fresh = self.run_fresh(budget, script)?;
            if fresh.ending == Ending::Exited {
                self.workers.note_false_alarm();
            }
            return Ok(fresh);
        }
        self.run_fresh(budget, script)
    }

    /// The same program under the address and undefined-behaviour sanitizers, where it is C or C++
    /// and the compiler has them. A finding ends a run as [`Ending::Crashed`].
    pub fn sanitized(&self) -> Result<Option<Program>, Error> {
        let Some(build) = &self.recipe.sanitized else {
            return Ok(None);
        };
        // The checks cost time and memory that are not the program's.
        let Limits { cpu, memory, output } = self.options.limits;
        let limits =
            Limits { cpu: cpu.saturating_mul(2), memory: memory.saturating_mul(2), output };
        let options = Options { limits, ..self.options.clone() };
        let recipe = build(&options)?;
        Ok(recipe.map(|recipe| Self::new(self.toolchain.clone(), recipe, options)))
    }

    fn run_fresh(&self, budget: Budget, script: &Script) -> Result<Run, Error> {
        let spare = lock(&self.spare_cells).pop();
        let cell = match spare.filter(|cell| cell.scratch.is_empty()) {
            Some(cell) => cell,
            None => Cell::new(&self.recipe.launch, &self.options)?,
        };
        let outcome = run_once(&cell, budget, &self.options.cancel, script)?;
        lock(&self.spare_cells).push(cell);
        Ok(self.conclude(outcome, false))
    }

    fn conclude(&self, outcome: Outcome, warm: bool) -> Run {
        let ending = match outcome.halt {
            Halt::Exited(status) => match self.recipe.cause(status, &outcome.stderr) {
                None => Ending::Exited,
                Some(Cause::OutOfMemory) => Ending::MemoryLimit,
                Some(Cause::Crash(crash)) => Ending::Crashed(crash),
            },
            Halt::Over(Excess::Time) => Ending::TimeLimit,
            Halt::Over(Excess::Memory) => Ending::MemoryLimit,
            Halt::Over(Excess::Output) => Ending::OutputLimit,
            Halt::Over(Excess::Processes) => Ending::Crashed(Crash {
                message: format!("started too many threads, or over {MOST_PROCESSES} processes"),
                line: None,
            }),
            Halt::Stopped => Ending::Stopped,
        };
        let stalled = outcome.conversation.has_stalled();
        let (stdout, ending) = outcome.conversation.conclude(ending);
        let filled_memory = matches!(ending, Ending::Crashed(_))
            && outcome.peak_memory > self.options.limits.memory / 10 * 9;
        Run { stdout, stderr: outcome.stderr, ending, stalled, filled_memory, warm }
    }
}
