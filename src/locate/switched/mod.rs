//! One source that holds many edits, so that one build serves them all.
//!
//! At each slot the program calls `pick(slot)`, and goes on with the variant that comes back: 0 is
//! the student's own text. `picked()` gives that number again. What each slot gets is in a header
//! before the input, which `trial` writes.

mod form;
mod slots;
mod writer;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use slots::{Role, Slot};
use writer::{Owner, Writer, Written};

use super::code::Code;
use super::code::nodes::{BLOCKS, DECLARATIONS, LOOPS};
use super::edit::{Change, Edit, Kind, changed};
use crate::check::Language;
use crate::syntax::Node;
use crate::text;

/// An edit with more places does not fit into the header.
const MOST_PLACES: usize = 24;
/// A compiler gives up on a longer chain of choices.
const MOST_VARIANTS: usize = 250;

/// Slots by their index, each with the number of its variant.
pub type Choice = Vec<(usize, usize)>;

/// A slot's own text and a variant of it. It still means the same after an edit elsewhere.
pub type VariantKey = (String, String);

pub struct Switched<'c, 't> {
    code: &'c Code<'t>,
    slots: Vec<Slot<'t>>,
    /// For each slot, the texts from number 1 on.
    variants: Vec<Vec<String>>,
    loop_bodies: Vec<Node<'t>>,
}

impl<'c, 't> Switched<'c, 't> {
    pub fn new(code: &'c Code<'t>) -> Self {
        let slots = slots::slots(code);
        let loops = code.root.descendants().filter(|node| node.is_any(LOOPS));
        // In Python, a body on the line of its head has no room for another line.
        let has_room = |body: &Node| !code.dialect.is(Language::Python) || code.starts_line(*body);
        let loop_bodies = loops.filter_map(|node| node.field("body")).filter(has_room).collect();
        Self { code, variants: vec![Vec::new(); slots.len()], slots, loop_bodies }
    }

    /// Whether every change of `edit` lies in a slot.
    pub fn can_hold(&self, edit: &Edit) -> bool {
        self.texts(edit).is_some()
    }

    /// Takes in `edit`, unless one of its variants is among the `rejected`.
    pub fn add(&mut self, edit: &Edit, rejected: &HashSet<VariantKey>) {
        let texts = self.texts(edit).unwrap_or_default();
        if texts.iter().any(|(slot, text)| rejected.contains(&self.key(*slot, text))) {
            return;
        }
        for (slot, text) in texts {
            let variants = &mut self.variants[slot];
            if !variants.contains(&text) && variants.len() < MOST_VARIANTS {
                variants.push(text);
            }
        }
    }

    /// How to switch `edit` on, if all its variants are here.
    pub fn choice(&self, edit: &Edit) -> Option<Choice> {
        let number = |(slot, text): (usize, String)| {
            Some((slot, self.variants[slot].iter().position(|known| *known == text)? + 1))
        };
        self.texts(edit)?.into_iter().map(number).collect()
    }

    /// About how many bytes of Java's byte code its variants make.
    pub fn size(&self) -> usize {
        let size = |text: &String| 12 + text.split_whitespace().map(str::len).sum::<usize>() / 2;
        self.variants.iter().flatten().map(size).sum()
    }

    pub fn range_of(&self, slot: usize) -> Option<Range<usize>> {
        self.slots.get(slot).map(|slot| slot.range.clone())
    }

    pub fn write(&self) -> Written {
        Writer::new(self.code, &self.slots, &self.variants).write()
    }

    /// The variants behind a compiler's `errors`, each of which is the lines that it names.
    pub fn blame(&self, written: &Written, errors: &[Vec<usize>]) -> Vec<VariantKey> {
        let owners = |lines: &Vec<usize>| -> Vec<Owner> {
            lines.iter().filter_map(|line| *written.owners.get(line.checked_sub(1)?)?).collect()
        };
        let errors = errors.iter().filter(|lines| !lines.is_empty());
        let errors: Vec<Vec<Owner>> = errors.map(owners).collect();
        let is_in_own_text = |owners: &Vec<Owner>| owners.iter().all(|it| it.variant == 0);
        if self.code.dialect.is(Language::Rust) && errors.iter().any(is_in_own_text) {
            let keys = self.misleading_variants();
            if !keys.is_empty() {
                return keys;
            }
        }
        let direct = errors.iter().flatten().filter(|owner| owner.variant > 0);
        let direct: Vec<_> =
            direct.map(|it| self.key(it.slot, &self.variants[it.slot][it.variant - 1])).collect();
        if !direct.is_empty() {
            return direct;
        }
        // Next in line are the variants of the slot with the error.
        let all_of = |slot: usize| self.variants[slot].iter().map(move |text| self.key(slot, text));
        let near: Vec<_> = errors.iter().flatten().flat_map(|owner| all_of(owner.slot)).collect();
        if !near.is_empty() {
            return near;
        }
        // An error such as a missing `return` comes of a statement more or less, somewhere.
        let reshapes =
            |slot: &usize| matches!(self.slots[*slot].role, Role::Gap(_) | Role::Statement);
        let mut keys: Vec<_> = (0..self.slots.len()).filter(reshapes).flat_map(all_of).collect();
        let jumps =
            |text: &String| ["break", "continue", "return"].iter().any(|word| text.contains(word));
        if keys.iter().any(|(own, variant)| jumps(own) || jumps(variant)) {
            keys.retain(|(own, variant)| jumps(own) || jumps(variant));
        }
        keys
    }

