//! A student's program as a source or a command, and the way to build it.

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::command;
use super::runner::BuiltProgram;
use crate::check::{Builder, Built, Runner};
use crate::exercise::BoxError;
use crate::interface::{Interface, driver};
use crate::language::syntax::Tree;
use crate::language::{Language, Source, SourceFile};
use crate::locate::{LONGEST_MUTANT_RUN, MutantBuild, MutantBuilds, Rebuilder, SchemataBuild};
use crate::process::{Options, lock, map_in_parallel};
use crate::toolchain;
use crate::toolchain::common::project::Subsets;
use crate::toolchain::common::{BuildError, BuildMode, Error, Purpose, Workshop, abridged};

pub(super) struct Prepared {
    /// The name of the compiler, the interpreter or the command.
    pub toolchain: String,
    /// Or else the compiler's message.
    pub program: Result<BuiltProgram, String>,
}

pub struct Solution {
    /// A program and its arguments, never passed through a shell. Empty if there is a source.
    command: Vec<OsString>,
    source: Source,
    options: Options,
    mode: BuildMode,
    /// Created for the first build that needs it.
    workshop: Mutex<Option<Arc<Workshop>>>,
}

impl Solution {
    pub fn new(mut source: Source, options: &Options) -> Self {
        options.interface.driver.iter().for_each(|it| driver::drop_copies(it, &mut source));
        let mut options = options.clone();
        if let Some(language) = source.language {
            let parse = |text: &str| toolchain::parse(language, text);
            options.interface = options.interface.fitted_to(&source, &parse);
        }
        let (mode, workshop) = (BuildMode::default(), Mutex::default());
        let mut solution = Self { command: Vec::new(), source, options, mode, workshop };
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

    /// Drops files that were taken by a guess, if the compiler can do without them.
    fn drop_needless_files(&mut self) {
        let Source { language: Some(language), files, .. } = &self.source else { return };
        let Subsets { mut counts, prefers_all } = (toolchain::of(*language).project.subsets)(files);
        counts.retain(|&count| count < files.len());
        if counts.is_empty() || prefers_all && self.compiles(&self.source, &self.mode) {
            return;
        }
        let fewer = |count: usize| Source { files: files[..count].to_vec(), ..self.source.clone() };
        // An optimiser drops the calls after undefined behaviour, and then the linker misses nothing.
        let mode = BuildMode { unoptimised: true, ..self.mode.clone() };
        if let Some(fewer) = counts.into_iter().map(fewer).find(|it| self.compiles(it, &mode)) {
            self.source = fewer;
        }
    }

    fn compiles(&self, source: &Source, mode: &BuildMode) -> bool {
        self.prepare_with(source, mode.clone()).is_ok_and(|it| it.program.is_ok())
    }

    /// Builds its own source in the cache, and an edited copy outside it.
    pub(super) fn prepare(&self, source: &Source) -> Result<Prepared, Error> {
        let purpose = if *source == self.source { Purpose::Original } else { Purpose::Copy };
        self.prepare_for(purpose, source, purpose == Purpose::Copy)
    }

    fn prepare_for(
        &self,
        purpose: Purpose,
        source: &Source,
        in_workshop: bool,
    ) -> Result<Prepared, Error> {
        let workshop = in_workshop.then(|| self.workshop()).transpose()?;
        let prepared =
            self.prepare_with(source, BuildMode { purpose, workshop, ..self.mode.clone() })?;
        let is_read = purpose != Purpose::Schemata;
        let program = prepared.program.map_err(|it| if is_read { abridged(&it) } else { it });
        Ok(Prepared { program, ..prepared })
    }

    fn prepare_with(&self, source: &Source, mode: BuildMode) -> Result<Prepared, Error> {
        let interface = &self.options.interface;
        let through = |interface: &Interface| self.prepare_through(interface, source, mode.clone());
        let mut prepared = through(interface)?;
        if prepared.program.is_ok() || interface.is_plain() || mode.purpose != Purpose::Original {
            return Ok(prepared);
        }
        // If only our marks keep it from compiling, it can still pass without prompts.
        if interface.ignores_prompts {
            prepared = through(&Interface { ignores_prompts: false, ..interface.clone() })?;
        }
        let Err(errors) = &prepared.program else { return Ok(prepared) };
        // A message about the student's own text is easier to follow than one about our copy.
        let driver = interface.driver.as_ref();
        let own =
            through(&Interface { driver: driver.and_then(driver::emptied), ..Interface::PLAIN })?;
        let errors = match (own.program, driver) {
            (Err(own_errors), _) => driver::with_main(&own_errors),
            (Ok(_), Some(driver)) => driver::does_not_fit(source, driver, errors),
            (Ok(_), None) => return Ok(prepared),
        };
        Ok(Prepared { program: Err(errors), ..prepared })
    }

    fn prepare_through(
        &self,
        interface: &Interface,
        source: &Source,
        mode: BuildMode,
    ) -> Result<Prepared, Error> {
        let parse =
            |text: &str| self.parse(source.language.expect("only a source is parsed"), text);
        let source = &*interface.adapt(source, &parse)?;
        let mut options = Options { interface: interface.clone(), ..self.options.clone() };
        if mode.is_schemata() {
            (options.warm, options.limits.cpu) = (true, LONGEST_MUTANT_RUN);
        }
        if !self.command.is_empty() {
            let (toolchain, recipe) = command::recipe(&self.command, &options)?;
            let program = Ok(BuiltProgram::new(recipe, options, mode));
            return Ok(Prepared { toolchain, program });
        }
        let language =
            source.language.ok_or_else(|| Error::UnknownLanguage(source.name().into()))?;
        let (table, context) =
            (toolchain::of(language), toolchain::context(language, options, mode)?);
        let program = match (table.recipe)(source, &context) {
            Ok(mut recipe) => {
                recipe.warnings.extend(table.keyboard_warning(&source.files));
                Ok(BuiltProgram::new(recipe, context.options, context.mode))
            }
            Err(BuildError::Rejected(message)) => Err(message),
            Err(BuildError::Machine(error)) => return Err(error),
        };
        Ok(Prepared { toolchain: context.installation.name, program })
    }

    pub(super) fn workshop(&self) -> Result<Arc<Workshop>, Error> {
        let mut known = lock(&self.workshop);
        let workshop = known.take().map_or_else(|| Workshop::new().map(Arc::new), Ok)?;
        Ok(known.insert(workshop).clone())
    }
}

fn runner(program: BuiltProgram) -> Box<dyn Runner> {
    Box::new(program)
}

impl Builder for Solution {
    fn source(&self) -> &Source {
        &self.source
    }

