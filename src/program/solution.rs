//! A student's program as the user names it, and the way to build it.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::build::{self, BuildError};
use super::cleanup::lock;
use super::runner::Program;
use super::warm::copies::Copies;
use super::{Error, Options, Target, command, languages, read_source};
use crate::check::{Builder, Built, Language, Runner, Source};
use crate::exercise::{BoxError, SourceFile};
use crate::locate::{ErrorLines, Rebuilder};
use crate::syntax::Tree;

/// A switch counts steps, so only a run that is stuck in a library takes this long.
const LONGEST_SWITCHED_RUN: Duration = Duration::from_millis(750);

pub struct Solution {
    target: Target,
    source: Source,
    options: Options,
    /// Made for the first edited copy.
    copies: Mutex<Option<Arc<Copies>>>,
}

impl Solution {
    pub fn open(target: &Target, options: &Options) -> Result<Self, Error> {
        let mut source = Source::default();
        if let Target::File(path) = target {
            source.text = read_source(path)?;
            source.name = path.file_name().unwrap_or_default().to_string_lossy().into();
            source.language = Language::of_path(path);
        }
        Ok(Self::new(target.clone(), source, options))
    }

    /// For a file that has been read already.
    pub fn of(file: &SourceFile, options: &Options) -> Self {
        let path = Path::new(&file.name);
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        let source = Source { name, text: file.text.clone(), language: Language::of_path(path) };
        Self::new(Target::File(path.into()), source, options)
    }

    fn new(target: Target, source: Source, options: &Options) -> Self {
        Self {
            target,
            source,
            options: Options { good_attempt: Arc::default(), ..options.clone() },
            copies: Mutex::default(),
        }
    }

    /// The toolchain's name, and the program or else the compiler's message.
    pub(super) fn prepare(&self, text: &str) -> Result<(String, Result<Program, String>), Error> {
        let (toolchain, program) = self.prepare_with(text, self.options.clone())?;
        Ok((toolchain, program.map_err(|message| build::abridged(&message))))
    }

    fn prepare_with(
        &self,
        text: &str,
        mut options: Options,
    ) -> Result<(String, Result<Program, String>), Error> {
        let path = match &self.target {
            Target::File(path) => path,
            Target::Command(words) => {
                let (name, recipe) = command::recipe(words, &options)?;
                return Ok((name, Ok(Program::new(recipe, options))));
            }
        };
        let language = self.source.language.ok_or_else(|| Error::UnknownLanguage(path.clone()))?;
        let toolchain = languages::find_toolchain(language, &options)?;
        if text != self.source.text {
            options.uncached = Some(self.copies()?);
        }
        let program =
            match languages::recipe(language, &self.source.name, text, &toolchain, &options) {
                Ok(recipe) => Ok(Program::new(recipe, options)),
                Err(BuildError::Rejected(message)) => Err(message),
                Err(BuildError::Machine(error)) => return Err(error),
            };
        Ok((toolchain.name, program))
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

impl Builder for Solution {
    fn source(&self) -> &Source {
        &self.source
    }

    fn build(&self, text: &str) -> Result<Built, BoxError> {
        let (toolchain, program) = self.prepare(text)?;
        let warnings = program.as_ref().map(Program::warnings).unwrap_or_default();
        let program = program.map(|program| Box::new(program) as Box<dyn Runner>);
        Ok(Built { toolchain, program, warnings })
    }
}

impl Rebuilder for Solution {
    fn parse(&self, language: Language, text: &str) -> Tree {
        super::parse(language, text)
    }

    fn build_switched(
        &self,
        language: Language,
        text: &str,
    ) -> Result<Result<Box<dyn Runner>, ErrorLines>, BoxError> {
        let mut options = Options { switched: true, warm: true, ..self.options.clone() };
        options.limits.cpu = LONGEST_SWITCHED_RUN;
        Ok(match self.prepare_with(text, options)?.1 {
            Ok(program) => Ok(Box::new(program)),
            Err(message) => Err(languages::error_lines(language, &self.source.name, &message)),
        })
    }
}
