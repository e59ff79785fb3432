//! A program that the page's worker builds.

use std::sync::OnceLock;

use serde::Deserialize;

use super::parse::parse;
use super::question::CheckQuestion;
use super::runs::{WebRunner, hash};
use super::unsupported::unsupported;
use crate::check::{Builder, Built, Limits};
use crate::exercise::BoxError;
use crate::interface::Interface;
use crate::language::spec::{Browser, NotPrepared};
use crate::language::syntax::Tree;
use crate::language::{Language, Source, SourceFile, Staging, Warning, error_lines};
use crate::locate::{LONGEST_MUTANT_RUN, Rebuilder, SchemataBuild};
use crate::web::host;

pub struct WebProgram {
    source: Source,
    language: Language,
    browser: &'static Browser,
    /// The exercise's own.
    limits: Limits,
    interface: Interface,
    /// The time limit is multiplied by this.
    pub time_factor: u32,
    /// The line of the compile error in the student's own program.
    error_line: OnceLock<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum BuildAnswer {
    /// The worker's id for it.
    Program(u32),
    /// As the language's own compiler words it.
    Rejected { message: String, line: Option<usize> },
    /// Completes "it …".
    Unsupported(String),
}

/// A runner and its warnings, or else the compiler's message.
type Compiled = Result<(WebRunner, Vec<Warning>), String>;

impl WebProgram {
    /// The games' limits are generous enough for a language that is slower in a browser.
    pub fn for_game(file: SourceFile) -> Result<Self, BoxError> {
        let found = file.language().and_then(|it| Some((it, it.spec().browser.as_ref()?)));
        let Some((language, browser)) = found else {
            let names = Language::ALL.map(Language::name);
            return Err(format!("{} is not a {} file", file.name, names.join(" or ")).into());
        };
        let source = Source { language: Some(language), files: vec![file], cells: 0 };
        let (limits, interface) = Default::default();
        Ok(Self {
            source,
            language,
            browser,
            limits,
            interface,
            time_factor: 1,
            error_line: OnceLock::new(),
        })
    }

    /// A teacher's time limit may be tight, so it is stretched.
    pub fn for_handout(
        file: SourceFile,
        limits: Limits,
        interface: Interface,
    ) -> Result<Self, BoxError> {
        let program = Self::for_game(file)?;
        let interface = interface.fitted_to(&program.source, &|text| parse(program.language, text));
        Ok(Self { limits, interface, time_factor: program.browser.slowdown, ..program })
    }

    /// The limits that a run really has.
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

    fn compile(&self, source: &Source, is_schemata: bool) -> Result<Compiled, BoxError> {
        let parse = |text: &str| parse(self.language, text);
        let adapted = self.interface.adapt(source, &parse)?;
        let prepared = match (self.browser.prepare)(&adapted.files[0], is_schemata, &parse) {
            Ok(prepared) => prepared,
            Err(NotPrepared::Invalid(message)) => return Ok(Err(message)),
            Err(NotPrepared::Unsupported(what)) => return Err(unsupported(source.name(), what)),
        };
        let staging = Staging::of_one(source.name(), self.browser.path);
        let is_mutant = *source != self.source;
        let question = CheckQuestion::Build { language: self.language.id(), prepared: &prepared };
        let number = match host::ask(&question)?.0 {
            BuildAnswer::Program(number) => number,
            BuildAnswer::Rejected { message, line } => {
                if !is_mutant && let Some(line) = line {
                    self.error_line.get_or_init(|| line);
                }
                return Ok(Err(staging.as_author(&message)));
            }
            BuildAnswer::Unsupported(what) => return Err(unsupported(source.name(), &what)),
        };
        let mut limits = self.run_limits();
        if is_schemata {
            limits.cpu = LONGEST_MUTANT_RUN * self.time_factor;
        }
        let runner = WebRunner {
            number,
            browser: self.browser,
            text_hash: hash(&prepared.text),
            staging,
            interface: self.interface.clone(),
            limits,
            is_mutant,
            built_at: host::time(),
        };
        Ok(Ok((runner, prepared.warnings)))
    }
}

impl Builder for WebProgram {
    fn source(&self) -> &Source {
        &self.source
    }

    fn build(&self, source: &Source) -> Result<Built, BoxError> {
        let (toolchain, _) = host::ask(&CheckQuestion::Toolchain { language: self.language.id() })?;
        Ok(match self.compile(source, false)? {
            Ok((runner, warnings)) => Built { toolchain, program: Ok(Box::new(runner)), warnings },
            Err(mut message) => {
                // A message about the student's own text is easier to follow than one about our copy.
                if *source == self.source && !self.interface.is_plain() {
                    let plain = Self::for_game(source.files[0].clone())?;
                    message = plain.compile(source, false)?.err().unwrap_or(message);
                }
                Built { toolchain, program: Err(message), warnings: Vec::new() }
            }
        })
    }
}

impl Rebuilder for WebProgram {
    fn parse(&self, language: Language, text: &str) -> Tree {
        parse(language, text)
    }

    fn with_source(&self, source: Source) -> Box<dyn Rebuilder> {
        let interface = self.interface.clone().fitted_to(&source, &|it| parse(self.language, it));
        Box::new(Self { source, interface, error_line: OnceLock::new(), ..*self })
    }

    /// The browser is the sandbox.
    fn is_confined(&self) -> bool {
        true
    }

    fn build_schemata(&self, source: &Source) -> Result<SchemataBuild, BoxError> {
        Ok(match self.compile(source, true)? {
            Ok((runner, _)) => Ok(Box::new(runner)),
            Err(message) => Err(error_lines(source, &message)),
        })
    }
}
