//! Where a program runs: a scratch folder, and a sandbox around it.

use std::sync::LazyLock;
use std::time::Duration;

use super::error::Doing;
use super::launch::Launch;
use super::platform::{Process, Role, Sandbox, Spawn};
use super::scratch::Scratch;
use super::watchdog::Allowance;
use super::{Error, Options, access};

/// Whether this platform can confine programs, or why not.
pub fn confinement() -> Result<(), String> {
    static ANSWER: LazyLock<Result<(), String>> = LazyLock::new(Sandbox::available);
    ANSWER.clone()
}

/// Serves one process at a time. Making one costs more than a short run, so it is used again for
/// as long as its scratch folder stays empty.
pub struct Workspace {
    launch: Launch,
    sandbox: Option<Sandbox>,
    pub scratch: Scratch,
}

impl Workspace {
    pub fn new(launch: &Launch, options: &Options) -> Result<Self, Error> {
        let scratch = Scratch::new()?;
        let mut launch = launch.clone();
        launch.writable.push(scratch.path().into());
        for name in ["TMPDIR", "TEMP", "TMP"] {
            launch = launch.env(name, scratch.path());
        }
        if !launch.env.iter().any(|(name, _)| name == "HOME") {
            launch = launch.env("HOME", scratch.path());
        }
        let sandbox = (options.confine && confinement().is_ok()).then(|| {
            let readable = access::readable(&launch.readable, &options.hidden);
            Sandbox::new(&readable, &launch.writable, !launch.is_tool)
        });
        Ok(Self { sandbox: sandbox.transpose().doing("set up the sandbox")?, launch, scratch })
    }

    /// Whether the real work may be done where we cannot see it, as with `ssh`.
    pub fn may_run_elsewhere(&self) -> bool {
        self.launch.is_tool && self.sandbox.is_none()
    }

    pub fn spawn(&self, role: Role, allowance: &Allowance) -> Result<Process, Error> {
        let program = &self.launch.program;
        let slack = match role {
            Role::Once => Duration::from_secs(3),
            Role::Host | Role::ForkServer => Duration::from_secs(600),
        };
        let spawn = Spawn {
            program,
            args: &self.launch.args,
            env: &self.launch.env,
            folder: self.launch.folder.as_deref().unwrap_or(self.scratch.path()),
            role,
            cpu_backstop: allowance.cpu.saturating_add(slack),
            largest_file: allowance.disk,
            stack: self.launch.stack,
            sandbox: self.sandbox.as_ref(),
        };
        Process::spawn(&spawn)
            .map_err(|reason| Error::CannotStart { program: program.clone(), reason })
    }
}
