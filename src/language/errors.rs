//! Compile errors: which lines they are about, and in which files they count.

use std::path::Path;

use crate::language::syntax::{Node, Tree};
use crate::language::{Language, Source, Staging};
use crate::text::words;

/// For each of a compiler's errors, the lines of [`Source::text`] that it names, the main one first.
pub type ErrorLines = Vec<Vec<usize>>;

/// `source` is mutant schemata, and `message` has the author's names for its files.
pub fn error_lines(source: &Source, message: &str) -> ErrorLines {
    let preamble = source.language.map_or("", |language| language.spec().switch.preamble);
    let line_in_all = |&(file, number): &(usize, usize)| {
        let ours = if file == 0 { preamble.lines().count() } else { 0 };
        source.lines_before(file) + number.saturating_sub(ours)
    };
    error_places(source, message).iter().map(|it| it.iter().map(line_in_all).collect()).collect()
}

/// For each error, the files and the lines in them that it names, the main one first.
pub fn error_places(source: &Source, message: &str) -> Vec<Vec<(usize, usize)>> {
    let Some(spec) = source.language.map(|language| language.spec()) else { return Vec::new() };
    let files = &source.files;
    let names = Staging::new(files, files.iter().map(|file| file.name.clone()).collect());
    let place = |&(path, number): &(&str, &str)| Some((names.file_at(path)?, number.parse().ok()?));
    (spec.errors)(message).iter().map(|it| it.iter().filter_map(place).collect()).collect()
}

/// For each file, whether a syntax error in it is left to run time, since the file may never be
/// imported. Mutant schemata must still report the errors that their mutations have caused.
pub fn may_be_broken(source: &Source, trees: &[Tree], is_schemata: bool) -> Vec<bool> {
    let Some(rules) = source.language.and_then(|it| it.spec().imports.as_ref()) else {
        return vec![false; trees.len()];
    };
    let mut loaded: Vec<usize> = (0..source.cells.max(1)).collect();
    let mut done = 0;
    while let Some(&file) = loaded.get(done) {
        let imports = (rules.unconditional)(&trees[file]);
        let is_named = |other: &usize| {
            let name: Vec<&str> = words(module_name(&source.files[*other].name)).collect();
            imports.iter().any(|import| name.iter().all(|part| words(import).any(|it| it == *part)))
        };
        let others = (0..trees.len()).filter(|other| !loaded.contains(other));
        let others: Vec<usize> = others.filter(is_named).collect();
        loaded.extend(others);
        done += 1;
    }
    let is_error = |node| source.language.is_some_and(|it| is_syntax_error(it, node));
    let has_error = |file: usize| trees[file].root().descendants().any(is_error);
    (0..trees.len()).map(|it| !loaded.contains(&it) && (!is_schemata || has_error(it))).collect()
}

/// Whether `node` is code that the grammar cannot read, or a token that the parser has made up.
pub fn is_syntax_error(language: Language, node: Node) -> bool {
    let obsolete_kinds = language.spec().imports.as_ref().map_or(&[][..], |it| it.obsolete_kinds);
    node.kind() == "ERROR"
        || node.is_any(obsolete_kinds)
        || node.text().is_empty() && (!node.is_named() || node.is_name())
}

/// The name that imports a file: its own, or its folder's if it is the folder's index file.
fn module_name(file: &str) -> &str {
    let path = Path::new(file);
    let mut rules = Language::ALL.iter().filter_map(|it| it.spec().imports.as_ref());
    let stem = path.file_stem().filter(|stem| rules.all(|it| *stem != it.index_file));
    stem.or_else(|| path.parent()?.file_name()).and_then(|it| it.to_str()).unwrap_or(file)
}
