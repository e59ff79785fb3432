//! What the search needs of a machine, besides what a check does.

use std::time::Duration;

use crate::check::{Builder, Runner};
use crate::exercise::BoxError;
use crate::language::syntax::Tree;
use crate::language::{ErrorLines, FILE_BREAK, Language, Source};

/// Mutant schemata count their steps, so only a run that is stuck in a library takes this long.
pub const LONGEST_MUTANT_RUN: Duration = Duration::from_millis(750);

/// Mutant schemata that are ready to run, or else the lines of the compiler's errors.
pub type SchemataBuild = Result<Box<dyn Runner>, ErrorLines>;

/// `None` if the mutant does not compile.
pub type MutantBuild = Option<Box<dyn Runner>>;
pub type MutantBuilds<'a> = Box<dyn Iterator<Item = Result<MutantBuild, BoxError>> + 'a>;

pub trait Rebuilder: Builder {
    fn parse(&self, language: Language, text: &str) -> Tree;

    /// Another program, to be built and run as if its author had written `source`.
    fn with_source(&self, source: Source) -> Box<dyn Rebuilder>;

    /// One tree for `text`, which holds all of a program's files.
    fn parse_all(&self, language: Language, text: &str) -> Tree {
        let trees = text.split(FILE_BREAK).map(|it| self.parse(language, it));
        Tree::joined(trees.collect(), FILE_BREAK)
    }

    /// Whether a sandbox keeps its runs away from the user's files, processes and network.
    fn is_confined(&self) -> bool;

    /// Builds mutant schemata, together with the switch functions that they call. Their runs only
    /// need to be close to real ones, since every claim is proved on a plain build.
    fn build_schemata(&self, source: &Source) -> Result<SchemataBuild, BoxError>;

    /// Builds a mutant that will most likely run a whole suite, and then need its probes too.
    fn build_for_proof(&self, source: &Source) -> Result<MutantBuild, BoxError> {
        Ok(self.build(source)?.program.ok())
    }

    /// Builds mutants that have passed no test yet, perhaps several at a time and before they are
    /// asked for.
    fn build_unscreened<'a>(&'a self, sources: &'a [Source]) -> MutantBuilds<'a> {
        Box::new(sources.iter().map(|source| self.build_for_proof(source)))
    }
}
