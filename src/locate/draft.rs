//! The student's source with some edits made, and the way back to its own lines.

use std::ops::Range;

use super::edit::{Edit, Kind, changed};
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

impl Draft {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), steps: Vec::new() }
    }

    pub fn with(&self, edit: &Edit) -> Self {
        let mut changes = edit.changes.clone();
        changes.sort_by_key(|change| (change.range.start, change.range.end));
        let mut splices: Vec<Splice> = Vec::new();
        for change in &changes {
            let old_text = &self.text[change.range.clone()];
            let start = splices.last().map_or(change.range.start, |last| {
                last.after.end + change.range.start - last.before.end
            });
            // What stays as it was keeps its way back.
            let same =
                old_text.chars().zip(change.text.chars()).take_while(|(old, new)| old == new);
            let head: usize = same.map(|(old, _)| old.len_utf8()).sum();
            let (old_text, new_text) = (&old_text[head..], &change.text[head..]);
            let same = old_text
                .chars()
                .rev()
                .zip(new_text.chars().rev())
                .take_while(|(old, new)| old == new);
            let tail: usize = same.map(|(old, _)| old.len_utf8()).sum();
            splices.push(Splice {
                before: change.range.start + head..change.range.end - tail,
                after: start + head..start + change.text.len() - tail,
                old_text: old_text[..old_text.len() - tail].to_owned(),
            });
        }
        let marks = edit.marks.iter().map(|mark| self.original(mark.clone())).collect();
        let steps =
            self.steps.iter().cloned().chain([Step { kind: edit.kind, marks, splices }]).collect();
        Self { text: changed(&self.text, 0..self.text.len(), &changes), steps }
    }

    /// Where a part of this text comes from in the student's.
    fn original(&self, mut range: Range<usize>) -> Range<usize> {
        for step in self.steps.iter().rev() {
            let back = |offset: usize, is_end: bool| match step
                .splices
                .iter()
                .rfind(|it| it.after.start < offset + usize::from(!is_end))
            {
                None => offset,
                Some(splice) if offset >= splice.after.end => {
                    splice.before.end + offset - splice.after.end
                }
                Some(splice) if is_end => splice.before.end,
                Some(splice) => splice.before.start,
            };
            let start = back(range.start, false);
            range = start..back(range.end, true).max(start);
        }
        range
    }

    /// The same with one step undone, unless a later one builds on it. It takes no further step.
    pub fn without(&self, index: usize) -> Option<Self> {
        let mut undoing = Vec::new();
        for splice in &self.steps[index].splices {
            let mut range = splice.after.clone();
            for later in &self.steps[index + 1..] {
                if later
                    .splices
                    .iter()
                    .any(|it| it.before.start <= range.end && range.start <= it.before.end)
                {
                    return None;
                }
                if let Some(last) = later.splices.iter().rfind(|it| it.before.end < range.start) {
                    let start = last.after.end + range.start - last.before.end;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::locate::edit::Change;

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
    fn a_step_is_undone_unless_a_later_one_builds_on_it() {
        let first = replacing(&Draft::new("a < b and c"), "c", "c + 1");
        let apart = replacing(&first, "<", "<=");
        assert_eq!(apart.without(0).unwrap().text, "a <= b and c");
        assert_eq!(apart.without(1).unwrap().text, "a < b and c + 1");
        assert!(replacing(&first, "1", "2").without(0).is_none());
    }
}
