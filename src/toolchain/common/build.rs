//! Runs a compiler, confined and limited, unless the cache has its result.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use super::cache;
use super::context::{Context, Purpose, WarmCompiler, Workshop};
use super::messages::{CompilerLimit, Error};
use crate::language::{self, Source, Staging};
use crate::process::{
    Doing, Launch, Limit, ProcessError, Status, StopReason, ToolRun, platform, run_tool,
};

/// Identifies the layout of a cached build, so that releases with different layouts share none.
const LAYOUT: &str = "digested";

/// Why there is no build.
#[derive(Debug)]
pub enum BuildError {
    /// The source is at fault, as this message says.
    Rejected(String),
    Machine(Error),
}

impl<E: Into<Error>> From<E> for BuildError {
    fn from(error: E) -> Self {
        Self::Machine(error.into())
    }
}

/// Files, and the ways to compile them.
pub struct Build<'a> {
    context: &'a Context,
    files: Vec<(&'a str, &'a str)>,
    /// How many of the first files are the source. The rest are ours.
    source_count: usize,
    driver_path: Option<&'a str>,
    /// Each compiler to try. A fallback is tried only if an earlier error has one of its phrases.
    attempts: Vec<(&'a [&'a str], Launch)>,
    /// Phrases by which the compiler blames the source without naming it.
    pub source_errors: &'a [&'a str],
    /// Phrases by which an old compiler refuses a fallback's flags. That attempt is then skipped.
    pub unknown_flags: &'a [&'a str],
    /// For a compiler that is slow to start. It is used only where there is a workshop.
    pub warm_compiler: Option<WarmCompiler>,
}

impl<'a> Build<'a> {
    /// `compiler` will run in a folder that holds the files of `source`, each a name and a text.
    pub fn new(context: &'a Context, source: &[(&'a str, &'a str)], compiler: Launch) -> Self {
        let (files, source_count) = (source.to_vec(), source.len());
        let attempts = vec![(&[][..], compiler)];
        let (driver_path, source_errors, unknown_flags, warm_compiler) = Default::default();
        Self {
            context,
            files,
            source_count,
            driver_path,
            attempts,
            source_errors,
            unknown_flags,
            warm_compiler,
        }
    }

    /// Adds files of our own, each a name and a text.
    pub fn with_files(mut self, files: &[(&'a str, &'a str)]) -> Self {
        self.files.extend(files);
        self
    }

    /// Adds the teacher's driver, as it is built. Messages then have its own name for `path`.
    pub fn with_driver(mut self, path: &'a str, text: Option<&'a str>) -> Self {
        if let Some(text) = text {
            self.files.insert(self.source_count, (path, text));
            self.source_count += 1;
            self.driver_path = Some(path);
        }
        self
    }

