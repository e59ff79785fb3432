//! Which lines of the examples belong together: those that a number counts, those before an end
//! marker, and those that follow a keyword.
//!
//! All examples are read side by side. Each way to go on has a cost, and the cheapest whole wins.

use itertools::Itertools;

use super::cell::Cell;
use super::earlier::Earlier;
use super::line::{Cost, Splitter};
use super::shape::{Count, Part, Piece};

const LINE: Cost = 10;
const MARKER: Cost = 4;
const BRANCH: Cost = 15;
const FIXED_GRID: Cost = 15;
const UNCOUNTED_REPEAT: Cost = 40;
/// Each example becomes an option of its own.
const LAST_RESORT: Cost = 200;
/// In one round of a repeat.
const MOST_LINES: usize = 4;
/// More lines than this repeat something, even if every example has as many.
const MOST_FIXED_LINES: usize = 12;
/// A format with more lines of its own is given up.
const MOST_SINGLE_LINES: usize = 30;
const DEEPEST: usize = 2;
/// How many lines the search may look at, in all its tries.
const EFFORT: usize = 60_000;

/// The lines that are left in one example, or in one round of a repeat.
type Lines<'s, 'a> = &'s [Cell<'a>];
type Priced<'a> = (Cost, Vec<Part<'a>>);

/// One way to read the next lines as a repeat.
struct Repeat<'s, 'a> {
    cost: Cost,
    count: Count,
    rounds: Vec<Lines<'s, 'a>>,
    /// What ends it.
    end: Option<Part<'a>>,
    rest: Vec<Lines<'s, 'a>>,
}

/// How many lines one round of a repeat has.
#[derive(Clone, Copy)]
enum Round<'a> {
    Fixed(usize),
    /// A number on its line `.0` counts some lines, and `.1` more belong to it.
    Counted(usize, usize),
    Until(&'a str),
}

pub fn find<'a>(examples: &[Vec<Cell<'a>>], splitter: Splitter) -> Option<Vec<Part<'a>>> {
    let all = examples.iter().map(Vec::as_slice).collect_vec();
    let mut search = Search { splitter, effort: EFFORT };
    Some(search.parts(&all, &Earlier::default(), 0, Cost::MAX)?.1)
}

struct Search<'s> {
    splitter: Splitter<'s>,
    effort: usize,
}

