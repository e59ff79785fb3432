//! A program in Python or JavaScript, which the page's worker builds.

use std::path::Path;
use std::sync::OnceLock;

use serde::Deserialize;

use super::javascript;
use super::parse::parse;
use super::runs::{WebRunner, hash};
use super::unsupported::unsupported;
use crate::check::{Builder, Built, Language, Limits, Runner, Source, Warning};
use crate::exercise::{BoxError, SourceFile};
use crate::locate::{ErrorLines, LONGEST_SWITCHED_RUN, Rebuilder};
use crate::staging::{Staging, error_lines, python};
use crate::syntax::Tree;
use crate::web::host::{self, Question, Staged};

/// Python is slower in a browser. The games leave it time enough, but a teacher's limit may not.
const PYTHON_TIME_FACTOR: u32 = 3;

pub struct WebProgram {
    source: Source,
    language: Language,
    /// The exercise's own.
    limits: Limits,
    /// A run gets so many times its time limit.
    pub time_factor: u32,
    /// Where the program as it was written does not compile.
    error_line: OnceLock<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum BuildAnswer {
    Program(u32),
    /// As the language's own compiler words it.
    Rejected {
        message: String,
        line: Option<usize>,
    },
    /// Completes "it …".
    Unsupported(String),
}

/// A runner and its warnings, or else the compiler's message.
type Compiled = Result<(WebRunner, Vec<Warning>), String>;

impl WebProgram {
    pub fn for_game(file: SourceFile) -> Result<Self, BoxError> {
        Self::new(file, Limits::default(), 1)
    }

    pub fn for_handout(file: SourceFile, limits: Limits) -> Result<Self, BoxError> {
        Self::new(file, limits, PYTHON_TIME_FACTOR)
    }

    fn new(file: SourceFile, limits: Limits, python_time_factor: u32) -> Result<Self, BoxError> {
        let (language, time_factor) = match Language::of_path(Path::new(&file.name)) {
            Some(Language::Python) => (Language::Python, python_time_factor),
            Some(Language::JavaScript) => (Language::JavaScript, 1),
            _ => return Err(format!("{} is neither Python nor JavaScript", file.name).into()),
        };
        let source = Source { language: Some(language), files: vec![file], cells: 0 };
        Ok(Self { source, language, limits, time_factor, error_line: OnceLock::new() })
    }

    /// Those that a run really has.
    pub fn run_limits(&self) -> Limits {
        Limits { cpu: self.limits.cpu * self.time_factor, ..self.limits }
    }

    pub fn error_line(&self) -> Option<usize> {
        self.error_line.get().copied()
    }

    /// For a teacher's program, which has to compile.
    pub fn runner(&self) -> Result<WebRunner, BoxError> {
        match self.compile(&self.source, false)? {
            Ok((runner, _)) => Ok(runner),
            Err(why) => Err(format!("{} does not compile:\n{why}", self.source.name()).into()),
        }
    }

    fn compile(&self, source: &Source, is_switched: bool) -> Result<Compiled, BoxError> {
        let (path, (staged, warnings)) = match self.language {
            Language::Python => match python::texts(source, is_switched) {
                Ok(mut texts) => {
                    let staged = Staged { text: texts.remove(0), ..Staged::default() };
                    (python::SOURCE, (staged, Vec::new()))
                }
                Err(message) => return Ok(Err(message)),
            },
            _ => (javascript::SOURCE, javascript::stage(&source.files[0], is_switched)?),
        };
        let staging = Staging::of_one(source.name(), path);
        let is_edited = *source != self.source;
        let question = Question::Build { language: self.language.id(), staged: &staged };
        let number = match host::ask(&question)?.0 {
            BuildAnswer::Program(number) => number,
            BuildAnswer::Rejected { message, line } => {
                if !is_edited && let Some(line) = line {
                    self.error_line.get_or_init(|| line);
                }
                return Ok(Err(staging.as_author(&message)));
            }
            BuildAnswer::Unsupported(what) => return Err(unsupported(source.name(), &what)),
        };
        let mut limits = self.run_limits();
        if is_switched {
            limits.cpu = LONGEST_SWITCHED_RUN * self.time_factor;
        }
        let runner = WebRunner {
            number,
            language: self.language,
            text_hash: hash(&staged.text),
            staging,
            limits,
            is_edited,
            built_at: host::time(),
        };
        Ok(Ok((runner, warnings)))
    }
}

impl Builder for WebProgram {
    fn source(&self) -> &Source {
        &self.source
    }

    fn build(&self, source: &Source) -> Result<Built, BoxError> {
        let (toolchain, _) = host::ask(&Question::Toolchain { language: self.language.id() })?;
        Ok(match self.compile(source, false)? {
            Ok((runner, warnings)) => Built { toolchain, program: Ok(Box::new(runner)), warnings },
            Err(message) => Built { toolchain, program: Err(message), warnings: Vec::new() },
        })
    }
}

impl Rebuilder for WebProgram {
    fn parse(&self, language: Language, text: &str) -> Tree {
        parse(language, text)
    }

    /// By the browser.
    fn is_confined(&self) -> bool {
        true
    }

    fn build_switched(
        &self,
        source: &Source,
    ) -> Result<Result<Box<dyn Runner>, ErrorLines>, BoxError> {
        Ok(match self.compile(source, true)? {
            Ok((runner, _)) => Ok(Box::new(runner)),
            Err(message) => Err(error_lines(source, &message)),
        })
    }
}
