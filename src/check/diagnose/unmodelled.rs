//! Faults that no theory explains. Failures are grouped by how they look, and each group is shrunk
//! on the program itself.

use std::rc::Rc;

use super::budget::Budget;
use super::modelled::Faults;
use super::{clues, prompts};
use crate::check::judge::{Halt, Judge, Trials};
use crate::check::shrink::{Oracle, SmallGames, descend};
use crate::check::trial::Trial;
use crate::check::{Failure, Verdict};
use crate::games::Checkable;
use crate::program::{Ending, Error};

/// More faults than this are no help to a reader. The rest show once these are mended.
const MOST_FAULTS: usize = 3;
/// Runs for each fault: to shrink it, and to look among the tiny games for a smaller one still.
const SHRINK_RUNS: usize = 1500;
const SCAN_RUNS: usize = 40;
/// The scan comes first where failures are slow, as it plays only one failing game.
const SLOW_SCAN_RUNS: usize = 300;

/// What it means to fail in the same way.
#[derive(Clone, PartialEq)]
enum Symptom {
    /// The kinds of the expected and the actual line, where the output first differs.
    WrongLine([LineKind; 2]),
    Crash {
        error: String,
        line: Option<u32>,
    },
    Other(Verdict),
}

#[derive(Clone, Copy, PartialEq)]
enum LineKind {
    Missing,
    Known(usize),
    Unknown,
}

impl Symptom {
    fn of<G: Checkable>(trial: &Trial<G>) -> Self {
        let kind = |line: &Option<String>| match line {
            None => LineKind::Missing,
            Some(line) => G::TEMPLATES
                .iter()
                .position(|kind| kind.matches(line))
                .map_or(LineKind::Unknown, LineKind::Known),
        };
        match (&trial.ending, &trial.difference) {
            (Ending::Exited | Ending::Stopped, Some(difference)) => {
                Self::WrongLine([kind(&difference.expected), kind(&difference.actual)])
            }
            (Ending::Crashed(crash), _) => {
                // The rest of the message tends to hold the game's own numbers.
                let error = crash.message.split(|c: char| c == ':' || c.is_ascii_digit()).next();
                Self::Crash { error: error.unwrap_or_default().to_owned(), line: crash.line }
            }
            _ => Self::Other(trial.verdict),
        }
    }

    fn resembles(&self, other: &Self) -> bool {
        matches!((self, other), (Self::WrongLine(one), Self::WrongLine(other)) if one[0] == other[0] || one[1] == other[1])
    }
}

struct Fault<G: Checkable> {
    symptoms: Vec<Symptom>,
    smallest: G::Record,
    failed: Trials<G>,
}

/// `failed` is sorted by size. With `is_one_fault`, all failures are known to share their cause.
pub fn faults<G: Checkable>(
    judge: &mut Judge<'_, G>,
    played: &[Rc<Trial<G>>],
    failed: &[Rc<Trial<G>>],
    small: &SmallGames<G>,
    is_one_fault: bool,
) -> Result<Faults<G>, Halt<G>> {
    let steps = clues::Steps::of(played, is_output_flushed(judge));
    // Where next to nothing passes, the first fault hides whatever else there is.
    let is_hopeless = failed.len() * 10 > played.len() * 9;
    let mut faults: Vec<Fault<G>> = Vec::new();
    for (symptom, group) in by_symptom(failed) {
        // A hang is never put down to a wrong line: mending the line would leave it there.
        let is_slow = group[0].verdict.is_slow();
        let is_kin =
            |fault: &Fault<G>| is_one_fault || fault.failed[0].verdict.is_slow() == is_slow;
        let kin = Vec::from_iter(faults.iter().enumerate().filter(|(_, fault)| is_kin(fault)));
        let mut cause = kin
            .iter()
            .find(|(_, fault)| {
                is_one_fault || is_hopeless || steps.share_a_clue(&fault.failed, &group)
            })
            .map(|&(index, _)| index);
        if cause.is_none() {
            cause = known_cause(judge, &kin, G::beginnings(&group[0].record), |_| true)?;
        }
        if cause.is_none() && faults.len() < MOST_FAULTS {
            let smallest = shrink(judge, &group[0], &symptom, small)?;
            cause = known_cause(judge, &kin, G::beginnings(&smallest), |_| true)?;
            if cause.is_none() {
                let size = G::size(&smallest);
                let neighbours =
                    G::simpler(&smallest).into_iter().filter(|game| G::size(game) < size).collect();
                cause = known_cause(judge, &kin, neighbours, |other| other.resembles(&symptom))?;
            }
            if cause.is_none() {
                cause = Some(faults.len());
                faults.push(Fault { symptoms: Vec::new(), smallest, failed: Vec::new() });
            }
        }
        if let Some(cause) = cause {
            faults[cause].symptoms.push(symptom);
            faults[cause].failed.extend(group);
        }
    }
    let describe = |fault: Fault<G>| {
        let trial = judge.confirm(&fault.smallest)?;
        let mut failure = Failure { games: fault.failed.len(), ..failure(judge, &trial) };
        if fault
            .failed
            .iter()
            .all(|trial| trial.ending == Ending::Exited && prompts::extra_text(trial).is_some())
        {
            failure
                .notes
                .push("All that is expected is there, but the program prints more besides.".into());
        }
        failure.notes.extend(steps.clue(&fault.failed).map(|clue| clue.to_string()));
        Ok((fault.smallest, failure))
    };
    faults.into_iter().map(describe).collect()
}

