//! The types that all platforms share.

use std::io;
use std::time::Duration;

/// How many processes one run may have at a time.
pub const MOST_PROCESSES: usize = 64;

/// How long a worker gets to stop a run.
pub const LONGEST_STOP: Duration = Duration::from_secs(1);
/// An event loop's timer this far off belongs to the runtime, not to the program.
#[cfg(not(target_os = "macos"))]
pub const DISTANT_TIMER: Duration = Duration::from_secs(5);

/// One run of a program, as its supervisor sees it.
pub trait Running {
    /// Queues input, and ends the stream after it if it `is_last`. Never blocks, and input that
    /// the program does not take is dropped.
    fn send(&mut self, input: &[u8], is_last: bool);

    /// Waits until something happens or the time is up, and appends new output to `output`.
    fn wait(&mut self, timeout: Duration, output: &mut Output) -> io::Result<Event>;

    /// Looks at the program and everything that it has started.
    fn usage(&mut self) -> Usage;
}

#[derive(Default)]
pub struct Output {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

pub enum Event {
    /// It is still running.
    Continues,
    /// It certainly waits for input.
    WantsInput,
    /// It asked for more than [`MOST_PROCESSES`].
    #[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "needs a sandbox"))]
    TooManyProcesses,
    /// It has ended, and all its output was delivered.
    Exited(Exit),
}

#[derive(Clone)]
pub struct Exit {
    pub status: Status,
    pub cpu: Duration,
    /// Zero where it is not known.
    pub peak_memory: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Code(i32),
    /// The system ended it, for this reason in plain words.
    Fault(String),
}

#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    pub processes: usize,
    pub threads: usize,
    pub activity: Activity,
}

/// What a program is doing at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(dead_code, reason = "each system tells only some of them apart")]
pub enum Activity {
    /// It runs, or would if it had a processor.
    #[default]
    Busy,
    /// It waits for input, and nothing else can wake it.
    Reading,
    /// It waits for input, but another of its threads has a timer set.
    ReadingWithTimers,
    /// It is in a read, but we cannot see its timers, or what is on its way through its pipes.
    InRead,
    /// It waits, and not for input.
    Sleeping,
    /// It waits, and we cannot see what for.
    Quiet,
}
