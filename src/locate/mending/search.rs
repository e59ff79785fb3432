//! Tries the likeliest edits first. Parsing is quick and building is slow, so each edit is parsed
//! before it is built, and waits longer if the grammar does not like it. An edit that only gets the
//! compiler further is kept, and the search goes on from there.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use super::broken::Broken;
use super::draft::Draft;
use super::edit::Edit;
use super::edits;
use super::finalists::Finalists;
use super::rejection::{Damage, Rejection};
use crate::check::{Listener, Localisation, Progress, Runner, Sample, SlipKind};
use crate::exercise::BoxError;
use crate::language::{Language, Source};
use crate::locate::rebuilder::Rebuilder;

const MOST_SLIPS: usize = 8;
/// In bytes, which is over 1,000 lines.
const LARGEST_FILE: usize = 50_000;
/// Work is counted in bytes parsed, and not timed, so that the answer is the same on any machine.
const MOST_WORK: usize = 2_000_000;
/// Listing a file's edits counts as parsing it this many times.
const WORK_OF_LISTING: usize = 5;
/// A parser is slow at recovering from errors.
const WORK_OF_DAMAGE: usize = 200;
/// What the builds may cost, counted in runs, and bounds on their number.
const BUILD_BUDGET: usize = 6000;
const FEWEST_BUILDS: usize = 10;
const MOST_BUILDS: usize = 30;
const HIGHEST_COST: u32 = 10;
/// Once a draft compiles but fails tests, those that cost up to this much more are tried too.
const RIVAL_MARGIN: u32 = 3;
const MOST_RIVALS: usize = 8;

pub struct Search<'a> {
    builder: &'a dyn Rebuilder,
    language: Language,
    listener: Listener<'a>,
    /// By cost, then the longest draft first, then in the order of arrival.
    queue: BTreeMap<(u32, Reverse<usize>, usize), Candidate>,
    arrivals: usize,
    seen: HashSet<String>,
    work: usize,
    builds: usize,
    finalists: Finalists<'a>,
}

/// A draft that does not compile yet.
struct Stage {
    draft: Draft,
    source: Source,
    rejection: Rejection,
    damage: Damage,
    /// What is added to the cost of each further edit.
    doubt: u32,
}

struct Candidate {
    stage: Rc<Stage>,
    edit: Edit,
    /// Known once it has been parsed.
    damage: Option<Damage>,
}

impl<'a> Search<'a> {
    pub fn new(
        builder: &'a dyn Rebuilder,
        language: Language,
        sample: Option<Sample<'a>>,
        listener: Listener<'a>,
    ) -> Self {
        let (queue, arrivals, seen, work, builds) = Default::default();
        let finalists = Finalists::new(builder, language, sample);
        Self { builder, language, listener, queue, arrivals, seen, work, builds, finalists }
    }

    /// `message` is what the compiler says of the student's own program.
    pub fn run(mut self, message: &str) -> Result<Option<Localisation>, BoxError> {
        let source = self.builder.source().clone();
        let rejection = Rejection::read(self.language, &source, message);
        self.expand(Draft::default(), source, rejection, 0);
        let cost_of_a_build = self.language.spec().costs.plain_build;
        let most_builds = (BUILD_BUDGET / cost_of_a_build).clamp(FEWEST_BUILDS, MOST_BUILDS);
        let (mut highest_cost, mut depth) = (HIGHEST_COST, 0);
        while let Some(((cost, ..), candidate)) = self.queue.pop_first() {
            // Each slip needs a build of its own.
            depth = candidate.stage.draft.slips().max(depth);
            let total = most_builds + depth;
            if cost > highest_cost || self.builds >= total || self.finalists.count() > MOST_RIVALS {
                break;
            }
            let Some(damage) = candidate.damage.clone() else {
                self.parse(cost, candidate);
                continue;
            };
            (self.listener)(Progress::Searching { done: self.builds, total });
            self.build(&candidate, &damage)?;
            if self.finalists.has_one_that_passes() {
                break;
            }
            if self.finalists.count() > 0 {
                highest_cost = highest_cost.min(cost + RIVAL_MARGIN);
            }
        }
        Ok(self.finalists.best())
    }

