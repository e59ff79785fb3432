//! Makes inputs on both sides of the point at which one of the reference's comparisons turns.
//!
//! The numbers of an input are pushed to one end of their ranges, one after the other, until the
//! comparison comes out differently. The number that did it is then bisected. That also works for a
//! value that is worked out from many numbers, such as a running total.

use std::cmp::Reverse;
use std::collections::VecDeque;

use itertools::Itertools;

use super::hunt::Hunt;
use crate::check::{Category, spread};
use crate::exercise::{BoxError, TestCase};
use crate::input_format::axis::Axis;
use crate::input_format::{Description, size};
use crate::locate::reference_mutants::{Attempt, Watch};
use crate::locate::{Observation, overlap};

/// For one comparison.
const MOST_RUNS: usize = 250;
const MOST_ORIGINS: usize = 8;
const MOST_CROSSINGS: usize = 10;
/// This many are kept even if they kill no mutant. Where a total moves in steps of 7, they catch a
/// limit that is wrong by 10.
const CROSSINGS_KEPT: usize = 2;
/// Of one input.
const MOST_NUMBERS: usize = 8;
const MOST_COUNTS: usize = 2;
/// A count is raised by no more than this.
const MOST_GROWTH: i128 = 100;

/// Tries the crossings on the survivors of `hunt`, and returns those that are worth keeping anyway.
pub fn find(
    hunt: &mut Hunt,
    description: &Description,
    uses_floats: bool,
    mut runs_left: usize,
) -> Result<Vec<TestCase>, BoxError> {
    let (mut found, watches) = (Vec::new(), &hunt.mutants.comparisons);
    for (index, watch) in watches.iter().enumerate() {
        let open = watches[index..].iter().filter(|it| is_open(hunt, it)).count();
        // Most need much less than their share.
        let share = (2 * runs_left / (open + 1)).min(runs_left).min(MOST_RUNS);
        (hunt.runs_left, hunt.focus) = (share, Some(targets(hunt, watch).collect()));
        found.extend(Search { hunt, description, watch, uses_floats }.run()?);
        runs_left -= share.saturating_sub(hunt.runs_left);
    }
    hunt.focus = None;
    Ok(found)
}

/// The survivors in the comparison, and those behind it that no input has reached.
fn targets(hunt: &Hunt, watch: &Watch) -> impl Iterator<Item = usize> {
    hunt.survivors().filter(|&mutant| {
        let range = &hunt.mutants.all[mutant].range;
        overlap(range, &watch.range)
            || hunt.survived[mutant] == Some(0) && overlap(range, &watch.guarded)
    })
}

fn is_open(hunt: &Hunt, watch: &Watch) -> bool {
    targets(hunt, watch).next().is_some()
}

struct Walk {
    input: String,
    /// Each turn starts at another number.
    turn: usize,
    upwards: bool,
    /// Whether it starts where another walk has ended.
    is_return: bool,
}

struct Search<'s, 'a> {
    hunt: &'s mut Hunt<'a>,
    description: &'s Description,
    watch: &'s Watch,
    uses_floats: bool,
}

impl Search<'_, '_> {
    fn run(&mut self) -> Result<Vec<TestCase>, BoxError> {
        if !self.uses_floats && is_open(self.hunt, self.watch) {
            self.try_literals()?;
        }
        let (mut kept, mut tried, mut crossings) = (Vec::new(), Vec::new(), 0);
        let most = if self.uses_floats { CROSSINGS_KEPT } else { MOST_CROSSINGS };
        let origins = self.origins().into_iter().enumerate().cartesian_product([true, false]);
        let walk = |((turn, input), upwards)| Walk { input, turn, upwards, is_return: false };
        let mut walks: VecDeque<Walk> = origins.map(walk).collect();
        while let Some(walk) = walks.pop_front() {
            if crossings == most || self.hunt.runs_left == 0 || !is_open(self.hunt, self.watch) {
                break;
            }
            let sides = self.walk(&walk)?;
            crossings += usize::from(!sides.is_empty());
            if sides.iter().all(|side| tried.contains(side)) {
                continue;
            }
            tried.extend(sides.clone());
            // On the way back another number crosses, perhaps in finer steps.
            if let Some(far_side) = sides.last().filter(|_| !walk.is_return) {
                let (input, turn) = (far_side.input().into(), walk.turn + 1);
                walks.push_front(Walk { input, turn, upwards: !walk.upwards, is_return: true });
            }
            // The last one is tried even if finding it took all the runs.
            self.hunt.runs_left = self.hunt.runs_left.max(1);
            self.hunt.try_on(&sides)?;
            kept.extend(sides.into_iter().filter(|_| crossings <= CROSSINGS_KEPT));
        }
        Ok(kept)
    }

