//! The drafts that compile. The tests tell which of them the student meant.

use super::draft::Draft;
use crate::check::{Localisation, NotAllowed, Runner, Sample, SearchNote};
use crate::exercise::BoxError;
use crate::language::Language;
use crate::locate::allowed;
use crate::locate::rebuilder::Rebuilder;

pub struct Finalists<'a> {
    builder: &'a dyn Rebuilder,
    language: Language,
    /// `None` if the program's text does not tell which exercise it is for.
    sample: Option<Sample<'a>>,
    compiled: Vec<Compiled>,
}

struct Compiled {
    draft: Draft,
    /// The percentage of the sample that it fails, or 100 if it could not be tested.
    failed: usize,
    not_allowed: Option<NotAllowed>,
}

impl<'a> Finalists<'a> {
    pub fn new(builder: &'a dyn Rebuilder, language: Language, sample: Option<Sample<'a>>) -> Self {
        Self { builder, language, sample, compiled: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.compiled.len()
    }

    pub fn has_one_that_passes(&self) -> bool {
        self.compiled.iter().any(|it| it.failed == 0)
    }

    pub fn add(&mut self, draft: Draft, runner: &dyn Runner) -> Result<(), BoxError> {
        let not_allowed = self.not_allowed(&draft);
        let failed = match self.sample.as_ref().filter(|_| not_allowed.is_none()) {
            Some(sample) => sample.percentage_failed(runner)?,
            None => 100,
        };
        if failed == 0 || !draft.is_a_guess(self.builder.source()) {
            self.compiled.push(Compiled { draft, failed, not_allowed });
        }
        Ok(())
    }

    /// A mended program is a mutant, and runs without a sandbox only under the same rule.
    fn not_allowed(&self, draft: &Draft) -> Option<NotAllowed> {
        let found = allowed::obstacle(self.builder, &draft.source(self.builder.source()))?;
        Some(NotAllowed { offset: draft.original_offset(found.offset), ..found })
    }

    pub fn best(&self) -> Option<Localisation> {
        /// Passing this many more tests in a hundred makes up for one unit of cost.
        const STEP: usize = 25;
        let badness = |it: &Compiled| it.draft.cost() as usize * STEP + it.failed;
        let best = self.compiled.iter().min_by_key(|it| (it.failed > 0, badness(it)))?;
        let is_rival = |it: &&Compiled| best.failed > 0 && badness(it) <= badness(best) + STEP;
        let rivals: Vec<&Draft> =
            self.compiled.iter().filter(is_rival).map(|it| &it.draft).collect();
        let original = self.builder.source();
        Some(Localisation {
            locations: best.draft.locations(original, self.language, &rivals),
            repair: Some(best.draft.source(original)),
            note: best.not_allowed.clone().map(SearchNote::NeedsSandbox),
            ..Localisation::default()
        })
    }
}
