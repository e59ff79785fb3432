//! Finds the code that takes the time in a run that is too slow.
//!
//! The copy counts, and so prints a hook's record only at its 1st, 2nd, 4th, 8th… use. Code that is
//! still running when the copy is stopped has doubled its count lately, so its records come last.

use std::collections::HashMap;

use itertools::Itertools;

use super::plan::{Event, Hook, Plan, Site, SiteKind};
use crate::check::trace::SlowCode;
use crate::interface::records;

/// With fewer uses than this, a loop or a function is not worth pointing at.
const LEAST_COUNT: u64 = 256;
/// A function is named only if it runs this many times as often as any loop, as in a recursion.
const CALLS_FOR_A_ROUND: u64 = 4;

/// A record, and how often its hook had been used by then.
struct Record<'p> {
    hook: Hook,
    site: &'p Site,
    count: u64,
}

/// `output` is that of a counting copy which had to be stopped.
pub fn slowest<'p>(plan: &'p Plan, output: &str) -> Option<(&'p Site, SlowCode)> {
    let records = read(plan, output);
    let last = records.last()?;
    if last.count == 1 && last.hook.1 == Event::Start && last.site.kind == SiteKind::Ended {
        // It has started, and neither ended nor called any of the program's own functions.
        return Some((last.site, SlowCode::Statement));
    }
    // While one hook doubles its count, so does every other that is still in use.
    let latest = records.iter().rposition(|it| it.count > 1)?;
    let start = records[..latest].iter().rposition(|it| it.hook == records[latest].hook)?;
    let weight = |it: &Record| match it.site.kind {
        SiteKind::Call => Some(it.count / CALLS_FOR_A_ROUND),
        _ => it.site.of_loop.map(|_| it.count),
    };
    let recent = records[start..].iter().filter(|it| weight(it).is_some()).collect_vec();
    // Code that runs for the first time, outside them all, shows that they are over.
    let is_inside = |it: &Record| recent.iter().any(|outer| outer.site.contains(it.site));
    let busiest = recent.iter().max_by_key(|it| weight(it))?;
    let code = match busiest.site.kind {
        SiteKind::Call => SlowCode::Function { calls: busiest.count },
        _ => SlowCode::Loop { rounds: busiest.count },
    };
    let is_running = records[latest + 1..].iter().all(is_inside);
    (is_running && busiest.count >= LEAST_COUNT).then_some((busiest.site, code))
}

fn read<'p>(plan: &'p Plan, output: &str) -> Vec<Record<'p>> {
    let mut counts: HashMap<Hook, u64> = HashMap::new();
    let record = |text: &str| {
        let number: usize = text.trim_matches(['\x01', '\x02']).parse().ok()?;
        let hook = *plan.hooks.get(number.checked_sub(1)?)?;
        let count = *counts.entry(hook).and_modify(|it| *it = it.saturating_mul(2)).or_insert(1);
        Some(Record { hook, site: &plan.sites[hook.0], count })
    };
    records::pattern().find_iter(output).map(|it| it.as_str()).filter_map(record).collect()
}
