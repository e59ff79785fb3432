//! Reads the files of an exercise's folder.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::examples::FOLDERS;
use crate::check::Language;
use crate::custom::settings::{self, Settings, Unit};
use crate::custom::{Fault, Parts};
use crate::exercise::{BoxError, SourceFile};
use crate::program::read_source;

/// What the names of a teacher's programs are before their dot.
const REFERENCE: &str = "reference";
const CHECKER: &str = "checker";
const GENERATOR: &str = "generator";
pub const PROGRAMS: [&str; 3] = [REFERENCE, CHECKER, GENERATOR];
/// The folder of wrong programs.
pub const MISTAKES: &str = "mistakes";

pub fn read(folder: &Path) -> Result<Parts, BoxError> {
    let real = folder.canonicalize()?;
    let files = list(folder)?;
    let checker = program(&files, CHECKER)?;
    let settings = match text(&files, settings::FILE)? {
        Some(text) => Settings::parse(&text)?,
        None if checker.is_none() => settings_of_a_package(&files)?,
        None => Settings::default(),
    };
    Ok(Parts {
        name: real.file_name().unwrap_or(real.as_os_str()).to_string_lossy().into(),
        settings,
        statement: text(&files, "statement.md")?,
        description: text(&files, "input.txt")?,
        examples: super::examples::read(folder)?,
        reference: program(&files, REFERENCE)?,
        nudged: Vec::new(),
        checker,
        generator: program(&files, GENERATOR)?,
        mistakes: mistakes(&files)?,
    })
}

/// Programs and folders that [`read`] passes over, and that a teacher may have misnamed.
pub fn unused(folder: &Path) -> Result<Vec<String>, BoxError> {
    let is_unused = |path: &&PathBuf| {
        let name = name_of(path).to_lowercase();
        if path.is_dir() {
            let holds_examples = FOLDERS.iter().any(|known| Path::new(known).starts_with(&name));
            return name != MISTAKES && !holds_examples;
        }
        program_name(path).is_some() && !PROGRAMS.iter().any(|stem| has_stem(path, stem))
    };
    Ok(list(folder)?.iter().filter(is_unused).map(|path| name_of(path)).collect())
}

/// Whether the folder has what an exercise has, and a handout does not.
pub fn has_a_teachers_files(folder: &Path) -> Result<bool, BoxError> {
    let files = list(folder)?;
    Ok(named(&files, FOLDERS[0]).is_some() || files.iter().any(|path| has_stem(path, REFERENCE)))
}

/// What editors and systems leave in a folder.
pub fn is_clutter(path: &Path) -> bool {
    let name = name_of(path);
    name.starts_with(['.', '#']) || name.ends_with('~') || name.starts_with("__")
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// In the order of their names.
fn list(folder: &Path) -> Result<Vec<PathBuf>, BoxError> {
    let paths =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        paths.map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
    paths.retain(|path| !is_clutter(path));
    paths.sort();
    Ok(paths)
}

/// Whatever its case, and with the `.txt` that Notepad adds.
fn named<'a>(files: &'a [PathBuf], name: &str) -> Option<&'a PathBuf> {
    let with = |name: String| files.iter().find(|path| name_of(path).eq_ignore_ascii_case(&name));
    with(name.into()).or_else(|| with(format!("{name}.txt")))
}

fn text(files: &[PathBuf], name: &str) -> Result<Option<String>, BoxError> {
    Ok(named(files, name).map(|path| read_source(path)).transpose()?)
}

/// A program's name without the `.txt` that Notepad adds. `None` for any other file.
fn program_name(path: &Path) -> Option<String> {
    let is_text = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
    let name = if is_text { path.with_extension("") } else { path.to_owned() };
    Language::of_path(&name).map(|_| name_of(&name))
}

fn has_stem(path: &Path, stem: &str) -> bool {
    name_of(path).to_lowercase().starts_with(&format!("{stem}."))
}

fn program(files: &[PathBuf], stem: &str) -> Result<Option<SourceFile>, BoxError> {
    let (known, other): (Vec<_>, Vec<_>) = files
        .iter()
        .filter(|path| has_stem(path, stem))
        .partition(|path| program_name(path).is_some());
    let fault = |message| Err(Fault::Other(message).into());
    match (&known[..], other.first()) {
        ([path], _) => {
            let text = read_source(path)?;
            Ok(program_name(path).map(|name| SourceFile { name, text }))
        }
        ([one, two, ..], _) => {
            fault(format!("there is {} and {}; keep one", name_of(one), name_of(two)))
        }
        ([], Some(path)) => {
            fault(crate::program::Error::UnknownLanguage(name_of(path).into()).to_string())
        }
        ([], None) => Ok(None),
    }
}

fn mistakes(files: &[PathBuf]) -> Result<Vec<SourceFile>, BoxError> {
    let Some(folder) = named(files, MISTAKES) else { return Ok(Vec::new()) };
    let mut mistakes = Vec::new();
    let mut ids = HashMap::new();
    for path in list(folder)? {
        let Some(name) = program_name(&path) else { continue };
        if let Some(twin) = ids.insert(Path::new(&name).with_extension(""), name_of(&path)) {
            let name = name_of(&path);
            let message = format!("{MISTAKES}/{name} and {twin} would have one id; rename one");
            return Err(Fault::Other(message).into());
        }
        mistakes.push(SourceFile { name: format!("{MISTAKES}/{name}"), text: read_source(&path)? });
    }
    Ok(mistakes)
}

/// An ICPC package's judge compares words, unless the package has a way of its own.
fn settings_of_a_package(files: &[PathBuf]) -> Result<Settings, BoxError> {
    let Some(problem) = text(files, "problem.yaml")? else { return Ok(Settings::default()) };
    let has_validator =
        ["output_validator", "output_validators"].iter().any(|name| named(files, name).is_some());
    if has_validator || problem.contains("float_") {
        let message = "this package compares outputs in a way of its own, which Turnwise does not run. \
                       Say how to compare them in an exercise.toml, or add a checker";
        return Err(Fault::Other(message.into()).into());
    }
    Ok(Settings { compare: Unit::Words, ..Settings::default() })
}
