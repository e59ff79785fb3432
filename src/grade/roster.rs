//! Groups a download's files by student.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::download::{Content, Download, Entry, Error};
use super::students::{Naming, Owner};
use super::{PassedOver, Reason};
use crate::program::project::{clutter, is_program_file};
use crate::text::is_zip;
use crate::whole_file::file_id;

/// All that one student has in the download. There is at least one entry.
pub type Entries<'a> = Vec<(&'a Entry, Owner)>;

pub struct Roster {
    pub download: Download,
    pub naming: Naming,
    /// Folders that stand beside the students', and that the teacher's tools have made.
    built: Vec<String>,
}

impl Roster {
    /// `not_these` are the teacher's own files and folders, if they lie among the class's. `homework`
    /// has the names of its exercises, if there are several.
    ///
    /// A listing leaves out what is in a folder such as `bin`. Where that turns out to be a
    /// student's name, the download is listed again.
    pub fn open(path: &Path, not_these: &[PathBuf], homework: &[&str]) -> Result<Self, Error> {
        let (mut students, mut built): (Vec<String>, Vec<String>) = Default::default();
        loop {
            let download = Download::open(path, not_these, &students)?;
            if let Some(folder) = students.pop_if(|folder| is_built(folder, &download)) {
                built.push(folder);
                continue;
            }
            let entries = || download.entries.iter().filter(|it| !built.contains(&it.spelling));
            let paths: Vec<&str> = entries().map(|entry| entry.path.as_str()).collect();
            let mut naming =
                Naming::of(&download.name, &paths, download.archive.is_some(), homework);
            let is_left_out = |entry: &&Entry| {
                matches!(entry.content, Content::PassedOver(Reason::BuildOutput | Reason::Hidden))
                    && naming.is_top(&entry.path)
                    && !students.contains(&entry.spelling)
            };
            match entries().find(is_left_out).map(|entry| entry.spelling.clone()) {
                Some(folder) => students.push(folder),
                None => {
                    naming.read_list(|list| download.read(list)).map_err(|(list, reason)| {
                        Error::Unreadable { path: path.join(list), reason }
                    })?;
                    return Ok(Self { download, naming, built });
                }
            }
        }
    }

    /// Each student's entries, and what is nobody's.
    pub fn by_student(&self) -> (Vec<Entries<'_>>, Vec<PassedOver>) {
        let mut students: BTreeMap<String, Entries> = BTreeMap::new();
        let mut passed_over = Vec::new();
        for entry in &self.download.entries {
            if let Some(owner) = self.owner(entry) {
                students.entry(owner.student.key.clone()).or_default().push((entry, owner));
                continue;
            }
            let reason = match entry.content {
                Content::Folder => continue,
                Content::PassedOver(reason) => reason,
                _ => Reason::UnknownLanguage,
            };
            passed_over.push(PassedOver { reason, path: entry.path.clone() });
        }
        (students.into_values().collect(), passed_over)
    }

    /// Those of the `students` whose names do not fit the download's course system.
    pub fn strangers(&self, students: &[Entries]) -> Vec<String> {
        let is_stranger = |entries: &&Entries| self.naming.is_stranger(&entries[0].0.path);
        students
            .iter()
            .filter(is_stranger)
            .map(|entries| entries[0].1.student.key.clone())
            .collect()
    }

    fn owner(&self, entry: &Entry) -> Option<Owner> {
        let is_nobodys = entry.is_unpacked_download() || self.built.contains(&entry.spelling);
        self.naming.owner(&entry.path).filter(|_| !is_nobodys)
    }
}

/// Whether `folder` has a build folder's name, and a tool's mark or compiled code and no program.
fn is_built(folder: &str, download: &Download) -> bool {
    let inside = || download.entries.iter().filter_map(|entry| entry.spelling.strip_prefix(folder));
    let is_work =
        |path| is_zip(path) || is_program_file(Path::new(path)) && !clutter::is_generated(path);
    let is_marked = inside().any(|path| clutter::BUILD_MARKS.contains(&path));
    let is_compiled = inside().any(clutter::is_compiled) && !inside().any(is_work);
    clutter::may_be_a_name(folder) && (is_marked || is_compiled)
}

/// The first of `paths` that leads to the download at `class`, or to a student's file in it.
pub fn first_handed_in<'a>(
    paths: &[&'a Path],
    class: &Path,
    not_these: &[PathBuf],
) -> Option<&'a Path> {
    let mut handed_in: HashSet<_> = file_id(class).into_iter().collect();
    if class.is_dir() && paths.iter().any(|path| path.is_file()) {
        // Grading reports a class that cannot be read.
        let roster = Roster::open(class, not_these, &[]).ok()?;
        for entry in &roster.download.entries {
            match &entry.content {
                Content::OnDisk(path) if roster.owner(entry).is_some() => {
                    handed_in.extend(file_id(path));
                }
                _ if entry.is_unpacked_download() => {
                    handed_in.extend(file_id(&class.join(&entry.spelling)));
                }
                _ => {}
            }
        }
    }
    paths.iter().copied().find(|path| file_id(path).is_some_and(|id| handed_in.contains(&id)))
}
