//! One of a teacher's programs, and what its runs come to.

use std::ops::ControlFlow;

use super::refusal;
use crate::check::{Crash, Ending, Limits, Run, RunInput, Runner, Start};
use crate::exercise::{BoxError, SourceFile};
use crate::text::{elide, escape_bytes};

/// Makes a program ready to run under some limits. It need not build it yet.
pub type Starter<'a> = &'a dyn Fn(&SourceFile, Limits) -> Box<dyn Runner>;

pub struct Program {
    pub file: SourceFile,
    pub runner: Box<dyn Runner>,
}

/// What a program prints, or how it fails.
pub type Reply = Result<String, Failing>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failing {
    /// A crash on purpose, by which a reference says that an input is not allowed.
    #[error("{}", with_line(.0))]
    Refusal(Crash),
    #[error("{}", with_line(.0))]
    Crash(Crash),
    #[error("{0}")]
    Limit(&'static str),
}

fn with_line(Crash { message, place }: &Crash) -> String {
    let place = place.as_ref().map(|place| format!(" ({place})")).unwrap_or_default();
    elide(message, 200) + &place
}

impl Program {
    pub fn new(file: SourceFile, limits: Limits, start: Starter) -> Self {
        Self { runner: start(&file, limits), file }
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
        let job = |input: &str| (RunInput { opening: input.into(), dialogue: None }, start);
        let batch: Vec<_> = inputs.into_iter().map(job).collect();
        if batch.is_empty() {
            return Ok(Vec::new());
        }
        let mut replies = vec![None; batch.len()];
        self.runner.run_batch(&batch, &mut |index, run| match replies[index]
            .insert(self.reply_of(run))
        {
            Err(Failing::Limit(_)) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        })?;
        Ok(replies.into_iter().map_while(|reply| reply).collect())
    }

    fn reply_of(&self, run: Run) -> Reply {
        Err(match run.ending {
            Ending::Exited => return Ok(escape_bytes(&run.stdout)),
            Ending::Crashed(crash) if refusal::is_deliberate(&self.file.text, &crash) => {
                Failing::Refusal(crash)
            }
            Ending::Crashed(crash) => Failing::Crash(crash),
            Ending::MemoryLimit => Failing::Limit("it runs out of memory"),
            Ending::OutputLimit => Failing::Limit("it prints too much"),
            _ => Failing::Limit("it runs out of time"),
        })
    }
}
