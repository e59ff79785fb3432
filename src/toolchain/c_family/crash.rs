//! Reads what a program in C or C++ prints when it crashes.

use super::messages::Fault;
use crate::language::{Cause, Staging};
use crate::text::{capture, regex};

pub fn read_crash(stderr: &str, staging: &Staging) -> Option<Cause> {
    let thrown = regex!(
        r"throwing an instance of '(.+)'(?:\n +what\(\): +(.*))?|uncaught exception of type (\S+?)(?:: (.*))?\n"
    );
    if let Some(thrown) = thrown.captures(stderr) {
        let kind = thrown.get(1).or(thrown.get(3))?.as_str();
        return Some(match thrown.get(2).or(thrown.get(4)) {
            _ if kind == "std::bad_alloc" => Cause::OutOfMemory,
            Some(what) => Cause::crash(&format!("{kind}: {}", what.as_str()), None),
            None => Cause::crash(&Fault::Uncaught(kind).to_string(), None),
        });
    }
    if let Some(found) = regex!(r"(?m)^(.+?):(\d+): .*: (Assertion .* failed)").captures(stderr) {
        return Some(Cause::crash(&found[3], staging.place(&found[1], &found[2])));
    }
    let abort = regex!(
        r"(?m)^(?:\*\*\* )?(stack smashing detected|buffer overflow detected|(?:free|malloc)\(\): .*|double free .*)"
    );
    Some(Cause::crash(capture(abort, stderr)?, None))
}
