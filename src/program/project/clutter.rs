//! Recognises the files in a student's folder that are not their work.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use crate::language::Language;
use crate::toolchain::gather;
use crate::whole_file::backup;

/// A folder with one of these files is a tool's own, unless it also holds a program.
pub static BUILD_MARKS: LazyLock<Vec<&str>> =
    LazyLock::new(|| gather(|it| it.project.build_marks).collect());
const SYSTEM_FILES: &[&str] = &["__MACOSX", "Thumbs.db", "desktop.ini", backup::FOLDER];

pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || SYSTEM_FILES.contains(&name)
}

pub fn is_generated(name: &str) -> bool {
    gather(|it| it.project.generated_files).any(|ending| name.ends_with(ending))
}

pub fn is_compiled(name: &str) -> bool {
    is_generated(name)
        || gather(|it| it.project.compiled_files).any(|ending| name.ends_with(ending))
}

/// Whether a build folder of this name may be a student's instead.
pub fn may_be_a_name(folder: &str) -> bool {
    gather(|it| it.project.build_folders).any(|word| Path::new(folder).ends_with(word))
}

/// Judges by the name alone, which is case-sensitive.
pub fn is_build_folder(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let matches = |pattern: &str| match pattern.strip_suffix('*') {
        Some(start) => name.starts_with(start),
        None => name == pattern,
    };
    (may_be_a_name(&name) || gather(|it| it.project.tool_folders).any(matches))
        && !gather(|it| it.project.source_folders).any(|folder| path.ends_with(folder))
}

pub fn is_build_folder_on_disk(path: &Path) -> bool {
    let files = || fs::read_dir(path).into_iter().flatten().flatten();
    let has_program = || files().any(|file| Language::of_path(&file.path()).is_some());
    is_build_folder(path)
        || BUILD_MARKS.iter().any(|mark| path.join(mark).exists()) && !has_program()
}