    fn build(&self, source: &Source) -> Result<Built, BoxError> {
        // On Windows, a compiler that is still running could keep its folder from being moved.
        let Prepared { toolchain, program } =
            match *source == self.source && source.language.is_some() {
                true => self.prepare_for(Purpose::Original, source, cfg!(unix))?,
                false => self.prepare(source)?,
            };
        let warnings = program.as_ref().map(|it| it.recipe.warnings.clone()).unwrap_or_default();
        Ok(Built { toolchain, program: program.map(runner), warnings })
    }
}

impl Rebuilder for Solution {
    fn parse(&self, language: Language, text: &str) -> Tree {
        toolchain::parse(language, text)
    }

    fn with_source(&self, source: Source) -> Box<dyn Rebuilder> {
        Box::new(Self::new(source, &self.options))
    }

    fn is_confined(&self) -> bool {
        self.options.is_confined()
    }

    fn build_schemata(&self, source: &Source) -> Result<SchemataBuild, BoxError> {
        let program = self.prepare_for(Purpose::Schemata, source, true)?.program;
        Ok(program.map(runner).map_err(|message| crate::language::error_lines(source, &message)))
    }

    fn build_for_proof(&self, source: &Source) -> Result<MutantBuild, BoxError> {
        Ok(self.prepare_for(Purpose::Proof, source, true)?.program.ok().map(runner))
    }

    fn build_unscreened<'a>(&'a self, sources: &'a [Source]) -> MutantBuilds<'a> {
        let jobs = self.options.jobs;
        let build = |source: &Source| self.prepare_for(Purpose::Unscreened, source, true);
        let built = sources.chunks(jobs).flat_map(move |some| map_in_parallel(some, jobs, build));
        Box::new(built.map(|prepared| Ok(prepared?.program.ok().map(runner))))
    }
}
