//! One run inside a worker's own process, whose standard streams the worker imitates.
//!
//! Both sides send frames: a letter, a length in four bytes (big-endian), and that many bytes.
//! We speak only to start a run and to answer `R`.
//!
//! | From   | Letter | Meaning                                                 |
//! |--------|--------|---------------------------------------------------------|
//! | us     | `G`    | start a run, with this input                            |
//! | us     | `A`    | start a run that may use files, with these arguments    |
//! | us     | `I`    | here is more input; if it is empty, the input has ended |
//! | us     | `S`    | stop the run                                            |
//! | worker | `O`    | the program has flushed this to standard output         |
//! | worker | `E`    | the same for standard error                             |
//! | worker | `R`    | it has used up its input and asks for more              |
//! | worker | `X`    | it has ended, with the exit code in this one byte       |
//!
//! Each argument ends in a null byte. After `A`, the run has to ask for all its input. It must
//! leave its folder as a fresh process would.
//!
//! A worker that meets something it cannot imitate simply exits.

use std::time::{Duration, Instant};
use std::{io, mem};

use crate::process::platform::{
    Activity, Event, Exit, LONGEST_STOP, Output, Process, Running, Status, Usage,
};

pub struct Hosted<'a> {
    worker: &'a mut Process,
    /// For a run that starts with `A`.
    arguments: Option<String>,
    received: Output,
    unsent: Vec<u8>,
    input_closed: bool,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unstarted,
    Running,
    Asking,
    Ended(u8),
}

impl<'a> Hosted<'a> {
    pub fn new(worker: &'a mut Process, arguments: Option<String>) -> Self {
        let (received, unsent) = Default::default();
        Self { worker, arguments, received, unsent, input_closed: false, state: State::Unstarted }
    }

    /// Ends a run that is no longer of interest, so that the worker is free again.
    pub fn stop(&mut self) -> io::Result<()> {
        let deadline = Instant::now() + LONGEST_STOP;
        loop {
            match self.state {
                State::Unstarted | State::Ended(_) => return Ok(()),
                State::Asking => self.tell(b'S', &[]),
                State::Running => {
                    let left = deadline.checked_duration_since(Instant::now());
                    self.listen(left.ok_or(io::ErrorKind::TimedOut)?, &mut Output::default())?;
                }
            }
        }
    }

    fn tell(&mut self, letter: u8, payload: &[u8]) {
        let length = (payload.len() as u32).to_be_bytes();
        self.worker.send(&[&[letter][..], &length, payload].concat(), false);
        self.state = State::Running;
    }

    fn listen(&mut self, timeout: Duration, output: &mut Output) -> io::Result<()> {
        const LARGEST_FRAME: usize = 64 << 20;
        let event = self.worker.wait(timeout, &mut self.received)?;
        // Anything on the real standard error has bypassed the imitated streams.
        let is_sound = matches!(event, Event::Continues)
            && self.received.stderr.is_empty()
            && self.received.stdout.len() < LARGEST_FRAME;
        if !is_sound {
            return Err(io::Error::other("the worker has given up"));
        }
        let mut rest = self.received.stdout.as_slice();
        while let Some((letter, payload)) = next_frame(&mut rest) {
            match (letter, payload) {
                (b'O', _) => output.stdout.extend(payload),
                (b'E', _) => output.stderr.extend(payload),
                (b'R', []) => self.state = State::Asking,
                (b'X', &[code]) => self.state = State::Ended(code),
                _ => return Err(io::ErrorKind::InvalidData.into()),
            }
        }
        if rest.first().is_some_and(|letter| !b"OERX".contains(letter)) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let used = self.received.stdout.len() - rest.len();
        self.received.stdout.drain(..used);
        Ok(())
    }
}

impl Running for Hosted<'_> {
    fn send(&mut self, input: &[u8], is_last: bool) {
        self.unsent.extend(input);
        self.input_closed |= is_last;
    }

    fn wait(&mut self, timeout: Duration, output: &mut Output) -> io::Result<Event> {
        if let Some(arguments) = self.arguments.take() {
            self.tell(b'A', arguments.as_bytes());
        }
        let letter = match self.state {
            State::Asking if self.unsent.is_empty() && !self.input_closed => {
                return Ok(Event::WantsInput);
            }
            State::Asking => Some(b'I'),
            State::Unstarted => Some(b'G'),
            State::Running | State::Ended(_) => None,
        };
        if let Some(letter) = letter {
            let input = mem::take(&mut self.unsent);
            self.tell(letter, &input);
        }
        self.listen(timeout, output)?;
        let State::Ended(code) = self.state else { return Ok(Event::Continues) };
        let status = Status::Code(code.into());
        Ok(Event::Exited(Exit { status, cpu: Duration::ZERO, peak_memory: 0 }))
    }

    fn usage(&mut self) -> Usage {
        let mut usage = self.worker.usage();
        // The worker says when the program waits for input, so no guess is needed.
        if usage.activity != Activity::Busy {
            usage.activity = Activity::Sleeping;
        }
        usage
    }
}

fn next_frame<'a>(bytes: &mut &'a [u8]) -> Option<(u8, &'a [u8])> {
    let (&[letter, ref length @ ..], rest) = bytes.split_first_chunk::<5>()?;
    let (payload, rest) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
    *bytes = rest;
    Some((letter, payload))
}
