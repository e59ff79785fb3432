//! The student's source with some mutations made, and the way back to its own lines.

use std::ops::Range;

use super::highlights::overlap;
use super::mutation::{Category, Change, Mutation, changed};
use crate::language::syntax::edited;

#[derive(Clone)]
pub struct Mutant {
    pub text: String,
    pub mutations: Vec<AppliedMutation>,
}

/// One mutation that has been made.
#[derive(Clone)]
pub struct AppliedMutation {
    pub category: Category,
    /// In the student's own text.
    pub highlights: Vec<Range<usize>>,
    /// Whether it changes text that an earlier mutation added. If so, it has that one's highlights.
    is_in_added_text: bool,
    /// In the order of the text.
    splices: Vec<Splice>,
}

#[derive(Clone)]
struct Splice {
    /// In the text before the mutation, and in the text after it.
    before: Range<usize>,
    after: Range<usize>,
    old_text: String,
}

impl Mutant {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), mutations: Vec::new() }
    }

    pub fn with(&self, mutation: &Mutation) -> Self {
        let mut changes = mutation.changes.clone();
        changes.sort_by_key(|change| (change.range.start, change.range.end));
        let mut splices: Vec<Splice> = Vec::new();
        for change in &changes {
            let start = change.range.start;
            let new_start = splices.last().map_or(start, |last| last.moved(start));
            splices.push(Splice::new(&self.text, change, new_start));
        }
        let (mut highlights, mut is_in_added_text) = (Vec::new(), false);
        // Follows each highlight back to the student's text, or to the mutation that added its text.
        'highlights: for mut range in mutation.highlights.iter().cloned() {
            for earlier in self.mutations.iter().rev() {
                if earlier.splices.iter().any(|splice| splice.adds(&range)) {
                    highlights.extend(earlier.highlights.iter().cloned());
                    is_in_added_text = true;
                    continue 'highlights;
                }
                range = earlier.before(range);
            }
            highlights.push(range);
        }
        let category = mutation.category;
        let applied = AppliedMutation { category, highlights, is_in_added_text, splices };
        let mutations = self.mutations.iter().cloned().chain([applied]).collect();
        Self { text: changed(&self.text, 0..self.text.len(), &changes), mutations }
    }

    /// The mutations as a student would count them: those of the same text are one change.
    pub fn groups(&self) -> Vec<Vec<&AppliedMutation>> {
        let mut groups: Vec<Vec<&AppliedMutation>> = Vec::new();
        for applied in &self.mutations {
            let joined = groups.extract_if(.., |group| group.iter().any(|it| applied.joins(it)));
            let group = joined.flatten().chain([applied]).collect();
            groups.push(group);
        }
        groups
    }

    /// The same with one mutation undone, unless a later one builds on it. The result must not be
    /// mutated further.
    pub fn without(&self, index: usize) -> Option<Self> {
        let mut undoing = Vec::new();
        for splice in &self.mutations[index].splices {
            let mut range = splice.after.clone();
            for later in &self.mutations[index + 1..] {
                let mut changed = later.splices.iter().map(|splice| &splice.before);
                if changed.any(|it| it.start <= range.end && range.start <= it.end) {
                    return None;
                }
                if let Some(last) = later.splices.iter().rfind(|it| it.before.end < range.start) {
                    let start = last.moved(range.start);
                    range = start..start + range.len();
                }
            }
            undoing.push((range, splice.old_text.clone()));
        }
        let mut mutations = self.mutations.clone();
        mutations.remove(index);
        Some(Self { text: edited(&self.text, undoing), mutations })
    }
}

impl AppliedMutation {
    /// Where a part of the text after this mutation was before it.
    fn before(&self, range: Range<usize>) -> Range<usize> {
        let moved_back = |splice: &Splice, offset| splice.before.end + offset - splice.after.end;
        let start = match self.splices.iter().rfind(|it| it.after.start <= range.start) {
            None => range.start,
            Some(splice) if range.start < splice.after.end => splice.before.start,
            Some(splice) => moved_back(splice, range.start),
        };
        let end = match self.splices.iter().rfind(|it| it.after.start < range.end) {
            None => range.end,
            Some(splice) => moved_back(splice, range.end.max(splice.after.end)),
        };
        start..end.max(start)
    }

    fn joins(&self, earlier: &Self) -> bool {
        let is_shared = |range| earlier.highlights.iter().any(|other| overlap(range, other));
        // A new statement's highlight is only its neighbour, which may have a fault of its own.
        let are_in_place = self.category.is_in_place() && earlier.category.is_in_place();
        (are_in_place || self.is_in_added_text) && self.highlights.iter().any(is_shared)
    }
}

impl Splice {
    /// `new_start` is where the change starts once it is made. What the old and the new text share
    /// at either end is left out, so that it still counts as the student's.
    fn new(text: &str, change: &Change, new_start: usize) -> Self {
        let (old, new) = (&text[change.range.clone()], change.text.as_str());
        let head = shared_bytes(old.chars(), new.chars());
        let tail = shared_bytes(old[head..].chars().rev(), new[head..].chars().rev());
        Self {
            before: change.range.start + head..change.range.end - tail,
            after: new_start + head..new_start + new.len() - tail,
            old_text: old[head..old.len() - tail].to_owned(),
        }
    }

    /// Where it puts an `offset` that comes after it.
    fn moved(&self, offset: usize) -> usize {
        self.after.end + offset - self.before.end
    }

    /// Whether all of `range` is text that it inserts, without replacing any.
    fn adds(&self, range: &Range<usize>) -> bool {
        let is_within = self.after.start <= range.start && range.end <= self.after.end;
        self.before.is_empty() && is_within && overlap(&self.after, range)
    }
}

fn shared_bytes(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).map(|(it, _)| it.len_utf8()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Replaces the first `old` in the mutant.
    fn replacing(mutant: &Mutant, old: &str, new: &str) -> Mutant {
        let start = mutant.text.find(old).unwrap();
        mutant.with(&Mutation::at(Category::Value, 1, start..start + old.len(), new))
    }

    #[test]
    fn a_later_mutation_is_highlighted_in_the_students_own_text() {
        let text = "я = 1\nb = 2\n";
        let mutant = replacing(&replacing(&Mutant::new(text), "1", "10 + 10"), "2", "3");
        assert_eq!(mutant.text, "я = 10 + 10\nb = 3\n");
        assert_eq!(&text[mutant.mutations[1].highlights[0].clone()], "2");
    }

    #[test]
    fn a_mutation_of_added_text_is_one_change_with_the_one_that_added_it() {
        let added = replacing(&Mutant::new("a < b and c"), "c", "c + 1");
        let mutant = replacing(&replacing(&added, "<", "<="), "1", "2");
        assert_eq!(mutant.mutations[2].highlights, added.mutations[0].highlights);
        let sizes: Vec<usize> = mutant.groups().iter().map(Vec::len).collect();
        assert_eq!(sizes, [1, 2]);
    }

    #[test]
    fn a_mutation_is_undone_unless_a_later_one_builds_on_it() {
        let first = replacing(&Mutant::new("a < b and c"), "c", "c + 1");
        let apart = replacing(&first, "<", "<=");
        assert_eq!(apart.without(0).unwrap().text, "a <= b and c");
        assert_eq!(apart.without(1).unwrap().text, "a < b and c + 1");
        assert!(replacing(&first, "1", "2").without(0).is_none());
    }
}
