//! What all parts of one search share. Every build goes through here, where it is paid for, and
//! where a copy that needs a sandbox is kept from running without one.

use std::cell::RefCell;
use std::collections::HashSet;

use super::allowed::Review;
use super::budget::Budget;
use super::code::Code;
use super::dialect::Dialect;
use super::edit::Edit;
use super::first_not_allowed;
use super::rebuilder::{ErrorLines, Rebuilder};
use super::switched::{Switched, VariantKey};
use super::trial::Outcome;
use crate::check::{FILE_BREAK, Job, Language, Listener, Progress, Proof, Runner, Tested};
use crate::exercise::BoxError;
use crate::syntax::Tree;

/// How often a compiler may reject a switched source before it is given up.
const MOST_REJECTIONS: usize = 11;
/// After this many, each rejection also halves the edits.
const USUAL_REJECTIONS: usize = 8;
/// Java allows a method 64 KB of byte code, and the student's own has to fit too.
const LARGEST_FOR_JAVA: usize = 40_000;

pub struct Context<'a> {
    pub tested: &'a Tested<'a>,
    pub builder: &'a dyn Rebuilder,
    pub dialect: &'static Dialect,
    pub budget: Budget<'a>,
    listener: Listener<'a>,
    /// The variants that a compiler has rejected.
    rejected: RefCell<HashSet<VariantKey>>,
}

/// A switched source that has been built.
pub struct SwitchedBuild<'c, 't> {
    pub switched: Switched<'c, 't>,
    pub runner: Box<dyn Runner>,
    /// How many of the edits that were offered it had room for.
    pub taken: usize,
}

impl<'a> Context<'a> {
    pub fn new(
        tested: &'a Tested<'a>,
        builder: &'a dyn Rebuilder,
        language: Language,
        listener: Listener<'a>,
    ) -> Self {
        let dialect = Dialect::of(language);
        let budget = Budget::new(dialect, tested.runner());
        Self { tested, builder, dialect, budget, listener, rejected: RefCell::default() }
    }

    pub fn spend_on_trials(&self, outcomes: &[Outcome]) {
        self.budget.spend_on_trials(outcomes);
        self.show_progress();
    }

    pub fn show_progress(&self) {
        let (done, total) = self.budget.progress();
        (self.listener)(Progress::Searching { done, total });
    }

    /// `text` holds all the program's files.
    pub fn parse(&self, text: &str) -> Tree {
        let trees = text.split(FILE_BREAK).map(|it| self.builder.parse(self.dialect.language, it));
        Tree::joined(trees.collect(), FILE_BREAK)
    }

    /// What may not run here. `None` in a sandbox, where anything may.
    pub fn review(&self, tree: &Tree) -> Option<Review> {
        let files = &self.builder.source().files;
        (!self.builder.is_confined()).then(|| Review::of(self.dialect.language, tree, files))
    }

    pub fn may_run(&self, text: &str) -> bool {
        let (language, files) = (self.dialect.language, &self.builder.source().files);
        self.builder.is_confined()
            || first_not_allowed(language, &self.parse(text), files).is_none()
    }

    /// The lines of `text` that may not run here, as if a compiler had rejected them.
    fn refused_lines(&self, text: &str) -> ErrorLines {
        if self.builder.is_confined() {
            return Vec::new();
        }
        let refused = self.review(&self.parse(text)).into_iter().flat_map(|it| it.not_allowed);
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        refused.map(|it| vec![line_ends.partition_point(|&end| end < it.offset) + 1]).collect()
    }

    /// `None` if it does not compile, or may not run here.
    pub fn build_plain(&self, text: &str) -> Result<Option<Box<dyn Runner>>, BoxError> {
        if !self.may_run(text) {
            return Ok(None);
        }
        self.budget.spend_on_a_plain_build();
        Ok(self.builder.build(&self.builder.source().with_text(text))?.program.ok())
    }

    /// Holds `text` to a full check and more, starting with `first`. `None` if it does not compile.
    pub fn prove(&self, text: &str, first: &[Job]) -> Result<Option<Proof>, BoxError> {
        let Some(runner) = self.build_plain(text)? else { return Ok(None) };
        let (proof, cost) = self.tested.prove(&*runner, text, first)?;
        self.budget.spend(cost);
        self.show_progress();
        Ok(Some(proof))
    }

    /// Builds `code` with the first of `edits` in it, apart from those that do not compile or
    /// may not run here.
    pub fn build_switched<'c, 't>(
        &self,
        code: &'c Code<'t>,
        edits: &[Edit],
    ) -> Result<Option<SwitchedBuild<'c, 't>>, BoxError> {
        let mut rejected = self.rejected.borrow_mut();
        let mut taken = edits.len();
        let (mut rejections, mut refusals) = (0, 0);
        while rejections.max(refusals) < MOST_REJECTIONS {
            let mut switched = Switched::new(code);
            for (index, edit) in edits[..taken].iter().enumerate() {
                if self.dialect.is(Language::Java)
                    && index % 16 == 0
                    && switched.size() > LARGEST_FOR_JAVA
                {
                    taken = index;
                    break;
                }
                switched.add(edit, &rejected);
            }
            let written = switched.write();
            let refused = self.refused_lines(&written.text);
            if !refused.is_empty() {
                rejected.extend(switched.blame(&written, &refused));
                refusals += 1;
                continue;
            }
            let source = self.builder.source().with_text(&written.text);
            let errors = match self.builder.build_switched(&source)? {
                Ok(runner) => {
                    self.budget.spend_on_a_switched_build();
                    return Ok(Some(SwitchedBuild { switched, runner, taken }));
                }
                Err(errors) => errors,
            };
            rejections += 1;
            // A compiler that finds errors stops early.
            self.budget.spend_on_a_plain_build();
            let blamed = switched.blame(&written, &errors);
            if blamed.is_empty() || self.budget.is_spent() {
                break;
            }
            // Errors of type all come at once. Of a later kind, a compiler may name only the first.
            if rejections > 1 {
                rejected.extend(switched.elsewhere(&blamed));
            }
            rejected.extend(blamed);
            if rejections >= USUAL_REJECTIONS {
                taken = taken.div_ceil(2);
            }
        }
        Ok(None)
    }
}
