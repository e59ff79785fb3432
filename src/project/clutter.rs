//! What lies in a student's folder without being their work.

use std::path::Path;

/// Matched with their case, since `Bin` is also a person's name.
const BUILD_FOLDERS: &[&str] = &[
    "CMakeFiles",
    "__pycache__",
    "bin",
    "build",
    "dist",
    "node_modules",
    "obj",
    "out",
    "target",
    "venv",
];
/// A folder that holds one of these is a tool's own, whatever its name.
pub const BUILD_MARKS: [&str; 2] = ["pyvenv.cfg", "CMakeCache.txt"];
/// The endings of source files that an IDE or a build tool writes.
const GENERATED_FILES: &[&str] =
    &["AssemblyInfo.cs", "AssemblyAttributes.cs", ".Designer.cs", ".g.cs", "module-info.java"];
const SYSTEM_FILES: &[&str] = &["__MACOSX", "Thumbs.db", "desktop.ini"];

pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || SYSTEM_FILES.contains(&name)
}

pub fn is_generated(name: &str) -> bool {
    GENERATED_FILES.iter().any(|ending| name.ends_with(ending))
}

/// Going by its name alone.
pub fn is_build_folder(path: &Path) -> bool {
    let holds_rust_sources = path.ends_with("src/bin");
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_clions = name.starts_with("cmake-build-");
    (BUILD_FOLDERS.contains(&&*name) || is_clions) && !holds_rust_sources
}

pub fn is_build_folder_on_disk(path: &Path) -> bool {
    is_build_folder(path) || BUILD_MARKS.iter().any(|mark| path.join(mark).exists())
}
