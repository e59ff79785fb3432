//! A program in a job. Anonymous pipes cannot be polled here, so threads serve them.

use std::io::{self, Read, Write};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

use super::Group;
use crate::program::cleanup::CleanupGuard;
use crate::program::platform::{Activity, Event, Exit, Output, Running, Spawn, Status, Usage};

/// Dropping it kills the program and its children.
pub struct Process {
    group: Group,
    input: Option<Sender<Vec<u8>>>,
    news: Receiver<News>,
    open_pipes: usize,
    status: Option<ExitStatus>,
    cpu_seen: Duration,
    _guard: CleanupGuard,
}

enum News {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    PipeEnded,
    Exited(io::Result<ExitStatus>),
}

impl Process {
    pub fn spawn(spawn: &Spawn) -> io::Result<Self> {
        let group = Group::new()?;
        let (mut child, guard) = {
            let doomed = group.clone();
            CleanupGuard::new(|| Ok((start(spawn, &group)?, Box::new(move || doomed.kill()))))
        }?;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (input, unsent) = mpsc::channel::<Vec<u8>>();
        // Bounded, so that a flood of output waits in the program and not in our memory.
        let (report, news) = mpsc::sync_channel(16);
        thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        relay(stdout, News::Stdout, report.clone())?;
        relay(stderr, News::Stderr, report.clone())?;
        let job = group.clone();
        thread::Builder::new().spawn(move || {
            let status = child.wait();
            // Its children may hold the pipes open.
            job.kill();
            let _ = report.send(News::Exited(status));
        })?;
        Ok(Self {
            group,
            input: Some(input),
            news,
            open_pipes: 2,
            status: None,
            cpu_seen: Duration::ZERO,
            _guard: guard,
        })
    }

    /// Windows cannot fork.
    pub fn fork<T>(&mut self, _attend: impl FnOnce(&mut dyn Running) -> T) -> io::Result<T> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

impl Running for Process {
    fn send(&mut self, input: &[u8]) {
        if let Some(sender) = &self.input {
            // An error means that the program has closed its input, which is its own affair.
            let _ = sender.send(input.to_vec());
        }
    }

    fn close_input(&mut self) {
        self.input = None;
    }

    fn wait(&mut self, timeout: Duration, output: &mut Output) -> io::Result<Event> {
        match self.news.recv_timeout(timeout) {
            Ok(News::Stdout(bytes)) => output.stdout.extend(bytes),
            Ok(News::Stderr(bytes)) => output.stderr.extend(bytes),
            Ok(News::PipeEnded) => self.open_pipes -= 1,
            Ok(News::Exited(status)) => self.status = Some(status?),
            Err(_) => {}
        }
        let Some(status) = self.status.filter(|_| self.open_pipes == 0) else {
            return Ok(Event::Continues);
        };
        let usage = self.group.usage();
        Ok(Event::Exited(Exit {
            status: describe(status.code().unwrap_or(1)),
            cpu: usage.cpu,
            peak_memory: usage.memory,
        }))
    }

    fn usage(&mut self) -> Usage {
        let mut usage = self.group.usage();
        if usage.cpu == self.cpu_seen {
            usage.activity = Activity::Quiet;
        }
        self.cpu_seen = usage.cpu;
        usage
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.group.kill();
        // Until it is gone, its working folder cannot be removed.
        while self.status.is_none()
            && let Ok(news) = self.news.recv_timeout(Duration::from_secs(1))
            && !matches!(news, News::Exited(_))
        {}
    }
}

fn start(spawn: &Spawn, group: &Group) -> io::Result<Child> {
    let mut command = Command::new(spawn.program);
    command.args(spawn.args).current_dir(spawn.folder);
    command.env_clear().envs(spawn.env.iter().cloned());
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    // Ctrl-C is for us: a program that died of it would look as if it had crashed.
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
    let mut child = command.stderr(Stdio::piped()).spawn()?;
    if let Err(error) = group.adopt(&child)
        && child.try_wait()?.is_none()
    {
        child.kill()?;
        return Err(error);
    }
    Ok(child)
}

fn relay(
    mut pipe: impl Read + Send + 'static,
    wrap: fn(Vec<u8>) -> News,
    report: SyncSender<News>,
) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(count @ 1..) = pipe.read(&mut buffer)
            && report.send(wrap(buffer[..count].to_vec())).is_ok()
        {}
        let _ = report.send(News::PipeEnded);
    })?;
    Ok(())
}

/// Windows reports a fault as an exit code.
fn describe(code: i32) -> Status {
    Status::Fault(String::from(match code as u32 {
        0xC000_0005 => "segmentation fault",
        0xC000_001D => "illegal instruction",
        0xC000_0094 => "arithmetic error, such as a division by zero",
        0xC000_00FD => "stack overflow",
        0xC000_0374 => "heap corruption",
        0xC000_0409 => "aborted",
        _ => return Status::Code(code),
    }))
}