    /// Puts the comparison's own numbers into inputs that have killed a mutant. No walk leads to
    /// `year % 400 == 0`, and in those inputs the comparison is more likely to decide the output.
    fn try_literals(&mut self) -> Result<(), BoxError> {
        let (mutants, watch) = (self.hunt.mutants, self.watch);
        let is_far = |mutant: usize| !mutants.all[mutant].switch.excludes(&watch.switch);
        let kills = self.hunt.kills.iter().rev().sorted_by_key(|(mutant, _)| is_far(*mutant));
        let killers = kills.map(|(_, case)| case.input()).unique().take(MOST_ORIGINS);
        // Ordinary inputs are full of the smallest numbers.
        let literals = watch.literals.iter().filter(|&&it| it > 2);
        let values = literals.flat_map(|&it| [it, 2 * it, it - 1]).collect_vec();
        let mut inputs = Vec::new();
        for axes in killers.map(|input| self.description.all_axes(input)) {
            let numbers = axes.iter().filter(|it| !it.is_count()).take(MOST_NUMBERS / 2);
            for (axis, &value) in numbers.cartesian_product(&values) {
                let (nearest, input) = axis.at(value);
                inputs.extend(input.filter(|_| nearest == value));
            }
        }
        let cases = inputs.into_iter().unique().map(TestCase::new);
        let reserve = self.hunt.runs_left * 2 / 3;
        for batch in cases.collect_vec().chunks(4) {
            if self.hunt.runs_left > reserve && is_open(self.hunt, watch) {
                self.hunt.try_on(batch)?;
            }
        }
        Ok(())
    }

    /// Inputs that reach the comparison. First come the last few that killed one of its mutants,
    /// since there it decides the output, and then others of various sizes.
    fn origins(&self) -> Vec<String> {
        let Hunt { mutants, kills, traced, .. } = &*self.hunt;
        let is_own = |mutant: usize| overlap(&mutants.all[mutant].range, &self.watch.range);
        let killers = kills.iter().rev().filter(|(mutant, _)| is_own(*mutant));
        let killers = killers.map(|(_, case)| case.input()).unique().take(MOST_ORIGINS / 4);
        let reaches = |run: &Observation| !run.is_long() && self.watch.switch.is_reached_in(run);
        let others = traced.iter().filter(|(_, run)| reaches(run)).map(|(case, _)| case.input());
        let others =
            spread(&others.sorted_by_cached_key(|it| size(it)).collect_vec(), MOST_ORIGINS);
        killers.chain(others).unique().map(str::to_owned).collect()
    }

