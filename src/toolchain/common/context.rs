//! What a source is built with, and where. Mutants get their own folders and a warm compiler.
//!
//! A warm compiler is a worker, and uses the protocol in process/warm/hosted.rs. Its input is
//! the build's folder and then the arguments of a fresh compiler, with a zero byte between them.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::cache;
use super::installation::Installation;
use super::messages::Error;
use crate::check::RunInput;
use crate::language::SourceFile;
use crate::process::{
    Launch, Options, ProcessError, Role, Scratch, Status, StopReason, TOOL_ALLOWANCE, ToolRun,
    Worker, lock,
};

/// Builds a warm compiler, and says how to start it. `None` if it cannot.
pub type WarmCompiler = fn(&Context) -> Option<Launch>;

#[derive(Clone)]
pub struct Context {
    pub installation: Installation,
    /// Starts the compiler or interpreter.
    pub tool: Launch,
    pub options: Options,
    pub mode: BuildMode,
}

/// What a build is for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    /// A source as its author wrote it. Only this kind of build is kept in the cache.
    #[default]
    Original,
    /// An edited copy that runs a few times, such as a traced one.
    Copy,
    /// A mutant that fits into no schemata. It will most likely fail its first test, so a quick build
    /// matters most.
    Unscreened,
    /// A mutant that will most likely run a whole suite.
    Proof,
    /// Mutant schemata, for which speed matters more than exactness.
    Schemata,
}

#[derive(Clone, Default)]
pub struct BuildMode {
    pub purpose: Purpose,
    /// Where a copy is built. With it, the original warms up the compiler for its copies.
    pub workshop: Option<Arc<Workshop>>,
    /// Keeps every call in a native build. An optimiser may drop some.
    pub unoptimised: bool,
    /// The number of the attempt that compiled the original source. Mutant schemata get only that
    /// attempt, because the errors in their mutants would trigger all the others.
    pub good_attempt: Arc<AtomicUsize>,
}

impl BuildMode {
    pub fn is_schemata(&self) -> bool {
        self.purpose == Purpose::Schemata
    }
}

impl Context {
    pub fn launch(&self) -> Launch {
        self.tool.clone()
    }

    /// The teacher's main program, if the exercise has one.
    pub fn driver(&self) -> Option<&SourceFile> {
        self.options.interface.driver.as_ref()
    }

    pub fn broken(&self, reason: String) -> Error {
        Error::BrokenToolchain { toolchain: self.installation.name.clone(), reason }
    }

    /// For building our own code, which is the same for every program.
    pub fn cached(&self) -> Self {
        let mode = BuildMode { purpose: Purpose::Original, workshop: None, ..self.mode.clone() };
        Self { mode, ..self.clone() }
    }

    /// What `fresh` would say of the source in `folder`. `None` if the warm compiler cannot tell.
    pub fn run_warm(&self, warm: WarmCompiler, fresh: &Launch, folder: &Path) -> Option<ToolRun> {
        let workshop = self.mode.workshop.as_ref()?;
        let arguments = fresh.args.iter().map(|argument| argument.to_str());
        let request: Option<Vec<&str>> = [folder.to_str()].into_iter().chain(arguments).collect();
        let input = RunInput::plain(request?.join("\0"));
        let mut idle = lock(&workshop.compiler);
        let mut worker = idle.take().or_else(|| {
            let mut launch = Launch { is_tool: true, role: Role::Host, ..warm(&self.cached())? };
            launch.writable.push(workshop.folder().into());
            Worker::start(&launch, &TOOL_ALLOWANCE, &self.options)
        })?;
        let run = ToolRun::from(worker.run(TOOL_ALLOWANCE, &input)?);
        // A compiler exits with 1 for errors in the source.
        if !matches!(run.stop, StopReason::Exited(Status::Code(0 | 1))) {
            return None;
        }
        *idle = Some(worker);
        Some(run)
    }
}

/// The folder and the warm compiler for the builds of one program.
pub struct Workshop {
    // Before the folder, so that it dies before that is removed.
    compiler: Mutex<Option<Worker>>,
    count: AtomicUsize,
    scratch: Scratch,
}

impl Workshop {
    pub fn new() -> Result<Self, ProcessError> {
        // Beside the cache's builds, since the folder for temporary files may forbid programs.
        let scratch = Scratch::within(&cache::section("builds")?)?;
        Ok(Self { compiler: Mutex::default(), count: AtomicUsize::new(0), scratch })
    }

    pub fn folder(&self) -> &Path {
        self.scratch.path()
    }

    /// A path that no other copy has.
    pub fn next_folder(&self) -> PathBuf {
        self.scratch.path().join(self.count.fetch_add(1, Ordering::Relaxed).to_string())
    }

    #[cfg(test)]
    pub fn has_a_warm_compiler(&self) -> bool {
        lock(&self.compiler).is_some()
    }
}
