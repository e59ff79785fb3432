//! Rust, with the standard library alone.

mod build;
mod crash;
mod messages;
mod project;

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use crate::text::{capture, regex};
use crate::toolchain::common::{Environment, Installation, Query, Toolchain, follow_up};

pub const TOOLCHAIN: Toolchain = Toolchain {
    grammar: || tree_sitter_rust::LANGUAGE.into(),
    query: Query {
        commands: &["rustc"],
        question: |command| command.args(["--print=sysroot"]),
        read: read_installation,
        install: messages::INSTALL,
    },
    environment: Environment {
        fixed: &[],
        settings: &[],
        locators: &["RUSTUP_HOME"],
        inherited: &["RUSTUP_TOOLCHAIN"],
        selectors: &["RUSTUP_"],
        home_paths: &[".rustup", ".rustup/settings.toml"],
        runtimes: &[],
        shims: &[],
    },
    recipe: build::recipe,
    read_crash: crash::read_crash,
    crash_reader_order: 0,
    keyboard_uses: &[],
    project: project::RULES,
    #[cfg(any(fuzzing, test))]
    inspect: |_| {},
};

fn read_installation(_: &Path, answer: &str) -> Option<Installation> {
    let root = Path::new(answer.lines().next()?);
    let executable = root.join("bin").join(format!("rustc{EXE_SUFFIX}"));
    let version = follow_up(&executable, "--version")?;
    let version = capture(regex!(r"rustc (\d+\.\d+)"), &version)?;
    Some(Installation { name: format!("Rust {version}"), executable, parts: vec![root.into()] })
}
