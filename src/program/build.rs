//! Runs a compiler, confined and limited, unless the cache has its result.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use super::error::Doing;
use super::launch::Launch;
use super::platform::{self, Status};
use super::supervise::{Stop, ToolRun, run_tool};
use super::toolchain::Toolchain;
use super::warm::copies::CompilerPlan;
use super::watchdog::Limit;
use super::{Error, Options, cache};
use crate::staging;

/// Names how the cache lays out a build, so that a release with another layout shares none.
const LAYOUT: &str = "digested";

/// Why there is no build.
#[derive(Debug)]
pub enum BuildError {
    /// The source is at fault, as this message says.
    Rejected(String),
    Machine(Error),
}

impl BuildError {
    /// The same error, with its message changed if it is a rejection.
    pub fn reworded(self, reword: impl FnOnce(&str) -> String) -> Self {
        match self {
            Self::Rejected(message) => Self::Rejected(reword(&message)),
            fault => fault,
        }
    }
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        Self::Machine(error)
    }
}

/// Files, and the ways to compile them.
pub struct Build<'a> {
    toolchain: &'a Toolchain,
    files: Vec<(&'a str, &'a str)>,
    /// How many of the first files are the source. The rest are ours.
    source_count: usize,
    attempts: Vec<Attempt<'a>>,
    warm_compiler: Option<CompilerPlan>,
}

/// One way to compile the files.
struct Attempt<'a> {
    /// After a failed attempt, it is made only if a complaint holds one of these.
    clues: &'a [&'a str],
    compiler: Launch,
}

impl<'a> Build<'a> {
    /// `compiler` will run in a folder that holds the files of `source`, each a name and a text.
    pub fn new(toolchain: &'a Toolchain, source: &[(&'a str, &'a str)], compiler: Launch) -> Self {
        Self {
            toolchain,
            files: source.to_vec(),
            source_count: source.len(),
            attempts: vec![Attempt { clues: &[], compiler }],
            warm_compiler: None,
        }
    }

    /// For a compiler that is slow to start. Only edited copies use it, since they are many.
    pub fn with_warm_compiler(self, plan: CompilerPlan) -> Self {
        Self { warm_compiler: Some(plan), ..self }
    }

    pub fn with_file(mut self, name: &'a str, text: &'a str) -> Self {
        self.files.push((name, text));
        self
    }

