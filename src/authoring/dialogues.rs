//! Finds the examples that are one file: a dialogue pasted from a terminal.

use std::path::Path;

use walkdir::WalkDir;

use super::layout::{
    ARGUMENTS_ENDINGS, EXAMPLES, FILES_ENDING, INPUT_ENDINGS, is_clutter, name_of,
};
use crate::exercise::BoxError;
use crate::language::SourceFile;
use crate::program::read_source;
use crate::teacher_exercise::ExerciseFault;
use crate::teacher_exercise::settings::{Prompts, Settings};

const OWN_ENDINGS: [&str; 2] = ["dialogue", "dialogue.txt"];
/// Without `prompts = "ignore"`, a file with one of these is something else.
const OTHER_ENDINGS: [&str; 3] = ["out", "out.txt", "txt"];

pub fn read(folder: &Path, settings: &Settings) -> Result<Vec<SourceFile>, BoxError> {
    let walk = WalkDir::new(folder.join(EXAMPLES)).min_depth(1).max_depth(1).sort_by_file_name();
    let paths = walk.into_iter().flatten().map(|entry| entry.into_path());
    let paths: Vec<_> = paths.filter(|path| !is_clutter(path)).collect();
    let names: Vec<String> = paths.iter().map(|path| name_of(path).to_lowercase()).collect();
    let ignores_prompts = settings.prompts == Prompts::Ignore;
    let mut dialogues = Vec::new();
    for (path, lower) in paths.iter().zip(&names).filter(|(path, _)| path.is_file()) {
        let stem = |endings: &[&str]| {
            endings.iter().find_map(|ending| lower.strip_suffix(ending)?.strip_suffix('.'))
        };
        let is_alone = |stem: &str| {
            let mut endings = INPUT_ENDINGS.iter().chain(&ARGUMENTS_ENDINGS).chain([&FILES_ENDING]);
            let has_input = endings.any(|it| names.contains(&format!("{stem}{it}")));
            // Such as `1.in.txt`.
            let is_another_kind = lower.strip_prefix(stem) == Some(".txt") && stem.contains('.');
            !has_input && !is_another_kind && stem != "readme"
        };
        let name = format!("{EXAMPLES}/{}", name_of(path));
        let is_own = stem(&OWN_ENDINGS).is_some();
        if is_own && !ignores_prompts {
            return Err(ExerciseFault::DialogueWithoutSetting(name).into());
        }
        if is_own || ignores_prompts && stem(&OTHER_ENDINGS).is_some_and(is_alone) {
            // A web page or a word processor may have turned a space into one that does not break.
            dialogues.push(SourceFile { name, text: read_source(path)?.replace('\u{a0}', " ") });
        }
    }
    Ok(dialogues)
}
