//! Processes on Windows: one job object a run, and a thread for each pipe.

mod job;
mod process;

use std::path::Path;
use std::sync::OnceLock;
use std::{fs, io};

use job::{Group, checked};
pub use process::Process;
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::core::BOOL;

use super::Conventions;

pub const CONVENTIONS: Conventions = Conventions {
    // `python` and `python3` may be stubs that only open the Store.
    pythons: &["py", "python", "python3"],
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
};

/// Lets the owner change or remove a file.
pub fn grant_owner_access(path: &Path) -> io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    #[expect(clippy::permissions_set_readonly_false, reason = "it warns about Unix")]
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions)
}

/// Calls `tidy` when the user interrupts us, and then lets Windows end the process.
pub fn on_interrupt(tidy: fn()) -> io::Result<()> {
    static TIDY: OnceLock<fn()> = OnceLock::new();
    extern "system" fn handle(_event: u32) -> BOOL {
        if let Some(tidy) = TIDY.get() {
            tidy();
        }
        false.into()
    }
    TIDY.get_or_init(|| tidy);
    // SAFETY: the handler is a function, so it lives as long as the process.
    checked(unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) })
}