    /// The new statements, in any gap, that have the same text as one of `keys`.
    pub fn elsewhere(&self, keys: &[VariantKey]) -> Vec<VariantKey> {
        let texts: HashSet<&String> = keys.iter().map(|(_, text)| text).collect();
        let mut found = Vec::new();
        for (slot, variants) in self.variants.iter().enumerate() {
            let is_gap = matches!(self.slots[slot].role, Role::Gap(_));
            let same = variants.iter().filter(|text| is_gap && texts.contains(text));
            found.extend(same.map(|text| self.key(slot, text)));
        }
        found
    }

    /// Rust takes a variable's type from its uses, and so also from those in variants. These are
    /// the variants that set such a variable beside another name, or give it one as its value.
    fn misleading_variants(&self) -> Vec<VariantKey> {
        let variables = &self.code.variables.all;
        let names = |code: &str| -> BTreeSet<&str> {
            let words: Vec<&str> = text::words(code).collect();
            variables.iter().map(|it| it.name.text()).filter(|name| words.contains(name)).collect()
        };
        let open = variables.iter().filter(|it| it.has_open_type());
        let open: BTreeSet<&str> = open.map(|it| it.name.text()).collect();
        let mut keys = Vec::new();
        for (slot, variants) in self.variants.iter().enumerate() {
            let own = names(&self.code.text[self.slots[slot].range.clone()]);
            let is_value = matches!(self.slots[slot].role, Role::Value(_));
            let misleads = |variant: &&String| {
                let used = names(variant);
                let joins = (used.len() > 1 || !own.is_empty()) && !used.is_disjoint(&open);
                (joins || is_value) && !used.is_subset(&own)
            };
            keys.extend(variants.iter().filter(misleads).map(|text| self.key(slot, text)));
        }
        keys
    }

    fn key(&self, slot: usize, variant: &str) -> VariantKey {
        let own = match self.slots[slot].role {
            Role::Gap(index) => {
                let gap = &self.code.gaps[index];
                let [before, after] =
                    [gap.previous, gap.next].map(|it| it.and_then(|it| it.text().lines().next()));
                format!("{before:?}{after:?}")
            }
            _ => self.code.text[self.slots[slot].range.clone()].to_owned(),
        };
        (own, variant.to_owned())
    }

    /// The slots that `edit` changes, each with its new text.
    fn texts(&self, edit: &Edit) -> Option<Vec<(usize, String)>> {
        let homes: Vec<usize> =
            edit.changes.iter().map(|change| self.home(change)).collect::<Option<_>>()?;
        let mut by_slot: BTreeMap<usize, Vec<&Change>> = BTreeMap::new();
        for (change, &home) in edit.changes.iter().zip(&homes) {
            // A variant has no switches inside it, so it takes over the changes there.
            let outermost = homes.iter().copied().filter(|&outer| self.holds(outer, home)).min();
            by_slot.entry(outermost.unwrap_or(home)).or_default().push(change);
        }
        let text = |(slot, changes): (usize, Vec<&Change>)| {
            let range = self.slots[slot].range.clone();
            let counts = self.step_counts(&range, &changes);
            let text = changed(self.code.text, range, counts.iter().chain(changes));
            (slot, text.trim().to_owned())
        };
        // A declaration that moves to another slot would end with that slot's braces.
        let statements = || self.code.blocks.iter().flat_map(|block| &block.statements);
        let is_declaration = |change: &Change| {
            statements().any(|it| it.range() == change.range && it.is_any(DECLARATIONS))
        };
        if edit.kind == Kind::Move && by_slot.len() > 1 && edit.changes.iter().any(is_declaration) {
            return None;
        }
        (by_slot.len() <= MOST_PLACES).then(|| by_slot.into_iter().map(text).collect())
    }

    /// What makes each loop in `range` count its steps, though a variant has no switches inside it.
    fn step_counts(&self, range: &Range<usize>, changes: &[&Change]) -> Vec<Change> {
        let dialect = self.code.dialect;
        let count = format!("{}pick(0){}", dialect.switch, dialect.semicolon);
        let inserting = |offset: usize, text: String| Change::new(offset..offset, text);
        let mut counts = Vec::new();
        for body in &self.loop_bodies {
            let Range { start, end } = body.range();
            let is_within = |change: &Change| start < change.range.start && change.range.end < end;
            let is_outside = |change: &Change| change.range.end < start || end < change.range.start;
            let is_bare = dialect.is(Language::Python) || !body.is_any(BLOCKS);
            let is_in_bare_body =
                |change: &Change| is_bare && start <= change.range.start && change.range.end <= end;
            let keeps_its_ends =
                changes.iter().all(|it| is_within(it) || is_outside(it) || is_in_bare_body(it));
            if start <= range.start || range.end < end || !keeps_its_ends {
                continue;
            }
            if dialect.is(Language::Python) {
                counts.push(inserting(start, format!("{count}\n{}", self.code.indentation(start))));
            } else if !is_bare {
                counts.push(inserting(start + 1, count.clone()));
            } else {
                counts.push(inserting(start, format!("{{{count}")));
                counts.push(inserting(end, "}".to_owned()));
            }
        }
        counts
    }

    /// The smallest slot that holds `change`.
    fn home(&self, change: &Change) -> Option<usize> {
        self.slots.iter().rposition(|slot| match (slot.role, change.gap) {
            (Role::Gap(index), gap) => gap == Some(index),
            (_, Some(_)) => false,
            _ => slot.range.start <= change.range.start && change.range.end <= slot.range.end,
        })
    }

    fn holds(&self, outer: usize, inner: usize) -> bool {
        outer == inner || slots::is_inside(self.code, &self.slots[inner], &self.slots[outer])
    }
}