impl Search<'_> {
    /// The cheapest reading of all the lines, if it costs less than `bound`.
    fn parts<'a>(
        &mut self,
        all: &[Lines<'_, 'a>],
        earlier: &Earlier,
        depth: usize,
        mut bound: Cost,
    ) -> Option<Priced<'a>> {
        if all.iter().all(|it| it.is_empty()) {
            return Some((0, Vec::new()));
        }
        let mut best = None;
        let mut keep = |bound: &mut Cost, found: Option<Priced<'a>>| {
            if let Some(found) = found.filter(|it| it.0 < *bound) {
                *bound = found.0;
                best = Some(found);
            }
        };
        // It comes before a single line, since a cheap whole then cuts most other tries short.
        let repeats = if depth < DEEPEST { self.repeats(all, earlier) } else { Vec::new() };
        let (likely, unlikely): (Vec<_>, Vec<_>) =
            repeats.into_iter().partition(|it| it.cost < UNCOUNTED_REPEAT);
        for repeat in likely {
            let found = self.repeat(repeat, earlier, depth, bound);
            keep(&mut bound, found);
        }
        let found = self.line(all, earlier, depth, bound);
        keep(&mut bound, found);
        for repeat in unlikely {
            let found = self.repeat(repeat, earlier, depth, bound);
            keep(&mut bound, found);
        }
        if !all.iter().map(|it| it.len()).all_equal() && all.iter().all(|it| !it.is_empty()) {
            let is_word = |it: &Lines| it[0].text.starts_with(char::is_alphabetic);
            let is_known = all.iter().all(is_word)
                && all.iter().any(|it| self.splitter.literals.contains(it[0].text));
            let by_word = grouped(all, |it| it[0].text);
            let is_even = by_word.iter().all(|group| group.iter().map(|it| it.len()).all_equal());
            let (cost, groups) = match is_known && is_even {
                true => (BRANCH, by_word),
                false => (LAST_RESORT, grouped(all, |it| it.len())),
            };
            let found = self.one_of(cost, &groups, earlier, depth, bound);
            keep(&mut bound, found);
        }
        best
    }

    fn line<'a>(
        &mut self,
        all: &[Lines<'_, 'a>],
        earlier: &Earlier,
        depth: usize,
        bound: Cost,
    ) -> Option<Priced<'a>> {
        let cells: Vec<Cell> = all.iter().map(|it| it.first().copied()).collect::<Option<_>>()?;
        if bound <= LINE || earlier.lines > MOST_SINGLE_LINES {
            return None;
        }
        self.effort =
            self.effort.checked_sub(cells.iter().map(|it| 1 + it.text.len() / 20).sum())?;
        let (cost, line) = self.splitter.line(&cells, earlier);
        let mut earlier =
            if let Part::Line(pieces) = &line { earlier.with(pieces) } else { earlier.clone() };
        earlier.lines += 1;
        let rest = all.iter().map(|it| &it[1..]).collect_vec();
        self.followed_by((LINE + cost, vec![line]), &rest, &earlier, depth, bound)
    }

    fn repeat<'a>(
        &mut self,
        repeat: Repeat<'_, 'a>,
        earlier: &Earlier,
        depth: usize,
        bound: Cost,
    ) -> Option<Priced<'a>> {
        let Repeat { cost, count, rounds, end, rest } = repeat;
        let earlier = &earlier.using(count);
        let (inner, body) = self.parts(&rounds, earlier, depth + 1, bound.checked_sub(cost)?)?;
        let parts = [Part::Repeat(count, body)].into_iter().chain(end).collect();
        self.followed_by((cost + inner, parts), &rest, earlier, depth, bound)
    }

    fn followed_by<'a>(
        &mut self,
        (cost, parts): Priced<'a>,
        rest: &[Lines<'_, 'a>],
        earlier: &Earlier,
        depth: usize,
        bound: Cost,
    ) -> Option<Priced<'a>> {
        let (more, others) = self.parts(rest, earlier, depth, bound.checked_sub(cost)?)?;
        Some((cost + more, [parts, others].concat()))
    }

    fn one_of<'a>(
        &mut self,
        cost: Cost,
        groups: &[Vec<Lines<'_, 'a>>],
        earlier: &Earlier,
        depth: usize,
        bound: Cost,
    ) -> Option<Priced<'a>> {
        let bound = bound.checked_sub(cost)?;
        let groups = groups.iter().sorted_by_key(|it| it[0].len());
        let options: Vec<_> =
            groups.map(|it| self.parts(it, earlier, depth, bound)).collect::<Option<_>>()?;
        let (costs, options): (Vec<Cost>, Vec<_>) = options.into_iter().unzip();
        Some((cost + costs.iter().sum::<Cost>() / costs.len() as Cost, vec![Part::OneOf(options)]))
    }

    /// Every way to read the next lines as a repeat, the cheapest first.
    fn repeats<'s, 'a>(&self, all: &[Lines<'s, 'a>], earlier: &Earlier) -> Vec<Repeat<'s, 'a>> {
        let (mut found, markers) = (Vec::new(), self.markers(all));
        let varies = !all.iter().map(|it| it.len()).all_equal();
        let is_fixed_grid = !varies && is_grid(all);
        let may_be_uncounted = varies || is_fixed_grid || all[0].len() > MOST_FIXED_LINES;
        let uncounted_cost = if is_fixed_grid { FIXED_GRID } else { UNCOUNTED_REPEAT };
        let fixed = (1..=MOST_LINES).map(Round::Fixed);
        let counted =
            [(0, 1), (1, 2), (0, 2), (0, 3)].map(|(line, more)| Round::Counted(line, more));
        let ended = markers.iter().map(|it| Round::Until(it));
        for round in fixed.chain(counted).chain(ended) {
            let nesting = if matches!(round, Round::Fixed(_)) { 0 } else { 3 };
            for (number, offset) in earlier.numbers.iter().cartesian_product([0, -1, 1]) {
                let count = |it: &Lines| {
                    it.first()
                        .map_or(Some(0), |it| usize::try_from(number.at(it.place) + offset).ok())
                };
                let Some(counts) = all.iter().map(count).collect::<Option<Vec<usize>>>() else {
                    continue;
                };
                // A small count that never changes is more likely to be a value like any other.
                let doubt = match counts.iter().all_equal_value() {
                    Err(_) if varies || counts.iter().sum::<usize>() > 2 * all.len() => 0,
                    Ok(3..) if offset == 0 => 8,
                    Ok(2) if offset == 0 => 14,
                    _ => continue,
                };
                let cost = doubt
                    + nesting
                    + 10 * offset.unsigned_abs() as Cost
                    + Cost::from(number.is_size);
                let taken = taken(all, round, |index, done, _| done == counts[index]);
                found.extend(taken.map(|(rounds, _, rest)| Repeat {
                    cost,
                    count: Count::Of(number.id, offset),
                    rounds,
                    end: None,
                    rest,
                }));
            }
            for &marker in &markers {
                found.extend(
                    self.until(all, round, marker)
                        .map(|it| Repeat { cost: it.cost + nesting, ..it }),
                );
            }
            for tail in (0..=2).filter(|_| may_be_uncounted) {
                let taken = taken(all, round, |_, _, left| left.len() == tail);
                let cost = nesting + uncounted_cost;
                found.extend(taken.map(|(rounds, count, rest)| Repeat {
                    cost,
                    count,
                    rounds,
                    end: None,
                    rest,
                }));
            }
        }
        found.into_iter().sorted_by_key(|it| it.cost).collect()
    }

    /// Lines that may end a repeat: those that every example has, and a keyword that ends some.
    fn markers<'a>(&self, all: &[Lines<'_, 'a>]) -> Vec<&'a str> {
        let may_end = |it: &&Cell| {
            it.number().is_none() && !it.text.is_empty() || ["0", "-1", "0 0"].contains(&it.text)
        };
        let in_all = all[0].iter().skip(1).rev().filter(may_end).map(|it| it.text).unique();
        let in_all =
            in_all.filter(|&text| all.iter().all(|it| it.iter().any(|it| it.text == text)));
        let last = all
            .iter()
            .filter_map(|it| it.last())
            .filter(|it| it.number().is_none())
            .map(|it| it.text);
        last.filter(|it| self.splitter.literals.contains(*it))
            .chain(in_all)
            .unique()
            .take(3)
            .collect()
    }

    fn until<'s, 'a>(
        &self,
        all: &[Lines<'s, 'a>],
        round: Round,
        marker: &str,
    ) -> Option<Repeat<'s, 'a>> {
        let ends = |_, _, left: Lines| left.first().is_none_or(|it| it.text == marker);
        let (rounds, count, rest) = taken(all, round, ends)?;
        let Count::Between(least, most) = count else { return None };
        let is_known = self.splitter.literals.contains(marker);
        let is_number = marker.starts_with(['0', '-']);
        // With as many lines in every example, a fixed layout explains them as well.
        let doubt = match (least == most, is_number) {
            (false, _) if !is_known && all.iter().map(|it| it.len()).all_equal() => return None,
            (false, _) => 0,
            (true, false) if is_known && most >= 2 => 6,
            (true, _) if most >= 3 && rest.iter().all(|it| it.len() == 1) => 16,
            (true, _) => return None,
        };
        let mut end = Part::Line(vec![Piece::Text(marker.into())]);
        let mut cost = MARKER + doubt + if is_known { 0 } else { 4 };
        // The input may also end by itself, as when a budget is spent.
        if rest.iter().any(|it| it.is_empty()) {
            (end, cost) = (Part::Repeat(Count::Between(0, 1), vec![end]), cost + 14);
        }
        let rest = rest.iter().map(|it| it.get(1..).unwrap_or_default()).collect();
        // Nothing says how many there must be, and a short failing input is worth more.
        Some(Repeat {
            cost,
            count: Count::Between(least.min(2), most),
            rounds,
            end: Some(end),
            rest,
        })
    }
}

