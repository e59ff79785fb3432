//! Puts an export on disk, whole or not at all.
//!
//! A folder may hold other work, such as a solution beside its tests. So each export lists its
//! files, and a later one replaces those and touches nothing else. Edited files are backed up.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::files::{Files, Output};
use super::{Error, SIGNATURE};
use crate::authoring;
use crate::whole_file::backup::{self, Backup};
use crate::whole_file::file_id;

/// [`SIGNATURE`], and then a path a line. Not a hidden file, since `verifyproblem` refuses those.
const LIST: &str = "turnwise-export.txt";

/// What was at the destination.
#[derive(Default)]
pub struct Existing {
    pub backups: Vec<Backup>,
    /// Whether it was a folder of other work, which is still there.
    pub has_other_files: bool,
}

/// Refuses a `path` at which an export would change the `exercise` that it is made from.
pub fn check_apart(path: &Path, exercise: &Path) -> Result<(), Error> {
    let is_same = file_id(path).is_some_and(|id| file_id(exercise) == Some(id));
    if is_same || authoring::includes(exercise, path) {
        return Err(Error::IsExercise(path.into()));
    }
    Ok(())
}

pub fn write(output: &Output, path: &Path, force: bool) -> Result<Existing, Error> {
    let files = match output {
        Output::File(bytes) => return write_file(bytes, path, force),
        Output::Folder(files) => files,
    };
    let found = if is_taken(path) {
        update_folder(files, path, force)?
    } else {
        let draft = Draft::new(files, make_parent(path)?)?;
        fs::rename(draft.new_files(), path)?;
        Existing::default()
    };
    files.iter().for_each(|(name, text)| backup::remember(&path.join(name), text.as_bytes()));
    Ok(found)
}

fn write_file(bytes: &[u8], path: &Path, force: bool) -> Result<Existing, Error> {
    if !is_taken(path) {
        make_parent(path)?;
    } else if !path.is_file() {
        return Err(Error::WrongKind { path: path.into(), needed: "file" });
    } else if !force {
        return Err(Error::Exists(path.into()));
    }
    let backups = backup::replace(path, bytes)?.into_iter().collect();
    Ok(Existing { backups, has_other_files: false })
}

fn update_folder(files: &Files, folder: &Path, force: bool) -> Result<Existing, Error> {
    if !folder.is_dir() {
        return Err(Error::WrongKind { path: folder.into(), needed: "folder" });
    }
    let old = listed_files(folder);
    let is_empty = fs::read_dir(folder)?.next().is_none();
    if !is_empty && !force {
        let error = if old.is_empty() { Error::NotEmpty } else { Error::Exists };
        return Err(error(folder.into()));
    }
    // The list arrives first, so that it accounts for whatever a power cut leaves behind.
    let new: Vec<_> = [LIST].into_iter().chain(files.iter().map(|(path, _)| path)).collect();
    if let Some(path) = new.iter().find(|&&it| !old.contains(it) && is_taken(&folder.join(it))) {
        return Err(Error::InTheWay(folder.join(path)));
    }
    let mut backups = Vec::new();
    for path in old.iter().filter(|path| *path != LIST) {
        let new = files.get(path).unwrap_or_default();
        backups.extend(backup::make(folder, Path::new(path), new.as_bytes())?);
    }
    let draft = Draft::new(files, folder)?;
    let (old_files, new_files) = (draft.old_files(), draft.new_files());
    let leaving = old.iter().map(|path| (folder.join(path), old_files.join(path)));
    let arriving = new.iter().map(|path| (new_files.join(path), folder.join(path)));
    let moved = move_all(&leaving.chain(arriving).collect::<Vec<_>>());
    for path in old.iter().map(String::as_str).chain(new) {
        remove_empty_parents(folder, path);
    }
    moved?;
    Ok(Existing { backups, has_other_files: !is_empty && old.is_empty() })
}

/// The files of an earlier export that are still in `folder`, its list among them.
fn listed_files(folder: &Path) -> BTreeSet<String> {
    let list = fs::read_to_string(folder.join(LIST)).unwrap_or_default();
    let Some(paths) = list.strip_prefix(SIGNATURE) else { return BTreeSet::new() };
    let is_inside =
        |path: &&str| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    let paths = paths.lines().chain([LIST]).filter(is_inside);
    paths.filter(|path| folder.join(path).is_file()).map(str::to_owned).collect()
}

/// Makes every move, or undoes those it has made.
fn move_all(moves: &[(PathBuf, PathBuf)]) -> io::Result<()> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = make_parent(to).and_then(|_| fs::rename(from, to)) {
            for (from, to) in moves[..done].iter().rev() {
                // The first error is the one that explains the failure.
                let _ = fs::rename(to, from);
            }
            return Err(error);
        }
    }
    Ok(())
}

fn remove_empty_parents(folder: &Path, file: &str) {
    let parents = Path::new(file).ancestors().skip(1);
    for parent in parents.take_while(|parent| !parent.as_os_str().is_empty()) {
        // Fails, as it should, for a folder that still holds something.
        let _ = fs::remove_dir(folder.join(parent));
    }
}

/// Unlike [`Path::exists`], true of a link that leads nowhere.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn make_parent(path: &Path) -> io::Result<&Path> {
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty());
    let parent = parent.unwrap_or(Path::new("."));
    fs::create_dir_all(parent).map_err(|error| {
        let message = format!("cannot make the folder {}: {error}", parent.display());
        io::Error::new(error.kind(), message)
    })?;
    Ok(parent)
}

/// A temporary folder on the destination's file system, so that files can move in one step.
struct Draft(tempfile::TempDir);

impl Draft {
    fn new(files: &Files, inside: &Path) -> io::Result<Self> {
        let draft = Self(tempfile::Builder::new().prefix(".turnwise-").tempdir_in(inside)?);
        let list: String = files.iter().flat_map(|(path, _)| [path, "\n"]).collect();
        for (path, text) in files.iter().chain([(LIST, format!("{SIGNATURE}\n{list}").as_str())]) {
            let path = draft.new_files().join(path);
            make_parent(&path)?;
            fs::write(path, text)?;
        }
        Ok(draft)
    }

    fn new_files(&self) -> PathBuf {
        self.0.path().join("new")
    }

    fn old_files(&self) -> PathBuf {
        self.0.path().join("old")
    }
}
