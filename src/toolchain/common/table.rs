//! The table that each language fills in, and the recipe that its build returns.

use std::time::Duration;

use super::build::BuildError;
use super::context::Context;
use super::installation::{Environment, Query};
use super::messages::{Error, needs_keyboard};
use super::parse::parse_with;
use super::project::ProjectRules;
use crate::check::{Probe, Variable};
use crate::language::syntax::line_at;
use crate::language::{Cause, Source, SourceFile, Staging, Warning};
use crate::process::{Launch, Planner, Status};

pub struct Toolchain {
    pub grammar: fn() -> tree_sitter::Language,
    pub query: Query,
    pub environment: Environment,
    /// Builds a copy of a source, so that nothing is written beside the original.
    pub recipe: fn(&Source, &Context) -> Result<Recipe, BuildError>,
    pub read_crash: CrashReader,
    /// For a command, the readers are tried from 0 upwards. Use more than 0 if this one could
    /// mistake another language's trace for its own.
    pub crash_reader_order: u8,
    /// Ways to read the keyboard directly, which fail on a judge.
    pub keyboard_uses: &'static [KeyboardUse],
    pub project: ProjectRules,
    /// For fuzzing: runs everything that the build reads from a source, without any tool.
    #[cfg(any(fuzzing, test))]
    pub inspect: fn(&str),
}

pub struct KeyboardUse {
    /// A class or a module, a dot, and a member.
    pub name: &'static str,
    /// If the file contains one of these, its author may have handled a missing keyboard.
    pub precautions: &'static [&'static str],
    /// Completes "Read them with …".
    pub remedy: &'static str,
}

impl Toolchain {
    pub fn keyboard_warning(&self, files: &[SourceFile]) -> Option<Warning> {
        let warning = |KeyboardUse { name, precautions, remedy }: &_, file: &SourceFile| {
            let holds = |text: &&str| file.text.contains(text);
            let (owner, member) = name.split_once('.')?;
            if !holds(name) || precautions.iter().any(holds) {
                return None;
            }
            // Search the tokens, so that neither a comment nor a string counts.
            let tree = parse_with((self.grammar)(), &file.text);
            let line = line_at(&file.text, tree.root().find_tokens(&[owner, ".", member])?.start());
            Some(needs_keyboard(name, &file.name, line, remedy))
        };
        self.keyboard_uses.iter().find_map(|it| files.iter().find_map(|file| warning(it, file)))
    }
}

/// Builds the program for a probe. Returns `None` if the compiler cannot.
pub type Probes = Box<dyn Fn(&Probe) -> Result<Option<Recipe>, Error> + Send + Sync>;

/// Finds the cause of an unclean exit in standard error.
pub type CrashReader = fn(&str, &Staging) -> Option<Cause>;

/// How to run one built program.
pub struct Recipe {
    pub launch: Launch,
    /// What the runtime needs for itself, in bytes.
    pub runtime_memory: u64,
    /// The processor time that the runtime needs before the program starts, at most.
    pub startup: Duration,
    pub read_crash: CrashReader,
    /// Whether an unclean status is a crash even without a trace.
    pub is_crash: fn(&Status) -> bool,
    pub warnings: Vec<Warning>,
    pub staging: Staging,
    /// Each kind of worker gets the runs that those before it cannot make.
    pub workers: Vec<Planner>,
    pub probes: Option<Probes>,
    pub uninitialised: Vec<Variable>,
}

impl Recipe {
    pub fn new(launch: Launch, runtime_memory: u64, read_crash: CrashReader) -> Self {
        Self {
            launch,
            runtime_memory,
            startup: Duration::ZERO,
            read_crash,
            is_crash: |_| true,
            warnings: Vec::new(),
            staging: Staging::default(),
            workers: Vec::new(),
            probes: None,
            uninitialised: Vec::new(),
        }
    }

    pub fn starting_in(self, milliseconds: u64) -> Self {
        Self { startup: Duration::from_millis(milliseconds), ..self }
    }
}
