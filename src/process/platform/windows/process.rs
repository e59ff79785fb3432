//! A program in a job. Anonymous pipes cannot be polled here, so threads serve them.

use std::io::{self, Read, Write};
use std::os::windows::io::{AsRawHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use windows_sys::Win32::Foundation::NTSTATUS;
use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, CREATE_SUSPENDED, GetThreadId};

use super::job::JobObject;
use super::usage::{self, Meter};
use crate::process::cleanup::CleanupGuard;
use crate::process::messages;
use crate::process::platform::{Event, Exit, Output, Running, Spawn, Status, Usage};

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The standard library does not expose the thread that `ResumeThread` would need.
    fn NtResumeProcess(process: RawHandle) -> NTSTATUS;
}

/// Dropping it kills the program and its children.
pub struct Process {
    job: JobObject,
    meter: Meter,
    input: Option<Sender<Vec<u8>>>,
    news: Receiver<News>,
    open_pipes: usize,
    exit: Option<Exit>,
    _guard: CleanupGuard,
}

enum News {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    PipeEnded,
    Exited(io::Result<Exit>),
}

impl Process {
    pub fn spawn(spawn: &Spawn) -> io::Result<Self> {
        let job = JobObject::new()?;
        let doomed = job.clone();
        let (mut child, _guard) =
            CleanupGuard::new(|| Ok((start(spawn, &job)?, move || doomed.kill())))?;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (input, unsent) = mpsc::channel::<Vec<u8>>();
        // Bounded, so that a flood of output waits in the program and not in our memory.
        let (report, news) = mpsc::sync_channel(16);
        let pipe_threads = vec![
            start_thread(move || drop(unsent.iter().try_for_each(|it| stdin.write_all(&it))))?,
            relay(stdout, News::Stdout, report.clone())?,
            relay(stderr, News::Stderr, report.clone())?,
        ];
        let watched = job.clone();
        start_thread(move || drop(report.send(News::Exited(wait_for_exit(child, &watched)))))?;
        let meter = Meter::new(pipe_threads);
        Ok(Self { job, meter, input: Some(input), news, open_pipes: 2, exit: None, _guard })
    }

    /// Windows cannot fork.
    pub fn fork<T>(
        &mut self,
        _arguments: &str,
        _supervise: impl FnOnce(&mut dyn Running) -> T,
    ) -> io::Result<T> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

impl Running for Process {
    fn send(&mut self, input: &[u8], is_last: bool) {
        if let Some(sender) = self.input.as_ref().filter(|_| !input.is_empty()) {
            // An error means that the program has closed its input, which it is free to do.
            let _ = sender.send(input.to_vec());
        }
        self.input.take_if(|_| is_last);
    }

    fn wait(&mut self, timeout: Duration, output: &mut Output) -> io::Result<Event> {
        match self.news.recv_timeout(timeout) {
            Ok(News::Stdout(bytes)) => output.stdout.extend(bytes),
            Ok(News::Stderr(bytes)) => output.stderr.extend(bytes),
            Ok(News::PipeEnded) => self.open_pipes -= 1,
            Ok(News::Exited(exit)) => self.exit = Some(exit?),
            Err(_) => {}
        }
        let exit = self.exit.clone().filter(|_| self.open_pipes == 0);
        Ok(exit.map_or(Event::Continues, Event::Exited))
    }

    fn usage(&mut self) -> Usage {
        self.meter.usage(&self.job, self.input.is_some())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.job.kill();
    }
}

fn start(spawn: &Spawn, job: &JobObject) -> io::Result<Child> {
    let mut command = Command::new(&spawn.launch.program);
    command.args(&spawn.launch.args).current_dir(spawn.folder);
    command.env_clear().envs(spawn.launch.env.iter().cloned());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // With a hidden console of its own, it gets neither the user's keys nor Ctrl-C, and cannot
    // change the code page of ours. It is suspended until it is in the job, so no child escapes.
    command.creation_flags(CREATE_NO_WINDOW | CREATE_SUSPENDED);
    let mut child = command.spawn()?;
    if let Err(error) = job.adopt(&child) {
        child.kill()?;
        return Err(error);
    }
    // SAFETY: the handle is open.
    match unsafe { NtResumeProcess(child.as_raw_handle()) } {
        0 => Ok(child),
        status => Err(io::Error::other(format!("it cannot be resumed (status {status:#x})"))),
    }
}

fn wait_for_exit(mut child: Child, job: &JobObject) -> io::Result<Exit> {
    let code = child.wait()?.code().unwrap_or(1);
    // Its children may hold the pipes open.
    job.kill();
    let peak_memory = usage::memory(&child).PeakWorkingSetSize as u64;
    Ok(Exit { status: describe(code), cpu: job.cpu(), peak_memory })
}

/// Returns the thread's id.
fn start_thread(work: impl FnOnce() + Send + 'static) -> io::Result<u32> {
    let thread = thread::Builder::new().spawn(work)?;
    // SAFETY: the handle is open.
    Ok(unsafe { GetThreadId(thread.as_raw_handle()) })
}

fn relay(
    mut pipe: impl Read + Send + 'static,
    wrap: fn(Vec<u8>) -> News,
    report: SyncSender<News>,
) -> io::Result<u32> {
    start_thread(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(count @ 1..) = pipe.read(&mut buffer)
            && report.send(wrap(buffer[..count].to_vec())).is_ok()
        {}
        let _ = report.send(News::PipeEnded);
    })
}

/// Windows reports a fault as an exit code.
fn describe(code: i32) -> Status {
    Status::Fault(match code.cast_unsigned() {
        0xC000_0005 => messages::SEGMENTATION_FAULT.into(),
        0xC000_001D => messages::ILLEGAL_INSTRUCTION.into(),
        0xC000_0094 | 0xC000_0095 => messages::ARITHMETIC_ERROR.into(),
        0xC000_00FD => messages::STACK_OVERFLOW.into(),
        0xC000_0374 => "heap corruption".into(),
        0xC000_0409 => messages::ABORTED.into(),
        fault @ 0xC000_0000..=0xEFFF_FFFF => format!("Windows error {fault:#X}"),
        // Of the program's own code, a judge and a worker both keep the last byte.
        _ => return Status::Code(code & 0xFF),
    })
}
