//! The exit codes other than success.

/// A judged program failed.
pub const FAILED: u8 = 1;

/// The call, the input or the machine is at fault.
pub const FAULT: u8 = 2;
