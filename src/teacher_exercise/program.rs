//! One of a teacher's programs, and the results of its runs.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::Itertools;

use super::refusal;
use crate::check::{Ending, Limits, Probe, Run, RunInput, Runner, Start};
use crate::exercise::{BoxError, TestCase};
use crate::interface::Interface;
use crate::interface::transcript::{self, Call};
use crate::language::{Crash, SourceFile};
use crate::text::{elide, escape_bytes};

/// Makes a program ready to run under some limits. It need not build it yet.
pub type Launcher<'a> = &'a dyn Fn(&SourceFile, Limits, &Interface) -> Box<dyn Runner>;

pub struct TeacherProgram {
    pub file: SourceFile,
    pub interface: Interface,
    pub runner: Box<dyn Runner>,
    /// Whether its warm runs get only a small part of the time limit.
    pub is_brief: bool,
    /// By input. It is locked while the program runs, so that checks side by side ask for each
    /// answer once.
    pub(super) known: Mutex<HashMap<String, Reply>>,
}

/// What a program prints, or how it fails.
pub type Reply = Result<String, RunError>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    /// A crash on purpose, by which a reference says that an input is not allowed.
    #[error("{}", with_line(.0))]
    Refusal(Crash),
    #[error("{}", with_line(.0))]
    Crash(Crash),
    /// It ends normally on a guessed input, but its output is no answer to rely on.
    #[error("{0}")]
    Doubtful(&'static str),
    /// On a guessed input, its sanitized build crashes or gives another answer.
    #[error("it has undefined behaviour there")]
    UndefinedBehaviour,
    #[error("it runs out of time")]
    OutOfTime,
    #[error("it runs out of memory")]
    OutOfMemory,
    #[error("it prints too much")]
    TooMuchOutput,
}

impl RunError {
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::OutOfTime | Self::OutOfMemory | Self::TooMuchOutput)
    }
}

fn with_line(Crash { message, place }: &Crash) -> String {
    let place = place.as_ref().map(|place| format!(" ({place})")).unwrap_or_default();
    elide(message, 200) + &place
}

impl TeacherProgram {
    pub fn new(file: SourceFile, limits: Limits, interface: &Interface, launch: Launcher) -> Self {
        Self::running(launch(&file, limits, interface), file, interface)
    }

    fn running(runner: Box<dyn Runner>, file: SourceFile, interface: &Interface) -> Self {
        Self {
            runner,
            file,
            interface: interface.clone(),
            is_brief: false,
            known: Mutex::default(),
        }
    }

    /// A build that crashes at undefined behaviour, if its language has one.
    pub fn sanitized(&self) -> Result<Option<Self>, BoxError> {
        let runner = self.runner.probe(&Probe::Sanitizers)?;
        Ok(runner.map(|it| Self::running(it, self.file.clone(), &self.interface)))
    }

    /// As [`Self::replies`], but no case is run twice.
    pub fn answers(&self, cases: &[TestCase]) -> Result<Vec<Reply>, BoxError> {
        let mut known = lock(&self.known);
        let inputs = cases.iter().map(TestCase::input);
        let new = inputs.filter(|&input| !known.contains_key(input)).unique().collect_vec();
        let replies = self.replies(new.iter().copied(), Start::Warm)?;
        known.extend(new.into_iter().map(str::to_owned).zip(replies));
        Ok(cases.iter().map_while(|case| known.get(case.input()).cloned()).collect())
    }

    /// Builds it now, and not when it is first run.
    pub fn build(&self) -> Result<(), BoxError> {
        self.runner.run_batch(&[], &mut |_, _| ControlFlow::Continue(()))
    }

    /// A reply for each input, or for the first few if one of those meets a limit.
    pub fn replies<'a>(
        &self,
        inputs: impl IntoIterator<Item = &'a str>,
        start: Start,
    ) -> Result<Vec<Reply>, BoxError> {
        let is_brief = self.is_brief && start == Start::Warm;
        let job = |input| {
            // Nobody knows yet how long its answer is.
            let flood = u64::MAX;
            Ok((RunInput { is_brief, flood, ..RunInput::of(input, &self.interface, None)? }, start))
        };
        let batch = inputs.into_iter().map(job).collect::<Result<Vec<_>, BoxError>>()?;
        if batch.is_empty() {
            return Ok(Vec::new());
        }
        let mut replies = vec![None; batch.len()];
        let mut keep = |index: usize, run| match replies[index].insert(self.reply_of(run)) {
            Err(error) if error.is_limit() => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        };
        self.runner.run_batch(&batch, &mut keep)?;
        Ok(replies.into_iter().map_while(|reply| reply).collect())
    }

    /// An error that a function raises on purpose is its result, unless it is a failed assertion.
    fn reply_to_calls(&self, output: &str) -> Reply {
        for crash in transcript::calls(output).iter().filter_map(Call::error) {
            if refusal::is_assertion(&crash) {
                return Err(RunError::Refusal(crash));
            }
            if !refusal::is_deliberate(&self.file, &crash) {
                return Err(RunError::Crash(crash));
            }
        }
        Ok(transcript::without_places(output))
    }

    fn reply_of(&self, run: Run) -> Reply {
        Err(match run.ending {
            Ending::Exited if self.interface.calls.is_some() => {
                return self.reply_to_calls(&escape_bytes(&run.stdout));
            }
            Ending::Exited => return Ok(escape_bytes(&run.stdout)),
            Ending::Crashed(crash) if refusal::is_deliberate(&self.file, &crash) => {
                RunError::Refusal(crash)
            }
            Ending::Crashed(crash) => RunError::Crash(crash),
            Ending::MemoryLimit => RunError::OutOfMemory,
            Ending::OutputLimit => RunError::TooMuchOutput,
            _ => RunError::OutOfTime,
        })
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
