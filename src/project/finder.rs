//! Gathers a program, from the file in which it starts.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::files::Files;
use super::outline::Outline;
use super::paths::{
    Need, folder_of, is_named_as_a_test, is_notebook, language_of, likeness_to_a_copy, without_txt,
};
use super::{csharp, java, javascript, native, notebook, python, rust};
use crate::check::{Language, Source, exercise_by_text};
use crate::exercise::{Exercise, SourceFile};
use crate::games::GameId;
use crate::program::{Error, parse};

/// A program that needs more files than this is no exercise.
const MOST_FILES: usize = 100;
/// How often files may be looked up, for all programs together. It bounds the time.
const MOST_LOOKUPS: usize = 500_000;
/// The bytes of all programs together. Each holds its own copy of a file that they share.
const MOST_BYTES: usize = 64 << 20;
/// A tree that is deeper takes too long to outline.
const DEEPEST: usize = 600;

pub struct Program {
    pub source: Source,
    /// Where its files are, the one in which it starts first.
    pub paths: Vec<PathBuf>,
}

/// A file in which a program may start.
pub struct Candidate {
    pub path: PathBuf,
    pub program: Result<Program, Error>,
    /// False if it has no `main` that can be seen, or is for a tool. It may be a broken attempt.
    pub can_start: bool,
    /// Such as a unit test or a build script.
    pub is_for_a_tool: bool,
}

impl Candidate {
    /// The game that its text or its name gives away.
    pub fn game(&self) -> Option<&'static str> {
        let source = &self.program.as_ref().ok()?.source;
        exercise_by_text(&GameId::ALL.map(GameId::exercise), source).map(Exercise::name)
    }
}

/// A file that a program has been found to need.
pub(super) struct Taken {
    pub path: PathBuf,
    /// Without `.txt`.
    plain_path: PathBuf,
    pub outline: Rc<Outline>,
}

impl Taken {
    pub fn new(finder: &Finder, path: PathBuf, language: Language) -> Self {
        Self { plain_path: without_txt(&path), outline: finder.outline(&path, language), path }
    }
}

/// It parses no file and lists no folder twice, however many programs ask.
pub struct Finder<'a> {
    pub(super) files: &'a dyn Files,
    outlines: RefCell<HashMap<(PathBuf, Language), Rc<Outline>>>,
    folders: RefCell<HashMap<PathBuf, Rc<[PathBuf]>>>,
    /// The files of the folders that have been listed, by their [`loose_name`].
    by_loose_name: RefCell<HashMap<PathBuf, Vec<PathBuf>>>,
    lookups: Cell<usize>,
    bytes: Cell<usize>,
}

