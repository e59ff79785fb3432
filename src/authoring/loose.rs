//! Finds and reads the files of an exercise that has no folder: examples, and right programs.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Deserialize;

use super::layout::{INPUT_ENDINGS, OUTPUT_ENDINGS, is_clutter, name_of};
use super::open::assemble;
use crate::exercise::BoxError;
use crate::guess::pasted::{self, Example};
use crate::language::{Language, SourceFile};
use crate::process::Options;
use crate::program::{read_source, read_text};
use crate::teacher_exercise::settings::Settings;
use crate::teacher_exercise::{Draws, ExerciseFault, LooseExercise, TeacherExercise};
use crate::text::regex;
use crate::toolchain;

const LARGEST: u64 = 16 << 20;

/// A statement's examples, with the limits that came with them.
#[derive(Default)]
pub struct LooseExamples {
    pub examples: Vec<Example>,
    settings: Settings,
}

impl LooseExamples {
    /// Each path is an input, or a folder of them.
    pub fn read(paths: &[PathBuf]) -> Result<Self, BoxError> {
        let mut inputs = Vec::new();
        for path in paths {
            if stem(path, &OUTPUT_ENDINGS).is_some() {
                let advice = "Give --example the input, and the output is found beside it";
                return Err(format!("{} is an example's output. {advice}", path.display()).into());
            }
            let own = if path.is_dir() { inputs_in(path) } else { vec![path.clone()] };
            if own.is_empty() {
                return Err(format!("{} has no file whose name ends in .in", path.display()).into());
            }
            inputs.extend(own);
        }
        Ok(Self { examples: pasted::clean(examples(&inputs)?)?, ..Self::default() })
    }

    /// Those that lie where a student or a tool has put them for `program`. There may be none.
    pub fn find(program: &Path) -> Result<Self, BoxError> {
        let folder = program.parent().unwrap_or(program);
        if let Some(found) = Self::of_cph(program, folder)?.filter(|it| !it.examples.is_empty()) {
            return Ok(found);
        }
        // One folder often holds several exercises, each with examples that are named after it.
        let is_named_after = |input: &Path, program: &Path| {
            let (input, program) =
                (name_of(input), program.file_stem().unwrap_or_default().to_string_lossy());
            let is_same_kind = |next: char| {
                program.ends_with(|it: char| {
                    it.is_alphabetic() && next.is_alphabetic()
                        || it.is_numeric() && next.is_numeric()
                })
            };
            input.strip_prefix(&*program).is_some_and(|rest| !rest.starts_with(is_same_kind))
        };
        let (own, mut others): (Vec<_>, Vec<_>) =
            inputs_in(folder).into_iter().partition(|it| is_named_after(it, program));
        let programs =
            files_in(folder).into_iter().filter(|it| Language::of_path(it).is_some()).collect_vec();
        others.retain(|input| !programs.iter().any(|it| is_named_after(input, it)));
        let downloaded = inputs_in(&folder.join("test"));
        match own.is_empty() {
            // `oj` saves the judge's own bytes.
            true if !downloaded.is_empty() => {
                Ok(Self { examples: examples(&downloaded)?, ..Self::default() })
            }
            true => Self::read(&others),
            false => Self::read(&own),
        }
    }

