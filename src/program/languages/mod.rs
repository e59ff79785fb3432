//! One module a language: how to find its toolchain, build a file, and read the trace of a crash.
//!
//! A source is built as a copy under a plain name, so that its own name and folder never matter.

/// A regular expression that is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($pattern).expect("the pattern is valid")
        });
        &*REGEX
    }};
}

mod code;
mod csharp;
mod function_form;
mod java;
mod javascript;
mod native;
mod python;
mod rust;
mod sanitizer;
mod stack;
mod visual_studio;

use std::path::{Path, PathBuf};

use regex_lite::Regex;

use super::{
    Error, Language, Options,
    build::Refusal,
    recipe::{Cause, Recipe, Staged},
    toolchain::Toolchain,
};

/// One file to build, and what to build it with.
struct Job<'a> {
    /// The name under which its author knows it.
    name: &'a str,
    text: &'a str,
    toolchain: &'a Toolchain,
    options: &'a Options,
}

impl Job<'_> {
    /// Puts the author's file name in place of `staged` in a compiler's complaint.
    fn as_author<T>(&self, staged: &str, built: Result<T, Refusal>) -> Result<T, Refusal> {
        built.map_err(|refusal| match refusal {
            Refusal::Rejected(message) => Refusal::Rejected(message.replace(staged, self.name)),
            fault => fault,
        })
    }

    fn staged_at(&self, copy: &str) -> Option<Staged> {
        Some(Staged { copy: copy.to_owned(), original: self.name.to_owned() })
    }
}

pub fn find_toolchain(language: Language, options: &Options) -> Result<Toolchain, Error> {
    let search = match language {
        Language::Python => python::SEARCH,
        Language::JavaScript => javascript::SEARCH,
        Language::Java => java::SEARCH,
        Language::CSharp => csharp::SEARCH,
        Language::C => native::C.search,
        Language::Cpp => native::CPP.search,
        Language::Rust => rust::SEARCH,
    };
    search.find(options)
}

/// Builds `text`, which its author knows as the file `name`.
pub fn recipe(
    language: Language,
    name: &str,
    text: &str,
    toolchain: &Toolchain,
    options: &Options,
) -> Result<Recipe, Refusal> {
    let job = Job { name, text, toolchain, options };
    match language {
        Language::Python => python::recipe(&job),
        Language::JavaScript => javascript::recipe(&job),
        Language::Java => java::recipe(&job),
        Language::CSharp => csharp::recipe(&job),
        Language::C => native::C.recipe(&job),
        Language::Cpp => native::CPP.recipe(&job),
        Language::Rust => rust::recipe(&job),
    }
}

/// The interpreter that `command` would start in `folder`, if it is a version manager's shim.
pub fn behind_shim(
    command: &Path,
    folder: &Path,
    options: &Options,
) -> Result<Option<Toolchain>, Error> {
    let is_shim = command.parent().is_some_and(|parent| parent.ends_with("shims"));
    let name = command.file_stem().unwrap_or_default().to_string_lossy();
    let search = match &*name {
        "python" | "python3" if is_shim => python::SEARCH,
        "node" if is_shim => javascript::SEARCH,
        _ => return Ok(None),
    };
    search.ask(command, Some(folder.into()), options)
}

/// Reads the trace of a program whose language is not known, or else its last words.
pub fn read_any_trace(stderr: &str) -> Option<Cause> {
    python::read_trace(stderr)
        .or_else(|| java::read_trace(stderr, None))
        .or_else(|| csharp::read_trace(stderr))
        .or_else(|| rust::read_trace(stderr))
        .or_else(|| native::read_trace(stderr))
        .or_else(|| javascript::read_trace(stderr))
        .or_else(|| {
            let complaint =
                regex!(r"(?im)^.*(permission denied|no such file|not found|could not find).*$");
            Some(Cause::crash(complaint.find(stderr)?.as_str(), None))
        })
}

/// Runs all that reads a source file or a trace, and needs no toolchain.
#[cfg(any(fuzzing, test))]
pub fn inspect_as_everything(bytes: &[u8]) {
    let text = super::source::decode(bytes);
    java::Layout::of(&text);
    csharp::hosted_text(&text);
    javascript::is_module("", &code::bare(&text, code::Syntax::JavaScript));
    if let Some(form) = function_form::FunctionForm::find(&text) {
        assert_eq!(
            form.script.matches('\n').count(),
            text.matches('\n').count(),
            "line numbers must hold"
        );
    }
    read_any_trace(&text);
}

/// What the first group of `pattern` first matches.
fn capture<'a>(pattern: &Regex, text: &'a str) -> Option<&'a str> {
    Some(pattern.captures(text)?.get(1)?.as_str())
}

/// The same, as a line number.
fn line_number(pattern: &Regex, text: &str) -> Option<u32> {
    capture(pattern, text)?.parse().ok()
}

/// For a build that is only a help: its rejection means that we do without it.
fn optional(built: Result<PathBuf, Refusal>) -> Result<Option<PathBuf>, Error> {
    match built {
        Ok(folder) => Ok(Some(folder)),
        Err(Refusal::Rejected(_) | Refusal::Fault(Error::BrokenToolchain { .. })) => Ok(None),
        Err(Refusal::Fault(error)) => Err(error),
    }
}
