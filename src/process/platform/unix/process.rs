//! A program and all that it starts, as one process group.

use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;
use std::{io, mem};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::pipes::Pipes;
use super::signals;
use crate::process::cleanup::CleanupGuard;
#[cfg(target_os = "linux")]
pub(super) use crate::process::platform::linux as os;
#[cfg(target_os = "macos")]
pub(super) use crate::process::platform::macos as os;
use crate::process::platform::{Event, Exit, Output, Running, Spawn, Usage};

/// Dropping it kills the program and its children.
pub struct Process {
    pub(super) group: Group,
    pub(super) pipes: Pipes,
    pub(super) gatekeeper: os::Gatekeeper,
    /// Readable once the leader has ended, on systems that support that.
    exit_notice: Option<OwnedFd>,
    /// Held until the leader is reaped, after which its id may be someone else's.
    guard: Option<CleanupGuard>,
}

/// Identifies the processes of one run.
#[derive(Clone)]
pub struct Group {
    pub(super) leader: Pid,
    /// Outside a sandbox a child can leave the group. This entry of its environment identifies it.
    mark: Option<Vec<u8>>,
}

impl Group {
    fn new(leader: Pid, spawn: &Spawn) -> Self {
        let scratch = spawn.launch.env.iter().find(|(name, _)| name == "TMPDIR");
        let mark = scratch
            .filter(|_| spawn.sandbox.is_none())
            .map(|(_, folder)| [b"TMPDIR=", folder.as_bytes()].concat());
        Self { leader, mark }
    }

    pub fn kill(&self) {
        // This fails only if they are all gone already.
        let _ = kill_process_group(self.leader, Signal::KILL);
        if let Some(mark) = &self.mark {
            os::kill_strays(self.leader, mark);
        }
    }
}

impl Process {
    pub fn spawn(spawn: &Spawn) -> io::Result<Self> {
        let _turn = crate::process::platform::turn_to_start();
        let (pipes, theirs) = Pipes::new(spawn.launch.role)?;
        let ((group, gatekeeper), guard) = CleanupGuard::new(|| {
            let (leader, gatekeeper) = os::start(spawn, theirs)?;
            let group = Group::new(leader, spawn);
            Ok(((group.clone(), gatekeeper), move || group.kill()))
        })?;
        let exit_notice = os::exit_notice(group.leader);
        Ok(Self { group, pipes, gatekeeper, exit_notice, guard: Some(guard) })
    }

    fn has_ended(&self) -> io::Result<bool> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(self.group.leader), peek)?.is_some())
    }

    /// Kills whatever is left, and collects the leader's status and usage.
    fn reap(&mut self) -> io::Result<Exit> {
        let guard = self.guard.take().ok_or(io::ErrorKind::NotFound)?;
        self.group.kill();
        drop(guard);
        let mut status = 0;
        // SAFETY: all zeros is a valid `rusage`.
        let mut usage: libc::rusage = unsafe { mem::zeroed() };
        // SAFETY: both pointers are to live values of the right types.
        while unsafe { libc::wait4(self.group.leader.as_raw_pid(), &mut status, 0, &mut usage) } < 0
        {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        Ok(Exit {
            status: signals::status(status),
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_memory: os::peak_memory(usage.ru_maxrss as u64),
        })
    }
}

impl Running for Process {
    fn send(&mut self, input: &[u8], is_last: bool) {
        self.pipes.send(input, is_last);
    }

    fn wait(&mut self, mut timeout: Duration, output: &mut Output) -> io::Result<Event> {
        if self.exit_notice.is_none() && self.pipes.output().is_none() {
            // Its output has ended, so it is about to, and nothing will tell us.
            timeout = timeout.min(Duration::from_millis(1));
        }
        let others = [self.exit_notice.as_ref().map(AsFd::as_fd), self.gatekeeper.requests()];
        let [exit, requests] = self.pipes.serve(timeout, others, output)?;
        if !self.gatekeeper.answer(requests, self.group.leader) {
            return Ok(Event::TooManyProcesses);
        }
        if exit.is_empty() && (self.exit_notice.is_some() || !self.has_ended()?) {
            return Ok(Event::Continues);
        }
        let exit = self.reap()?;
        self.pipes.drain(output)?;
        Ok(Event::Exited(exit))
    }

    fn usage(&mut self) -> Usage {
        os::usage(self.group.leader, self.pipes.input())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // An error means that it was reaped before.
        let _ = self.reap();
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
