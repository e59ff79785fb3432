//! Rust, with the standard library alone.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use super::job::{BuildJob, as_author, staged};
use super::{native, stack};
use crate::check::Language;
use crate::program::access;
use crate::program::build::{Build, BuildError, executable_name};
use crate::program::options::MIB;
use crate::program::recipe::Recipe;
use crate::program::toolchain::{Toolchain, ToolchainQuery, follow_up};
use crate::staging::{Cause, Staging};
use crate::text::{capture, regex};

const SOURCE: &str = "solution.rs";

pub const QUERY: ToolchainQuery = ToolchainQuery {
    language: Language::Rust,
    commands: &["rustc"],
    question: &["--print=sysroot"],
    read: read_toolchain,
    install: "Rust, so that `rustc` is on PATH",
};

fn read_toolchain(_: &Path, answer: &str) -> Option<Toolchain> {
    let root = Path::new(answer.lines().next()?);
    let executable = root.join("bin").join(format!("rustc{EXE_SUFFIX}"));
    let version = follow_up(&executable, "--version")?;
    let version = capture(regex!(r"rustc (\d+\.\d+)"), &version)?;
    Some(Toolchain { name: format!("Rust {version}"), executable, parts: vec![root.into()] })
}

pub fn recipe(job: &BuildJob) -> Result<Recipe, BuildError> {
    let linker = which::which("cc").map_or(Vec::new(), |cc| access::installation(&cc));
    let stack = job.options.limits.memory;
    let link_flags = match uses_microsofts_linker(job.toolchain) {
        true => vec![format!("/STACK:{}", stack.min(stack::LARGEST))],
        false => stack::link_flags(stack),
    };
    let staging = Staging::by_name(job.source, SOURCE);
    let mut texts = job.texts();
    let mut speed = &["-O"][..];
    if job.options.switched {
        texts[0].extend(["\n", include_str!("../workers/switch/switch.rs")]);
        speed = &["-Cdebug-assertions=off", "--cap-lints=allow"];
    }
    let rustc = |edition: &str| {
        let launch = job.toolchain.launch().reading(&linker);
        let launch = launch.args(link_flags.iter().map(|flag| format!("-Clink-arg={flag}")));
        launch
            .args(speed)
            .args(["-Awarnings", "--crate-name=solution", "--edition", edition])
            .args([&staging.paths[0], "-o", &executable_name()])
    };
    let build = Build::new(job.toolchain, &staged(&staging, &texts), rustc("2021"))
        .with_file(stack::FILE, stack::SOURCE);
    let built = build.or_on(&["2024"], rustc("2024")).run(job.options);
    let folder = as_author(&staging, built)?;
    let launch = native::launch(job.toolchain, &folder).with_stack(stack);
    Ok(Recipe { staging, ..Recipe::new(launch, 8 * MIB, read_trace) })
}

fn uses_microsofts_linker(toolchain: &Toolchain) -> bool {
    cfg!(windows) && follow_up(&toolchain.executable, "-vV").is_some_and(|it| it.contains("-msvc"))
}

pub fn read_trace(stderr: &str, staging: &Staging) -> Option<Cause> {
    if regex!(r"memory allocation of \d+ bytes failed").is_match(stderr) {
        return Some(Cause::OutOfMemory);
    }
    if stderr.contains("has overflowed its stack") {
        return Some(Cause::crash("stack overflow", None));
    }
    let panic = regex!(r"panicked at (.*):\n(.*)").captures(stderr)?;
    let place = staging.places(regex!(r"^(.+):(\d+):\d+$"), &panic[1]).next();
    Some(Cause::crash(&format!("panic: {}", &panic[2]), place))
}
