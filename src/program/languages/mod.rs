//! One module a language: how to find its toolchain, build a file, and read the trace of a crash.
//!
//! A source is built as a copy, so that nothing is written beside it.

mod csharp;
mod java;
mod javascript;
mod job;
mod keyboard;
mod native;
mod native_source;
mod native_trace;
mod no_console;
mod python;
mod rust;
mod sanitizer;
mod stack;
#[cfg(test)]
mod tests;
mod uninitialised;
mod visual_studio;

use std::path::Path;

pub use java::has_java_main;
use job::BuildJob;
pub use native_source::local_includes;

use super::build::BuildError;
use super::recipe::Recipe;
use super::toolchain::Toolchain;
use super::{Error, Options};
use crate::check::{Language, Source};
use crate::staging::{self, Cause, Staging};
use crate::text::regex;

pub fn find_toolchain(language: Language, options: &Options) -> Result<Toolchain, Error> {
    let query = match language {
        Language::Python => python::QUERY,
        Language::JavaScript => javascript::QUERY,
        Language::Java => java::QUERY,
        Language::CSharp => csharp::QUERY,
        Language::C => native::C.query,
        Language::Cpp => native::CPP.query,
        Language::Rust => rust::QUERY,
    };
    query.find(options)
}

pub fn recipe(
    language: Language,
    source: &Source,
    toolchain: &Toolchain,
    options: &Options,
) -> Result<Recipe, BuildError> {
    let job = BuildJob { source, toolchain, options };
    let mut recipe = match language {
        Language::Python => python::recipe(&job),
        Language::JavaScript => javascript::recipe(&job),
        Language::Java => java::recipe(&job),
        Language::CSharp => csharp::recipe(&job),
        Language::C => native::C.recipe(&job),
        Language::Cpp => native::CPP.recipe(&job),
        Language::Rust => rust::recipe(&job),
    }?;
    recipe.warnings.extend(keyboard::warning(source));
    Ok(recipe)
}

/// The interpreter that `command` would start in `folder`, if it is a version manager's shim.
pub fn behind_shim(
    command: &Path,
    folder: &Path,
    options: &Options,
) -> Result<Option<Toolchain>, Error> {
    let is_shim = command.parent().is_some_and(|parent| parent.ends_with("shims"));
    let name = command.file_stem().unwrap_or_default().to_string_lossy();
    let query = match &*name {
        "python" | "python3" if is_shim => python::QUERY,
        "node" if is_shim => javascript::QUERY,
        _ => return Ok(None),
    };
    query.ask(command, Some(folder.into()), options)
}

/// Reads the trace of a program whose language is not known, or else its last words.
pub fn read_any_trace(stderr: &str, staging: &Staging) -> Option<Cause> {
    staging::python::read_trace(stderr, staging)
        .or_else(|| java::read_trace(stderr, staging))
        .or_else(|| csharp::read_trace(stderr, staging))
        .or_else(|| rust::read_trace(stderr, staging))
        .or_else(|| native_trace::read_trace(stderr, staging))
        .or_else(|| staging::javascript::read_trace(stderr, staging))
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
    java::Structure::of(&text);
    csharp::hosted_text(&text);
    python::suits_worker(&text);
    native_source::has_no_exit_code(&text);
    let tree = super::parse(Language::JavaScript, &text);
    staging::javascript::is_module("", &tree);
    javascript::suits_worker(&tree);
    if let Some(form) = staging::function_form::FunctionForm::find(&tree) {
        assert_eq!(
            form.script.matches('\n').count(),
            text.matches('\n').count(),
            "line numbers must hold"
        );
    }
    read_any_trace(&text, &Staging::default());
}
