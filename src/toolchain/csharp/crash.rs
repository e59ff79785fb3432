//! Reads what a C# program prints when it crashes.

use crate::language::{Cause, Staging};
use crate::process::messages::STACK_OVERFLOW;
use crate::text::regex;

pub fn read_crash(stderr: &str, staging: &Staging) -> Option<Cause> {
    if regex!(r"(?m)^Out of memory\.|System\.OutOfMemoryException").is_match(stderr) {
        return Some(Cause::OutOfMemory);
    }
    if regex!(r"(?m)^Stack overflow\.").is_match(stderr) {
        return Some(Cause::crash(STACK_OVERFLOW, None));
    }
    let (_, trace) = stderr.rsplit_once("Unhandled exception. ")?;
    let trace = match trace.split_once(" ---> ") {
        Some((_, cause)) if trace.starts_with("System.TypeInitializationException") => cause,
        _ => trace,
    };
    let error = regex!(r"\A(?:\w+\.)*").replace(trace.lines().next()?, "");
    let frame = regex!(r" in (.+):line (\d+)");
    Some(Cause::crash(&error, staging.places(frame, trace).next()))
}
