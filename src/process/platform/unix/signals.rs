//! Signals: those that interrupt us, and those that end a program.

use std::{io, mem, ptr, thread};

use libc::c_int;
use signal_hook::iterator::Signals;
use signal_hook::low_level;

use crate::process::messages;
use crate::process::platform::Status;

/// Calls `clean_up` when the user interrupts us, and then dies as the signal asks.
pub fn on_interrupt(clean_up: fn()) -> io::Result<()> {
    let interrupts = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT];
    // `nohup` asks us to survive a hang-up.
    let is_handled = |&signal: &c_int| signal != libc::SIGHUP || !is_ignored(signal);
    let mut signals = Signals::new(interrupts.into_iter().filter(is_handled))?;
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            clean_up();
            let _ = low_level::emulate_default_handler(signal);
            low_level::exit(128 + signal);
        }
    })?;
    Ok(())
}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Reads the status that `wait` gives.
pub fn status(raw: c_int) -> Status {
    if !libc::WIFSIGNALED(raw) {
        return Status::Code(libc::WEXITSTATUS(raw));
    }
    Status::Fault(match libc::WTERMSIG(raw) {
        libc::SIGSEGV => messages::SEGMENTATION_FAULT.into(),
        libc::SIGBUS => "bus error".into(),
        libc::SIGFPE => messages::ARITHMETIC_ERROR.into(),
        libc::SIGABRT => messages::ABORTED.into(),
        libc::SIGILL | libc::SIGTRAP => messages::ILLEGAL_INSTRUCTION.into(),
        libc::SIGXFSZ => messages::FILE_TOO_LARGE.into(),
        signal => match low_level::signal_name(signal) {
            Some(name) => format!("killed by {name}"),
            None => format!("killed by signal {signal}"),
        },
    })
}
