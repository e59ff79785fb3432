//! What the code for every system speaks of.

use std::io;
use std::time::Duration;

/// How many processes one run may have at a time.
pub const MOST_PROCESSES: usize = 64;

/// How things are done on a platform.
pub struct Conventions {
    /// The commands that may start Python, best first.
    pub pythons: &'static [&'static str],
    /// Variables without which programs do not start.
    pub essential_variables: &'static [&'static str],
    /// Whether `Process::fork` works.
    pub forks: bool,
    /// The file that a C compiler needs in order to link statically.
    pub c_library: &'static str,
    /// What a C compiler needs to give a program the library that it has on a judge.
    pub c_flags: &'static [&'static str],
    /// What gives a C compiler the size of the stack, where that is written into the executable.
    pub stack_flag: Option<fn(u64) -> String>,
}

/// What a process is started for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// One run, watched to its end by the thread that starts it.
    Once,
    /// Many runs, watched by any thread.
    Host,
    /// Like `Host`, and it answers `Process::fork`.
    ForkServer,
}

/// One run of a program, as its supervisor sees it.
pub trait Running {
    /// Queues input. Never blocks, and input that the program does not take is dropped.
    fn send(&mut self, input: &[u8]);

    /// Ends the input after what was queued.
    fn close_input(&mut self);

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

/// A program asked for more processes than it may have.
#[cfg(unix)]
pub struct TooManyProcesses;
