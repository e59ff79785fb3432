//! Processes on Windows: one job object per run, and a thread for each pipe.

mod activity;
mod handles;
mod job;
mod process;
mod threads;
mod usage;

use std::ffi::OsString;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use handles::checked;
pub use process::Process;
use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::core::BOOL;

/// Lets the owner change or remove a file.
pub fn grant_owner_access(path: &Path) -> io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    #[expect(clippy::permissions_set_readonly_false, reason = "it warns about Unix")]
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions)
}

/// An ASCII path to `folder`, if the drive keeps short names. Some compilers and runtimes
/// read their arguments in the system's code page, which may lack the user's name.
pub fn ascii_name(folder: PathBuf) -> PathBuf {
    if folder.as_os_str().is_ascii() {
        return folder;
    }
    let long: Vec<u16> = folder.as_os_str().encode_wide().chain([0]).collect();
    let mut short = vec![0; 32 << 10];
    // SAFETY: `long` ends with a zero, and the call writes at most `short.len()` units.
    let length =
        unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    match short.get(..length as usize) {
        Some([]) | None => folder,
        Some(name) => OsString::from_wide(name).into(),
    }
}

/// Calls `clean_up` when the user interrupts us, and then ends the process as Windows would.
pub fn on_interrupt(clean_up: fn()) -> io::Result<()> {
    static CLEAN_UP: OnceLock<fn()> = OnceLock::new();
    extern "system" fn handle(_event: u32) -> BOOL {
        if let Some(clean_up) = CLEAN_UP.get() {
            clean_up();
        }
        // Left to itself, Wine would exit with 0, which means that a program was accepted.
        std::process::exit(STATUS_CONTROL_C_EXIT)
    }
    CLEAN_UP.get_or_init(|| clean_up);
    // SAFETY: the handler is a function, so it lives as long as the process.
    checked(unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) })
}
