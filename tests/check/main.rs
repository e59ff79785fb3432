//! `turnwise check` on real programs. The wrong ones are the right ones in `tests/programs` after
//! an edit, so that each test shows its mistake.

#[path = "../common/mod.rs"]
mod common;

mod blind_edits;
mod cases;
mod claims;
mod command_line;
mod leads;
#[cfg(target_os = "linux")]
mod machine;
mod mending;
mod misbehaviour;
mod named;
mod projects;
mod repairs;
mod right;
mod solution;
mod unconfined;
mod unnamed;
mod warm;
mod watch;
#[cfg(windows)]
mod windows;
