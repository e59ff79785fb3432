//! Reads what a Rust program prints when it crashes.

use crate::language::{Cause, Staging};
use crate::process::messages::STACK_OVERFLOW;
use crate::text::regex;

pub fn read_crash(stderr: &str, staging: &Staging) -> Option<Cause> {
    if regex!(r"memory allocation of \d+ bytes failed").is_match(stderr) {
        return Some(Cause::OutOfMemory);
    }
    if stderr.contains("has overflowed its stack") {
        return Some(Cause::crash(STACK_OVERFLOW, None));
    }
    let panic = regex!(r"panicked at (.*):\n(.*)").captures(stderr)?;
    let place = staging.places(regex!(r"^(.+):(\d+):\d+$"), &panic[1]).next();
    Some(Cause::crash(&format!("panic: {}", &panic[2]), place))
}
