//! Works out which paths a confined program may read.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use super::cache;
use super::platform::Sandbox;

static SYSTEM: LazyLock<Vec<PathBuf>> = LazyLock::new(|| real(&Sandbox::system_paths()));

/// The system's paths and `wanted`, cut so that they leave out `hidden`, other programs' builds
/// and the dot files in the user's home. A wanted path inside one of those stays readable.
pub fn readable(wanted: &[PathBuf], hidden: &[PathBuf]) -> Vec<PathBuf> {
    let mut hidden = real(hidden);
    hidden.extend(cache::root().ok().and_then(|root| root.canonicalize().ok()));
    let home = home();
    let mut granted = Vec::new();
    for path in SYSTEM.iter().cloned().chain(real(wanted)) {
        grant(path, &hidden, home.as_deref(), &mut granted);
    }
    granted.sort();
    granted.dedup_by(|inner, outer| inner.starts_with(outer));
    granted
}

/// Landlock can only allow, so a folder that holds something hidden is granted entry by entry.
fn grant(path: PathBuf, hidden: &[PathBuf], home: Option<&Path>, granted: &mut Vec<PathBuf>) {
    if hidden.contains(&path) {
        return;
    }
    let mut guarded = hidden.iter().map(PathBuf::as_path).chain(home);
    if !guarded.any(|inner| inner.starts_with(&path)) {
        return granted.push(path);
    }
    for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
        let is_setting = home == Some(&path) && entry.file_name().as_encoded_bytes()[0] == b'.';
        // A rule on a link would open up whatever it points to.
        if !is_setting && entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
            grant(entry.path(), hidden, home, granted);
        }
    }
}

/// The folders that an executable needs: where it was installed, both as named and behind links.
pub fn installation(executable: &Path) -> Vec<PathBuf> {
    let places = [executable.to_owned()].into_iter().chain(executable.canonicalize());
    places.filter_map(|place| Some(installation_around(place.parent()?))).collect()
}

/// The installation that a folder of executables belongs to, or the folder alone where its
/// parent is a place for the user's own files.
pub fn installation_around(folder: &Path) -> PathBuf {
    let is_conda = |root: &&Path| root.join("conda-meta").is_dir();
    let holds_commands = ["bin", "shims"].iter().any(|name| folder.ends_with(name));
    let root = folder.ancestors().find(is_conda);
    let root = root.or(folder.parent().filter(|_| holds_commands));
    let is_personal = |root: &Path| {
        root.parent().is_none()
            || root.ends_with(".local")
            || root.ends_with(".cargo")
            || home().is_some_and(|home| home.starts_with(root))
    };
    root.filter(|root| !is_personal(root)).unwrap_or(folder).into()
}

fn home() -> Option<PathBuf> {
    env::home_dir()?.canonicalize().ok()
}

fn real(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().flat_map(fs::canonicalize).collect()
}
