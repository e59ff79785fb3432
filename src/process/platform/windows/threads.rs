//! The system's list of all threads, with the state of each.

use std::time::Duration;

use windows_sys::Wdk::System::SystemInformation::{
    NtQuerySystemInformation, SystemProcessInformation,
};
use windows_sys::Win32::Foundation::STATUS_INFO_LENGTH_MISMATCH;
use windows_sys::Win32::System::WindowsProgramming::{
    SYSTEM_PROCESS_INFORMATION as ProcessEntry, SYSTEM_THREAD_INFORMATION as ThreadEntry,
};

/// Ready, running, on standby, waiting for its stack to be paged in, and about to be ready.
const RUNNABLE_STATES: [u32; 5] = [1, 2, 3, 6, 7];

pub struct Thread {
    pub id: u32,
    pub process: u32,
    /// Whether it is the oldest of its process.
    pub is_first: bool,
    /// Whether its process is the host of a console, and so Windows's own.
    pub serves_console: bool,
    /// Whether it runs, or would if it had a processor.
    pub is_runnable: bool,
    pub cpu: Duration,
}

/// Empty if the system will not tell. It takes some milliseconds.
pub fn all() -> Vec<Thread> {
    let Some(list) = process_list() else { return Vec::new() };
    let mut threads = Vec::new();
    let mut next = list.as_ptr().cast::<ProcessEntry>();
    loop {
        // SAFETY: the system has filled `list` with a chain of processes. Each is followed by its
        // threads, and its name lies in `list` too.
        let (process, entries, name) = unsafe {
            let process = next.read_unaligned();
            let entries = copy(next.add(1).cast::<ThreadEntry>(), process.NumberOfThreads as usize);
            let name = copy(process.ImageName.Buffer, usize::from(process.ImageName.Length) / 2);
            (process, entries, String::from_utf16_lossy(&name))
        };
        // `Reserved1` holds the time in the kernel, the time in the program, and when it started.
        let oldest = entries.iter().min_by_key(|entry| entry.Reserved1[2]);
        threads.extend(entries.iter().map(|entry| Thread {
            id: entry.ClientId.UniqueThread as u32,
            process: process.UniqueProcessId as u32,
            is_first: oldest.is_some_and(|oldest| std::ptr::eq(oldest, entry)),
            serves_console: name.eq_ignore_ascii_case("conhost.exe"),
            is_runnable: RUNNABLE_STATES.contains(&entry.ThreadState),
            cpu: duration(entry.Reserved1[0] + entry.Reserved1[1]),
        }));
        match process.NextEntryOffset {
            0 => return threads,
            // SAFETY: the offset leads to the next process in `list`.
            offset => next = unsafe { next.byte_add(offset as usize) },
        }
    }
}

/// # Safety
///
/// `count` values must lie at `first`. They need not be aligned, and under Wine they are not.
unsafe fn copy<T: Copy>(first: *const T, count: usize) -> Vec<T> {
    // SAFETY: the caller vouches for them.
    (0..count).map(|index| unsafe { first.add(index).read_unaligned() }).collect()
}

/// Windows counts time in ticks of 100 ns.
pub fn duration(ticks: i64) -> Duration {
    Duration::from_nanos(ticks.unsigned_abs().saturating_mul(100))
}

/// In words, since the call wants an aligned buffer.
fn process_list() -> Option<Vec<u64>> {
    let mut size: u32 = 1 << 20;
    loop {
        let mut list = vec![0; size as usize / 8];
        let buffer = list.as_mut_ptr().cast();
        // SAFETY: the call writes at most `size` bytes.
        match unsafe { NtQuerySystemInformation(SystemProcessInformation, buffer, size, &mut 0) } {
            0 => return Some(list),
            STATUS_INFO_LENGTH_MISMATCH => size = size.checked_mul(2)?,
            _ => return None,
        }
    }
}
