//! Reads the files of an exercise's folder.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::layout::{
    CHECKER, DESCRIPTION, DRIVER, EXAMPLES, FOLDERS, GENERATOR, ICPC_SETTINGS, MISTAKES, PROGRAMS,
    REFERENCE, STARTER, STATEMENT, is_clutter, name_of,
};
use crate::exercise::BoxError;
use crate::input_format::Description;
use crate::language::{Language, SourceFile};
use crate::program::read_source;
use crate::teacher_exercise::settings::{self, Settings, Unit};
use crate::teacher_exercise::{ExerciseFault, Parts};

pub fn read(folder: &Path) -> Result<Parts, BoxError> {
    let real = folder.canonicalize()?;
    let files = list(folder)?;
    let checker = program(&files, CHECKER)?;
    let settings = match text(&files, settings::FILE)? {
        Some(text) => Settings::parse(&text)?,
        None if checker.is_none() => settings_of_a_package(&files)?,
        None => Settings::default(),
    };
    let description = text(&files, DESCRIPTION)?;
    let dialogues = super::dialogues::read(folder, &settings)?;
    let examples =
        super::examples::read(folder, description.as_deref().unwrap_or_default(), &dialogues)?;
    // A fault in the description is reported when the exercise is put together.
    let describes_files = |text: &str| Description::parse(text).is_ok_and(|it| it.has_files());
    let has_files = examples.has_files || description.as_deref().is_some_and(describes_files);
    let mut parts = Parts {
        name: real.file_name().unwrap_or(real.as_os_str()).to_string_lossy().into(),
        settings,
        statement: text(&files, STATEMENT)?,
        description,
        has_files,
        examples: examples.texts,
        dialogues,
        reference: program(&files, REFERENCE)?,
        driver: program(&files, DRIVER)?,
        checker,
        generator: program(&files, GENERATOR)?,
        mistakes: mistakes(&files)?,
        starters: starters(&files)?,
        ..Parts::default()
    };
    super::calls::add(folder, &mut parts)?;
    if parts.examples.is_empty() && parts.dialogues.is_empty() {
        return Err(ExerciseFault::NoExamples(folder.into()).into());
    }
    Ok(parts)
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
    Ok(named(&files, EXAMPLES).is_some() || files.iter().any(|path| has_stem(path, REFERENCE)))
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
    let named = files.iter().filter(|path| has_stem(path, stem));
    let (known, other): (Vec<_>, Vec<_>) = named.partition(|path| program_name(path).is_some());
    match (&known[..], other.first()) {
        ([path], _) => {
            let text = read_source(path)?;
            Ok(program_name(path).map(|name| SourceFile { name, text }))
        }
        ([one, two, ..], _) => Err(ExerciseFault::TwoPrograms(name_of(one), name_of(two)).into()),
        ([], Some(path)) => {
            let error = crate::toolchain::Error::UnknownLanguage(name_of(path).into());
            Err(ExerciseFault::UnusableProgram(error.to_string()).into())
        }
        ([], None) => Ok(None),
    }
}

fn starters(files: &[PathBuf]) -> Result<Vec<SourceFile>, BoxError> {
    // Students get these, so `starter.solved.py` is none.
    let is_starter = |name: &String| {
        Path::new(name).file_stem().is_some_and(|it| it.eq_ignore_ascii_case(STARTER))
    };
    let programs =
        files.iter().filter_map(|path| Some((program_name(path).filter(is_starter)?, path)));
    programs.map(|(name, path)| Ok(SourceFile { name, text: read_source(path)? })).collect()
}

fn mistakes(files: &[PathBuf]) -> Result<Vec<SourceFile>, BoxError> {
    let Some(folder) = named(files, MISTAKES) else { return Ok(Vec::new()) };
    let mut mistakes = Vec::new();
    let mut ids = HashMap::new();
    for path in list(folder)? {
        let Some(name) = program_name(&path) else { continue };
        if let Some(twin) = ids.insert(Path::new(&name).with_extension(""), name_of(&path)) {
            return Err(ExerciseFault::TwoMistakesWithOneId(name_of(&path), twin).into());
        }
        mistakes.push(SourceFile { name: format!("{MISTAKES}/{name}"), text: read_source(&path)? });
    }
    Ok(mistakes)
}

/// An ICPC package's judge compares words, unless the package has a way of its own.
fn settings_of_a_package(files: &[PathBuf]) -> Result<Settings, BoxError> {
    let Some(problem) = text(files, ICPC_SETTINGS)? else { return Ok(Settings::default()) };
    let has_validator =
        ["output_validator", "output_validators"].iter().any(|name| named(files, name).is_some());
    if has_validator || problem.contains("float_") {
        return Err(ExerciseFault::ForeignValidator.into());
    }
    Ok(Settings { compare: Unit::Words, ..Settings::default() })
}
