//! Gathers a program, from the file in which it starts.

use std::cell::Cell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::files::Files;
use super::lookup::{Lookup, Taken};
use super::outline::{Outline, Purpose};
use super::paths::{
    folder_of, is_header, is_named_as_a_test, is_notebook, language_of, without_txt,
};
use super::{csharp, java, javascript, native, notebook, python, rust};
use crate::check::{Language, Source, exercise_by_text};
use crate::exercise::{Exercise, SourceFile};
use crate::games::GameId;
use crate::program::Error;
use crate::syntax::Tree;

/// A program that needs more files than this is no exercise.
const MOST_FILES: usize = 100;
/// How often files may be looked up, for all programs together. It bounds the time.
const MOST_LOOKUPS: usize = 500_000;
/// The bytes of all programs together. Each holds its own copy of a file that they share.
const MOST_BYTES: usize = 64 << 20;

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
        game_of(&self.program.as_ref().ok()?.source)
    }
}

/// The game that a source's text or name gives away.
pub fn game_of(source: &Source) -> Option<&'static str> {
    exercise_by_text(&GameId::ALL.map(GameId::exercise), source).map(Exercise::name)
}

pub struct Finder<'a> {
    lookup: Lookup<'a>,
    /// Of the programs so far.
    bytes: Cell<usize>,
}

impl<'a> Finder<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { lookup: Lookup::new(files, outline), bytes: Cell::new(0) }
    }

    /// Those of `paths` that are no part of another's program.
    pub fn candidates(&self, paths: &[PathBuf]) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for path in paths {
            let Some(language) = language_of(path) else { continue };
            let outline = self.lookup.outline(path, language);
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

    /// Whether the file may be there only for another file's program.
    pub fn may_be_a_helper(&self, file: &Path) -> bool {
        self.purpose(file) != Purpose::Program
    }

    /// The programs among `paths` that `file` is a helper of.
    pub fn users_of(&self, file: &Path, paths: &[PathBuf]) -> Vec<Candidate> {
        let starts: Vec<PathBuf> = paths.iter().filter(|it| self.uses(it, file)).cloned().collect();
        let mut users = self.candidates(&starts);
        users.retain(|user| user.can_start && !is_named_as_a_test(&user.path));
        if self.purpose(file) == Purpose::Either {
            // It may be the solution, with a file beside it that only tries it out.
            let has_game = self.program(file).is_ok_and(|it| game_of(&it.source).is_some());
            users.retain(|user| !has_game && user.game().is_some());
        }
        users
    }

    fn purpose(&self, file: &Path) -> Purpose {
        let Some(language) = language_of(file) else {
            return if is_header(file) { Purpose::Helper } else { Purpose::Program };
        };
        let outline = self.lookup.outline(file, language);
        if outline.can_start { outline.purpose } else { Purpose::Helper }
    }

    /// Whether a program starts in `start`, and has `file` among its others.
    fn uses(&self, start: &Path, file: &Path) -> bool {
        let Some(language) = language_of(start) else { return false };
        let can_use = match language_of(file) {
            None | Some(Language::C) => matches!(language, Language::C | Language::Cpp),
            Some(other) => other == language,
        };
        if !can_use || self.purpose(start) == Purpose::Helper {
            return false;
        }
        let Ok((taken, _)) = self.gather(start, language) else { return false };
        self.paths_of(taken)[1..].iter().any(|path| path == file)
    }

    pub fn program(&self, start: &Path) -> Result<Program, Error> {
        let text = self.lookup.files.read(start)?;
        let language = language_of(start).ok_or_else(|| Error::UnknownLanguage(start.into()))?;
        let (taken, top) = self.gather(start, language)?;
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
        for Taken { path, .. } in &taken[1..] {
            source.files.push(SourceFile { name: name_of(path), text: self.lookup.read(path)? });
        }
        self.bytes
            .update(|bytes| bytes + source.files.iter().map(|it| it.text.len()).sum::<usize>());
        // A verdict on a program that we cannot put together would blame its author.
        let obstacle = match language {
            Language::JavaScript => javascript::obstacle(&taken).map(String::from),
            Language::Rust => rust::obstacle(&self.lookup, &taken[0], game_of(&source)),
            _ => None,
        };
        if let Some(reason) = obstacle {
            return Err(Error::Unsupported { path: start.into(), reason });
        }
        Ok(Program { source, paths: self.paths_of(taken) })
    }

    /// Where the files are, however a source spells their names.
    fn paths_of(&self, taken: Vec<Taken>) -> Vec<PathBuf> {
        taken.into_iter().map(|file| self.lookup.find(&file.path).unwrap_or(file.path)).collect()
    }

    /// The program's files, and the folder that holds them all.
    fn gather(&self, start: &Path, language: Language) -> Result<(Vec<Taken>, PathBuf), Error> {
        let next_need = match language {
            Language::Python => python::next_need,
            Language::JavaScript => javascript::next_need,
            Language::Java => java::next_need,
            Language::CSharp => csharp::next_need,
            Language::C | Language::Cpp => native::next_need,
            Language::Rust => rust::next_need,
        };
        let mut top = folder_of(start).to_owned();
        let mut taken = vec![Taken::new(&self.lookup, start.into(), language)];
        let unsupported =
            |reason: &str| Error::Unsupported { path: start.into(), reason: reason.into() };
        loop {
            if self.lookup.count.get() > MOST_LOOKUPS || self.bytes.get() > MOST_BYTES {
                return Err(unsupported("the files around it are too many to look through"));
            }
            let Some(need) = next_need(&self.lookup, &taken) else { break };
            if taken.len() == MOST_FILES {
                return Err(unsupported(&format!("it needs more than {MOST_FILES} files")));
            }
            while !need.top.starts_with(&top) && top.pop() {}
            taken.push(Taken::new(&self.lookup, need.path, language));
        }
        Ok((taken, top))
    }
}

fn outline(language: Language, tree: &Tree) -> Outline {
    match language {
        Language::Python => python::outline(tree),
        Language::JavaScript => javascript::outline(tree),
        Language::Java => java::outline(tree),
        Language::CSharp => csharp::outline(tree),
        Language::C | Language::Cpp => native::outline(tree),
        Language::Rust => rust::outline(tree),
    }
}
