//! Runs any process, in a sandbox and within limits. Knows no language.
//!
//! A [`Launch`] says what to start. It runs in a [`Workspace`] or in a `warm` worker. Either way,
//! `supervise` feeds it input and collects its output, while a `watchdog` enforces the limits.
//! The calls that differ between systems are in `platform`.

pub mod access;
mod cleanup;
mod launch;
pub mod messages;
mod options;
mod parallel;
pub mod platform;
pub mod scratch;
mod supervise;
mod test_files;
mod warm;
mod watchdog;
mod workspace;

pub use launch::{Launch, MIB, Role};
pub use messages::{Doing, ProcessError};
pub use options::{Cancel, Options, confinement};
pub use parallel::{all_cores, lock, map_in_parallel};
pub use platform::Status;
pub use scratch::Scratch;
pub use supervise::{StopReason, Supervised, TOOL_ALLOWANCE, ToolRun, run_tool};
pub use warm::{Patience, Planner, Pool, Worker};
pub use watchdog::{Allowance, Limit};
pub use workspace::Workspace;

/// Makes Ctrl-C and the like end every program and remove every scratch folder before we die.
pub fn end_children_on_interrupt() {
    // Without the handler we can still work, and the kernel's limits end what is left.
    let _ = platform::on_interrupt(cleanup::clean_up_everything);
}
