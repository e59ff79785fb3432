//! Finds the loop that a program is stuck in, from the end of its trace.

use std::ptr;

use itertools::Itertools;

use super::plan::{Plan, Site, SiteKind};
use super::replay::{Visit, is_readable, is_whole};
use crate::check::trace::{EndlessLoop, LoopValue, Value};
use crate::text::regex;

/// A loop with fewer rounds may just have been running when the trace was full.
const LEAST_ROUNDS: usize = 100;
/// For a loop that may end after all.
const MANY_ROUNDS: usize = 500;

pub struct Stuck<'p> {
    pub site: &'p Site,
    pub endless: EndlessLoop,
    /// The index of the visit with the last round in which its condition's values were new, if
    /// they stop changing. Otherwise of its first round.
    pub start: usize,
}

/// Up to `input_length` rounds may look alike only because they read the same thing.
pub fn stuck<'p>(plan: &'p Plan, visits: &[Visit<'p>], input_length: usize) -> Option<Stuck<'p>> {
    let loops = plan.sites.iter().filter(|it| it.of_loop.is_some());
    let running = loops.map(|site| (site, last_rounds(site, visits)));
    let running = running.filter(|(_, rounds)| rounds.len() >= LEAST_ROUNDS);
    let judged = running.map(|(site, rounds)| judge(plan, site, visits, &rounds, input_length));
    let judged = judged.filter(|it| it.endless.is_certain || it.endless.rounds >= MANY_ROUNDS);
    judged.max_by_key(|it| it.endless.rounds)
}

/// The indexes of the loop's own visits since it last started. Empty if it has ended since.
fn last_rounds(site: &Site, visits: &[Visit]) -> Vec<usize> {
    let has_left = |it: &Visit| match ptr::eq(it.site, site) {
        true => it.condition == Some(false),
        false => it.site.is_beside(site) && (!site.contains(it.site) || it.site.returns),
    };
    let start = visits.iter().rposition(has_left).map_or(0, |at| at + 1);
    let rounds = (start..visits.len()).filter(|&at| ptr::eq(visits[at].site, site)).collect_vec();
    // A function can end with its loop, and nothing shows that.
    let longest = rounds.iter().tuple_windows().map(|(one, next)| next - one).max().unwrap_or(0);
    let is_running = rounds.last().is_some_and(|last| visits.len() - last <= 2 * longest);
    if is_running { rounds } else { Vec::new() }
}

fn judge<'p>(
    plan: &Plan,
    site: &'p Site,
    visits: &[Visit],
    rounds: &[usize],
    input_length: usize,
) -> Stuck<'p> {
    // The trace may end in the middle of the last round.
    let rounds = &rounds[..rounds.len() - 1];
    let conditions = rounds.iter().map(|&at| tested(&visits[at])).collect_vec();
    let last = &conditions[conditions.len() - 1];
    let settled = |is_same: &dyn Fn(&Vec<&Value>) -> bool| {
        conditions.iter().rposition(|it| !is_same(it)).map_or(0, |at| at + 1)
    };
    let describe = |&value: &&Value| match settled(&|it| it.contains(&value)) {
        _ if !is_whole(value) => None,
        0 => Some(LoopValue::NeverChanges(value.clone())),
        round if 2 * round < rounds.len() => Some(LoopValue::StopsChanging(value.clone())),
        _ => {
            let first =
                conditions[0].iter().find(|it| it.name == value.name && it.text != value.text)?;
            Some(LoopValue::Changes { first: (*first).clone(), last: value.text.clone() })
        }
    };
    let values = last.iter().filter_map(describe).collect();

    let since = settled(&|it| it == last);
    let is_settled = 2 * since < rounds.len();
    let is_fixed = is_settled && cannot_change(plan, site, last);
    let later = &visits[rounds[rounds.len() / 2]..rounds[rounds.len() - 1]];
    let is_certain = site.of_loop.is_some_and(|it| !it.is_bounded)
        && rounds.len() > 2 * input_length
        && (is_fixed || repeats(later, site));
    let start = rounds[if is_settled { since.saturating_sub(1) } else { 0 }];
    Stuck { site, endless: EndlessLoop { is_certain, rounds: rounds.len(), values }, start }
}

/// The values that a round's condition saw. Those that it assigns to count with their new value.
fn tested<'v>(visit: &'v Visit) -> Vec<&'v Value> {
    let assigned = visit.after.iter().filter(|(watch, _)| watch.is_assigned).map(|(_, it)| it);
    assigned.chain(&visit.before).filter(|it| is_readable(it)).unique_by(|it| &it.name).collect()
}

/// Whether nothing could end the loop, not even in a branch that has not been taken yet.
fn cannot_change(plan: &Plan, site: &Site, condition: &[&Value]) -> bool {
    let others = plan.sites.iter().filter(|it| site.contains(it) || !site.is_beside(it));
    let mut written = others.flat_map(|it| &it.after);
    let is_number = |it: &Value| {
        it.text.parse::<f64>().is_ok()
            || it.text.eq_ignore_ascii_case("true")
            || it.text.eq_ignore_ascii_case("false")
    };
    // One of the program's functions may look at more than its arguments.
    let called = |code| regex!(r"\w+ ?\(").find_iter(code).map(|it| it.as_str());
    let mut functions =
        plan.sites.iter().filter(|it| it.kind == SiteKind::Call).flat_map(|it| called(&it.code));
    site.of_loop.is_some_and(|it| !it.has_exit)
        && !functions.any(|name| called(&site.code).contains(&name))
        && site
            .before
            .iter()
            .all(|watch| condition.iter().any(|it| it.name == watch.name && is_whole(it)))
        && (!condition.is_empty() || site.before.is_empty() && !site.code.contains("()"))
        && !written.any(|watch| {
            condition
                .iter()
                .any(|it| it.name == watch.name && (watch.is_assigned || !is_number(it)))
        })
}

/// Whether these rounds go in a circle, with the same steps and the same values each time.
fn repeats(visits: &[Visit], site: &Site) -> bool {
    let is_same = |one: &Visit, other: &Visit| {
        let after = one.after.iter().zip(&other.after).all(|(one, other)| one.1 == other.1);
        ptr::eq(one.site, other.site) && one.before == other.before && after
    };
    // Of a value that is cut short, the rest may be changing.
    let is_hidden = |it: &Visit| {
        it.after.iter().any(|(watch, it)| (watch.is_assigned || is_readable(it)) && !is_whole(it))
    };
    let mut periods = (1..visits.len() / 4).filter(|&at| ptr::eq(visits[at].site, site));
    !visits.iter().any(is_hidden)
        && periods.any(|period| {
            visits.iter().zip(&visits[period..]).all(|(one, other)| is_same(one, other))
        })
}