    /// The near side and the far side of the first crossing on the way, if any.
    fn walk(&mut self, walk: &Walk) -> Result<Vec<TestCase>, BoxError> {
        let mut input = walk.input.clone();
        let Some(start) = self.times_true(&input)? else { return Ok(Vec::new()) };
        let axes = self.description.all_axes(&input);
        let (counts, mut numbers): (Vec<_>, Vec<_>) =
            (0..axes.len()).partition(|&at| axes[at].is_count());
        let first = walk.turn % numbers.len().max(1);
        numbers.rotate_left(first);
        numbers.truncate(2 * MOST_NUMBERS);
        // A number with a wide range, such as a price beside an amount, moves in finer steps.
        let width = |at: usize| axes[at].high().0.abs_diff(axes[at].low().0).checked_ilog10();
        numbers.sort_by_cached_key(|&at| Reverse(width(at)));
        // Counts come last, since they move the numbers after them.
        for at in numbers.into_iter().take(MOST_NUMBERS).chain(counts.into_iter().take(MOST_COUNTS))
        {
            let Some(axis) = self.description.all_axes(&input).into_iter().nth(at) else { break };
            let (end, moved) = match walk.upwards {
                true if axis.is_count() => axis.at(axis.value() + MOST_GROWTH),
                true => axis.high(),
                false => axis.low(),
            };
            let Some(moved) = moved.filter(|it| *it != input) else { continue };
            match self.times_true(&moved)? {
                Some(times) if times != start => {
                    // Numbers at their ends often hide the comparison's effect on the output.
                    let alone = axes.get(at).filter(|_| input != walk.input);
                    if let Some(alone) = alone
                        && let (end, Some(moved)) = alone.at(end)
                        && self.times_true(&moved)?.is_some_and(|times| times != start)
                    {
                        return self.bisect(alone, end, start);
                    }
                    return self.bisect(&axis, end, start);
                }
                Some(_) if !axis.is_count() => input = moved,
                _ => {}
            }
        }
        Ok(Vec::new())
    }

    /// The comparison holds `start` times at the axis's own value, and not at the value `to`.
    fn bisect(
        &mut self,
        axis: &Axis,
        mut to: i128,
        start: usize,
    ) -> Result<Vec<TestCase>, BoxError> {
        let mut from = axis.value();
        loop {
            let (middle, input) = axis.at(from.midpoint(to));
            if middle <= from.min(to) || from.max(to) <= middle {
                break;
            }
            let Some(input) = input.filter(|_| self.hunt.runs_left > 0) else {
                return Ok(Vec::new());
            };
            *(if self.times_true(&input)? == Some(start) { &mut from } else { &mut to }) = middle;
        }
        // With floating point, only the next inputs out are safe, as `boundaries` explains.
        let margin = if self.uses_floats { to - from } else { 0 };
        let mut sides = Vec::new();
        for value in [from - margin, to + margin] {
            let (nearest, input) = axis.at(value);
            let Some(case) = input.filter(|_| nearest == value).map(TestCase::new) else {
                continue;
            };
            if !self.uses_floats || !self.is_at_the_limit(&case)? {
                sides.push(case);
            }
        }
        Ok(sides)
    }

    /// Whether `<=` in place of `<`, or the like, changes the output. One step out may not be enough,
    /// as the number may be rounded before it is compared.
    fn is_at_the_limit(&mut self, case: &TestCase) -> Result<bool, BoxError> {
        let mutants =
            self.hunt.mutants.all.iter().filter(|it| overlap(&it.range, &self.watch.range));
        let signs =
            mutants.filter(|it| it.category == Category::Comparison).map(|it| vec![&it.switch]);
        let attempt = |switches| Attempt { case, switches, steps: None };
        let attempts = signs.chain([Vec::new()]).map(attempt).collect_vec();
        Ok(!self.hunt.run(&attempts)?.iter().map(|run| &run.output).all_equal())
    }

    /// `None` if the input does not reach the comparison, or no run is left.
    fn times_true(&mut self, input: &str) -> Result<Option<usize>, BoxError> {
        if self.hunt.runs_left == 0 {
            return Ok(None);
        }
        let (case, switch) = (&TestCase::new(input.to_owned()), &self.watch.switch);
        let run = self.hunt.run(&[Attempt { case, switches: vec![switch], steps: None }])?.pop();
        let run = run.filter(|it| it.output.is_some() && !it.is_long() && switch.is_reached_in(it));
        Ok(run.map(|it| self.watch.times_true(&it)))
    }
}
