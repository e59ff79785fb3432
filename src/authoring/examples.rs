//! Pairs up inputs and outputs, as a teacher or another judge names them.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::layout::{
    ARGUMENTS_ENDINGS, FILES_ENDING, FOLDERS, INPUT_ENDINGS, OUTPUT_ENDINGS, is_clutter, name_of,
};
use crate::exercise::BoxError;
use crate::interface::files::{self, ARGUMENTS, TestSetup};
use crate::language::SourceFile;
use crate::program::read_text;
use crate::teacher_exercise::{ExampleText, ExerciseFault};

const LARGEST: u64 = 16 << 20;

#[derive(Default)]
pub struct Examples {
    pub texts: Vec<ExampleText>,
    /// Whether one has arguments or files.
    pub has_files: bool,
}

/// A file or a folder, with its name in the exercise's folder.
type Entry = (String, PathBuf);

/// `description` is the text of `input.txt`, which gives the order of an example's files.
pub fn read(
    folder: &Path,
    description: &str,
    dialogues: &[SourceFile],
) -> Result<Examples, BoxError> {
    let mut examples = Examples::default();
    for inner in FOLDERS.map(|name| folder.join(name)).iter().filter(|inner| inner.is_dir()) {
        examples.add(&entries(folder, WalkDir::new(inner), dialogues)?, description)?;
    }
    // As when SoftUni's tests are unpacked.
    for inner in [folder.join("data"), folder.into()] {
        if examples.texts.is_empty() && inner.is_dir() {
            examples
                .add(&entries(folder, WalkDir::new(inner).max_depth(1), dialogues)?, description)?;
        }
    }
    Ok(examples)
}

/// The files and the folders of examples' files, each by its name in lower case.
fn entries(
    folder: &Path,
    walk: WalkDir,
    dialogues: &[SourceFile],
) -> Result<BTreeMap<String, Entry>, BoxError> {
    let holds_files = |path: &Path| name_of(path).to_lowercase().ends_with(FILES_ENDING);
    let is_shown = |entry: &walkdir::DirEntry| match entry.depth() {
        1 => !is_clutter(entry.path()),
        _ => !is_clutter(entry.path()) && !entry.path().parent().is_some_and(holds_files),
    };
    let mut entries = BTreeMap::new();
    for entry in walk.min_depth(1).into_iter().filter_entry(is_shown) {
        let path = entry?.into_path();
        let name = name_in(folder, &path)?;
        if (!path.is_dir() || holds_files(&path)) && dialogues.iter().all(|it| it.name != name) {
            entries.insert(name.to_lowercase(), (name, path));
        }
    }
    Ok(entries)
}

fn name_in(folder: &Path, path: &Path) -> Result<String, BoxError> {
    Ok(path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/"))
}

impl Examples {
    fn add(
        &mut self,
        entries: &BTreeMap<String, Entry>,
        description: &str,
    ) -> Result<(), BoxError> {
        let find = |stem: &str, endings: &[&str]| {
            endings.iter().find_map(|ending| entries.get(&format!("{stem}{ending}")))
        };
        let setup_endings = [&ARGUMENTS_ENDINGS[..], &[FILES_ENDING]].concat();
        let mut with_setup = HashSet::new();
        for (key, (name, path)) in entries {
            let stem = |endings: &[&str]| endings.iter().find_map(|it| key.strip_suffix(it));
            if let Some(stem) = stem(&INPUT_ENDINGS).or(stem(&setup_endings)) {
                let (_, output) = find(stem, &OUTPUT_ENDINGS)
                    .ok_or_else(|| ExerciseFault::ExampleWithoutOutput(name.clone()))?;
                let input = if find(stem, &setup_endings).is_none() {
                    read_text(path, LARGEST)?
                } else if with_setup.insert(stem) {
                    let parts = [&ARGUMENTS_ENDINGS[..], &[FILES_ENDING], &INPUT_ENDINGS];
                    whole_test(parts.map(|endings| find(stem, endings)), description)?
                } else {
                    continue;
                };
                let output = read_text(output, LARGEST)?;
                self.texts.push(ExampleText { name: name.clone(), input, output });
            } else if let Some(stem) = stem(&OUTPUT_ENDINGS)
                // A C compiler's `a.out` may well lie among a student's own files.
                && !path.ends_with("a.out")
            {
                find(stem, &INPUT_ENDINGS)
                    .or(find(stem, &setup_endings))
                    .ok_or_else(|| ExerciseFault::ExampleWithoutInput(name.clone()))?;
            }
        }
        self.has_files |= !with_setup.is_empty();
        Ok(())
    }
}

/// The one text of an example's arguments, files and standard input.
fn whole_test(
    [arguments, folder, input]: [Option<&Entry>; 3],
    description: &str,
) -> Result<String, BoxError> {
    let mut test = String::new();
    if let Some((name, path)) = arguments {
        let line = read_text(path, LARGEST)?.trim_ascii().replace('\n', " ");
        files::split_arguments(&line).map_err(|why| unusable(name, why))?;
        if !line.is_empty() || description.contains(ARGUMENTS) {
            test = format!("{ARGUMENTS} {line}\n");
        }
    }
    if let Some(folder) = folder {
        let mut given = files_in(folder)?;
        // As input.txt names them, and then as the arguments do.
        let place = |text: &str, words: &str| text.find(words).unwrap_or(usize::MAX);
        given.sort_by_key(|(name, _)| {
            (place(description, &files::heading(name)), place(&test, name))
        });
        test.extend(given.iter().map(|(name, text)| files::section(name, text)));
    }
    if let Some((name, path)) = input {
        let input = read_text(path, LARGEST)?;
        test += &input;
        if !TestSetup::split(&test, None).is_ok_and(|(_, rest)| rest == input) {
            let why = "its first line would be read as a part of the example's arguments or files";
            return Err(unusable(name, why));
        }
    }
    Ok(test)
}

/// The name and the text of each, in the order of their names.
fn files_in((folder_name, folder): &Entry) -> Result<Vec<(String, String)>, BoxError> {
    if !folder.is_dir() {
        return Err(unusable(folder_name, "this has to be a folder with the example's files"));
    }
    let is_shown = |entry: &walkdir::DirEntry| !is_clutter(entry.path());
    let (mut given, mut bytes) = (Vec::new(), 0);
    for entry in
        WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let entry = entry?;
        if entry.file_type().is_dir() {
            continue;
        }
        let name = name_in(folder, entry.path())?;
        files::check_name(&name).map_err(|why| unusable(folder_name, why))?;
        let text = read_text(entry.path(), LARGEST)?;
        if text.contains(|it: char| it.is_ascii_control() && !it.is_ascii_whitespace()) {
            let why = "this is not a text file, and a test can have only text files";
            return Err(unusable(&format!("{folder_name}/{name}"), why));
        }
        bytes += text.len() as u64;
        if bytes > LARGEST {
            return Err(unusable(
                folder_name,
                format!("its files have over {} MiB", LARGEST >> 20),
            ));
        }
        given.push((name, text));
    }
    Ok(given)
}

fn unusable(name: &str, why: impl ToString) -> BoxError {
    ExerciseFault::UnusableExample(name.into(), why.to_string()).into()
}
