//! A teacher's program. It is built when it is first needed, and what it does with a large batch
//! of inputs is kept in the cache, since every student's check asks for the same.

use std::sync::OnceLock;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::runner::BuiltProgram;
use super::solution::{Prepared, Solution};
use crate::check::{Builder, Ending, OnRun, Probe, Run, RunInput, Runner, Start, Variable};
use crate::exercise::BoxError;
use crate::language::{Crash, SourceFile};
use crate::process::Options;
use crate::toolchain::common::{Error, cache};

/// A smaller batch is quick to run again.
const LEAST_RUNS: usize = 50;
const MOST_BYTES: usize = 64 << 20;

/// Identifies the format of a [`Record`], so that records in another format are never read.
const FORMAT: &str = "numbered runs";

pub struct Recorded {
    file: SourceFile,
    options: Options,
    /// With the name of its compiler or interpreter.
    built: OnceLock<(String, BuiltProgram)>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    /// Its place in the batch.
    index: usize,
    stdout: String,
    crash: Option<Crash>,
    warm: bool,
}

/// The batch has been run, but is not cached, because its result might differ next time.
#[derive(Debug, thiserror::Error)]
#[error("the runs cannot be recorded")]
struct NotRepeatable;

impl Recorded {
    pub fn new(file: &SourceFile, options: &Options) -> Self {
        Self { file: file.clone(), options: options.clone(), built: OnceLock::new() }
    }

    fn built(&self) -> Result<&(String, BuiltProgram), Error> {
        if let Some(built) = self.built.get() {
            return Ok(built);
        }
        let solution = Solution::of(&self.file, &self.options);
        let Prepared { toolchain, program } = solution.prepare(solution.source())?;
        let name = self.file.name.clone();
        let program = program.map_err(|message| Error::DoesNotCompile { name, message })?;
        Ok(self.built.get_or_init(|| (toolchain, program)))
    }
}

impl Runner for Recorded {
    fn run_batch(&self, batch: &[(RunInput, Start)], on_run: OnRun<'_>) -> Result<(), BoxError> {
        let (toolchain, program) = self.built()?;
        if batch.len() < LEAST_RUNS || batch.iter().any(|&(_, start)| start == Start::Fresh) {
            return program.run_batch(batch, on_run);
        }
        let Options { limits, confine, warm, hash_seed, interface, .. } = &self.options;
        let conditions =
            format!("{FORMAT} {toolchain} {limits:?} {confine} {warm} {hash_seed} {interface:?}");
        let inputs = batch.iter().map(|(input, _)| &input.opening);
        let setups = batch.iter().filter_map(|(input, _)| input.setup.as_ref());
        let setups: Vec<String> = setups.map(|setup| format!("{setup:?}")).collect();
        let key = [&conditions, &self.file.name, &self.file.text].into_iter().chain(inputs);
        let key = key.chain(&setups).chain(batch.iter().flat_map(|(input, _)| &input.expected));
        let mut has_run = false;
        let records = cache::remembered(key, || {
            has_run = true;
            record(program, batch, on_run)
        });
        match records {
            Err(error) if !error.is::<NotRepeatable>() => return Err(error),
            Ok(records) if !has_run => {
                _ = records.into_iter().try_for_each(|it| on_run(it.index, it.into_run()))
            }
            _ => {}
        }
        Ok(())
    }

    fn elapsed(&self) -> Duration {
        self.built.get().map_or(Duration::ZERO, |(_, program)| program.elapsed())
    }

    fn probe(&self, probe: &Probe) -> Result<Option<Box<dyn Runner>>, BoxError> {
        self.built()?.1.probe(probe)
    }

    fn uninitialised(&self) -> &[Variable] {
        self.built.get().map_or(&[], |(_, program)| program.uninitialised())
    }
}

/// Runs the batch, and returns a record of every run.
fn record(
    program: &BuiltProgram,
    batch: &[(RunInput, Start)],
    on_run: OnRun<'_>,
) -> Result<Vec<Record>, BoxError> {
    let (mut records, mut bytes) = (Vec::new(), 0);
    program.run_batch(batch, &mut |index, run| {
        bytes += run.stdout.len();
        if bytes <= MOST_BYTES {
            records.extend(Record::of(index, &run));
        }
        on_run(index, run)
    })?;
    records.sort_by_key(|record| record.index);
    if records.len() < batch.len() { Err(NotRepeatable.into()) } else { Ok(records) }
}

impl Record {
    /// `None` for a run that met a limit, since a busy machine may have caused that.
    fn of(index: usize, run: &Run) -> Option<Self> {
        let crash = match &run.ending {
            Ending::Exited => None,
            Ending::Crashed(crash) if !run.filled_memory => Some(crash.clone()),
            _ => return None,
        };
        let stdout = String::from_utf8(run.stdout.clone()).ok()?;
        Some(Self { index, stdout, crash, warm: run.warm })
    }

    fn into_run(self) -> Run {
        let ending = self.crash.map_or(Ending::Exited, Ending::Crashed);
        let (stdout, stderr) = (self.stdout.into_bytes(), String::new());
        Run { stdout, stderr, ending, stalled: false, filled_memory: false, warm: self.warm }
    }
}