impl<'a> Finder<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self {
            files,
            outlines: RefCell::default(),
            folders: RefCell::default(),
            by_loose_name: RefCell::default(),
            lookups: Cell::new(0),
            bytes: Cell::new(0),
        }
    }

    /// Those of `paths` that are no part of another's program.
    pub fn candidates(&self, paths: &[PathBuf]) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for path in paths {
            let Some(language) = language_of(path) else { continue };
            let outline = self.outline(path, language);
            candidates.push(Candidate {
                path: path.clone(),
                program: self.program(path),
                can_start: outline.can_start && !outline.is_for_a_tool,
                is_for_a_tool: outline.is_for_a_tool,
            });
        }
        // A test needs the program that it tests, and that is still the program.
        let mut needs: HashSet<(&Path, &Path)> = HashSet::new();
        for user in candidates.iter().filter(|it| it.can_start && !is_named_as_a_test(&it.path)) {
            let needed = user.program.iter().flat_map(|program| &program.paths[1..]);
            needs.extend(needed.map(|path| (user.path.as_path(), path.as_path())));
        }
        let one_way = needs.iter().filter(|&&(user, used)| !needs.contains(&(used, user)));
        let parts: HashSet<PathBuf> = one_way.map(|&(_, used)| used.to_owned()).collect();
        candidates.retain(|candidate| !parts.contains(&candidate.path));
        candidates
    }

    pub fn program(&self, start: &Path) -> Result<Program, Error> {
        let text = self.files.read(start)?;
        let language = language_of(start).ok_or_else(|| Error::UnknownLanguage(start.into()))?;
        let (paths, top) = self.gather(start, language)?;
        let name_of = |path: &Path| {
            let inner = without_txt(path.strip_prefix(&top).unwrap_or(path));
            inner.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
        };
        let mut source = Source { language: Some(language), ..Source::default() };
        if is_notebook(start) {
            source.files = notebook::cells(&name_of(start), &text)
                .map_err(|reason| Error::Unsupported { path: start.into(), reason })?;
            source.cells = source.files.len();
        } else {
            source.files.push(SourceFile { name: name_of(start), text });
        }
        for path in &paths[1..] {
            source.files.push(SourceFile { name: name_of(path), text: self.read(path)? });
        }
        self.bytes
            .update(|bytes| bytes + source.files.iter().map(|it| it.text.len()).sum::<usize>());
        let paths = paths.into_iter().map(|path| self.find(&path).unwrap_or(path)).collect();
        Ok(Program { source, paths })
    }

    /// The program's files, and the folder that holds them all.
    fn gather(&self, start: &Path, language: Language) -> Result<(Vec<PathBuf>, PathBuf), Error> {
        let next_need = match language {
            Language::Python => python::next_need,
            Language::JavaScript => javascript::next_need,
            Language::Java => java::next_need,
            Language::CSharp => csharp::next_need,
            Language::C | Language::Cpp => native::next_need,
            Language::Rust => rust::next_need,
        };
        let mut top = folder_of(start).to_owned();
        let mut taken = vec![Taken::new(self, start.into(), language)];
        let unsupported =
            |reason: &str| Error::Unsupported { path: start.into(), reason: reason.into() };
        loop {
            if self.lookups.get() > MOST_LOOKUPS || self.bytes.get() > MOST_BYTES {
                return Err(unsupported("the files around it are too many to look through"));
            }
            let Some(need) = next_need(self, &taken) else { break };
            if taken.len() == MOST_FILES {
                return Err(unsupported(&format!("it needs more than {MOST_FILES} files")));
            }
            while !need.top.starts_with(&top) && top.pop() {}
            taken.push(Taken::new(self, need.path, language));
        }
        // A verdict on a program that we cannot put together would blame its author.
        let obstacle = match language {
            Language::JavaScript => javascript::obstacle(&taken),
            Language::Rust => rust::obstacle(self, &taken[0]),
            _ => None,
        };
        if let Some(reason) = obstacle {
            return Err(unsupported(reason));
        }
        Ok((taken.into_iter().map(|file| file.path).collect(), top))
    }

    /// A file that cannot be read has an empty one. Taking it tells the reason.
    pub(super) fn outline(&self, path: &Path, language: Language) -> Rc<Outline> {
        let outline = || {
            let Ok(mut text) = self.read(path) else {
                return Outline { can_start: true, ..Outline::default() };
            };
            if is_notebook(path) {
                let cells = notebook::cells("", &text).unwrap_or_default();
                text = cells.into_iter().map(|cell| cell.text + "\n").collect();
            }
            let tree = parse(language, &text);
            if tree.root().descendants().any(|node| node.ancestors().nth(DEEPEST).is_some()) {
                return Outline { can_start: true, ..Outline::default() };
            }
            match language {
                Language::Python => python::outline(&tree),
                Language::JavaScript => javascript::outline(&tree),
                Language::Java => java::outline(&tree),
                Language::CSharp => csharp::outline(&tree),
                Language::C | Language::Cpp => native::outline(&tree),
                Language::Rust => rust::outline(&tree),
            }
        };
        self.lookups.update(|count| count + 1);
        let mut known = self.outlines.borrow_mut();
        Rc::clone(known.entry((path.into(), language)).or_insert_with(|| outline().into()))
    }

    pub(super) fn list(&self, folder: &Path) -> Rc<[PathBuf]> {
        let mut known = self.folders.borrow_mut();
        let list = || {
            let (files, mut by_name) = (self.files.list(folder), self.by_loose_name.borrow_mut());
            files
                .iter()
                .for_each(|file| by_name.entry(loose_name(file)).or_default().push(file.clone()));
            files.into()
        };
        Rc::clone(known.entry(folder.into()).or_insert_with(list))
    }

    /// The files in `folder` that are in `language`, with old copies last.
    pub(super) fn list_in(&self, folder: &Path, language: Language) -> Vec<PathBuf> {
        let is_wanted = |path: &&PathBuf| language_of(path) == Some(language);
        let mut files: Vec<PathBuf> = self.list(folder).iter().filter(is_wanted).cloned().collect();
        files.sort_by_cached_key(|path| likeness_to_a_copy(path));
        files
    }

    /// The file that a source means by `path`. Windows and macOS mind no case, so neither do we.
    pub(super) fn find(&self, path: &Path) -> Option<PathBuf> {
        self.lookups.update(|count| count + 1);
        self.list(folder_of(path));
        let by_name = self.by_loose_name.borrow();
        let files = by_name.get(&loose_name(path))?;
        files.iter().find(|file| *file == path).or(files.first()).cloned()
    }

    fn read(&self, path: &Path) -> Result<String, Error> {
        self.files.read(&self.find(path).unwrap_or_else(|| path.to_owned()))
    }

    /// The first of `needs` that is there and has not been taken.
    pub(super) fn first_new(
        &self,
        mut needs: impl Iterator<Item = Need>,
        taken: &[Taken],
    ) -> Option<Need> {
        needs.find(|need| self.find(&need.path).is_some() && !has(taken, &need.path))
    }
}

/// Without what a source need not spell as it is: the case of the file's name, and `.txt`.
fn loose_name(path: &Path) -> PathBuf {
    let path = without_txt(path);
    path.with_file_name(path.file_name().unwrap_or_default().to_ascii_lowercase())
}

pub(super) fn has(taken: &[Taken], path: &Path) -> bool {
    let plain = without_txt(path);
    taken.iter().any(|file| file.plain_path == plain)
}
