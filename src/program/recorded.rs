//! A teacher's program. It is built when it is first needed, and what it does with a large batch
//! of inputs is kept in the cache, since every student's check asks for the same.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::error::Doing;
use super::runner::Program;
use super::solution::Prepared;
use super::{Error, Options, Solution, cache};
use crate::check::{Builder, Crash, Ending, OnRun, Probe, Run, RunInput, Runner, Start, Variable};
use crate::exercise::{BoxError, SourceFile};

/// A smaller batch is quick to run again.
const LEAST_RUNS: usize = 50;
const MOST_BYTES: usize = 64 << 20;
const FILE: &str = "runs.json";
/// Names the form of a [`Record`], so that none of another form is read.
const FORMAT: &str = "runs with filled variables";

pub struct Recorded {
    file: SourceFile,
    options: Options,
    built: OnceLock<Built>,
}

struct Built {
    toolchain: String,
    program: Program,
}

#[derive(Serialize, Deserialize)]
struct Record {
    stdout: String,
    crash: Option<Crash>,
    warm: bool,
}

/// Why a batch has no entry in the cache.
enum Unsaved {
    /// It has been run, but another time it might go differently.
    NotRepeatable,
    Trouble(BoxError),
}

impl From<Error> for Unsaved {
    fn from(error: Error) -> Self {
        Self::Trouble(error.into())
    }
}

impl Recorded {
    pub fn new(file: &SourceFile, options: &Options) -> Self {
        Self { file: file.clone(), options: options.clone(), built: OnceLock::new() }
    }

    fn built(&self) -> Result<&Built, Error> {
        if let Some(built) = self.built.get() {
            return Ok(built);
        }
        let solution = Solution::of(&self.file, &self.options);
        let Prepared { toolchain, program } = solution.prepare(solution.source())?;
        let name = self.file.name.clone();
        let program = program.map_err(|message| Error::DoesNotCompile { name, message })?;
        Ok(self.built.get_or_init(|| Built { toolchain, program }))
    }

    fn key(&self, toolchain: &str, batch: &[(RunInput, Start)]) -> String {
        let Options { limits, confine, warm, hash_seed, .. } = &self.options;
        let version = env!("CARGO_PKG_VERSION");
        let conditions =
            format!("{FORMAT} {version} {toolchain} {limits:?} {confine} {warm} {hash_seed}");
        let inputs = batch.iter().map(|(input, _)| &input.opening);
        cache::key([&conditions, &self.file.name, &self.file.text].into_iter().chain(inputs))
    }
}

impl Runner for Recorded {
    fn run_batch(&self, batch: &[(RunInput, Start)], on_run: OnRun<'_>) -> Result<(), BoxError> {
        let Built { toolchain, program } = self.built()?;
        if batch.len() < LEAST_RUNS || batch.iter().any(|&(_, start)| start == Start::Fresh) {
            return program.run_batch(batch, on_run);
        }
        let mut has_run = false;
        let entry = cache::build(&self.key(toolchain, batch), |folder| {
            has_run = true;
            run_and_save(program, batch, on_run, &folder.join(FILE))
        });
        match entry {
            Ok(folder) if !has_run => replay(&folder.join(FILE), on_run),
            Ok(_) | Err(Unsaved::NotRepeatable) => Ok(()),
            Err(Unsaved::Trouble(error)) => Err(error),
        }
    }

    fn elapsed(&self) -> Duration {
        self.built.get().map_or(Duration::ZERO, |built| built.program.elapsed())
    }

    fn probe(&self, probe: &Probe) -> Result<Option<Box<dyn Runner>>, BoxError> {
        self.built()?.program.probe(probe)
    }

    fn uninitialised(&self) -> &[Variable] {
        self.built.get().map_or(&[], |built| built.program.uninitialised())
    }
}

fn run_and_save(
    program: &Program,
    batch: &[(RunInput, Start)],
    on_run: OnRun<'_>,
    file: &Path,
) -> Result<(), Unsaved> {
    let (mut records, mut bytes) = (Vec::new(), 0);
    let mut keep = |index, run: Run| -> ControlFlow<()> {
        bytes += run.stdout.len();
        if bytes <= MOST_BYTES
            && let Some(record) = Record::of(&run)
        {
            records.push((index, record));
        }
        on_run(index, run)
    };
    program.run_batch(batch, &mut keep).map_err(Unsaved::Trouble)?;
    if records.len() < batch.len() {
        return Err(Unsaved::NotRepeatable);
    }
    records.sort_by_key(|&(index, _)| index);
    let json = serde_json::to_vec(&records).expect("records hold only text and numbers");
    Ok(fs::write(file, json).doing(format_args!("write {}", file.display()))?)
}

fn replay(file: &Path, on_run: OnRun<'_>) -> Result<(), BoxError> {
    let json = fs::read(file).doing(format_args!("read {}", file.display()))?;
    for (index, Record { stdout, crash, warm }) in serde_json::from_slice::<Vec<_>>(&json)? {
        let ending = crash.map_or(Ending::Exited, Ending::Crashed);
        let (stdout, stderr) = (stdout.into_bytes(), String::new());
        let run = Run { stdout, stderr, ending, stalled: false, filled_memory: false, warm };
        if on_run(index, run).is_break() {
            break;
        }
    }
    Ok(())
}

impl Record {
    /// `None` for a run that met a limit, which a busy machine may have had a part in.
    fn of(run: &Run) -> Option<Self> {
        let crash = match &run.ending {
            Ending::Exited => None,
            Ending::Crashed(crash) if !run.filled_memory => Some(crash.clone()),
            _ => return None,
        };
        Some(Self { stdout: String::from_utf8(run.stdout.clone()).ok()?, crash, warm: run.warm })
    }
}
