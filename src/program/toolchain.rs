//! Finds a language's compiler or interpreter, and remembers what it found.
//!
//! The command on `PATH` is often a version manager's shim, many times slower to start than what
//! stands behind it. So it is asked once where the real one is.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use serde::{Deserialize, Serialize};

use super::launch::Launch;
use super::supervise::run_tool;
use super::{Error, Options, access, cache, platform};
use crate::check::Language;

const REMEMBERED_FOR: Duration = Duration::from_hours(24);

/// How the variables begin with which version managers choose a version.
const SELECTORS: &[&str] = &["PYENV_", "RUSTUP_", "ASDF_", "MISE_", "JENV_", "NODENV_", "PY_"];

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Toolchain {
    /// For people, such as `Python 3.11`.
    pub name: String,
    pub executable: PathBuf,
    /// Other files and folders that it needs, in an order known to its language.
    pub parts: Vec<PathBuf>,
}

/// How to look for a toolchain.
pub struct ToolchainQuery {
    pub language: Language,
    /// The commands that may lead to it, best first.
    pub commands: &'static [&'static str],
    /// The arguments that make such a command describe itself.
    pub question: &'static [&'static str],
    /// Reads the answer of the command at the given path.
    pub read: fn(&Path, &str) -> Option<Toolchain>,
    /// Completes "install …".
    pub install: &'static str,
}

impl Toolchain {
    /// Starts the executable, with permission to read the whole toolchain.
    pub fn launch(&self) -> Launch {
        self.launch_other(&self.executable)
    }

    /// Starts another executable that needs this toolchain's files.
    pub fn launch_other(&self, executable: &Path) -> Launch {
        Launch::new(executable).reading(access::installation(&self.executable)).reading(&self.parts)
    }

    /// Changes when the toolchain does.
    pub fn fingerprint(&self) -> String {
        format!("{self:?} {}", stamp(&self.executable))
    }
}

impl ToolchainQuery {
    pub fn find(&self, options: &Options) -> Result<Toolchain, Error> {
        let mut trouble = None;
        // One that does not work may stand before one that does, as the Store's `python` can.
        for command in self.commands.iter().flat_map(which::which_all).flatten() {
            let record = cache::section("toolchains")?.join(record_name(&command));
            if let Some(toolchain) = recall(&record) {
                return Ok(toolchain);
            }
            // In an empty folder, so that no file among the submissions can choose the toolchain.
            match self.ask(&command, None, options) {
                Ok(Some(toolchain)) => {
                    remember(&record, &toolchain);
                    return Ok(toolchain);
                }
                Ok(None) => {}
                // Such as an alias that an uninstalled app has left behind.
                Err(error @ Error::CannotStart { .. }) => trouble = trouble.or(Some(error)),
                Err(error) => return Err(error),
            }
        }
        let (language, install) = (self.language.name(), self.install);
        Err(trouble.unwrap_or(Error::MissingToolchain { language, install }))
    }

    /// Asks `command` about itself, unconfined and in the user's own environment.
    pub fn ask(
        &self,
        command: &Path,
        folder: Option<PathBuf>,
        options: &Options,
    ) -> Result<Option<Toolchain>, Error> {
        let mut launch = Launch::new(command).args(self.question);
        for (name, value) in env::vars_os() {
            launch = launch.env(name, value);
        }
        // Or else Windows's `py` would download a Python, if it has none.
        launch = launch.env("PYTHON_MANAGER_AUTOMATIC_INSTALL", "false");
        launch.folder = folder;
        let unconfined = Options { confine: false, ..options.clone() };
        let answer = run_tool(launch, &unconfined)?;
        if !answer.succeeded() {
            return Ok(None);
        }
        Ok((self.read)(command, &(answer.stdout + &answer.stderr)))
    }
}

/// What `tool` prints for one argument. It has answered a query, so it needs no limits.
pub fn follow_up(tool: &Path, question: &str) -> Option<String> {
    let _turn = platform::turn_to_start();
    String::from_utf8(Command::new(tool).arg(question).output().ok()?.stdout).ok()
}

/// Covers what can change the answer of `command`.
fn record_name(command: &Path) -> String {
    let manager = command.ancestors().nth(2).unwrap_or(command);
    let home = env::home_dir().unwrap_or_default();
    let files = [
        command.to_owned(),
        manager.join("version"),
        home.join(".tool-versions"),
        home.join(".config/mise/config.toml"),
        home.join(".rustup/settings.toml"),
    ];
    let selectors = env::vars_os()
        .map(|(name, value)| format!("{}={}", name.display(), value.display()))
        .filter(|variable| SELECTORS.iter().any(|start| variable.starts_with(start)));
    let version = env!("CARGO_PKG_VERSION").to_owned();
    cache::key(files.iter().map(|file| stamp(file)).chain(selectors).chain([version]))
}

fn stamp(file: &Path) -> String {
    let facts = fs::metadata(file).map(|file| (file.len(), file.modified().ok()));
    format!("{file:?} {:?}", facts.ok())
}

fn recall(record: &Path) -> Option<Toolchain> {
    let (toolchain, fingerprint): (Toolchain, String) =
        serde_json::from_slice(&fs::read(record).ok()?).ok()?;
    let holds = cache::age(record)? < REMEMBERED_FOR
        && toolchain.fingerprint() == fingerprint
        && toolchain.parts.iter().all(|part| part.exists());
    holds.then_some(toolchain)
}

/// Failing to remember costs only time.
fn remember(record: &Path, toolchain: &Toolchain) {
    if let Ok(text) = serde_json::to_vec(&(toolchain, toolchain.fingerprint())) {
        let _ = crate::whole_file::write(record, &text);
    }
}
