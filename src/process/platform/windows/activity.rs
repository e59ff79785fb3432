//! Tells a program that waits for input from one that sleeps, by the system call that each of its
//! threads is in. Where that cannot be seen, as in a 32-bit program, it is only quiet.

use std::ffi::CStr;
use std::os::windows::io::AsRawHandle;
use std::ptr;
use std::time::Duration;

use windows_sys::Win32::System::Diagnostics::Debug::ReadProcessMemory;
use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleA, GetProcAddress};
use windows_sys::Win32::System::Threading::PROCESS_VM_READ;

use super::handles;
use super::threads::{Thread, duration};
use crate::process::platform::{Activity, DISTANT_TIMER};

/// The bytes of code with which `ntdll` makes one system call.
const CALL_LENGTH: u64 = 32;
/// Where the fifth argument of a call lies on the stack.
const FIFTH_ARGUMENT: u64 = 5 * 8;

/// What one blocked thread waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wait {
    /// Only a read from a pipe takes long enough to be seen.
    Input,
    /// Another thread or process, or a timer of the kind that runtimes keep for themselves.
    Peer,
    /// Perhaps the end of a sleep, after which the program goes on.
    Sleep,
}

/// What a program is doing as a whole, when none of its `threads` is runnable.
pub fn of(threads: &[&Thread]) -> Activity {
    let own = threads.iter().filter(|thread| !thread.serves_console);
    let waits: Vec<Wait> = own.map(|thread| wait_of(thread).unwrap_or(Wait::Sleep)).collect();
    if waits.contains(&Wait::Input) && !waits.contains(&Wait::Sleep) {
        Activity::InRead
    } else {
        Activity::Quiet
    }
}

fn wait_of(thread: &Thread) -> Option<Wait> {
    let (instruction, stack) = registers(thread)?;
    let is_in = |call: &CStr| {
        address_of(call).is_some_and(|start| (start..start + CALL_LENGTH).contains(&instruction))
    };
    Some(if is_in(c"NtReadFile") {
        Wait::Input
    } else if is_in(c"NtDelayExecution") {
        Wait::Sleep
    } else if !thread.is_first {
        Wait::Peer
    } else if is_in(c"NtWaitForSingleObject") {
        // A launcher that waits for the real program.
        Wait::Peer
    } else if is_in(c"NtRemoveIoCompletionEx") {
        // An event loop.
        let timeout = match read_word(thread, stack + FIFTH_ARGUMENT)? {
            0 => Duration::MAX,
            address => duration(read_word(thread, address)?.cast_signed()),
        };
        if timeout < DISTANT_TIMER { Wait::Sleep } else { Wait::Peer }
    } else {
        Wait::Sleep
    })
}

/// `ntdll` lies at the same address in every 64-bit process.
fn address_of(call: &CStr) -> Option<u64> {
    // SAFETY: both names end with a zero, and `ntdll` is never unloaded.
    let function = unsafe {
        GetProcAddress(GetModuleHandleA(c"ntdll.dll".as_ptr().cast()), call.as_ptr().cast())
    };
    Some(function? as usize as u64)
}

/// The instruction and stack pointers. The thread is blocked, so it need not be suspended.
#[cfg(target_arch = "x86_64")]
fn registers(thread: &Thread) -> Option<(u64, u64)> {
    use windows_sys::Win32::System::Diagnostics::Debug::{
        CONTEXT, CONTEXT_CONTROL_AMD64, GetThreadContext,
    };
    use windows_sys::Win32::System::Threading::{OpenThread, THREAD_GET_CONTEXT};

    #[repr(align(16))]
    struct Aligned(CONTEXT);

    // SAFETY: the result is null or a handle of our own.
    let handle = unsafe { handles::own(OpenThread(THREAD_GET_CONTEXT, 0, thread.id)) }.ok()?;
    let mut context =
        Aligned(CONTEXT { ContextFlags: CONTEXT_CONTROL_AMD64, ..Default::default() });
    // SAFETY: the handle is open, and the context is aligned as the call demands.
    handles::checked(unsafe { GetThreadContext(handle.as_raw_handle(), &mut context.0) }).ok()?;
    Some((context.0.Rip, context.0.Rsp))
}

#[cfg(not(target_arch = "x86_64"))]
fn registers(_thread: &Thread) -> Option<(u64, u64)> {
    None
}

fn read_word(thread: &Thread, address: u64) -> Option<u64> {
    let process = handles::open_process(thread.process, PROCESS_VM_READ).ok()?;
    let mut word = 0_u64;
    let (from, to) = (ptr::without_provenance(address as usize), ptr::from_mut(&mut word).cast());
    // SAFETY: the call writes at most eight bytes, and the address is used in the other process.
    let read = unsafe { ReadProcessMemory(process.as_raw_handle(), from, to, 8, ptr::null_mut()) };
    handles::checked(read).ok().map(|()| word)
}
