//! The faults that account for all that a program does wrong, by their names or by a repair.

use crate::check::{Baseline, Builder, FaultKind, MarkedLine, RepairedFault, Report, Verdict};
use crate::exercise::{BoxError, Exercise, Mistake, TestCase};
use crate::language::Source;
use crate::text::changes;

#[derive(Clone)]
pub struct Fault {
    pub kind: FaultKind,
    pub basis: Basis,
    /// Only ever true of a fault of logic.
    pub breaks_every_example: bool,
}

#[derive(Clone)]
pub enum Basis {
    /// A named mistake's summary.
    Named(String),
    /// In the student's own source.
    Lines(Vec<MarkedLine>),
}

impl Fault {
    /// `lines` are those of `copy`, which is the student's `own` source with some edits.
    pub fn at(kind: FaultKind, lines: &[MarkedLine], copy: &Source, own: &Source) -> Self {
        let in_own = |line: &MarkedLine| {
            let file = own.index_of(Some(&copy.files[line.file].name));
            let number = own_line(&copy.files[line.file].text, &own.files[file].text, line.number);
            MarkedLine { file, number, marks: Vec::new() }
        };
        let basis = Basis::Lines(lines.iter().map(in_own).collect());
        Self { kind, basis, breaks_every_example: false }
    }
}

/// The number in `own` of the line that has `number` in `copy`.
fn own_line(copy: &str, own: &str, number: usize) -> usize {
    let [copy, own] = [copy, own].map(|text| text.lines().map(str::trim).collect::<Vec<_>>());
    let in_own = changes(&copy, &own).into_iter().find_map(|change| {
        let (from, to) = (change.old_range(), change.new_range());
        let offset = from.contains(&(number - 1)).then(|| number - 1 - from.start)?;
        Some(to.start + offset.min(to.len().saturating_sub(1)) + 1)
    });
    in_own.unwrap_or(number).min(own.len())
}

/// A program that fails, and what is needed to look into it.
pub struct Failing<'a> {
    pub exercise: &'a dyn Exercise,
    pub report: &'a Report,
    pub baseline: Option<&'a Baseline<'a>>,
    pub builder: &'a dyn Builder,
}

impl Failing<'_> {
    fn repaired(&self) -> &[RepairedFault] {
        self.report.localisation.as_ref().map_or(&[], |it| &it.faults)
    }

    /// Those of its known faults, if they account for all that it does wrong.
    pub fn kinds(&self) -> Option<Vec<FaultKind>> {
        match self.goes_by_names() {
            true => Some(self.report.mistakes().iter().map(|it| kind_of(&it.id)).collect()),
            false if self.report.verdict == Verdict::Accepted => Some(Vec::new()),
            false if self.repaired().is_empty() => None,
            false => Some(self.repaired().iter().map(|it| it.kind).collect()),
        }
    }

    /// Names come before a repair, so that one mistake costs every student the same, however their
    /// code is laid out. But a teacher's name for a mistake does not say that it is only one of text.
    fn goes_by_names(&self) -> bool {
        let repaired = self.repaired();
        let is_only_text =
            !repaired.is_empty() && repaired.iter().all(|it| it.kind != FaultKind::Logic);
        self.report.is_explained && (self.report.is_game || !is_only_text)
    }

    pub fn fails_every_example(&self) -> Result<bool, BoxError> {
        let Some(baseline) = self.baseline else { return Ok(false) };
        let (examples, mut results) = (self.exercise.inputs().examples(), baseline.passes());
        results.retain(|(case, _)| examples.contains(case));
        // A check that stops early may not have come to them all.
        let fails_the_rest = || {
            Ok(results.len() == examples.len()
                || baseline.fails_every_example(baseline.runner())?)
        };
        if results.iter().any(|(_, passes)| *passes) { Ok(false) } else { fails_the_rest() }
    }

    /// One for each of its [`Self::kinds`].
    pub fn faults(&self, own: &Source) -> Result<Vec<Fault>, BoxError> {
        let (repaired, no_example_works) = (self.repaired(), self.fails_every_example()?);
        if self.goes_by_names() {
            let mistakes = self.report.mistakes();
            let fault = |mistake: &&Mistake| {
                let kind = kind_of(&mistake.id);
                let is_enough = || mistakes.len() == 1 || self.is_modelled_to_fail(mistake);
                let breaks_every_example =
                    kind == FaultKind::Logic && no_example_works && is_enough();
                Fault {
                    kind,
                    basis: Basis::Named(mistake.summary.to_string()),
                    breaks_every_example,
                }
            };
            return Ok(mistakes.iter().map(fault).collect());
        }
        let fault = |it: &RepairedFault| {
            let breaks_every_example = it.kind == FaultKind::Logic
                && no_example_works
                && (repaired.len() == 1 || self.fails_alone(it)?);
            Ok(Fault {
                breaks_every_example,
                ..Fault::at(it.kind, &it.lines, &self.report.source, own)
            })
        };
        repaired.iter().map(fault).collect()
    }

    /// Whether every example fails in a program that has only `fault`.
    fn fails_alone(&self, fault: &RepairedFault) -> Result<bool, BoxError> {
        let Some((alone, baseline)) = fault.alone.as_ref().zip(self.baseline) else {
            return Ok(false);
        };
        let Ok(runner) = self.builder.build(alone)?.program else { return Ok(false) };
        baseline.fails_every_example(&*runner)
    }

    /// The same for a named mistake, in each of its forms.
    fn is_modelled_to_fail(&self, mistake: &Mistake) -> bool {
        let Some(models) = self.exercise.models() else { return false };
        let fails = |model: usize, case: &TestCase| {
            models.predict(&[model], case).is_right(&models.predict(&[], case).lines) == Some(false)
        };
        let examples = self.exercise.inputs().examples();
        let mut own =
            models.mistakes().into_iter().enumerate().filter(|(_, it)| *it == mistake).peekable();
        own.peek().is_some() && own.all(|(model, _)| examples.iter().all(|it| fails(model, it)))
    }
}

fn kind_of(mistake_id: &str) -> FaultKind {
    match mistake_id {
        "message-text" | "rate-format" => FaultKind::Message,
        "input-prompt" | "line-not-ended" => FaultKind::Prompt,
        "extra-output" => FaultKind::DebugPrint,
        _ => FaultKind::Logic,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_keeps_the_students_number_when_lines_are_added_or_changed() {
        let (copy, own) = ("import x\na\nb:\nc\n", "a\nb\nc\n");
        assert_eq!([2, 3, 4].map(|number| own_line(copy, own, number)), [1, 2, 3]);
    }
}
