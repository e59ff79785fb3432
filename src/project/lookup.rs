//! Looks up the files around a program, and parses no file and lists no folder twice.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::files::Files;
use super::outline::Outline;
use super::paths::{
    Need, folder_of, has_extension, is_notebook, language_of, likeness_to_a_copy, without_txt,
};
use super::{notebook, visual_studio};
use crate::check::Language;
use crate::program::{Error, parse};
use crate::syntax::Tree;

/// A tree that is deeper takes too long to outline.
const DEEPEST: usize = 600;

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
    /// The sources of each project of Visual Studio that has been read.
    pub projects: RefCell<HashMap<PathBuf, Vec<PathBuf>>>,
    outline_of: fn(Language, &Tree) -> Outline,
    outlines: RefCell<HashMap<(PathBuf, Language), Rc<Outline>>>,
    folders: RefCell<HashMap<PathBuf, Rc<[PathBuf]>>>,
    /// The files of the folders that have been listed, by their [`loose_name`].
    by_loose_name: RefCell<HashMap<PathBuf, Vec<PathBuf>>>,
}

impl<'a> Lookup<'a> {
    pub fn new(files: &'a dyn Files, outline_of: fn(Language, &Tree) -> Outline) -> Self {
        Self {
            files,
            count: Cell::new(0),
            projects: RefCell::default(),
            outline_of,
            outlines: RefCell::default(),
            folders: RefCell::default(),
            by_loose_name: RefCell::default(),
        }
    }

    pub fn outline(&self, path: &Path, language: Language) -> Rc<Outline> {
        self.count.update(|count| count + 1);
        let mut known = self.outlines.borrow_mut();
        let outline = known.entry((path.into(), language)).or_insert_with(|| {
            // It may be a program, and checking it tells what is wrong with it.
            let unknown = || Outline { can_start: true, ..Outline::default() };
            self.read_outline(path, language).unwrap_or_else(unknown).into()
        });
        Rc::clone(outline)
    }

    fn read_outline(&self, path: &Path, language: Language) -> Option<Outline> {
        let mut text = self.read(path).ok()?;
        if is_notebook(path) {
            let cells = notebook::cells("", &text).unwrap_or_default();
            text = cells.into_iter().map(|cell| cell.text + "\n").collect();
        }
        let tree = parse(language, &text);
        (!tree.is_deeper_than(DEEPEST)).then(|| (self.outline_of)(language, &tree))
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
        let is_wanted = |path: &&PathBuf| language_of(path) == Some(language);
        let mut files: Vec<PathBuf> = self.list(folder).iter().filter(is_wanted).cloned().collect();
        files.sort_by_cached_key(|path| likeness_to_a_copy(path));
        files
    }

    /// The file that a source means by `path`. Windows and macOS mind no case, so neither do we.
    pub fn find(&self, path: &Path) -> Option<PathBuf> {
        self.count.update(|count| count + 1);
        self.list(folder_of(path));
        let by_name = self.by_loose_name.borrow();
        let files = by_name.get(&loose_name(path))?;
        files.iter().find(|file| *file == path).or(files.first()).cloned()
    }

    /// The code in a file. That of a project in C# is its `<Using>` lines.
    pub fn read(&self, path: &Path) -> Result<String, Error> {
        let text = self.files.read(&self.find(path).unwrap_or_else(|| path.to_owned()))?;
        Ok(if has_extension(path, &["csproj"]) { visual_studio::usings(&text) } else { text })
    }

    /// The first of `needs` that is there and has not been taken.
    pub fn first_new(
        &self,
        mut needs: impl Iterator<Item = Need>,
        taken: &[Taken],
    ) -> Option<Need> {
        needs.find(|need| self.find(&need.path).is_some() && !is_taken(taken, &need.path))
    }
}

/// Without what a source need not spell as it is: the case of the file's name, and `.txt`.
fn loose_name(path: &Path) -> PathBuf {
    let path = without_txt(path);
    path.with_file_name(path.file_name().unwrap_or_default().to_ascii_lowercase())
}

pub fn is_taken(taken: &[Taken], path: &Path) -> bool {
    let plain = without_txt(path);
    taken.iter().any(|file| file.plain_path == plain)
}
