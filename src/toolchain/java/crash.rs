//! Reads what a Java program prints when it crashes.

use crate::language::{Cause, Staging};
use crate::text::{capture, regex};

pub fn read_crash(stderr: &str, staging: &Staging) -> Option<Cause> {
    let Some((_, trace)) = stderr.rsplit_once("Exception in thread \"main\" ") else {
        let unstartable = regex!(r"(?m)^Error: (Main method .*?)(?:, please.*)?$");
        return Some(Cause::crash(capture(unstartable, stderr)?, None));
    };
    // On Windows those words can be held back until the end.
    let trace = if trace.is_empty() { &stderr[stderr.find("java.lang.")?..] } else { trace };
    let trace = match trace.split_once("\nCaused by: ") {
        Some((_, cause)) if trace.starts_with("java.lang.ExceptionInInitializerError") => cause,
        _ => trace,
    };
    let error = regex!(r"\A(?:[a-z]\w*\.)*").replace(trace.lines().next()?, "");
    if error.starts_with("OutOfMemoryError") {
        return Some(Cause::OutOfMemory);
    }
    // The runtime's own frames name a module, as in `java.base/java.util.Scanner`.
    let frame = regex!(r"\tat [^/(]+\((.+):(\d+)\)");
    Some(Cause::crash(&error, staging.places(frame, trace).next()))
}
