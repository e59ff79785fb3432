//! The list of languages, and the entry points that choose among them.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::common::{BuildMode, Context, Error, Installation, Toolchain, parse_with};
use super::{c_family, csharp, java, javascript, python, rust};
use crate::language::syntax::Tree;
use crate::language::{Cause, Language, Staging};
use crate::process::{Launch, Options, access};
use crate::text::regex;

pub fn of(language: Language) -> &'static Toolchain {
    match language {
        Language::Python => &python::TOOLCHAIN,
        Language::JavaScript => &javascript::TOOLCHAIN,
        Language::Java => &java::TOOLCHAIN,
        Language::CSharp => &csharp::TOOLCHAIN,
        Language::C => &c_family::C,
        Language::Cpp => &c_family::CPP,
        Language::Rust => &rust::TOOLCHAIN,
    }
}

pub fn all() -> impl Iterator<Item = &'static Toolchain> {
    Language::ALL.into_iter().map(of)
}

/// One list from every language's table, joined together.
pub fn gather<T: Copy + 'static>(list: fn(&Toolchain) -> &'static [T]) -> impl Iterator<Item = T> {
    all().flat_map(list).copied()
}

pub fn parse(language: Language, text: &str) -> Tree {
    parse_with((of(language).grammar)(), text)
}

/// Adds what the runtimes of all languages need, since any program may start any of them.
pub fn for_any_runtime(launch: Launch) -> Launch {
    static SETTINGS: LazyLock<Vec<PathBuf>> =
        LazyLock::new(|| access::settings(&Vec::from_iter(gather(|it| it.environment.settings))));
    launch.envs(gather(|it| it.environment.fixed)).reading(&*SETTINGS)
}

/// Finds the compiler or interpreter for `language`.
pub fn context(language: Language, options: Options, mode: BuildMode) -> Result<Context, Error> {
    let Toolchain { query, environment, .. } = of(language);
    let missing = Error::MissingToolchain { language: language.name(), install: query.install };
    let installation = query.find(environment, for_any_runtime, &options)?.ok_or(missing)?;
    Ok(Context { tool: for_any_runtime(installation.launch()), installation, options, mode })
}

/// The interpreter that `command` would start in `folder`, if it is a version manager's shim.
pub fn behind_shim(
    command: &Path,
    folder: &Path,
    options: &Options,
) -> Result<Option<Installation>, Error> {
    let is_shim = command.parent().is_some_and(|parent| parent.ends_with("shims"));
    let name = command.file_stem().unwrap_or_default().to_string_lossy();
    let owner = all().find(|it| is_shim && it.environment.shims.contains(&&*name));
    let Some(owner) = owner else { return Ok(None) };
    let launch = Launch { folder: Some(folder.into()), ..for_any_runtime(Launch::new(command)) };
    Ok(owner.query.ask(launch, options)?)
}

/// Reads the trace of a program whose language is not known, or else looks for a shell's error.
pub fn read_any_crash(stderr: &str, staging: &Staging) -> Option<Cause> {
    let mut toolchains: Vec<_> = all().collect();
    toolchains.sort_by_key(|it| it.crash_reader_order);
    toolchains.iter().find_map(|it| (it.read_crash)(stderr, staging)).or_else(|| {
        let shell_error =
            regex!(r"(?im)^.*(permission denied|no such file|not found|could not find).*$");
        Some(Cause::crash(shell_error.find(stderr)?.as_str(), None))
    })
}