    /// Tries `compiler` next, if the complaints so far hold one of `clues`.
    pub fn or_on(mut self, clues: &'a [&'a str], compiler: Launch) -> Self {
        self.attempts.push(Attempt { clues, compiler });
        self
    }

    /// The folder with the files and what the compiler made of them.
    pub fn run(self, options: &Options) -> Result<PathBuf, BuildError> {
        if let Some(copies) = &options.uncached {
            let folder = copies.next_folder();
            self.fill(&folder, options)?;
            return Ok(folder);
        }
        let folder = cache::build(&self.key(options), |folder| self.fill(folder, options))?;
        let mut fallbacks = 1..self.attempts.len();
        if let Some(number) = fallbacks.find(|&number| attempt_mark(&folder, number).exists()) {
            options.good_attempt.store(number, Ordering::Relaxed);
        }
        Ok(folder)
    }

    fn key(&self, options: &Options) -> String {
        // A build outside the sandbox may hold what a confined one could not have read.
        let conditions = format!("{LAYOUT} {} {}", self.toolchain.fingerprint(), options.confine);
        let files = self.files.iter().flat_map(|&(name, text)| [name, text]);
        let texts = files.chain([conditions.as_str()]).map(str::as_bytes);
        let args = self.attempts.iter().flat_map(|attempt| &attempt.compiler.args);
        cache::key(texts.chain(args.map(|arg| arg.as_encoded_bytes())))
    }

    fn fill(&self, folder: &Path, options: &Options) -> Result<(), BuildError> {
        for (name, text) in &self.files {
            let file = folder.join(name);
            let action = format!("write {}", file.display());
            fs::create_dir_all(file.parent().unwrap_or(folder)).doing(&action)?;
            fs::write(&file, text).doing(&action)?;
        }
        self.compile(folder, options)?;
        let executable = folder.join(executable_name());
        if executable.exists() {
            // The sandbox keeps a linker from doing this itself.
            platform::grant_owner_access(&executable).doing("make the program executable")?;
        }
        Ok(())
    }

    fn compile(&self, folder: &Path, options: &Options) -> Result<(), BuildError> {
        let mut complaints: Vec<String> = Vec::new();
        let only = options.switched.then(|| options.good_attempt.load(Ordering::Relaxed));
        for (number, Attempt { clues, compiler }) in self.attempts.iter().enumerate() {
            let has_clue = |text: &String| clues.iter().any(|clue| text.contains(clue));
            let is_called_for = complaints.is_empty() || complaints.iter().any(has_clue);
            if !is_called_for || only.is_some_and(|only| only != number) {
                continue;
            }
            let run = self.run_compiler(compiler, folder, options)?;
            if run.succeeded() {
                fs::write(attempt_mark(folder, number), "").doing("note how it was built")?;
                return Ok(());
            }
            match self.complaint(run, folder) {
                Ok(complaint) => complaints.push(complaint),
                // An old compiler does not know the flag for a newer dialect.
                Err(BuildError::Machine(Error::BrokenToolchain { reason, .. }))
                    if !complaints.is_empty() && reason.contains("-std=") => {}
                Err(error) => return Err(error),
            }
        }
        // The shortest comes from the dialect that the author most likely meant.
        let complaint = complaints.into_iter().min_by_key(String::len);
        Err(BuildError::Rejected(complaint.unwrap_or_default()))
    }

    fn run_compiler(
        &self,
        compiler: &Launch,
        folder: &Path,
        options: &Options,
    ) -> Result<ToolRun, Error> {
        if let (Some(copies), Some(plan)) = (&options.uncached, self.warm_compiler)
            && let Some(run) = copies.compile(plan, self.toolchain, compiler, folder, options)
        {
            return Ok(run);
        }
        let mut compiler = compiler.clone();
        compiler.folder = Some(folder.into());
        compiler.writable.push(folder.into());
        run_tool(compiler, options)
    }

    fn complaint(&self, run: ToolRun, folder: &Path) -> Result<String, BuildError> {
        /// What linkers and compilers say about a source without naming it.
        const BLAME: &[&str] = &[
            "undefined reference",
            "ndefined symbol",
            "multiple definition",
            "relocation",
            "error CS",
        ];
        /// What they say when the machine lets them down, perhaps beside the source's name.
        const MACHINE: &[&str] = &[
            "No space left on device",
            "Disk quota exceeded",
            "Too many open files",
            "Cannot allocate memory",
            "Resource temporarily unavailable",
            "Killed signal terminated",
        ];
        let text = without_folder(&(run.stdout + &run.stderr), folder);
        let holds = |clue: &&str| text.contains(clue);
        let mut names = self.files[..self.source_count].iter().map(|(name, _)| name);
        let folder_name = staging::FOLDER.trim_end_matches('/');
        let names_source = BLAME.iter().any(holds) || names.any(holds) || holds(&folder_name);
        let blames_source = names_source && !MACHINE.iter().any(holds);
        let shortage = match run.stop {
            Stop::Over(Limit::Time) => "takes too long",
            Stop::Over(Limit::Memory) => "takes too much memory",
            _ if blames_source => return Ok(text),
            _ if text.contains("File size limit") => "writes too much",
            Stop::Over(_) => "writes too much",
            stop => {
                let toolchain = self.toolchain.name.clone();
                let reason = match stop {
                    Stop::Exited(Status::Fault(fault)) if text.is_empty() => fault,
                    _ => abridged(&text),
                };
                return Err(Error::BrokenToolchain { toolchain, reason }.into());
            }
        };
        let name = self.files[0].0;
        Err(BuildError::Rejected(format!("{name}: compiling it {shortage}")))
    }
}

/// The file whose presence tells that the attempt with this number made the build.
fn attempt_mark(folder: &Path, number: usize) -> PathBuf {
    folder.join(format!("attempt-{number}"))
}

/// What a native compiler must call its result.
pub fn executable_name() -> String {
    format!("solution{EXE_SUFFIX}")
}

/// Shortens the paths of the files in `folder` to their names.
fn without_folder(text: &str, folder: &Path) -> String {
    let real = folder.canonicalize();
    let forms = real.iter().map(PathBuf::as_path).chain([folder]);
    forms.fold(text.trim().to_owned(), |text, folder| {
        text.replace(&*folder.join("").to_string_lossy(), "")
    })
}

/// The start of a compiler's message: later errors mostly follow from the first.
pub fn abridged(message: &str) -> String {
    const MOST_LINES: usize = 30;
    const LONGEST_LINE: usize = 400;
    let mut lines = message.lines();
    let start = lines.by_ref().take(MOST_LINES);
    let mut kept: Vec<_> =
        start.map(|line| &line[..line.floor_char_boundary(LONGEST_LINE)]).collect();
    if lines.next().is_some() {
        kept.push("…");
    }
    kept.join("\n")
}
