//! Processes on Windows: one job object a run, and a thread for each pipe.

mod activity;
mod handles;
mod job;
mod process;
mod threads;
mod usage;

use std::path::Path;
use std::sync::OnceLock;
use std::{fs, io};

use handles::checked;
pub use process::Process;
use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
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
    has_code_pages: true,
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