    /// The editor's extension cph keeps a file for each program, named after it and its path's hash.
    fn of_cph(program: &Path, folder: &Path) -> Result<Option<Self>, BoxError> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Problem {
            tests: Vec<Test>,
            time_limit: Option<f64>,
            memory_limit: Option<f64>,
        }
        #[derive(Deserialize)]
        struct Test {
            input: String,
            output: String,
        }
        let is_its = |path: &PathBuf| {
            let found = regex!(r"^\.(.*)_[0-9a-f]{32}\.prob$")
                .captures(&name_of(path))
                .map(|it| it[1].to_owned());
            found == Some(name_of(program))
        };
        // After the folder has moved, there are two.
        let newest = files_in(&folder.join(".cph"))
            .into_iter()
            .filter(is_its)
            .max_by_key(|it| it.metadata().and_then(|it| it.modified()).ok());
        let Some(path) = newest else { return Ok(None) };
        let problem: Problem = serde_json::from_str(&read_text(&path, LARGEST)?)
            .map_err(|why| format!("cannot read cph's tests in {}: {why}", path.display()))?;
        let example = |(number, Test { input, output })| {
            let output = Some(output).filter(|it: &String| !it.trim().is_empty());
            Example { name: format!("cph's test {number}"), input, output }
        };
        let examples = (1..)
            .zip(problem.tests)
            .map(example)
            .filter(|it| !it.input.trim().is_empty() || it.output.is_some());
        let settings = Settings {
            time_limit: problem.time_limit.map(|milliseconds| milliseconds / 1000.0),
            memory_limit: problem.memory_limit.map(|megabytes| megabytes as u64),
            ..Settings::default()
        };
        let settings = if settings.check().is_ok() { settings } else { Settings::default() };
        Ok(Some(Self { examples: pasted::clean(examples.collect())?, settings }))
    }

    /// Guesses the exercise, with the right programs at `against`, for a check of `own`.
    pub fn open(
        self,
        against: &[PathBuf],
        own: Option<&Path>,
        options: &Options,
    ) -> Result<TeacherExercise, BoxError> {
        let read = |path: &Path| {
            let text = read_source(path)?;
            Language::of_path(path)
                .ok_or_else(|| toolchain::Error::UnknownLanguage(path.into()))?;
            Ok::<_, BoxError>(SourceFile { name: name_of(path), text })
        };
        let right = against.iter().map(|it| read(it)).try_collect()?;
        let own = own.and_then(|it| read(it).ok());
        let exercise =
            LooseExercise { examples: self.examples, right, own, settings: self.settings };
        let guessed = exercise.open(&|parts| assemble(parts, Draws::default(), options));
        guessed.map_err(|error| match error.downcast_ref() {
            Some(toolchain::Error::DoesNotCompile { name, .. }) => {
                ExerciseFault::RightProgramDoesNotCompile(name.clone()).into()
            }
            _ => error,
        })
    }
}

/// In the order of their names. A folder that cannot be listed has none.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = fs::read_dir(listed).into_iter().flatten().flatten();
    entries.map(|it| folder.join(it.file_name())).filter(|it| it.is_file()).sorted().collect()
}

fn inputs_in(folder: &Path) -> Vec<PathBuf> {
    // Build tools have templates with this ending.
    let is_template = |it: &Path| {
        regex!(r"^(Makefile|MANIFEST|requirements.*|configure|.*\.(h|pc|cmake))\.in$")
            .is_match(&name_of(it))
    };
    let is_input =
        |it: &PathBuf| stem(it, &INPUT_ENDINGS).is_some() && !is_clutter(it) && !is_template(it);
    files_in(folder).into_iter().filter(is_input).collect()
}

/// Its name in lower case, without whichever of the `endings` it has.
fn stem(path: &Path, endings: &[&str]) -> Option<String> {
    let name = name_of(path).to_lowercase();
    endings.iter().find_map(|it| name.strip_suffix(it)).map(Into::into)
}

fn examples(inputs: &[PathBuf]) -> Result<Vec<Example>, BoxError> {
    let example = |path: &PathBuf| {
        let (beside, name) =
            (files_in(path.parent().unwrap_or(path)), name_of(path).to_lowercase());
        let own = stem(path, &INPUT_ENDINGS).or(stem(path, &[".txt"])).unwrap_or(name.clone());
        let names = OUTPUT_ENDINGS.iter().map(|ending| format!("{own}{ending}"));
        let mut names =
            names.chain(name.contains("input").then(|| name.replace("input", "output")));
        let output =
            names.find_map(|name| beside.iter().find(|it| name_of(it).to_lowercase() == name));
        // A C compiler's `a.out` is no answer to `a.in`.
        let output = output
            .map(|it| read_text(it, LARGEST))
            .transpose()?
            .filter(|it| own != "a" || !it.contains('\0'));
        Ok(Example { name: path.display().to_string(), input: read_text(path, LARGEST)?, output })
    };
    inputs.iter().map(example).collect()
}
