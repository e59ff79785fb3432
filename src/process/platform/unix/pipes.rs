//! Our ends of a program's three standard streams, served without blocking and without threads.

use std::collections::VecDeque;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

use crate::process::launch::Role;
use crate::process::platform::Output;

/// What a pipe holds by default.
const CHUNK: usize = 64 << 10;

pub struct Pipes {
    stdin: Option<OwnedFd>,
    stdout: Option<OwnedFd>,
    stderr: Option<OwnedFd>,
    unsent: VecDeque<u8>,
    closing: bool,
}

impl Pipes {
    /// Our ends, and the program's descriptors 0, 1 and 2.
    pub fn new(role: Role) -> io::Result<(Self, [OwnedFd; 3])> {
        let (their_stdin, stdin): (OwnedFd, OwnedFd) = match role {
            // Only a socket can carry the descriptors of each run.
            Role::ForkServer => UnixStream::pair().map(|(a, b)| (a.into(), b.into()))?,
            Role::Once | Role::Host => io::pipe().map(|(a, b)| (a.into(), b.into()))?,
        };
        let (stdout, their_stdout) = io::pipe()?;
        let (stderr, their_stderr) = io::pipe()?;
        for ours in [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()] {
            ioctl_fionbio(ours, true)?;
        }
        let pipes = Self {
            stdin: Some(stdin),
            stdout: Some(stdout.into()),
            stderr: Some(stderr.into()),
            unsent: VecDeque::new(),
            closing: false,
        };
        Ok((pipes, [their_stdin, their_stdout.into(), their_stderr.into()]))
    }

    pub fn input(&self) -> Option<BorrowedFd<'_>> {
        self.stdin.as_ref().map(AsFd::as_fd)
    }

    pub fn output(&self) -> Option<BorrowedFd<'_>> {
        self.stdout.as_ref().map(AsFd::as_fd)
    }

    pub fn send(&mut self, input: &[u8], is_last: bool) {
        self.unsent.extend(input);
        self.closing |= is_last;
        self.write();
    }

    /// Waits for a stream or for one of `others`, moves what can be moved, and returns what
    /// happened to each of `others`.
    pub fn serve(
        &mut self,
        timeout: Duration,
        others: [Option<BorrowedFd>; 2],
        output: &mut Output,
    ) -> io::Result<[PollFlags; 2]> {
        let watched = [
            (self.input().filter(|_| !self.unsent.is_empty()), PollFlags::OUT),
            (self.output(), PollFlags::IN),
            (self.stderr.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (others[0], PollFlags::IN),
            (others[1], PollFlags::IN),
        ];
        let [stdin, stdout, stderr, first, second] = poll_present(watched, timeout)?;
        if !stdin.is_empty() {
            self.write();
        }
        if !stdout.is_empty() {
            read(&mut self.stdout, &mut output.stdout)?;
        }
        if !stderr.is_empty() {
            read(&mut self.stderr, &mut output.stderr)?;
        }
        Ok([first, second])
    }

    /// Takes what an ended program left in the pipes. It does not wait for their end, which a
    /// surviving child could put off for ever.
    pub fn drain(&mut self, output: &mut Output) -> io::Result<()> {
        const LARGEST_PIPE: usize = 1 << 20;
        let Output { stdout, stderr } = output;
        for (pipe, sink) in [(&mut self.stdout, stdout), (&mut self.stderr, stderr)] {
            let enough = sink.len() + LARGEST_PIPE;
            while sink.len() < enough && read(pipe, sink)? > 0 {}
        }
        Ok(())
    }

    fn write(&mut self) {
        while let Some(stdin) = self.stdin.as_ref().filter(|_| !self.unsent.is_empty()) {
            match rustix::io::write(stdin, self.unsent.as_slices().0) {
                Ok(written) => drop(self.unsent.drain(..written)),
                Err(Errno::AGAIN | Errno::INTR) => return,
                // The program has closed its input, which it is free to do.
                Err(_) => self.stdin = None,
            }
        }
        if self.closing {
            self.stdin = None;
        }
    }
}

fn poll_present<const N: usize>(
    watched: [(Option<BorrowedFd>, PollFlags); N],
    timeout: Duration,
) -> io::Result<[PollFlags; N]> {
    let entry = |&(fd, flags): &(Option<_>, _)| Some(PollFd::from_borrowed_fd(fd?, flags));
    let mut present: Vec<_> = watched.iter().filter_map(entry).collect();
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    match poll(&mut present, Some(&timeout)) {
        Ok(_) | Err(Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let mut events = present.iter().map(PollFd::revents);
    Ok(watched.map(|(fd, _)| fd.and_then(|_| events.next()).unwrap_or(PollFlags::empty())))
}

/// Reads once, and forgets the pipe at its end.
fn read(pipe: &mut Option<OwnedFd>, sink: &mut Vec<u8>) -> io::Result<usize> {
    let Some(fd) = pipe else { return Ok(0) };
    sink.reserve(CHUNK);
    match rustix::io::read(fd, spare_capacity(sink)) {
        Ok(0) => *pipe = None,
        Ok(count) => return Ok(count),
        Err(Errno::AGAIN | Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(0)
}
