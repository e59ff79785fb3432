//! The student's source with some edits made, and the way back to its own lines.

use std::ops::Range;

use super::edit::{Change, Edit, Kind, changed};
use super::marks::overlap;
use crate::syntax::edited;

#[derive(Clone)]
pub struct Draft {
    pub text: String,
    pub steps: Vec<Step>,
}

/// One edit that has been made.
#[derive(Clone)]
pub struct Step {
    pub kind: Kind,
    /// In the student's own text.
    pub marks: Vec<Range<usize>>,
    /// Whether it is about text that an earlier step added. Then it has that step's marks.
    is_in_added_text: bool,
    /// In the order of the text.
    splices: Vec<Splice>,
}

#[derive(Clone)]
struct Splice {
    /// In the text before the step, and in the text after it.
    before: Range<usize>,
    after: Range<usize>,
    old_text: String,
}

/// Where a part of a draft's text comes from.
enum Origin<'d> {
    Student(Range<usize>),
    Added(&'d Step),
}

impl Draft {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), steps: Vec::new() }
    }

    pub fn with(&self, edit: &Edit) -> Self {
        let mut changes = edit.changes.clone();
        changes.sort_by_key(|change| (change.range.start, change.range.end));
        let mut splices: Vec<Splice> = Vec::new();
        for change in &changes {
            let start = change.range.start;
            let new_start = splices.last().map_or(start, |last| last.moved(start));
            splices.push(Splice::new(&self.text, change, new_start));
        }
        let mut step =
            Step { kind: edit.kind, marks: Vec::new(), is_in_added_text: false, splices };
        for mark in &edit.marks {
            match self.origin(mark.clone()) {
                Origin::Student(range) => step.marks.push(range),
                Origin::Added(earlier) => {
                    step.marks.extend(earlier.marks.iter().cloned());
                    step.is_in_added_text = true;
                }
            }
        }
        let steps = self.steps.iter().cloned().chain([step]).collect();
        Self { text: changed(&self.text, 0..self.text.len(), &changes), steps }
    }

    fn origin(&self, mut range: Range<usize>) -> Origin<'_> {
        for step in self.steps.iter().rev() {
            if step.splices.iter().any(|splice| splice.adds(&range)) {
                return Origin::Added(step);
            }
            range = step.before(range);
        }
        Origin::Student(range)
    }

    /// The steps as a student would count them: those that work on the same text are one change.
    pub fn groups(&self) -> Vec<Vec<&Step>> {
        let mut groups: Vec<Vec<&Step>> = Vec::new();
        for step in &self.steps {
            let joined = groups.extract_if(.., |group| group.iter().any(|it| step.goes_with(it)));
            let group = joined.flatten().chain([step]).collect();
            groups.push(group);
        }
        groups
    }

    /// The same with one step undone, unless a later one builds on it. It takes no further step.
    pub fn without(&self, index: usize) -> Option<Self> {
        let mut undoing = Vec::new();
        for splice in &self.steps[index].splices {
            let mut range = splice.after.clone();
            for later in &self.steps[index + 1..] {
                let touches =
                    |it: &Splice| it.before.start <= range.end && range.start <= it.before.end;
                if later.splices.iter().any(touches) {
                    return None;
                }
                if let Some(last) = later.splices.iter().rfind(|it| it.before.end < range.start) {
                    let start = last.moved(range.start);
                    range = start..start + range.len();
                }
            }
            undoing.push((range, splice.old_text.clone()));
        }
        let mut steps = self.steps.clone();
        steps.remove(index);
        Some(Self { text: edited(&self.text, undoing), steps })
    }
}

impl Step {
    /// Where a part of the text after this step was before it.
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

    fn goes_with(&self, earlier: &Self) -> bool {
        let is_marked = |mark| earlier.marks.iter().any(|other| overlap(mark, other));
        // A new statement's mark is only its neighbour, which may have a fault of its own.
        let are_in_place = self.kind.is_in_place() && earlier.kind.is_in_place();
        (are_in_place || self.is_in_added_text) && self.marks.iter().any(is_marked)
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

    /// Where it puts an `offset` that lies behind it.
    fn moved(&self, offset: usize) -> usize {
        self.after.end + offset - self.before.end
    }

    /// Whether all of `range` is text that it adds, in the place of none.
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

    /// Replaces the first `old` in the draft.
    fn replacing(draft: &Draft, old: &str, new: &str) -> Draft {
        let start = draft.text.find(old).unwrap();
        draft.with(&Edit::new(Kind::Value, 1, vec![Change::new(start..start + old.len(), new)]))
    }

    #[test]
    fn a_later_edit_is_marked_in_the_students_own_text() {
        let text = "я = 1\nb = 2\n";
        let draft = replacing(&replacing(&Draft::new(text), "1", "10 + 10"), "2", "3");
        assert_eq!(draft.text, "я = 10 + 10\nb = 3\n");
        assert_eq!(&text[draft.steps[1].marks[0].clone()], "2");
    }

    #[test]
    fn an_edit_of_added_text_is_one_change_with_the_edit_that_added_it() {
        let added = replacing(&Draft::new("a < b and c"), "c", "c + 1");
        let draft = replacing(&replacing(&added, "<", "<="), "1", "2");
        assert_eq!(draft.steps[2].marks, added.steps[0].marks);
        let sizes: Vec<usize> = draft.groups().iter().map(Vec::len).collect();
        assert_eq!(sizes, [1, 2]);
    }

    #[test]
    fn a_step_is_undone_unless_a_later_one_builds_on_it() {
        let first = replacing(&Draft::new("a < b and c"), "c", "c + 1");
        let apart = replacing(&first, "<", "<=");
        assert_eq!(apart.without(0).unwrap().text, "a <= b and c");
        assert_eq!(apart.without(1).unwrap().text, "a < b and c + 1");
        assert!(replacing(&first, "1", "2").without(0).is_none());
    }
}
