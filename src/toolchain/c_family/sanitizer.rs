//! C and C++ under the address and undefined-behaviour sanitizers.

use super::crash;
use super::messages::{FINDINGS, Fault};
use crate::language::{Cause, Staging};
use crate::process::{Launch, MIB};
use crate::text::{capture, regex};
use crate::toolchain::common::Recipe;

pub const UNBUFFERED: &str = "unbuffered.c";

pub const FLAGS: &[&str] = &[
    UNBUFFERED,
    "-g1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    // Finds an index past a vector's size that is still within its capacity.
    "-D_GLIBCXX_ASSERTIONS",
];

/// For a build in which no other fault can hide a write.
pub fn flags_for_writes(is_gcc: bool) -> Vec<&'static str> {
    let no_reads: &[&str] = match is_gcc {
        true => &["--param=asan-instrument-reads=0"],
        false => &["-mllvm", "-asan-instrument-reads=0"],
    };
    [&[UNBUFFERED, "-g1", "-fsanitize=address", "-D_GLIBCXX_SANITIZE_VECTOR"], no_reads].concat()
}

const ADDRESS_OPTIONS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:\
    quarantine_size_mb=16:detect_stack_use_after_return=0";

pub fn recipe(launch: Launch) -> Recipe {
    let launch =
        launch.env("ASAN_OPTIONS", ADDRESS_OPTIONS).env("UBSAN_OPTIONS", "print_stacktrace=1");
    // Only a report is a finding: a sanitizer that cannot start also ends badly.
    Recipe { is_crash: |_| false, ..Recipe::new(launch, 128 * MIB, read_crash) }
}

pub fn recipe_for_writes(launch: Launch, finds_line: bool) -> Recipe {
    let options = format!("{ADDRESS_OPTIONS}:check_printf=0:symbolize={}", u8::from(finds_line));
    let mut recipe = recipe(launch);
    recipe.launch = recipe.launch.env("ASAN_OPTIONS", options);
    recipe.read_crash = |stderr, staging| {
        let write =
            regex!(r"AddressSanitizer: [\w-]+-(over|under)flow on address .*\nWRITE of size");
        read_crash(stderr, staging).filter(|_| write.is_match(stderr))
    };
    recipe
}

fn read_crash(stderr: &str, staging: &Staging) -> Option<Cause> {
    let place = staging.places(regex!(r"(?m)^(.+?):(\d+)"), stderr).next();
    if let Some(error) = capture(regex!(r"runtime error: (.*)"), stderr) {
        // Addresses differ from run to run.
        return Some(Cause::crash(&regex!(r" 0x[0-9a-f]+").replace_all(error, ""), place));
    }
    let kind = capture(regex!(r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)"), stderr)?;
    if regex!("^(out|allocat|requested|failed)").is_match(kind) {
        return Some(Cause::OutOfMemory);
    }
    if let Some(condition) = capture(regex!(r"/c\+\+/.*Assertion '(.*)' failed"), stderr) {
        let is_empty = condition.contains("empty");
        let fault = if is_empty { Fault::EmptyContainer } else { Fault::BadIndex };
        return Some(Cause::crash(&fault.to_string(), place));
    }
    if let Some(Cause::Crash(crash)) = crash::read_crash(stderr, staging) {
        return Some(Cause::crash(&crash.message, place));
    }
    let plain = FINDINGS.iter().find(|(name, _)| kind.contains(name));
    let plain = plain.map_or(kind, |(_, plain)| plain);
    let message = match capture(regex!(r"(?m)^(READ|WRITE) of size"), stderr) {
        Some("READ") => Fault::Read(plain).to_string(),
        Some(_) => Fault::Write(plain).to_string(),
        None => plain.to_owned(),
    };
    Some(Cause::crash(&message, place))
}
