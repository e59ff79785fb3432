//! The likely mutants of a right program, as mutant schemata. They show how good its tests are.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::code::Code;
use super::code::nodes::{self, COMPARISONS, IFS, NUMBERS, Operation};
use super::environment::{BuiltSchemata, Environment};
use super::mutation::{Category, Mutation, changed};
use super::mutations::{self, Symptoms};
use super::rebuilder::Rebuilder;
use super::schemata::{Schemata, Selection};
use super::trial::{self, Observation, Trial};
use crate::check::{Job, Runner, Start, spread};
use crate::exercise::{BoxError, TestCase};
use crate::interface::Interface;
use crate::language::syntax::{Node, line_at};
use crate::text::{line_start, regex};

const MOST_MUTANTS: usize = 150;
/// No site has this number. A watched comparison traces it each time that it holds.
const HOLDS: usize = 99_999;

#[derive(Default)]
pub struct ReferenceMutants {
    /// The likeliest first.
    pub all: Vec<ReferenceMutant>,
    /// In the order of the text.
    pub comparisons: Vec<Watch>,
    /// `None` if there are no mutants.
    runner: Option<Box<dyn Runner>>,
    interface: Interface,
}

/// A mutant with one mutation, on one line.
pub struct ReferenceMutant {
    pub line: usize,
    /// That line as it is, and as the mutant has it. The second is empty if the line is deleted.
    pub before: String,
    pub after: String,
    pub category: Category,
    pub range: Range<usize>,
    pub switch: Switch,
}

/// A copy of a comparison that does the same, and also traces each time that it holds.
pub struct Watch {
    pub range: Range<usize>,
    /// The `if` that it belongs to, if any.
    pub guarded: Range<usize>,
    /// The whole numbers that are written in it.
    pub literals: Vec<i128>,
    pub switch: Switch,
}

/// What turns on one replacement.
#[derive(Clone)]
pub struct Switch {
    site: usize,
    replacement: usize,
    range: Range<usize>,
}

/// One run to make.
pub struct Attempt<'a> {
    pub case: &'a TestCase,
    pub switches: Vec<&'a Switch>,
    /// The steps that it may take, or `None` to trace it.
    pub steps: Option<usize>,
}

impl ReferenceMutants {
    /// `None` if the program is too large, its schemata do not build, or they need a sandbox.
    /// `clock` is any runner.
    pub fn of(
        builder: &dyn Rebuilder,
        interface: Interface,
        clock: &dyn Runner,
    ) -> Result<Option<Self>, BoxError> {
        let Some(language) = builder.source().language else { return Ok(None) };
        let env = Environment::without_baseline(builder, language, clock);
        let tree = env.parse(&builder.source().text());
        let Some(code) = Code::read(&tree, language.spec()) else { return Ok(None) };
        let (mut mutations, mut watches) = (likely_mutations(&code), watches(&code));
        for part in interface.calls.iter().flat_map(|calls| calls.untested(language, &tree)) {
            mutations.retain(|it| !part.contains(&it.changes[0].range.start));
        }
        if mutations.is_empty() {
            return Ok(Some(Self::default()));
        }
        if let Some(review) = env.review(&tree) {
            if !review.not_allowed.is_empty() {
                return Ok(None);
            }
            let is_allowed = |it: &Mutation| !it.cuts_into(&review.phrases);
            mutations.retain(is_allowed);
            watches.retain(is_allowed);
        }
        let built = env.build_schemata(&code, &[&mutations[..], &watches].concat())?;
        let Some(BuiltSchemata { schemata, runner, .. }) = built else { return Ok(None) };
        let watch = |it: &Mutation| {
            let (range, guarded) = (it.changes[0].range.clone(), it.highlights[0].clone());
            let numbers = code.root.of_kind(&NUMBERS).filter(|it| range.contains(&it.start()));
            let literals = numbers.flat_map(|it| it.text().parse::<i64>()).map_into().collect();
            Some(Watch { range, guarded, literals, switch: Switch::of(&schemata, it)? })
        };
        Ok(Some(Self {
            all: mutations.iter().filter_map(|it| ReferenceMutant::of(&schemata, it)).collect(),
            comparisons: watches.iter().filter_map(watch).collect(),
            runner: Some(runner),
            interface,
        }))
    }

    /// In the order of `attempts`. Fewer come back once too many have met a limit.
    pub fn run(&self, attempts: &[Attempt]) -> Result<Vec<Observation>, BoxError> {
        let Some(runner) = &self.runner else { return Ok(Vec::new()) };
        let prepare = |Attempt { case, switches, .. }: &Attempt| -> (Job, Selection) {
            let (case, expected) = (TestCase::clone(case), Arc::from([]));
            let job = Job::new(case, expected, Start::Warm);
            (job, switches.iter().map(|it| (it.site, it.replacement)).collect())
        };
        let prepared = attempts.iter().map(prepare).collect_vec();
        let trials = prepared.iter().zip(attempts);
        let trials = trials.map(|((job, selection), it)| Trial { job, selection, steps: it.steps });
        trial::observe(&**runner, &self.interface, &trials.collect_vec())
    }
}

