//! Pairs up inputs and outputs, as a teacher or another judge names them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::layout::{FOLDERS, INPUT_ENDINGS, OUTPUT_ENDINGS, is_clutter};
use crate::exercise::BoxError;
use crate::language::SourceFile;
use crate::program::read_text;
use crate::teacher_exercise::{ExampleText, ExerciseFault};

const LARGEST: u64 = 16 << 20;

pub fn read(folder: &Path, sessions: &[SourceFile]) -> Result<Vec<ExampleText>, BoxError> {
    let mut examples = Vec::new();
    for inner in FOLDERS.map(|name| folder.join(name)).iter().filter(|inner| inner.is_dir()) {
        examples.extend(pairs(folder, WalkDir::new(inner), sessions)?);
    }
    // As when SoftUni's tests are unpacked.
    for inner in [folder.join("data"), folder.into()] {
        if examples.is_empty() && inner.is_dir() {
            examples = pairs(folder, WalkDir::new(inner).max_depth(1), sessions)?;
        }
    }
    if examples.is_empty() && sessions.is_empty() {
        return Err(ExerciseFault::NoExamples(folder.into()).into());
    }
    Ok(examples)
}

fn pairs(
    folder: &Path,
    walk: WalkDir,
    sessions: &[SourceFile],
) -> Result<Vec<ExampleText>, BoxError> {
    // Each by its name in lower case, with its name in the folder.
    let mut files: BTreeMap<String, (String, PathBuf)> = BTreeMap::new();
    let is_shown = |entry: &walkdir::DirEntry| entry.depth() == 0 || !is_clutter(entry.path());
    for entry in walk.into_iter().filter_entry(is_shown) {
        let path = entry?.into_path();
        let name = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
        if !path.is_dir() && sessions.iter().all(|it| it.name != name) {
            files.insert(name.to_lowercase(), (name, path));
        }
    }
    let find = |stem: &str, endings: &[&str]| {
        endings.iter().find_map(|ending| files.get(&format!("{stem}{ending}")))
    };
    let mut examples = Vec::new();
    for (key, (name, path)) in &files {
        let stem = |endings: &[&str]| endings.iter().find_map(|ending| key.strip_suffix(ending));
        if let Some(stem) = stem(&INPUT_ENDINGS) {
            let (_, output) = find(stem, &OUTPUT_ENDINGS)
                .ok_or_else(|| ExerciseFault::ExampleWithoutOutput(name.clone()))?;
            let (input, output) = (read_text(path, LARGEST)?, read_text(output, LARGEST)?);
            examples.push(ExampleText { name: name.clone(), input, output });
        } else if let Some(stem) = stem(&OUTPUT_ENDINGS)
            // A C compiler's `a.out` may well lie among a student's own files.
            && !path.ends_with("a.out")
        {
            find(stem, &INPUT_ENDINGS)
                .ok_or_else(|| ExerciseFault::ExampleWithoutInput(name.clone()))?;
        }
    }
    Ok(examples)
}
