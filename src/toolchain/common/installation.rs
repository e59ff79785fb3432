//! Finds a language's compiler or interpreter, and remembers what it found.
//!
//! The command on `PATH` is often a version manager's shim, many times slower to start than what
//! stands behind it. So it is asked once where the real one is.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use serde::{Deserialize, Serialize};

use super::cache;
use crate::process::{Launch, Options, ProcessError, access, platform, run_tool};

const REMEMBERED_FOR: Duration = Duration::from_hours(24);

/// A compiler or interpreter that was found on this machine.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Installation {
    /// Its name and version, as a report shows them.
    pub name: String,
    pub executable: PathBuf,
    /// Other files and folders that it needs, in an order known to its language.
    pub parts: Vec<PathBuf>,
}

/// How to look for an installation.
pub struct Query {
    /// The commands that may lead to it, best first.
    pub commands: &'static [&'static str],
    /// Adds the arguments that make such a command describe itself.
    pub question: fn(Launch) -> Launch,
    /// Reads the answer of the command at the given path.
    pub read: fn(&Path, &str) -> Option<Installation>,
    /// Completes "install …".
    pub install: &'static str,
}

/// What a language's runtime and version managers take from the user's environment.
pub struct Environment {
    /// Set for every process, so that its output does not depend on the user's settings.
    pub fixed: &'static [(&'static str, &'static str)],
    /// Prefixes of the entries in `/etc` that its tools read. Every process may read them.
    pub settings: &'static [&'static str],
    /// Variables that hold paths. A command inherits them, and may read those paths.
    pub locators: &'static [&'static str],
    /// Other variables that a command inherits.
    pub inherited: &'static [&'static str],
    /// Prefixes of the variables with which a version manager chooses a version.
    pub selectors: &'static [&'static str],
    /// Paths in the user's home that a command may read. If one changes, we search again.
    pub home_paths: &'static [&'static str],
    /// Runtimes that a command may start by name, and so may read.
    pub runtimes: &'static [&'static str],
    /// The names of shims that a command bypasses, by asking them for the real executable.
    pub shims: &'static [&'static str],
}

impl Installation {
    /// Starts the executable, with permission to read the whole installation.
    pub fn launch(&self) -> Launch {
        let launch = Launch::new(&self.executable);
        launch.reading(access::installation(&self.executable)).reading(&self.parts)
    }

    /// Changes when the installation does.
    pub fn fingerprint(&self) -> String {
        format!("{self:?} {}", stamp(&self.executable))
    }
}

impl Query {
    /// The first installation that works. `start` says how to start a command.
    pub fn find(
        &self,
        environment: &Environment,
        start: fn(Launch) -> Launch,
        options: &Options,
    ) -> Result<Option<Installation>, ProcessError> {
        let mut trouble = None;
        // A command that does not work, such as an app store's stub, may come before one that does.
        for command in self.commands.iter().flat_map(which::which_all).flatten() {
            let record = cache::section("toolchains")?.join(record_name(&command, environment));
            if let Some(installation) = recall(&record) {
                return Ok(Some(installation));
            }
            // In an empty folder, so that no file among the submissions can choose the version.
            match self.ask(start(Launch::new(command)), options) {
                Ok(Some(installation)) => {
                    // Failing to remember costs only time.
                    let text = serde_json::to_vec(&(&installation, installation.fingerprint()));
                    let _ = text.map(|text| crate::whole_file::write(&record, &text));
                    return Ok(Some(installation));
                }
                Ok(None) => {}
                // Such as an alias that an uninstalled app has left behind.
                Err(error @ ProcessError::CannotStart { .. }) => trouble = trouble.or(Some(error)),
                Err(error) => return Err(error),
            }
        }
        trouble.map_or(Ok(None), Err)
    }

    /// Asks `command` about itself, unconfined and in the user's own environment.
    pub fn ask(
        &self,
        command: Launch,
        options: &Options,
    ) -> Result<Option<Installation>, ProcessError> {
        let path = command.program.clone();
        let command = command.envs(env::vars_os());
        let unconfined = Options { confine: false, ..options.clone() };
        let answer = run_tool((self.question)(command), &unconfined)?;
        Ok(answer.succeeded().then(|| (self.read)(&path, &answer.output)).flatten())
    }
}

/// What `tool` prints for one argument. It has answered a query, so it needs no limits.
pub fn follow_up(tool: &Path, question: &str) -> Option<String> {
    let _turn = platform::turn_to_start();
    String::from_utf8(Command::new(tool).arg(question).output().ok()?.stdout).ok()
}

/// A hash of everything that can change the answer of `command`.
fn record_name(command: &Path, environment: &Environment) -> String {
    let manager = command.ancestors().nth(2).unwrap_or(command);
    let home = env::home_dir().unwrap_or_default();
    let general = [".tool-versions", ".config/mise/config.toml"];
    let in_home = general.iter().chain(environment.home_paths).map(|path| home.join(path));
    let files = [command.to_owned(), manager.join("version")].into_iter().chain(in_home);
    let prefixes = [&["ASDF_", "MISE_"], environment.selectors].concat();
    let selectors = env::vars_os()
        .map(|(name, value)| format!("{}={}", name.display(), value.display()))
        .filter(|variable| prefixes.iter().any(|start| variable.starts_with(start)));
    let version = env!("CARGO_PKG_VERSION").to_owned();
    cache::key(files.map(|file| stamp(&file)).chain(selectors).chain([version]))
}

fn stamp(file: &Path) -> String {
    let facts = fs::metadata(file).map(|file| (file.len(), file.modified().ok()));
    format!("{file:?} {:?}", facts.ok())
}

fn recall(record: &Path) -> Option<Installation> {
    let (installation, fingerprint): (Installation, String) =
        serde_json::from_slice(&fs::read(record).ok()?).ok()?;
    let holds = cache::age(record)? < REMEMBERED_FOR
        && installation.fingerprint() == fingerprint
        && installation.parts.iter().all(|part| part.exists());
    holds.then_some(installation)
}