impl ReferenceMutant {
    fn of(schemata: &Schemata, mutation: &Mutation) -> Option<Self> {
        let (text, range) = (schemata.code.text, mutation.changes[0].range.clone());
        let start = line_start(text, range.start);
        let end = text[range.end..].find('\n').map_or(text.len(), |at| range.end + at);
        let before = text[start..end].trim().to_owned();
        let is_deleted = mutation.category.is_deletion() && before == text[range.clone()];
        let after = changed(text, start..end, &mutation.changes);
        Some(Self {
            line: line_at(text, range.start),
            before,
            after: if is_deleted { String::new() } else { after.trim().to_owned() },
            category: mutation.category,
            range,
            switch: Switch::of(schemata, mutation)?,
        })
    }
}

impl Watch {
    /// How often the comparison held in a traced run that had its switch on.
    pub fn times_true(&self, run: &Observation) -> usize {
        run.path.iter().filter(|&&site| site == HOLDS).count()
    }
}

impl Switch {
    fn of(schemata: &Schemata, mutation: &Mutation) -> Option<Self> {
        let [(site, replacement)] = schemata.selection(mutation)?[..] else { return None };
        Some(Self { site, replacement, range: schemata.range_of(site)? })
    }

    /// Whether a traced run may have come to it.
    pub fn is_reached_in(&self, run: &Observation) -> bool {
        run.is_long() || run.path.contains(&self.site)
    }

    /// Whether the two cannot be on in one run. A replacement has no sites inside it.
    pub fn excludes(&self, other: &Self) -> bool {
        self.range.start < other.range.end && other.range.start < self.range.end
    }
}

fn likely_mutations(code: &Code) -> Vec<Mutation> {
    let symptoms = Symptoms { failed_tests: Vec::new(), crash_line: None };
    let empty = Schemata::new(code);
    let mut mutations = mutations::all(code, &symptoms);
    mutations.retain(|it| is_likely(code, it) && empty.can_hold(it));
    spread(&mutations, MOST_MUTANTS)
}

fn is_likely(code: &Code, mutation: &Mutation) -> bool {
    let [change] = &mutation.changes[..] else { return false };
    let (old, new) = (&code.text[change.range.clone()], change.text.as_str());
    let highest_cost = match mutation.category {
        // These hardly ever make a difference.
        Category::Comparison if matches!((old, new), ("===" | "is", "==")) => 0,
        Category::Comparison if matches!((old, new), ("!==" | "is not", "!=")) => 0,
        Category::Comparison | Category::Operator | Category::Calculation => 2,
        Category::Value => 2,
        // Most other calls have a twin that does the same here, as `print` and `println` may.
        Category::Call if regex!("(?i)^(min|max)$").is_match(new) => 2,
        Category::Number if new.parse::<f64>().is_ok() && new != format!("{old}.0") => 4,
        Category::Deletion if old != "return 0;" => 4,
        // A clause that is lost or joined wrongly, but no new one.
        Category::Condition if new.len() <= old.len() + 1 => 3,
        _ => 0,
    };
    let is_on_one_line = !old.contains('\n') && !new.contains('\n');
    mutation.cost <= highest_cost && is_on_one_line && !is_in_assertion(code, change.range.start)
}

/// An assertion says which inputs are allowed, so it is no part of the solution.
fn is_in_assertion(code: &Code, offset: usize) -> bool {
    let statement = code.actions.iter().rfind(|it| it.range().contains(&offset));
    statement.is_some_and(|it| regex!(r"(?i)^[\w.]*assert\b").is_match(it.text()))
}

fn watches(code: &Code) -> Vec<Mutation> {
    let (and, or) = (code.operators.and, code.operators.or);
    let trace = format!("{}pick({HOLDS})", code.switch.prefix);
    let watch = |node: Node| {
        let Operation { left, sign, right } = nodes::operation(node, COMPARISONS)?;
        let (own, is_number) = (node.text(), |it: Node| it.is_any(&NUMBERS) || code.is_number(it));
        let text = if sign.is_any(nodes::ORDERS) {
            format!("({own} {and} {trace} == 0)")
        } else if is_number(left) || is_number(right) {
            // Two numbers are seldom equal, but they are where one overtakes the other.
            format!("({} > {} {and} {trace} != 0 {or} {own})", left.text(), right.text())
        } else {
            return None;
        };
        let guarded = node.ancestors().find(|it| it.is_any(&IFS)).unwrap_or(node).range();
        Some(Mutation::replacing(Category::Comparison, 1, node, text).highlighting(guarded))
    };
    let nodes = code.root.descendants().filter(|it| !is_in_assertion(code, it.start()));
    nodes.filter_map(watch).take(MOST_MUTANTS).collect()
}
