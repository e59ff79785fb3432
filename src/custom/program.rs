//! One of a teacher's programs, and what its runs come to.

use std::ops::ControlFlow;

use crate::check::{Crash, Ending, Limits, RunInput, Runner, Start};
use crate::exercise::{BoxError, SourceFile};
use crate::text::{elide, escape_bytes};

/// After this many runs of one batch have met a limit, the rest are not started.
pub const MOST_LIMITS_MET: usize = 4;

/// Makes a program ready to run under some limits. It need not build it yet.
pub type Starter<'a> = &'a dyn Fn(&SourceFile, Limits) -> Box<dyn Runner>;

pub struct Program {
    pub file: SourceFile,
    pub runner: Box<dyn Runner>,
}

/// What a program prints, or how it fails.
pub type Reply = Result<String, Failing>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Failing {
    #[error("{message}{}", line.map(|line| format!(" (line {line})")).unwrap_or_default())]
    Crash { message: String, line: Option<usize> },
    #[error("{0}")]
    Limit(&'static str),
}

impl Program {
    pub fn new(file: SourceFile, limits: Limits, start: Starter) -> Self {
        Self { runner: start(&file, limits), file }
    }

    /// A reply for each input, or for the first few if it keeps meeting limits.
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
        let (mut replies, mut limits_met) = (vec![None; batch.len()], 0);
        self.runner.run_batch(&batch, &mut |index, run| {
            let reply = match run.ending {
                Ending::Exited => Ok(escape_bytes(&run.stdout)),
                Ending::Crashed(Crash { message, place }) => {
                    let line = place.map(|place| place.line);
                    Err(Failing::Crash { message: elide(&message, 200), line })
                }
                Ending::MemoryLimit => Err(Failing::Limit("it runs out of memory")),
                Ending::OutputLimit => Err(Failing::Limit("it prints too much")),
                _ => Err(Failing::Limit("it runs out of time")),
            };
            limits_met += usize::from(matches!(reply, Err(Failing::Limit(_))));
            replies[index] = Some(reply);
            if limits_met < MOST_LIMITS_MET {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        Ok(replies.into_iter().map_while(|reply| reply).collect())
    }
}
