//! A program in Python or JavaScript, which the page's worker parses and builds.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use serde::Deserialize;

use super::javascript;
use super::runs::{WebRunner, hash};
use crate::check::{
    Builder, Built, Language, Limits, OnRun, RunInput, Runner, Source, Start, Warning,
};
use crate::exercise::{BoxError, SourceFile};
use crate::locate::{ErrorLines, LONGEST_SWITCHED_RUN, Rebuilder};
use crate::staging::{Staging, error_lines, python};
use crate::syntax::{NodeData, Tree};
use crate::web::host::{self, Question};

pub struct WebProgram {
    source: Source,
    language: Language,
    limits: Limits,
}

/// A source as the worker takes it.
#[derive(Default)]
pub struct Staged {
    pub text: String,
    /// The same with a check of the time in each loop.
    pub guarded: Option<String>,
    /// Whether it uses promises.
    pub is_async: bool,
    /// Whether it must do without `require` and the like.
    pub is_module: bool,
    pub warnings: Vec<Warning>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum BuildAnswer {
    Program(u32),
    /// As the language's own compiler words it.
    Rejected(String),
    /// Completes "it …".
    Unsupported(String),
}

/// Its kind, its field, whether it is named, its start and end in UTF-16, and its parent.
type ParsedNode = (String, String, bool, usize, usize, Option<usize>);

impl WebProgram {
    pub fn new(file: SourceFile, limits: Limits) -> Result<Self, BoxError> {
        let language = Language::of_path(Path::new(&file.name));
        let Some(language @ (Language::Python | Language::JavaScript)) = language else {
            return Err(format!("{} is neither Python nor JavaScript", file.name).into());
        };
        let source = Source { language: Some(language), files: vec![file], cells: 0 };
        Ok(Self { source, language, limits })
    }

    fn prepare(
        &self,
        source: &Source,
        is_switched: bool,
    ) -> Result<(Result<WebRunner, String>, Vec<Warning>), BoxError> {
        let (path, staged) = match self.language {
            Language::Python => match python::texts(source, is_switched) {
                Ok(mut texts) => {
                    (python::SOURCE, Staged { text: texts.remove(0), ..Staged::default() })
                }
                Err(message) => return Ok((Err(message), Vec::new())),
            },
            _ => (javascript::SOURCE, javascript::stage(&source.files[0], is_switched)?),
        };
        let Staged { text, guarded, is_async, is_module, warnings } = staged;
        let (language, guarded) = (self.language.id(), guarded.as_deref());
        let staging = Staging::of_one(source.name(), path);
        let built = match host::ask(&Question::Build {
            language,
            text: &text,
            guarded,
            is_async,
            is_module,
        })?
        .0
        {
            BuildAnswer::Program(number) => {
                let cpu = if is_switched { LONGEST_SWITCHED_RUN } else { self.limits.cpu };
                Ok(WebRunner {
                    number,
                    language: self.language,
                    text_hash: hash(&text),
                    staging,
                    limits: Limits { cpu, ..self.limits },
                    is_edited: *source != self.source,
                    built: host::time(),
                })
            }
            BuildAnswer::Rejected(message) => Err(staging.as_author(&message)),
            BuildAnswer::Unsupported(what) => return Err(unsupported(source.name(), &what)),
        };
        Ok((built, warnings))
    }
}

impl Builder for WebProgram {
    fn source(&self) -> &Source {
        &self.source
    }

    fn build(&self, source: &Source) -> Result<Built, BoxError> {
        let (toolchain, _) = host::ask(&Question::Toolchain { language: self.language.id() })?;
        let (runner, warnings) = self.prepare(source, false)?;
        let warnings = if runner.is_ok() { warnings } else { Vec::new() };
        Ok(Built { toolchain, program: runner.map(|it| Box::new(it) as Box<dyn Runner>), warnings })
    }
}

impl Rebuilder for WebProgram {
    fn parse(&self, language: Language, text: &str) -> Tree {
        parse(language, text)
    }

    fn build_switched(
        &self,
        source: &Source,
    ) -> Result<Result<Box<dyn Runner>, ErrorLines>, BoxError> {
        Ok(match self.prepare(source, true)?.0 {
            Ok(runner) => Ok(Box::new(runner)),
            Err(message) => Err(error_lines(source, &message)),
        })
    }
}

/// Why there is no verdict. `what` completes "it …".
pub fn unsupported(name: &str, what: &str) -> BoxError {
    format!(
        "A browser cannot run {name} as a judge would, because it {what}. The command line can."
    )
    .into()
}

pub fn parse(language: Language, text: &str) -> Tree {
    let question = Question::Parse { language: language.id(), text };
    let Ok((Some(nodes), _)) = host::ask::<Option<Vec<ParsedNode>>>(&question) else {
        return Tree::unread(text);
    };
    // For each unit of UTF-16, the byte at which its character starts.
    let units = text.char_indices().flat_map(|(at, it)| std::iter::repeat_n(at, it.len_utf16()));
    let offsets: Vec<usize> = units.collect();
    let offset = |unit: usize| offsets.get(unit).copied().unwrap_or(text.len());
    let node = |(kind, field, is_named, start, end, parent): ParsedNode| NodeData {
        kind: kind.into(),
        field: field.into(),
        is_named,
        range: offset(start)..offset(end),
        parent,
    };
    Tree::new(text.to_owned(), nodes.into_iter().map(node).collect())
}

/// A teacher's checker. It is built when it is first needed.
pub struct LateProgram {
    file: SourceFile,
    limits: Limits,
    runner: OnceLock<WebRunner>,
}

impl LateProgram {
    pub fn new(file: SourceFile, limits: Limits) -> Self {
        Self { file, limits, runner: OnceLock::new() }
    }

    fn runner(&self) -> Result<&WebRunner, BoxError> {
        if let Some(runner) = self.runner.get() {
            return Ok(runner);
        }
        let program = WebProgram::new(self.file.clone(), self.limits)?;
        let built = program.prepare(&program.source, false)?.0;
        let built = built.map_err(|why| format!("{} does not compile:\n{why}", self.file.name))?;
        Ok(self.runner.get_or_init(|| built))
    }
}

impl Runner for LateProgram {
    fn run_batch(&self, batch: &[(RunInput, Start)], on_run: OnRun<'_>) -> Result<(), BoxError> {
        self.runner()?.run_batch(batch, on_run)
    }

    fn elapsed(&self) -> Duration {
        self.runner.get().map_or(Duration::ZERO, Runner::elapsed)
    }
}
