//! Chooses the dozen steps that a report has room for.

use std::collections::BTreeSet;

use super::replay::Visit;

const MOST_STEPS: usize = 12;
/// Of those, up to this many may be earlier ones that show where a value came from.
const MOST_ORIGINS: usize = 4;
/// The steps that are shown before a loop.
const LEAD_IN: usize = 3;

/// The indexes of the visits that lead up to the one at `last`.
pub fn leading_to(visits: &[Visit], last: usize) -> BTreeSet<usize> {
    let recent = (last + 1).saturating_sub(MOST_STEPS - MOST_ORIGINS);
    let mut chosen: BTreeSet<usize> = (recent..=last).collect();
    // The last steps come first. A step that is added may need earlier ones in turn.
    let mut readers: Vec<usize> = (recent..=last).collect();
    while let Some(reader) = readers.pop() {
        for value in &visits[reader].before {
            let writes = |it: &Visit| {
                let is_it = |name: &String| *name == value.name;
                it.changes().iter().any(|it| is_it(&it.name))
                    || it.after.iter().any(|(watch, _)| watch.part_of.as_ref().is_some_and(is_it))
            };
            let origin = visits[..reader].iter().rposition(writes);
            if let Some(origin) =
                origin.filter(|&it| chosen.len() < MOST_STEPS && chosen.insert(it))
            {
                readers.insert(0, origin);
            }
        }
    }
    let mut earlier = (0..recent).rev();
    while chosen.len() < MOST_STEPS
        && let Some(index) = earlier.next()
    {
        chosen.insert(index);
    }
    // The mark for a gap takes as much room as one step.
    let is_lone_gap =
        |&at: &usize| chosen.contains(&(at + 1)) && (at == 0 || chosen.contains(&(at - 1)));
    let lone = (0..last).filter(is_lone_gap).collect::<Vec<_>>();
    chosen.extend(lone);
    chosen
}

/// The indexes of the visits from just before the one at `first`.
pub fn starting_at(visits: &[Visit], first: usize) -> BTreeSet<usize> {
    let start = if first <= LEAD_IN + 1 { 0 } else { first - LEAD_IN };
    (start..visits.len()).take(MOST_STEPS).collect()
}
