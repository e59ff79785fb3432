//! The judges' formats: a file each, and a line in [`FORMATS`].

mod format;
mod icpc;
mod icpc_2025;
mod icpc_common;
mod oj;
mod softuni;
mod validators;
mod zerojudge;

pub use format::Format;
use format::Packed;

pub const FORMATS: &[Format] =
    &[icpc::FORMAT, icpc_2025::FORMAT, oj::FORMAT, softuni::FORMAT, zerojudge::FORMAT];
