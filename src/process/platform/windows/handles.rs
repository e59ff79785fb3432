//! What Windows's calls return, as Rust's results and owned handles.

use std::io;
use std::os::windows::io::{HandleOrNull, OwnedHandle, RawHandle};

use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_ACCESS_RIGHTS};
use windows_sys::core::BOOL;

pub fn checked(succeeded: BOOL) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// # Safety
///
/// `handle` must be null, or else open and not owned by anything.
pub unsafe fn own(handle: RawHandle) -> io::Result<OwnedHandle> {
    // SAFETY: the caller vouches for it.
    let handle = unsafe { HandleOrNull::from_raw_handle(handle) };
    OwnedHandle::try_from(handle).map_err(|_| io::Error::last_os_error())
}

pub fn open_process(id: u32, rights: PROCESS_ACCESS_RIGHTS) -> io::Result<OwnedHandle> {
    // SAFETY: the result is null or a handle of our own.
    unsafe { own(OpenProcess(rights, false.into(), id)) }
}
