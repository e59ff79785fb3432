//! A program with some of its slips mended, which knows where they are in the student's own text.

use std::ops::Range;

use itertools::Itertools;

use super::edit::{Change, Edit};
use super::tokens::tokens;
use crate::check::{Evidence, Location, SlipKind, SyntaxSlip};
use crate::language::syntax::{edited, line_at};
use crate::language::{FILE_BREAK, Language, Source};
use crate::locate::highlights::marked_lines;

/// What a further slip adds to the cost of a draft, so that one edit is preferred to two.
const COST_OF_A_SLIP: u32 = 2;

/// All its ranges are in the [`Source::text`] of the student's own program.
#[derive(Clone, Default)]
pub struct Draft {
    slips: Vec<Slip>,
    /// In the order of the text, each with the index of its slip.
    changes: Vec<(usize, Change)>,
}

#[derive(Clone)]
struct Slip {
    kind: SlipKind,
    marks: Vec<Range<usize>>,
    cost: u32,
    is_guess: bool,
}

impl Draft {
    pub fn slips(&self) -> usize {
        self.slips.len()
    }

    pub fn cost(&self) -> u32 {
        self.slips.iter().map(|slip| slip.cost + COST_OF_A_SLIP).sum()
    }

    /// Whether only passing the tests can show that it is what the student meant. With two edits,
    /// nearly any line can be made to compile.
    pub fn is_a_guess(&self, original: &Source) -> bool {
        let text = original.text();
        let line = |slip: &Slip| line_at(&text, slip.marks[0].start);
        let is_crowded = |slip| self.slips.iter().filter(|it| line(it) == line(slip)).count() > 1;
        self.slips.iter().any(|slip| slip.is_guess || slip.cost > 1 && is_crowded(slip))
    }

    pub fn source(&self, original: &Source) -> Source {
        let changes = self.changes.iter().map(|(_, change)| change.clone());
        original.with_text(&edited(&original.text(), changes.collect()))
    }

    /// Adds an `edit` of one `file` of `source`, which is this draft's. `None` if that would change
    /// what an earlier edit has written.
    pub fn with(&self, edit: &Edit, source: &Source, file: usize) -> Option<Self> {
        let before = source.files[..file].iter().map(|it| it.text.len() + FILE_BREAK.len());
        let offset: usize = before.sum();
        let place = |range: &Range<usize>| {
            let (index, start) = self.find(offset + range.start);
            let (last, end) = self.find(offset + range.end);
            // An edit may end where an earlier one has inserted something.
            let is_touched = self.changes[index..last].iter().any(|(_, it)| it.0.start < end);
            (end - start == range.len() && !is_touched).then_some((index, start..end))
        };
        let mut draft = self.clone();
        for (range, text) in edit.changes.iter().rev() {
            let (index, range) = place(range)?;
            draft.changes.insert(index, (self.slips.len(), (range, text.clone())));
        }
        let marks = edit.marks.iter().map(|it| Some(place(it)?.1)).collect::<Option<_>>()?;
        let Edit { kind, cost, is_guess, .. } = edit.clone();
        draft.slips.push(Slip { kind, marks, cost, is_guess });
        Some(draft)
    }

    pub fn without(&self, slip: usize) -> Self {
        let mut draft = self.clone();
        draft.slips.remove(slip);
        draft.changes.retain(|(index, _)| *index != slip);
        draft.changes.iter_mut().for_each(|(index, _)| *index -= usize::from(*index > slip));
        draft
    }

    /// Where an offset of this draft's text is in the student's own.
    pub fn original_offset(&self, offset: usize) -> usize {
        self.find(offset).1
    }

    /// Also gives the number of changes before it. An offset inside a change goes to its start.
    fn find(&self, offset: usize) -> (usize, usize) {
        let (mut added, mut removed) = (0, 0);
        for (index, (_, (range, text))) in self.changes.iter().enumerate() {
            let start = range.start + added - removed;
            if offset < start + text.len() || offset == start {
                return (index, offset.min(start) + removed - added);
            }
            (added, removed) = (added + text.len(), removed + range.len());
        }
        (self.changes.len(), offset + removed - added)
    }

    /// One for each slip, in the order of the text. `rivals` are other drafts that are as good.
    pub fn locations(
        &self,
        original: &Source,
        language: Language,
        rivals: &[&Self],
    ) -> Vec<Location> {
        let text = original.text();
        let location = |slip: &Slip| {
            let is_shared = |rival: &&Self| {
                rival.slips.iter().any(|it| it.marks == slip.marks && it.kind == slip.kind)
            };
            let mut lines = marked_lines(original, &slip.marks);
            let also_on = lines.drain(1..).map(|line| line.number).collect();
            let (mut kind, has_rival) = (slip.kind.clone(), !rivals.iter().all(is_shared));
            if let SlipKind::Missing { before, .. } = &mut kind {
                let rest = text[slip.marks[0].start..].split('\n').next().unwrap_or_default();
                *before = tokens(rest, &language.spec().mending).first().map(|it| it.text.into());
            }
            Location { evidence: Evidence::Syntax(SyntaxSlip { kind, also_on, has_rival }), lines }
        };
        self.slips.iter().sorted_by_key(|slip| slip.marks[0].start).map(location).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::SourceFile;

    #[test]
    fn each_edit_is_placed_in_the_text_that_the_earlier_ones_left() {
        let file = |text: &str| SourceFile { name: String::new(), text: text.into() };
        let original = Source { files: ["a", "f(x\n,y"].map(file).into(), ..Source::default() };
        let add = |draft: &Draft, range, text| {
            let edit = Edit::new(range, text, SlipKind::SingleQuotes, 0);
            draft.with(&edit, &draft.source(&original), 1)
        };
        let mut draft = Draft::default();
        for (range, text) in [(0..0, "use f;\n"), (10..10, ";"), (10..10, ")"), (13..14, "")] {
            draft = add(&draft, range, text).unwrap();
        }
        assert_eq!(draft.source(&original).files[1].text, "use f;\nf(x);\ny");
        assert_eq!(draft.without(0).source(&original).files[1].text, "f(x);\ny");
        let lines =
            draft.locations(&original, Language::C, &[]).into_iter().flat_map(|it| it.lines);
        let places = lines.map(|it| (it.file, it.number, it.marks[0].start)).collect_vec();
        assert_eq!(places, [(1, 1, 0), (1, 1, 3), (1, 1, 3), (1, 2, 0)]);
        assert!(add(&draft, 0..3, "").is_none() && add(&draft, 11..12, "").is_none());
    }
}
