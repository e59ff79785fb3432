//! All that the checker needs of a machine: a way to build a program, and a way to run it.

use std::ops::ControlFlow;
use std::time::Duration;

use super::run::{Limits, Run, RunInput, Start};
use crate::exercise::BoxError;
use crate::language::{Place, Source, Warning};

/// Is given each run as it ends, with its index in the batch, and says whether to go on.
pub type OnRun<'a> = &'a mut (dyn FnMut(usize, Run) -> ControlFlow<()> + Send);

/// A program that is ready to run. It owns all threads, clocks and limits.
pub trait Runner: Sync {
    /// Starts the runs in order, perhaps several at a time. Once `on_run` says to stop, it starts
    /// no more, but still reports those that are under way.
    fn run_batch(&self, batch: &[(RunInput, Start)], on_run: OnRun<'_>) -> Result<(), BoxError>;

    fn run_one(&self, input: RunInput, start: Start) -> Result<Run, BoxError> {
        let mut only = None;
        self.run_batch(&[(input, start)], &mut |_, run| {
            only = Some(run);
            ControlFlow::Continue(())
        })?;
        only.ok_or_else(|| "a run was never made".into())
    }

    /// The time since it was built.
    fn elapsed(&self) -> Duration;

    /// The processor time that a run may take, unless it is brief.
    fn time_limit(&self) -> Duration {
        Limits::default().cpu
    }

    /// Whether every run has to start a runtime, which takes far longer than a usual test.
    fn starts_slowly(&self) -> bool {
        false
    }

    /// The same program, built or started so that it shows faults that it would otherwise survive.
    /// Only C and C++ have such forms.
    fn probe(&self, _probe: &Probe) -> Result<Option<Box<dyn Runner>>, BoxError> {
        Ok(None)
    }

    /// The variables that are declared without a value. An ordinary run fills them with garbage.
    fn uninitialised(&self) -> &[Variable] {
        &[]
    }
}

/// A special form of a program.
pub enum Probe {
    /// It crashes on any undefined behaviour that the sanitizers find. Uninitialised variables
    /// start at zero, and the output has no buffer.
    Sanitizers,
    /// It crashes only on a write outside an array. Finding the line takes longer than the run.
    Writes { finds_line: bool },
    /// For each of [`Runner::uninitialised`], whether it starts at zero.
    Zeros(Vec<bool>),
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// Of its declaration.
    pub place: Place,
}

/// Builds one student's program, as it was written or after an edit.
pub trait Builder {
    fn source(&self) -> &Source;

    /// Builds its source or an edited copy, which leaves nothing behind.
    fn build(&self, source: &Source) -> Result<Built, BoxError>;
}

pub struct Built {
    /// Such as `Python 3.11`, or a command's name.
    pub toolchain: String,
    /// Or else the compiler's message, which names the author's own file and line.
    pub program: Result<Box<dyn Runner>, String>,
    pub warnings: Vec<Warning>,
}