    /// Queues the edits of a draft that does not compile.
    fn expand(&mut self, draft: Draft, source: Source, rejection: Rejection, doubt: u32) {
        let text = &source.files[rejection.file].text;
        if text.len() > LARGEST_FILE || draft.slips() == MOST_SLIPS || self.work > MOST_WORK {
            return;
        }
        let damage = self.damage(text);
        self.work += WORK_OF_LISTING * text.len();
        let edits = edits::all(&Broken::new(text, self.language.spec(), &rejection, &damage));
        let stage = Rc::new(Stage { draft, source, rejection, damage, doubt });
        for edit in edits {
            self.push(
                doubt + edit.cost,
                Candidate { stage: Rc::clone(&stage), edit, damage: None },
            );
        }
    }

    fn push(&mut self, cost: u32, candidate: Candidate) {
        self.arrivals += 1;
        self.queue.insert((cost, Reverse(candidate.stage.draft.slips()), self.arrivals), candidate);
    }

    fn damage(&mut self, text: &str) -> Damage {
        let tree = self.builder.parse(self.language, text);
        let damage = Damage::of(self.language, &tree);
        self.work +=
            if tree.is_unread() { MOST_WORK } else { text.len() + WORK_OF_DAMAGE * damage.size };
        damage
    }

    /// Queues the candidate again, with the grammar's opinion added to its cost.
    fn parse(&mut self, cost: u32, mut candidate: Candidate) {
        if self.work > MOST_WORK {
            return;
        }
        let Candidate { stage, edit, .. } = &mut candidate;
        let damage = self.damage(&edit.apply(&stage.source.files[stage.rejection.file].text));
        let penalty = match (stage.damage.size, damage.size) {
            (_, 0) if edit.is_beyond_grammar => 0,
            (before, after) if edit.is_beyond_grammar && after <= before => 1,
            (0, 0) => {
                // The error may be one of types, which an odd edit can hide by accident.
                edit.is_guess |= edit.own_cost > 1;
                u32::from(edit.is_guess)
            }
            (0, _) => return,
            (_, 0) => 0,
            _ if damage.is_less_than(&stage.damage) => 3,
            _ => 6,
        };
        self.push(cost + penalty, Candidate { damage: Some(damage), ..candidate });
    }

    fn build(&mut self, candidate: &Candidate, damage: &Damage) -> Result<(), BoxError> {
        let Candidate { stage, edit, .. } = candidate;
        let Some(draft) = stage.draft.with(edit, &stage.source, stage.rejection.file) else {
            return Ok(());
        };
        let source = draft.source(self.builder.source());
        if !self.seen.insert(source.text()) {
            return Ok(());
        }
        self.builds += 1;
        match self.builder.build(&source)?.program {
            Ok(runner) => self.keep(draft, runner)?,
            Err(message) => {
                let rejection = Rejection::read(self.language, &source, &message);
                if let Some(doubt) = doubt_of_progress(stage, edit, &rejection, damage) {
                    self.expand(draft, source, rejection, stage.doubt + edit.cost / 2 + doubt);
                }
            }
        }
        Ok(())
    }

    /// Keeps a draft that compiles, without the edits that it can do without.
    fn keep(&mut self, mut draft: Draft, mut runner: Box<dyn Runner>) -> Result<(), BoxError> {
        let original = self.builder.source();
        // The last edit is needed, or the compiler would have accepted the draft before it.
        for slip in (0..draft.slips() - 1).rev() {
            let shorter = draft.without(slip);
            let source = shorter.source(original);
            if self.seen.insert(source.text())
                && let Ok(other) = self.builder.build(&source)?.program
            {
                (draft, runner) = (shorter, other);
            }
        }
        self.finalists.add(draft, &*runner)
    }
}

/// How doubtful it is that `edit` has mended one of several slips. `None` if nothing suggests it.
fn doubt_of_progress(stage: &Stage, edit: &Edit, now: &Rejection, damage: &Damage) -> Option<u32> {
    let before = &stage.rejection;
    let is_import = matches!(edit.kind, SlipKind::NoImport { .. });
    let line_before = before.first_line().map(|line| line + usize::from(is_import));
    let has_moved = now.file != before.file || now.first_line() != line_before;
    // The linker comes last, and names no line.
    let is_later =
        now.file != before.file || now.first_line().is_none_or(|it| Some(it) > line_before);
    let reads_better = damage.is_less_than(&stage.damage);
    if has_moved && (reads_better || is_later && damage.size <= stage.damage.size) {
        Some(0)
    } else if is_import || edit.is_beyond_grammar && now.unknown_names != before.unknown_names {
        // A name may need two imports, and a line may have two names that are unknown.
        Some(1)
    } else {
        (reads_better || is_later || now.errors.len() < before.errors.len()).then_some(3)
    }
}
