//! What the processes of a job use, and what they are doing.

use std::os::windows::io::AsRawHandle;
use std::time::{Duration, Instant};

use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::PROCESS_QUERY_LIMITED_INFORMATION;

use super::job::JobObject;
use super::threads::{self, Thread};
use super::{activity, handles};
use crate::process::platform::{Activity, Usage};

/// Processor time is counted in steps of 16 ms, so for a while a program at work can seem still.
/// Only after that is it worth the time to look at its threads.
const SEEMS_STILL_FOR: Duration = Duration::from_millis(40);

/// About what the host of its console needs. That is in the job, but is not the program.
const CONSOLE_MEMORY: u64 = 12 << 20;

pub struct Meter {
    /// The ids of our own threads that serve the program's pipes.
    pipe_threads: Vec<u32>,
    cpu: Duration,
    last_work: Instant,
}

impl Meter {
    pub fn new(pipe_threads: Vec<u32>) -> Self {
        Self { pipe_threads, cpu: Duration::ZERO, last_work: Instant::now() }
    }

    pub fn usage(&mut self, job: &JobObject, may_read: bool) -> Usage {
        let members = job.members();
        let open = |&id| handles::open_process(id, PROCESS_QUERY_LIMITED_INFORMATION);
        let memory = members.iter().flat_map(open).map(|it| memory(&it).WorkingSetSize as u64);
        let mut usage = Usage {
            cpu: job.cpu(),
            memory: memory.sum::<u64>().saturating_sub(CONSOLE_MEMORY),
            processes: members.len(),
            threads: 0,
            activity: Activity::Busy,
        };
        if usage.cpu > self.cpu {
            self.last_work = Instant::now();
        } else if self.last_work.elapsed() > SEEMS_STILL_FOR {
            self.look_at_threads(&members, may_read, &mut usage);
        }
        self.cpu = self.cpu.max(usage.cpu);
        Usage { cpu: self.cpu, ..usage }
    }

    fn look_at_threads(&self, members: &[u32], may_read: bool, usage: &mut Usage) {
        let all = threads::all();
        let own: Vec<&Thread> = all.iter().filter(|it| members.contains(&it.process)).collect();
        usage.threads = own.len();
        // Wine keeps time for threads, but not for jobs.
        usage.cpu = usage.cpu.max(own.iter().map(|thread| thread.cpu).sum());
        // Until our threads have had their turn, the program may only be waiting for us.
        let ours = all.iter().filter(|thread| self.pipe_threads.contains(&thread.id));
        let is_runnable = ours.chain(own.iter().copied()).any(|thread| thread.is_runnable);
        if usage.cpu <= self.cpu && !is_runnable {
            usage.activity = if may_read { activity::of(&own) } else { Activity::Sleeping };
        }
    }
}

/// All zeros if the system will not tell.
pub fn memory(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the call writes at most `size` bytes.
    unsafe { GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}
