//! From the records among a traced run's output to the steps that it took.

use std::ops::Range;

use super::plan::{Event, Hook, Plan, Site, SiteKind, Watch};
use crate::check::trace::Value;
use crate::interface::records;
use crate::text::regex;

/// In characters. A tracer stops soon after.
const LONGEST_VALUE: usize = 100;
/// A change in a longer value is hard to see, so the part that was assigned to is shown.
const EASILY_READ: usize = 40;

/// One run of a site.
pub struct Visit<'p> {
    pub site: &'p Site,
    pub before: Vec<Value>,
    pub after: Vec<(&'p Watch, Value)>,
    pub condition: Option<bool>,
    pub returns: Option<String>,
    pub output: String,
    pub follows_gap: bool,
    /// Whether it printed the first wrong character.
    pub is_wrong: bool,
    pub has_ended: bool,
    /// Whether its function has been called again since it started.
    is_reentered: bool,
}

#[derive(Default)]
pub struct Replay<'p> {
    /// In the order in which they ended.
    pub visits: Vec<Visit<'p>>,
    /// How many had ended when the first wrong character was printed, unless one of them printed it.
    pub before_wrong_output: Option<usize>,
    /// Whether the last record says that others are left out.
    pub is_in_gap: bool,
    /// Whether the last of `visits` may have been running when the program ended.
    pub ends_in_last: bool,
    /// Those that have started and not ended, the innermost last.
    open: Vec<Visit<'p>>,
}

/// What in an answer was printed by the program, and not written by us.
pub type OwnOutput<'a> = &'a dyn Fn(Range<usize>) -> String;

impl<'p> Replay<'p> {
    /// `wrong` and the ranges for `own_output` are offsets in `answer` without its records.
    pub fn of(plan: &'p Plan, answer: &str, wrong: Option<usize>, own_output: OwnOutput) -> Self {
        let (mut replay, mut done, mut offset) = (Self::default(), 0, 0);
        let end = answer.len()..answer.len();
        for record in records::pattern().find_iter(answer).map(|it| it.range()).chain([end]) {
            let printed = offset..offset + record.start - done;
            if !printed.is_empty() {
                let is_wrong = wrong.is_some_and(|it| printed.contains(&it));
                replay.print(own_output(printed.clone()), is_wrong);
            }
            (done, offset) = (record.end, printed.end);
            replay.hear(plan, answer[record].trim_matches(['\x01', '\x02']));
        }
        replay.ends_in_last &= replay.visits.last().is_some_and(|it| !it.site.jumps);
        if !replay.ends_in_last
            && !replay.is_in_gap
            && let Some(running) = replay.open.pop()
        {
            replay.visits.push(running);
            replay.ends_in_last = true;
        }
        replay
    }

    fn print(&mut self, text: String, is_wrong: bool) {
        let ended = self.visits.len();
        let printer = match self.visits.last_mut() {
            _ if self.is_in_gap || text.is_empty() => None,
            Some(last)
                if self.ends_in_last
                    && last.site.kind == (SiteKind::Unended { may_print: true }) =>
            {
                Some(last)
            }
            _ => self.open.last_mut(),
        };
        match printer {
            Some(visit) => {
                visit.output += &text;
                visit.is_wrong |= is_wrong;
            }
            None if is_wrong => self.before_wrong_output = Some(ended),
            None => {}
        }
    }

    fn hear(&mut self, plan: &'p Plan, record: &str) {
        let mut fields = record.splitn(3, ' ');
        let Some(number) = fields.next().and_then(|it| it.parse::<usize>().ok()) else { return };
        let Some(&Hook(site, event)) = plan.hooks.get(number.wrapping_sub(1)) else {
            // Records are left out from here on, so the end of an open visit may be missing.
            self.open.clear();
            (self.is_in_gap, self.ends_in_last) = (true, false);
            return;
        };
        let site = &plan.sites[site];
        let (length, text) = (fields.next().and_then(|it| it.parse().ok()), fields.next());
        let value = |it: &Watch| Value {
            name: it.name.clone(),
            text: tidy(text.unwrap_or_default()),
            length,
        };
        match (event, self.visits.last_mut()) {
            (Event::Start, _) => self.start(site),
            (Event::End(condition), _) => self.end(site, condition),
            (Event::Returns, _) if text.is_none() => self.end(site, None),
            (Event::Returns, Some(last)) => {
                last.returns = text.map(tidy).filter(|it| !["...", "()"].contains(&&**it))
            }
            (Event::After(index), Some(last)) => {
                last.after.push((&site.after[index], value(&site.after[index])))
            }
            (Event::Before(index), last) => {
                let started = if self.ends_in_last { last } else { self.open.last_mut() };
                started.into_iter().for_each(|it| it.before.push(value(&site.before[index])));
            }
            (_, None) => {}
        }
    }

