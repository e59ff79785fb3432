//! What lies in a student's folder without being their work.

use std::fs;
use std::path::Path;

use crate::check::Language;
use crate::whole_file::backup;

/// Build folders whose names a person or a login may have too.
const PLAIN_WORDS: &[&str] = &["bin", "build", "dist", "obj", "out", "target"];
const TOOL_FOLDERS: &[&str] =
    &["CMakeFiles", "__pycache__", "node_modules", "site-packages", "venv"];
/// A folder that holds one of these is a tool's own, whatever its name, unless a program lies
/// beside it.
pub const BUILD_MARKS: [&str; 2] = ["pyvenv.cfg", "CMakeCache.txt"];
/// The endings of source files that an IDE or a build tool writes.
const GENERATED_FILES: &[&str] = &[
    "AssemblyInfo.cs",
    "AssemblyAttributes.cs",
    ".Designer.cs",
    ".g.cs",
    "activate_this.py",
    "module-info.java",
];
/// What a compiler writes, and a student would not hand in by itself.
const COMPILED_FILES: &[&str] = &[".class", ".dll", ".o", ".obj", ".pdb", ".pyc", ".rlib"];
const SYSTEM_FILES: &[&str] = &["__MACOSX", "Thumbs.db", "desktop.ini", backup::FOLDER];

pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || SYSTEM_FILES.contains(&name)
}

pub fn is_generated(name: &str) -> bool {
    GENERATED_FILES.iter().any(|ending| name.ends_with(ending))
}

pub fn is_compiled(name: &str) -> bool {
    is_generated(name) || COMPILED_FILES.iter().any(|ending| name.ends_with(ending))
}

/// Whether a build folder of this name may be a student's instead.
pub fn may_be_a_name(folder: &str) -> bool {
    PLAIN_WORDS.iter().any(|word| Path::new(folder).ends_with(word))
}

/// Going by its name alone, and with its case.
pub fn is_build_folder(path: &Path) -> bool {
    let holds_rust_sources = path.ends_with("src/bin");
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_clions = name.starts_with("cmake-build-");
    (may_be_a_name(&name) || TOOL_FOLDERS.contains(&&*name) || is_clions) && !holds_rust_sources
}

pub fn is_build_folder_on_disk(path: &Path) -> bool {
    let files = || fs::read_dir(path).into_iter().flatten().flatten();
    let has_program = || files().any(|file| Language::of_path(&file.path()).is_some());
    is_build_folder(path)
        || BUILD_MARKS.iter().any(|mark| path.join(mark).exists()) && !has_program()
}