/// A failed game with no name.
pub fn failure<G: Checkable>(judge: &Judge<'_, G>, trial: &Trial<G>) -> Failure {
    let mut failure = trial.failure();
    failure.step.take_if(|_| trial.may_have_lost_output() && !is_output_flushed(judge));
    failure
}

/// Whether the program's output is known to arrive even when it dies.
fn is_output_flushed<G: Checkable>(judge: &Judge<'_, G>) -> bool {
    judge.trials().iter().any(|trial| trial.ending != Ending::Exited && !trial.output.is_empty())
}

/// In the order of each symptom's first game.
fn by_symptom<G: Checkable>(failed: &[Rc<Trial<G>>]) -> Vec<(Symptom, Trials<G>)> {
    let mut groups: Vec<(Symptom, Trials<G>)> = Vec::new();
    for trial in failed {
        let symptom = Symptom::of(trial);
        match groups.iter_mut().find(|(known, _)| *known == symptom) {
            Some((_, group)) => group.push(Rc::clone(trial)),
            None => groups.push((symptom, vec![Rc::clone(trial)])),
        }
    }
    groups
}

/// The known fault that one of `related` games shows. One mistake has many symptoms: a board that
/// goes wrong unseen, say, spoils whichever move comes next, and shows if the game stops there.
fn known_cause<G: Checkable>(
    judge: &mut Judge<'_, G>,
    faults: &[(usize, &Fault<G>)],
    related: Vec<G::Record>,
    counts: impl Fn(&Symptom) -> bool,
) -> Result<Option<usize>, Error> {
    if faults.is_empty() {
        return Ok(None);
    }
    let mut budget = Budget(SCAN_RUNS);
    for game in related.iter().rev() {
        let Some(trial) = budget.play(judge, game)? else { continue };
        let symptom = Symptom::of(&trial);
        let cause = faults.iter().find(|(_, fault)| fault.symptoms.contains(&symptom));
        if let Some(&(index, _)) = cause.filter(|_| counts(&symptom)) {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

fn shrink<G: Checkable>(
    judge: &mut Judge<'_, G>,
    start: &Trial<G>,
    symptom: &Symptom,
    small: &SmallGames<G>,
) -> Result<G::Record, Error> {
    let mut search = Search { judge, symptom, budget: Budget(SLOW_SCAN_RUNS) };
    let mut best = start.record.clone();
    if start.verdict.is_slow() {
        best = small.scan(best, &mut search)?;
    }
    search.budget = Budget(SHRINK_RUNS);
    best = descend(best, &mut search)?;
    search.budget = Budget(SCAN_RUNS);
    let scanned = small.scan(best.clone(), &mut search)?;
    search.budget = Budget(SHRINK_RUNS);
    if scanned == best { Ok(best) } else { descend(scanned, &mut search) }
}

struct Search<'s, 'j, G: Checkable> {
    judge: &'s mut Judge<'j, G>,
    symptom: &'s Symptom,
    budget: Budget,
}

impl<G: Checkable> Oracle<G> for Search<'_, '_, G> {
    type Error = Error;

    fn shows(&mut self, record: &G::Record) -> Result<Option<bool>, Error> {
        Ok(self.budget.play(self.judge, record)?.map(|trial| Symptom::of(&trial) == *self.symptom))
    }
}