    fn start(&mut self, site: &'p Site) {
        // An error was caught, or a loop had nothing to go through.
        let is_over = |it: &Visit| {
            let is_inside = it.site.contains(site) && !std::ptr::eq(it.site, site);
            !it.is_reentered && it.site.is_beside(site) && !is_inside
        };
        if let Some(first) = self.open.iter().rposition(is_over) {
            self.visits.extend(self.open.drain(first..).rev());
        }
        let visit = self.visit(site);
        self.ends_in_last = site.kind != SiteKind::Ended;
        if self.ends_in_last { self.visits.push(visit) } else { self.open.push(visit) }
    }

    fn end(&mut self, site: &'p Site, condition: Option<bool>) {
        let started = self.open.iter().rposition(|it| std::ptr::eq(it.site, site));
        // A loop's later rounds have no start, though an outer call may be at the same loop's.
        let started = started.filter(|&at| at + 1 == self.open.len() || site.of_loop.is_none());
        let visit = started.and_then(|at| self.open.drain(at..).next());
        let visit = visit.unwrap_or_else(|| self.visit(site));
        let is_called =
            |it: &Site| site.kind == SiteKind::Call && it.function == Some(site.range.start);
        // Those further out have been marked by an earlier call.
        self.open
            .iter_mut()
            .rev()
            .find(|it| is_called(it.site))
            .into_iter()
            .for_each(|it| it.is_reentered = true);
        self.visits.push(Visit { condition, has_ended: true, ..visit });
        self.ends_in_last = false;
    }

    fn visit(&mut self, site: &'p Site) -> Visit<'p> {
        Visit {
            site,
            before: Vec::new(),
            after: Vec::new(),
            condition: None,
            returns: None,
            output: String::new(),
            follows_gap: std::mem::take(&mut self.is_in_gap),
            is_wrong: false,
            has_ended: false,
            is_reentered: false,
        }
    }
}

impl Visit<'_> {
    /// What it assigned to, and what else is not as it was.
    pub fn changes(&self) -> Vec<&Value> {
        let has_changed =
            |value: &Value| self.before.iter().any(|it| it.name == value.name && it != value);
        let readable = || self.after.iter().filter(|(_, value)| is_readable(value));
        let is_plain_to_see = |name: &str| {
            readable().any(|(_, it)| {
                it.name == name && it.text.chars().count() <= EASILY_READ && is_whole(it)
            })
        };
        let is_shown = |(watch, value): &&(&Watch, Value)| {
            let has_part = readable().any(|(it, _)| it.part_of.as_ref() == Some(&watch.name));
            match &watch.part_of {
                Some(whole) => !is_plain_to_see(whole),
                None if has_part => is_plain_to_see(&watch.name),
                None => watch.is_assigned || has_changed(value),
            }
        };
        readable().filter(is_shown).map(|(_, value)| value).collect()
    }
}

pub fn is_readable(value: &Value) -> bool {
    value.text != "..."
}

pub fn is_whole(value: &Value) -> bool {
    !value.text.contains("...") && !value.text.ends_with('…')
}

/// A large array mostly holds the same filler after its first few items.
fn tidy(text: &str) -> String {
    let Some((cut, _)) = text.char_indices().nth(LONGEST_VALUE) else {
        return regex!(r"(, \?){3,}\]").replace_all(text, ", ?, …]").into();
    };
    let Some((mut items, _)) =
        text[..cut].rsplit_once(", ").filter(|_| text.starts_with(['[', '{']))
    else {
        return format!("{}…", &text[..cut]);
    };
    let filler = items.rfind(", ").map_or("", |at| &items[at..]);
    while !filler.is_empty() && items.ends_with(&filler.repeat(3)) {
        items = &items[..items.len() - filler.len()];
    }
    format!("{items}, …")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_value_is_cut_after_an_item_and_loses_its_filler() {
        assert_eq!(tidy(&format!("[3, 1{}", ", 0".repeat(40))), "[3, 1, 0, 0, …");
        assert_eq!(tidy("[3, ?, ?, ?, ?]"), "[3, ?, …]");
        assert_eq!(tidy(&format!("\"{}", "я".repeat(101))), format!("\"{}…", "я".repeat(99)));
        assert_eq!(tidy("[0, 0, 0, 0]"), "[0, 0, 0, 0]");
    }
}
