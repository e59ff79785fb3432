//! What all parts of one search share. Every build goes through here, so this is where it is
//! charged to the budget, and where a mutant that needs a sandbox is kept from running without one.

use std::cell::RefCell;
use std::collections::HashSet;

use super::allowed::Review;
use super::budget::Budget;
use super::code::Code;
use super::mutation::Mutation;
use super::rebuilder::{MutantBuild, Rebuilder};
use super::schemata::{ReplacementKey, Schemata};
use crate::check::{Baseline, Job, Listener, Proof, Runner};
use crate::exercise::BoxError;
use crate::language::syntax::Tree;
use crate::language::{ErrorLines, Language, Source};

/// The search gives up on mutant schemata that the compiler has rejected this many times.
const MOST_REJECTIONS: usize = 11;
/// After this many, each rejection also halves the mutations.
const USUAL_REJECTIONS: usize = 8;

/// `B` is `()` for a program that has not been checked.
pub struct Environment<'a, B = &'a Baseline<'a>> {
    pub baseline: B,
    pub builder: &'a dyn Rebuilder,
    pub language: Language,
    pub budget: Budget<'a>,
    /// The replacements that a compiler has rejected.
    rejected: RefCell<HashSet<ReplacementKey>>,
}

/// Mutant schemata that have compiled.
pub struct BuiltSchemata<'c, 't> {
    pub schemata: Schemata<'c, 't>,
    pub runner: Box<dyn Runner>,
    /// How many of the mutations that were offered it had room for.
    pub taken: usize,
}

impl<'a> Environment<'a> {
    pub fn new(
        baseline: &'a Baseline<'a>,
        builder: &'a dyn Rebuilder,
        language: Language,
        listener: Listener<'a>,
    ) -> Self {
        let budget = Budget::new(&language.spec().costs, baseline.runner(), listener);
        Self { baseline, builder, language, budget, rejected: RefCell::default() }
    }

    /// Runs a full check and more on `text`. `None` if it does not compile, or may not run here.
    pub fn prove(&self, text: &str) -> Result<Option<Proof>, BoxError> {
        let Some(source) = self.runnable(text) else { return Ok(None) };
        self.prove_built(self.builder.build_for_proof(&source)?, text, &[])
    }

    /// The same for a `build` of `text`, starting with the tests `first`.
    pub fn prove_built(
        &self,
        build: MutantBuild,
        text: &str,
        first: &[Job],
    ) -> Result<Option<Proof>, BoxError> {
        self.budget.spend(self.budget.costs.plain_build);
        let Some(runner) = build else { return Ok(None) };
        let (proof, cost) = self.baseline.prove(&*runner, text, first)?;
        self.budget.spend(cost);
        self.budget.show_progress();
        Ok(Some(proof))
    }
}

impl<'a> Environment<'a, ()> {
    pub fn without_baseline(
        builder: &'a dyn Rebuilder,
        language: Language,
        clock: &'a dyn Runner,
    ) -> Self {
        let budget = Budget::new(&language.spec().costs, clock, &|_| {});
        Self { baseline: (), builder, language, budget, rejected: RefCell::default() }
    }
}

impl<B> Environment<'_, B> {
    /// `text` holds all the program's files.
    pub fn parse(&self, text: &str) -> Tree {
        self.builder.parse_all(self.language, text)
    }

    /// What may not run here. `None` in a sandbox, where anything may.
    pub fn review(&self, tree: &Tree) -> Option<Review> {
        let files = &self.builder.source().files;
        (!self.builder.is_confined()).then(|| Review::of(self.language, tree, files))
    }

    pub fn may_run(&self, text: &str) -> bool {
        self.refused_lines(text).is_empty()
    }

    /// The program with this `text`, unless it may not run here.
    pub fn runnable(&self, text: &str) -> Option<Source> {
        self.may_run(text).then(|| self.builder.source().with_text(text))
    }

    /// The lines of `text` that may not run here, as if a compiler had rejected them.
    fn refused_lines(&self, text: &str) -> ErrorLines {
        // This saves the parsing.
        if self.builder.is_confined() {
            return Vec::new();
        }
        let refused = self.review(&self.parse(text)).into_iter().flat_map(|it| it.not_allowed);
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        refused.map(|it| vec![line_ends.partition_point(|&end| end < it.offset) + 1]).collect()
    }

    /// `None` if it does not compile, or may not run here.
    pub fn build_plain(&self, text: &str) -> Result<MutantBuild, BoxError> {
        let Some(source) = self.runnable(text) else { return Ok(None) };
        self.budget.spend(self.budget.costs.plain_build);
        self.builder.build_for_proof(&source)
    }

    /// Builds `code` with as many of the first `mutations` as fit, leaving out those that do not
    /// compile or may not run here.
    pub fn build_schemata<'c, 't>(
        &self,
        code: &'c Code<'t>,
        mutations: &[Mutation],
    ) -> Result<Option<BuiltSchemata<'c, 't>>, BoxError> {
        let mut rejected = self.rejected.borrow_mut();
        let (mut taken, size_limit) = (mutations.len(), code.switch.size_limit);
        let (mut rejections, mut refusals) = (0, 0);
        while rejections.max(refusals) < MOST_REJECTIONS {
            let mut schemata = Schemata::new(code);
            for (index, mutation) in mutations[..taken].iter().enumerate() {
                if index % 16 == 0 && size_limit.is_some_and(|it| schemata.size() > it) {
                    taken = index;
                    break;
                }
                schemata.add(mutation, &rejected);
            }
            let written = schemata.write();
            let refused = self.refused_lines(&written.text);
            if !refused.is_empty() {
                rejected.extend(schemata.blame(&written, &refused));
                refusals += 1;
                continue;
            }
            let source = self.builder.source().with_text(&written.text);
            let errors = match self.builder.build_schemata(&source)? {
                Ok(runner) => {
                    self.budget.spend(self.budget.costs.schemata_build);
                    return Ok(Some(BuiltSchemata { schemata, runner, taken }));
                }
                Err(errors) => errors,
            };
            rejections += 1;
            // A compiler that finds errors stops early.
            self.budget.spend(self.budget.costs.plain_build);
            let blamed = schemata.blame(&written, &errors);
            if blamed.is_empty() || self.budget.is_spent() {
                break;
            }
            // Type errors all come at once. Of later errors, a compiler may report only the first.
            if rejections > 1 {
                rejected.extend(schemata.elsewhere(&blamed));
            }
            rejected.extend(blamed);
            if rejections >= USUAL_REJECTIONS {
                taken = taken.div_ceil(2);
            }
        }
        Ok(None)
    }
}
