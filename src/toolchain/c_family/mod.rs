//! C and C++, with GCC or Clang.

mod build;
mod compiler;
mod crash;
mod messages;
mod project;
mod sanitizer;
mod source;
#[cfg(test)]
mod tests;
mod uninitialised;
mod visual_studio;

use std::path::{Path, PathBuf};

use crate::language::Language;
use crate::text::regex;
use crate::toolchain::common::project::{ProjectRules, is_in};
use crate::toolchain::common::{Environment, Installation, Query, Toolchain, follow_up};

pub const C: Toolchain = Toolchain {
    grammar: compiler::C.grammar,
    query: Query {
        commands: &["gcc", "clang", "cc"],
        question: |command| command.arg("-v"),
        read: |command, answer| read_installation("C", command, answer),
        install: if cfg!(windows) { messages::INSTALL_MINGW } else { messages::INSTALL_C },
    },
    environment: Environment {
        fixed: &[],
        settings: &["clang"],
        locators: &[],
        inherited: &[],
        selectors: &[],
        home_paths: &[],
        runtimes: &[],
        shims: &[],
    },
    recipe: build::recipe,
    read_crash: crash::read_crash,
    crash_reader_order: 1,
    // The build warns of these, along with the other things that only Windows has.
    keyboard_uses: &[],
    project: project::RULES,
    #[cfg(any(fuzzing, test))]
    inspect: |text| {
        _ = source::has_no_exit_code(&super::common::parse_with(tree_sitter_c::LANGUAGE, text))
    },
};

pub const CPP: Toolchain = Toolchain {
    grammar: compiler::CPP.grammar,
    query: Query {
        commands: &["g++", "clang++", "c++"],
        question: C.query.question,
        read: |command, answer| read_installation("C++", command, answer),
        install: if cfg!(windows) { messages::INSTALL_MINGW } else { messages::INSTALL_CPP },
    },
    project: ProjectRules {
        can_include: |path| project::is_header(path) || is_in(path, Language::C),
        ..project::RULES
    },
    ..C
};

/// Its parts are the static libraries of the `language`, if it has them all.
fn read_installation(language: &str, command: &Path, answer: &str) -> Option<Installation> {
    // Such a Clang has Visual Studio's library and linker, and takes other flags.
    if regex!(r"Target: \S+-msvc").is_match(answer) {
        return None;
    }
    let version = regex!(r"\b(gcc|clang)[ -][^\d\n]{1,12} (\d+)\.").captures_iter(answer).last()?;
    let maker = if &version[1] == "gcc" { "GCC" } else { "Clang" };
    let locate = |library| {
        let path = follow_up(command, &format!("-print-file-name={library}"))?;
        Some(PathBuf::from(path.trim())).filter(|path| path.is_absolute())
    };
    let c_library = if cfg!(windows) { "libmingw32.a" } else { "libc.a" };
    let libraries = [c_library].into_iter().chain((language == "C++").then_some("libstdc++.a"));
    let parts = libraries.map(locate).collect::<Option<_>>().unwrap_or_default();
    let name = format!("{language} ({maker} {})", &version[2]);
    Some(Installation { name, executable: command.into(), parts })
}
