//! Where the edited copies of one program are built, and a compiler that stays warm for them.
//!
//! A warm compiler is a worker, and speaks as `hosted` describes. The input of a run is the
//! build's folder and then the arguments of a fresh compiler, with a zero byte between them.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Worker;
use crate::check::RunInput;
use crate::program::launch::Launch;
use crate::program::parallel::lock;
use crate::program::platform::{Role, Status};
use crate::program::recipe::WorkerPlan;
use crate::program::scratch::Scratch;
use crate::program::supervise::{Stop, TOOL_ALLOWANCE, ToolRun};
use crate::program::toolchain::Toolchain;
use crate::program::{Error, Options, cache};

/// Says how to start a toolchain's warm compiler, if it can be built.
pub type CompilerPlan = fn(&Toolchain, &Options) -> Result<Option<Launch>, Error>;

pub struct Copies {
    // Before the folder, so that it dies before that is removed.
    compiler: Mutex<Option<Worker>>,
    count: AtomicUsize,
    scratch: Scratch,
}

impl Copies {
    pub fn new() -> Result<Self, Error> {
        // Beside the cache's builds, since the folder for temporary files may forbid programs.
        let scratch = Scratch::within(&cache::section("builds")?)?;
        Ok(Self { compiler: Mutex::default(), count: AtomicUsize::new(0), scratch })
    }

    /// A path that no other copy has.
    pub fn next_folder(&self) -> PathBuf {
        self.scratch.path().join(self.count.fetch_add(1, Ordering::Relaxed).to_string())
    }

    /// What `fresh` would say in `folder`. `None` if it takes a fresh compiler to know.
    pub fn compile(
        &self,
        plan: CompilerPlan,
        toolchain: &Toolchain,
        fresh: &Launch,
        folder: &Path,
        options: &Options,
    ) -> Option<ToolRun> {
        let arguments = fresh.args.iter().map(|argument| argument.to_str());
        let request: Option<Vec<&str>> = [folder.to_str()].into_iter().chain(arguments).collect();
        let input = RunInput { opening: request?.join("\0"), dialogue: None };

        let mut idle = lock(&self.compiler);
        let mut worker = idle.take().or_else(|| self.start(plan, toolchain, options))?;
        let run = ToolRun::from(worker.run(TOOL_ALLOWANCE, options, &input).ok()?);
        // Both compilers exit with 1 for errors in the source.
        if !matches!(run.stop, Stop::Exited(Status::Code(0 | 1))) {
            return None;
        }
        *idle = Some(worker);
        Some(run)
    }

    #[cfg(test)]
    pub fn has_a_warm_compiler(&self) -> bool {
        lock(&self.compiler).is_some()
    }

    fn start(
        &self,
        plan: CompilerPlan,
        toolchain: &Toolchain,
        options: &Options,
    ) -> Option<Worker> {
        let mut launch = plan(toolchain, &options.cached()).ok()??;
        launch.writable.push(self.scratch.path().into());
        launch.is_tool = true;
        Worker::start(&WorkerPlan { launch, role: Role::Host }, &TOOL_ALLOWANCE, options).ok()
    }
}
