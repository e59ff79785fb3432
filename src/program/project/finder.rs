//! Gathers a program, from the file in which it starts.

use std::cell::Cell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::disk::language_of;
use crate::check::game_of;
use crate::language::{Language, Source, SourceFile};
use crate::program::messages::Message;
use crate::toolchain;
use crate::toolchain::common::Error;
use crate::toolchain::common::project::{
    FileUse, Files, Lookup, Outline, ProjectRules, Taken, folder_of, is_named_as_a_test,
    is_notebook, without_txt,
};

/// A program that needs more files than this is not an exercise.
const MOST_FILES: usize = 100;
/// How often files may be looked up, for all programs together. It bounds the time.
const MOST_LOOKUPS: usize = 500_000;
/// The bytes of all programs together. Each holds its own copy of a file that they share.
const MOST_BYTES: usize = 64 << 20;
/// A deeper syntax tree takes too long to outline.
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
    /// A file of functions may hold unit tests of its own, and pytest's need no import.
    pub fn tests_another_file(&self) -> bool {
        let has_others = self.program.as_ref().is_ok_and(|it| it.paths.len() > 1);
        has_others && (self.is_for_a_tool || is_named_as_a_test(&self.path))
    }

    /// The game that its text or its name suggests.
    pub fn game(&self) -> Option<&'static str> {
        game_of(&self.program.as_ref().ok()?.source)
    }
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

    /// Those of `paths` that are not part of another file's program.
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
        self.file_use(file) != FileUse::Program
    }

    /// The programs among `paths` that `file` is a helper of.
    pub fn users_of(&self, file: &Path, paths: &[PathBuf]) -> Vec<Candidate> {
        let starts: Vec<PathBuf> = paths.iter().filter(|it| self.uses(it, file)).cloned().collect();
        let mut users = self.candidates(&starts);
        users.retain(|user| user.can_start && !is_named_as_a_test(&user.path));
        if self.file_use(file) == FileUse::Either {
            // It may be the solution, with a file beside it that only tries it out.
            let has_game = self.program(file).is_ok_and(|it| game_of(&it.source).is_some());
            users.retain(|user| !has_game && user.game().is_some());
        }
        users
    }

    fn file_use(&self, file: &Path) -> FileUse {
        let Some(language) = language_of(file) else {
            let is_included = toolchain::all().any(|it| (it.project.can_include)(file));
            return if is_included { FileUse::Helper } else { FileUse::Program };
        };
        let outline = self.lookup.outline(file, language);
        if outline.can_start { outline.file_use } else { FileUse::Helper }
    }

    /// Whether a program starts in `start`, and has `file` among its others.
    fn uses(&self, start: &Path, file: &Path) -> bool {
        let Some(language) = language_of(start) else { return false };
        let can_use = language_of(file) == Some(language) || (rules(language).can_include)(file);
        if !can_use || self.file_use(start) == FileUse::Helper {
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
        if let Some(cells) = rules(language).cells.filter(|_| is_notebook(start)) {
            source.files = cells(&name_of(start), &text).map_err(|it| unsupported(start, it))?;
            source.cells = source.files.len();
        } else {
            source.files.push(SourceFile { name: name_of(start), text });
        }
        for Taken { path, .. } in &taken[1..] {
            let text = (rules(language).code_in)(path, self.lookup.read(path)?);
            source.files.push(SourceFile { name: name_of(path), text });
        }
        let size: usize = source.files.iter().map(|it| it.text.len()).sum();
        self.bytes.update(|bytes| bytes + size);
        match (rules(language).obstacle)(&self.lookup, &taken, &|| game_of(&source)) {
            Some(reason) => Err(unsupported(start, reason)),
            None => Ok(Program { source, paths: self.paths_of(taken) }),
        }
    }

    /// Where the files are, however a source spells their names.
    fn paths_of(&self, taken: Vec<Taken>) -> Vec<PathBuf> {
        taken.into_iter().map(|file| self.lookup.find(&file.path).unwrap_or(file.path)).collect()
    }

    /// The program's files, and the folder that holds them all.
    fn gather(&self, start: &Path, language: Language) -> Result<(Vec<Taken>, PathBuf), Error> {
        let next_need = rules(language).next_need;
        let mut top = folder_of(start).to_owned();
        let mut taken = vec![Taken::new(&self.lookup, start.into(), language)];

        loop {
            if self.lookup.count.get() > MOST_LOOKUPS || self.bytes.get() > MOST_BYTES {
                return Err(unsupported(start, Message::TooManyNeighbours));
            }
            let Some(need) = next_need(&self.lookup, &taken) else { break };
            if taken.len() == MOST_FILES {
                return Err(unsupported(start, Message::NeedsTooManyFiles(MOST_FILES)));
            }
            while !need.top.starts_with(&top) && top.pop() {}
            taken.push(Taken::new(&self.lookup, need.path, language));
        }
        Ok((taken, top))
    }
}

fn unsupported(path: &Path, reason: impl ToString) -> Error {
    Error::Unsupported { path: path.into(), reason: reason.to_string() }
}

fn rules(language: Language) -> &'static ProjectRules {
    &toolchain::of(language).project
}

fn outline(language: Language, path: &Path, text: String) -> Option<Outline> {
    let tree = toolchain::parse(language, &(rules(language).code_in)(path, text));
    (!tree.is_deeper_than(DEEPEST)).then(|| (rules(language).outline)(&tree))
}
