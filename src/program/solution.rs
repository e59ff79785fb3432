//! A student's program as a source or a command, and the way to build it.

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::build::{self, BuildError};
use super::parallel::lock;
use super::runner::Program;
use super::warm::copies::Copies;
use super::{Error, Options, command, languages};
use crate::check::{Builder, Built, Language, Runner, Source};
use crate::exercise::{BoxError, SourceFile};
use crate::locate::{ErrorLines, LONGEST_SWITCHED_RUN, Rebuilder};
use crate::syntax::Tree;

pub(super) struct Prepared {
    /// The toolchain's name, or the command's.
    pub toolchain: String,
    /// Or else the compiler's message.
    pub program: Result<Program, String>,
}

pub struct Solution {
    /// A program and its arguments, never passed through a shell. Empty if there is a source.
    command: Vec<OsString>,
    source: Source,
    options: Options,
    /// Made for the first edited copy.
    copies: Mutex<Option<Arc<Copies>>>,
}

impl Solution {
    pub fn new(source: Source, options: &Options) -> Self {
        let options = Options { good_attempt: Arc::default(), ..options.clone() };
        let mut solution = Self { command: Vec::new(), source, options, copies: Mutex::default() };
        solution.drop_needless_files();
        solution
    }

    pub fn of_command(words: &[OsString], options: &Options) -> Self {
        Self { command: words.to_vec(), ..Self::new(Source::default(), options) }
    }

    /// For a program that is one file.
    pub fn of(file: &SourceFile, options: &Options) -> Self {
        let path = Path::new(&file.name);
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        let files = vec![SourceFile { name, text: file.text.clone() }];
        Self::new(Source { language: Language::of_path(path), files, cells: 0 }, options)
    }

    /// Java, C#, C and C++ do not name the files that they need, so a neighbour may have been taken
    /// for a name that the library has too, such as `Stack`. Only the compiler can tell.
    fn drop_needless_files(&mut self) {
        let files = &self.source.files;
        // A student's own class or header goes before the library's, as it does in their IDE.
        let (certain, prefers_all) = match self.source.language {
            Some(Language::Java | Language::CSharp) => {
                let projects = files[1..].iter().take_while(|file| is_project(file)).count();
                (1 + projects, true)
            }
            Some(Language::C | Language::Cpp) => {
                let headers = files[1..].iter().take_while(|file| !is_linked(file)).count();
                (1 + headers, has_a_header_with_its_source(files))
            }
            _ => return,
        };
        // A project's `<Using>` may name a package, which is not there and may not be needed.
        let alone = files.get(1).is_some_and(is_project).then_some(1);
        let counts: Vec<usize> =
            [certain].into_iter().chain(alone).filter(|&count| count < files.len()).collect();
        if counts.is_empty() || prefers_all && self.compiles(&self.source, &self.options) {
            return;
        }
        let fewer = |count: usize| Source { files: files[..count].to_vec(), ..self.source.clone() };
        // An optimiser drops the calls after undefined behaviour, and then the linker misses nothing.
        let options = Options { unoptimised: true, ..self.options.clone() };
        if let Some(fewer) = counts.into_iter().map(fewer).find(|it| self.compiles(it, &options)) {
            self.source = fewer;
        }
    }

    fn compiles(&self, source: &Source, options: &Options) -> bool {
        self.prepare_with(source, options.clone()).is_ok_and(|it| it.program.is_ok())
    }

    /// Builds its own source in the cache, and an edited one beside it.
    pub(super) fn prepare(&self, source: &Source) -> Result<Prepared, Error> {
        let mut options = self.options.clone();
        if *source != self.source {
            options.uncached = Some(self.copies()?);
        }
        let Prepared { toolchain, program } = self.prepare_with(source, options)?;
        Ok(Prepared { toolchain, program: program.map_err(|message| build::abridged(&message)) })
    }

    fn prepare_with(&self, source: &Source, options: Options) -> Result<Prepared, Error> {
        if !self.command.is_empty() {
            let (name, recipe) = command::recipe(&self.command, &options)?;
            return Ok(Prepared { toolchain: name, program: Ok(Program::new(recipe, options)) });
        }
        let language =
            source.language.ok_or_else(|| Error::UnknownLanguage(source.name().into()))?;
        let toolchain = languages::find_toolchain(language, &options)?;
        let program = match languages::recipe(language, source, &toolchain, &options) {
            Ok(recipe) => Ok(Program::new(recipe, options)),
            Err(BuildError::Rejected(message)) => Err(message),
            Err(BuildError::Machine(error)) => return Err(error),
        };
        Ok(Prepared { toolchain: toolchain.name, program })
    }

    pub(super) fn copies(&self) -> Result<Arc<Copies>, Error> {
        let mut known = lock(&self.copies);
        let copies = match known.take() {
            Some(copies) => copies,
            None => Arc::new(Copies::new()?),
        };
        Ok(known.insert(copies).clone())
    }
}

/// Whether it holds the `<Using>` lines of a project in C#.
fn is_project(file: &SourceFile) -> bool {
    file.name.to_ascii_lowercase().ends_with(".csproj")
}

/// Whether a file of a program in C or C++ is compiled, and not only included.
fn is_linked(file: &SourceFile) -> bool {
    Language::of_path(Path::new(&file.name)).is_some()
}

/// Whether the files after the first hold a pair such as `rules.h` and `rules.c`.
fn has_a_header_with_its_source(files: &[SourceFile]) -> bool {
    let stem = |file: &SourceFile| Some(Path::new(&file.name).file_stem()?.to_ascii_lowercase());
    let (sources, headers): (Vec<_>, Vec<_>) = files[1..].iter().partition(|file| is_linked(file));
    sources.iter().any(|source| headers.iter().any(|header| stem(header) == stem(source)))
}

impl Builder for Solution {
    fn source(&self) -> &Source {
        &self.source
    }

    fn build(&self, source: &Source) -> Result<Built, BoxError> {
        let Prepared { toolchain, program } = self.prepare(source)?;
        let warnings = program.as_ref().map(Program::warnings).unwrap_or_default();
        let program = program.map(|program| Box::new(program) as Box<dyn Runner>);
        Ok(Built { toolchain, program, warnings })
    }
}

impl Rebuilder for Solution {
    fn parse(&self, language: Language, text: &str) -> Tree {
        super::parse(language, text)
    }

    fn is_confined(&self) -> bool {
        self.options.is_confined()
    }

    fn build_switched(
        &self,
        source: &Source,
    ) -> Result<Result<Box<dyn Runner>, ErrorLines>, BoxError> {
        let uncached = Some(self.copies()?);
        let mut options = Options { switched: true, warm: true, uncached, ..self.options.clone() };
        options.limits.cpu = LONGEST_SWITCHED_RUN;
        Ok(match self.prepare_with(source, options)?.program {
            Ok(program) => Ok(Box::new(program)),
            Err(message) => Err(crate::staging::error_lines(source, &message)),
        })
    }
}
