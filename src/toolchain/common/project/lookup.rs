//! Looks up the files around a program, and parses no file and lists no folder twice.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::outline::Outline;
use super::paths::{Need, folder_of, is_in, likeness_to_a_copy, without_txt};
use crate::language::Language;
use crate::toolchain::common::messages::Error;

/// Where a program's files may come from.
pub trait Files {
    fn read(&self, path: &Path) -> Result<String, Error>;

    /// The files that lie directly in `folder`, by name.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// The source files under `folder`, by path, without hidden ones and build output.
    fn all_in(&self, folder: &Path) -> Result<Vec<PathBuf>, Error>;
}

/// Outlines the text of a file. `None` if that would take too long.
type Outliner = fn(Language, &Path, String) -> Option<Outline>;

/// A file that a program has been found to need.
pub struct Taken {
    pub path: PathBuf,
    /// Without `.txt`.
    plain_path: PathBuf,
    pub outline: Rc<Outline>,
}

impl Taken {
    pub fn new(lookup: &Lookup, path: PathBuf, language: Language) -> Self {
        Self { plain_path: without_txt(&path), outline: lookup.outline(&path, language), path }
    }
}

pub struct Lookup<'a> {
    pub files: &'a dyn Files,
    /// How many files have been asked for.
    pub count: Cell<usize>,
    /// The sources of each project file that has been read.
    pub projects: RefCell<HashMap<PathBuf, Vec<PathBuf>>>,
    outline_of: Outliner,
    outlines: RefCell<HashMap<(PathBuf, Language), Rc<Outline>>>,
    folders: RefCell<HashMap<PathBuf, Rc<[PathBuf]>>>,
    /// The files of the folders that have been listed, by their [`loose_name`].
    by_loose_name: RefCell<HashMap<PathBuf, Vec<PathBuf>>>,
}

impl<'a> Lookup<'a> {
    pub fn new(files: &'a dyn Files, outline_of: Outliner) -> Self {
        let (count, projects, outlines, folders, by_loose_name) = Default::default();
        Self { files, count, projects, outline_of, outlines, folders, by_loose_name }
    }

    pub fn outline(&self, path: &Path, language: Language) -> Rc<Outline> {
        self.count.update(|count| count + 1);
        let mut known = self.outlines.borrow_mut();
        let outline = known.entry((path.into(), language)).or_insert_with(|| {
            let outline = self.read(path).ok().and_then(|it| (self.outline_of)(language, path, it));
            // An unreadable file may be a program, and checking it shows what is wrong.
            Rc::new(outline.unwrap_or_else(|| Outline { can_start: true, ..Outline::default() }))
        });
        Rc::clone(outline)
    }

    pub fn list(&self, folder: &Path) -> Rc<[PathBuf]> {
        let mut known = self.folders.borrow_mut();
        let files = known.entry(folder.into()).or_insert_with(|| {
            let files = self.files.list(folder);
            let mut by_name = self.by_loose_name.borrow_mut();
            for file in &files {
                by_name.entry(loose_name(file)).or_default().push(file.clone());
            }
            files.into()
        });
        Rc::clone(files)
    }

    /// The files in `folder` that are in `language`, with old copies last.
    pub fn list_in(&self, folder: &Path, language: Language) -> Vec<PathBuf> {
        let is_wanted = |path: &&PathBuf| is_in(path, language);
        let mut files: Vec<PathBuf> = self.list(folder).iter().filter(is_wanted).cloned().collect();
        files.sort_by_cached_key(|path| likeness_to_a_copy(path));
        files
    }

    /// The file that a source means by `path`. Case is ignored, as on Windows and macOS.
    pub fn find(&self, path: &Path) -> Option<PathBuf> {
        self.count.update(|count| count + 1);
        self.list(folder_of(path));
        let by_name = self.by_loose_name.borrow();
        let files = by_name.get(&loose_name(path))?;
        files.iter().find(|file| *file == path).or(files.first()).cloned()
    }

    pub fn read(&self, path: &Path) -> Result<String, Error> {
        self.files.read(&self.find(path).unwrap_or_else(|| path.to_owned()))
    }

    /// Whether the file is there and has not been taken.
    pub fn is_new(&self, need: &Need, taken: &[Taken]) -> bool {
        self.find(&need.path).is_some() && !is_taken(taken, &need.path)
    }
}

/// The path with its file name in lower case and without `.txt`.
fn loose_name(path: &Path) -> PathBuf {
    let path = without_txt(path);
    path.with_file_name(path.file_name().unwrap_or_default().to_ascii_lowercase())
}

pub fn is_taken(taken: &[Taken], path: &Path) -> bool {
    let plain = without_txt(path);
    taken.iter().any(|file| file.plain_path == plain)
}