    /// Tries `compiler` next, if the errors so far contain one of `phrases`.
    pub fn or_on(mut self, phrases: &'a [&'a str], compiler: Launch) -> Self {
        self.attempts.push((phrases, compiler));
        self
    }

    /// The folder with the files and what the compiler made of them.
    pub fn run(self) -> Result<PathBuf, BuildError> {
        let mode = &self.context.mode;
        let workshop = mode.workshop.as_deref();
        if let Some(workshop) = workshop.filter(|_| mode.purpose != Purpose::Original) {
            let folder = workshop.next_folder();
            self.fill(&folder)?;
            return Ok(folder);
        }
        // A warm compiler may write only in its workshop.
        let drafts = workshop.map(Workshop::folder);
        let folder = cache::build(&self.key(), drafts, |folder| self.fill(folder))?;
        let mut fallbacks = 1..self.attempts.len();
        if let Some(number) = fallbacks.find(|&number| attempt_mark(&folder, number).exists()) {
            mode.good_attempt.store(number, Ordering::Relaxed);
        }
        Ok(folder)
    }

    fn key(&self) -> String {
        // A build outside the sandbox may hold what a confined one could not have read.
        let Context { installation, options, .. } = self.context;
        let conditions = format!("{LAYOUT} {} {}", installation.fingerprint(), options.confine);
        let files = self.files.iter().flat_map(|&(name, text)| [name, text]);
        let texts = files.chain([conditions.as_str()]).map(str::as_bytes);
        let args = self.attempts.iter().flat_map(|(_, compiler)| &compiler.args);
        cache::key(texts.chain(args.map(|arg| arg.as_encoded_bytes())))
    }

    fn fill(&self, folder: &Path) -> Result<(), BuildError> {
        for (name, text) in &self.files {
            let file = folder.join(name);
            let action = format!("write {}", file.display());
            fs::create_dir_all(file.parent().unwrap_or(folder)).doing(&action)?;
            fs::write(&file, text).doing(&action)?;
        }
        self.compile(folder)?;
        let executable = folder.join(executable_name());
        if executable.exists() {
            // The sandbox keeps a linker from doing this itself.
            platform::grant_owner_access(&executable).doing("make the program executable")?;
        }
        Ok(())
    }

    fn compile(&self, folder: &Path) -> Result<(), BuildError> {
        let mut messages: Vec<String> = Vec::new();
        let mode = &self.context.mode;
        let only = mode.is_schemata().then(|| mode.good_attempt.load(Ordering::Relaxed));
        for (number, (phrases, compiler)) in self.attempts.iter().enumerate() {
            let has_phrase = |text: &String| phrases.iter().any(|phrase| text.contains(phrase));
            let is_called_for = messages.is_empty() || messages.iter().any(has_phrase);
            if !is_called_for || only.is_some_and(|only| only != number) {
                continue;
            }
            let run = self.run_compiler(compiler, folder)?;
            if run.succeeded() {
                fs::write(attempt_mark(folder, number), "").doing("note how it was built")?;
                return Ok(());
            }
            match self.message(run, folder) {
                Ok(message) => messages.push(message),
                Err(BuildError::Machine(Error::BrokenToolchain { reason, .. }))
                    if !messages.is_empty()
                        && self.unknown_flags.iter().any(|it| reason.contains(it)) => {}
                Err(error) => return Err(error),
            }
        }
        // The shortest comes from the language version that the author most likely meant.
        let mut message = messages.into_iter().min_by_key(String::len).unwrap_or_default();
        if let (Some(path), Some(driver)) = (self.driver_path, self.context.driver()) {
            message = message.replace(path, &driver.name);
        }
        Err(BuildError::Rejected(message))
    }

    fn run_compiler(&self, compiler: &Launch, folder: &Path) -> Result<ToolRun, ProcessError> {
        let warm = self.warm_compiler.and_then(|it| self.context.run_warm(it, compiler, folder));
        let mut compiler = Launch { folder: Some(folder.into()), ..compiler.clone() };
        compiler.writable.push(folder.into());
        warm.map_or_else(|| run_tool(compiler, &self.context.options), Ok)
    }

    fn message(&self, run: ToolRun, folder: &Path) -> Result<String, BuildError> {
        /// What compilers say when the machine fails them, perhaps next to the source's name.
        const MACHINE: &[&str] = &[
            "No space left on device",
            "Disk quota exceeded",
            "Too many open files",
            "Cannot allocate memory",
            "Resource temporarily unavailable",
            "Killed signal terminated",
        ];
        let text = without_folder(&run.output, folder);
        let holds = |phrase: &&str| text.contains(phrase);
        let mut names = self.files[..self.source_count].iter().map(|(name, _)| name);
        let folder_name = language::FOLDER.trim_end_matches('/');
        let names_source =
            self.source_errors.iter().any(holds) || names.any(holds) || holds(&folder_name);
        let blames_source = names_source && !MACHINE.iter().any(holds);
        let name = self.files[0].0;
        let limit = match run.stop {
            StopReason::Over(Limit::Time) => CompilerLimit::Time(name),
            StopReason::Over(Limit::Memory) => CompilerLimit::Memory(name),
            _ if blames_source => return Ok(text),
            _ if text.contains("File size limit") => CompilerLimit::Output(name),
            StopReason::Over(_) => CompilerLimit::Output(name),
            StopReason::Exited(Status::Fault(fault)) if text.is_empty() => {
                return Err(self.context.broken(fault).into());
            }
            _ => return Err(self.context.broken(abridged(&text)).into()),
        };
        Err(BuildError::Rejected(limit.to_string()))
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
    let prefixes = forms.map(|folder| folder.join("").to_string_lossy().into_owned());
    prefixes.fold(text.trim().to_owned(), |text, prefix| text.replace(&prefix, ""))
}

/// The start of a compiler's message: later errors mostly follow from the first.
pub fn abridged(message: &str) -> String {
    const MOST_LINES: usize = 30;
    const LONGEST_LINE: usize = 400;
    let mut lines = message.lines();
    let start = lines.by_ref().take(MOST_LINES);
    let mut kept: Vec<_> = start.map(|it| &it[..it.floor_char_boundary(LONGEST_LINE)]).collect();
    kept.extend(lines.next().map(|_| "…"));
    kept.join("\n")
}

/// The text of each file, to be changed for the build.
pub fn texts_of(source: &Source) -> Vec<String> {
    source.files.iter().map(|file| file.text.clone()).collect()
}

/// Each of `texts` with its path.
pub fn staged<'a>(staging: &'a Staging, texts: &'a [String]) -> Vec<(&'a str, &'a str)> {
    let paths = staging.paths.iter().map(String::as_str);
    paths.zip(texts.iter().map(String::as_str)).collect()
}

/// Puts the author's file names into the message of a rejection.
pub fn as_author<T>(staging: &Staging, built: Result<T, BuildError>) -> Result<T, BuildError> {
    match built {
        Err(BuildError::Rejected(text)) => Err(BuildError::Rejected(staging.as_author(&text))),
        other => other,
    }
}
