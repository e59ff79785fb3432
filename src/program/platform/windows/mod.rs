//! Processes on Windows: one job object a run, and a thread for each pipe.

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

use super::Conventions;

pub const CONVENTIONS: Conventions = Conventions {
    // The Store's stubs for `python` and `python3` fail when given arguments, and so are passed
    // over. `py` comes after `python` because it knows nothing of an active conda environment.
    pythons: &["python", "py", "python3"],
    essential_variables: &[
        "PATH",
        "PATHEXT",
        "COMSPEC",
        "SystemRoot",
        "SystemDrive",
        "windir",
        "ProgramData",
        "ProgramFiles",
        "ProgramFiles(x86)",
        "LOCALAPPDATA",
        "INCLUDE",
        "LIB",
    ],
    forks: false,
    c_library: "libmingw32.a",
    // Or else `printf` is that of an old Windows library, which lacks `%zu` and `%Lf`.
    c_flags: &["-D__USE_MINGW_ANSI_STDIO=1"],
    stack_flag: Some(|bytes| format!("-Wl,--stack,{bytes}")),
};

/// Lets the owner change or remove a file.
pub fn grant_owner_access(path: &Path) -> io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    #[expect(clippy::permissions_set_readonly_false, reason = "it warns about Unix")]
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions)
}

/// Another path to a folder whose own has other letters, if the drive keeps short names. Java and
/// GCC read their arguments in the system's code page, which may lack the user's name.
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

/// Calls `tidy` when the user interrupts us, and then ends the process as Windows would.
pub fn on_interrupt(tidy: fn()) -> io::Result<()> {
    static TIDY: OnceLock<fn()> = OnceLock::new();
    extern "system" fn handle(_event: u32) -> BOOL {
        if let Some(tidy) = TIDY.get() {
            tidy();
        }
        // Left to itself, Wine would exit with 0, which means that a program was accepted.
        std::process::exit(STATUS_CONTROL_C_EXIT)
    }
    TIDY.get_or_init(|| tidy);
    // SAFETY: the handler is a function, so it lives as long as the process.
    checked(unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) })
}
