//! One run in a copy that a warm interpreter makes of itself.
//!
//! We send the server three descriptors and the run's arguments: their length in four bytes
//! (big-endian), and then each with a null byte at its end. It forks a child that takes the
//! descriptors as its standard streams, and prints two lines: `PID` at once, and
//! `STATUS CPU_MICROSECONDS MAXRSS` when the child has ended.

use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use rustix::process::{Pid, Signal, getpgid, kill_process};

use super::pipes::Pipes;
use super::process::{Process, os};
use super::signals;
use crate::process::launch::Role;
use crate::process::platform::{Event, Exit, LONGEST_STOP, Output, Running, Usage};

struct Forked<'a> {
    server: &'a mut Process,
    pipes: Pipes,
    report: Output,
}

impl Process {
    /// Has a fork server start a run, and lends the run to `supervise`. After an error the server
    /// is of no further use.
    pub fn fork<T>(
        &mut self,
        arguments: &str,
        supervise: impl FnOnce(&mut dyn Running) -> T,
    ) -> io::Result<T> {
        let turn = crate::process::platform::turn_to_start();
        let (pipes, theirs) = Pipes::new(Role::Once)?;
        drop(turn);
        self.hand_over(theirs, arguments)?;
        let mut forked = Forked { server: self, pipes, report: Output::default() };
        let result = supervise(&mut forked);
        forked.end()?;
        Ok(result)
    }

    fn hand_over(&self, streams: [OwnedFd; 3], arguments: &str) -> io::Result<()> {
        let socket = self.pipes.input().ok_or(io::ErrorKind::BrokenPipe)?;
        let streams = streams.each_ref().map(AsFd::as_fd);
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut rights = SendAncillaryBuffer::new(&mut space);
        rights.push(SendAncillaryMessage::ScmRights(&streams));
        let message = [&(arguments.len() as u32).to_be_bytes(), arguments.as_bytes()].concat();
        let sent = sendmsg(socket, &[IoSlice::new(&message)], &mut rights, SendFlags::empty())?;
        if sent < message.len() { Err(io::ErrorKind::WriteZero.into()) } else { Ok(()) }
    }
}

impl Forked<'_> {
    /// The numbers on a complete line of the server's report.
    fn reported<const N: usize>(&self, line: usize) -> Option<[u64; N]> {
        let report = str::from_utf8(&self.report.stdout).ok()?;
        let line = report.split_inclusive('\n').nth(line)?.strip_suffix('\n')?;
        let numbers: Option<Vec<_>> = line.split(' ').map(|word| word.parse().ok()).collect();
        numbers?.try_into().ok()
    }

    fn exit(&self) -> Option<Exit> {
        let [status, cpu, peak] = self.reported(1)?;
        Some(Exit {
            status: signals::status(status as i32),
            cpu: Duration::from_micros(cpu),
            peak_memory: os::peak_memory(peak),
        })
    }

    fn hear_server(&mut self, timeout: Duration) -> io::Result<Event> {
        const LONGEST_REPORT: usize = 100;
        match self.server.wait(timeout, &mut self.report)? {
            Event::Exited(_) => Err(io::Error::other("the worker has ended")),
            _ if self.report.stdout.len() > LONGEST_REPORT => {
                Err(io::ErrorKind::InvalidData.into())
            }
            event => Ok(event),
        }
    }

    /// Kills the child if it still runs, and waits until the server is free again.
    fn end(&mut self) -> io::Result<()> {
        let deadline = Instant::now() + LONGEST_STOP;
        while self.exit().is_none() {
            let child = self.reported(0).and_then(|[pid]| i32::try_from(pid).ok());
            // The server shares a sandbox with the program, so we do not trust its report alone.
            let leader = self.server.group.leader;
            if let Some(child) = child.and_then(Pid::from_raw)
                && getpgid(Some(child)) == Ok(leader)
            {
                let _ = kill_process(child, Signal::KILL);
            }
            let left = deadline.checked_duration_since(Instant::now());
            self.hear_server(left.ok_or(io::ErrorKind::TimedOut)?)?;
        }
        Ok(())
    }
}

impl Running for Forked<'_> {
    fn send(&mut self, input: &[u8], is_last: bool) {
        self.pipes.send(input, is_last);
    }

    fn wait(&mut self, timeout: Duration, output: &mut Output) -> io::Result<Event> {
        let reports = self.server.pipes.output();
        let reports = reports.ok_or(io::ErrorKind::BrokenPipe)?;
        let others = [Some(reports), self.server.gatekeeper.requests()];
        let events = self.pipes.serve(timeout, others, output)?;
        if events.iter().all(|event| event.is_empty()) {
            return Ok(Event::Continues);
        }
        let event = self.hear_server(Duration::ZERO)?;
        let Some(exit) = self.exit() else { return Ok(event) };
        self.pipes.drain(output)?;
        Ok(Event::Exited(exit))
    }

    fn usage(&mut self) -> Usage {
        os::usage(self.server.group.leader, self.pipes.input())
    }
}
