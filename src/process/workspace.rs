//! Where a program runs: a scratch folder, and a sandbox around it.

use std::time::Duration;

use super::access;
use super::launch::{Launch, Role};
use super::messages::{Doing, ProcessError};
use super::options::{Cancel, Options};
use super::platform::{Process, Sandbox, Spawn};
use super::scratch::Scratch;
use super::watchdog::Allowance;

/// Serves one process at a time. Making one costs more than a short run, so it is used again for
/// as long as its scratch folder stays empty.
pub struct Workspace {
    pub(super) launch: Launch,
    pub(super) cancel: Cancel,
    sandbox: Option<Sandbox>,
    pub scratch: Scratch,
}

impl Workspace {
    pub fn new(launch: &Launch, options: &Options) -> Result<Self, ProcessError> {
        let scratch = Scratch::new()?;
        let mut launch =
            launch.clone().envs(["TMPDIR", "TEMP", "TMP"].map(|name| (name, scratch.path())));
        launch.writable.push(scratch.path().into());
        if !launch.env.iter().any(|(name, _)| name == "HOME") {
            launch = launch.env("HOME", scratch.path());
        }
        let sandbox = options.is_confined().then(|| {
            let readable = access::readable(&launch.readable, &options.hidden);
            Sandbox::new(&readable, &launch.writable, !launch.is_tool)
        });
        let sandbox = sandbox.transpose().doing("set up the sandbox")?;
        Ok(Self { launch, cancel: options.cancel.clone(), sandbox, scratch })
    }

    /// Whether the real work may be done where we cannot see it, as with `ssh`.
    pub fn may_run_elsewhere(&self) -> bool {
        self.launch.is_tool && self.sandbox.is_none()
    }

    pub fn spawn(
        &self,
        allowance: &Allowance,
        arguments: &[String],
    ) -> Result<Process, ProcessError> {
        let with_arguments = (!arguments.is_empty()).then(|| self.launch.clone().args(arguments));
        let launch = with_arguments.as_ref().unwrap_or(&self.launch);
        let slack = Duration::from_secs(if launch.role == Role::Once { 3 } else { 600 });
        let spawn = Spawn {
            launch,
            folder: launch.folder.as_deref().unwrap_or(self.scratch.path()),
            cpu_backstop: allowance.cpu.saturating_add(slack),
            largest_file: allowance.disk,

            sandbox: self.sandbox.as_ref(),
        };
        Process::spawn(&spawn)
            .map_err(|reason| ProcessError::CannotStart { program: launch.program.clone(), reason })
    }
}