/// Whether the lines are the rows of a board whose size is always the same.
fn is_grid(all: &[Lines]) -> bool {
    let cells = || all.iter().flat_map(|it| it.iter());
    let size = |cell: &Cell| match cell.split(" ").len() {
        1 if cell.number().is_none() || cell.length() == all[0].len() => cell.length(),
        values => values,
    };
    all[0].len() >= 3 && cells().map(size).all_equal_value().is_ok_and(|it| it >= 3)
}

/// Takes rounds from each of `all` until it `ends`, given its index, its rounds so far and its other
/// lines. Gives all the rounds, how many each had, and what is left.
fn taken<'s, 'a>(
    all: &[Lines<'s, 'a>],
    round: Round,
    ends: impl Fn(usize, usize, Lines) -> bool,
) -> Option<(Vec<Lines<'s, 'a>>, Count, Vec<Lines<'s, 'a>>)> {
    let (mut rounds, mut counts, mut rest) = (Vec::new(), Vec::new(), Vec::new());
    for (index, &(mut left)) in all.iter().enumerate() {
        let before = rounds.len();
        while !ends(index, rounds.len() - before, left) {
            let length = match round {
                Round::Fixed(lines) => lines,
                Round::Counted(line, more) => {
                    more + usize::try_from(left.get(line)?.split(" ").first()?.whole_number()?)
                        .ok()?
                }
                Round::Until(marker) => 1 + left.iter().position(|it| it.text == marker)?,
            };
            let (own, others) = left.split_at_checked(length)?;
            rounds.push(own);
            left = others;
        }
        counts.push(rounds.len() - before);
        rest.push(left);
    }
    (rounds.len() > 1).then(|| (rounds, Count::between(counts.into_iter()), rest))
}

fn grouped<'s, 'a, K: PartialEq>(
    all: &[Lines<'s, 'a>],
    key: impl Fn(Lines<'s, 'a>) -> K,
) -> Vec<Vec<Lines<'s, 'a>>> {
    let firsts = all
        .iter()
        .enumerate()
        .filter(|&(index, it)| all[..index].iter().all(|other| key(other) != key(it)));
    firsts
        .map(|(_, first)| all.iter().copied().filter(|it| key(it) == key(first)).collect())
        .collect()
}
