//! Faults that no theory explains. Failures are grouped by how they look, and each group is shrunk
//! on the program itself.

use std::rc::Rc;

use super::budget::Budget;
use super::clues::Steps;
use super::{Diagnosis, input, nearby, only_when, prompts, unchanging};
use crate::check::judge::{Halt, Judge, Trials};
use crate::check::shrink::{Oracle, SmallGames, descend};
use crate::check::trial::Trial;
use crate::check::{Failure, Verdict};
use crate::games::{Checkable, Layout};
use crate::program::{Ending, Error};

/// More faults than this are no help to a reader. The rest show once these are mended.
const MOST_FAULTS: usize = 3;
/// Runs for each fault: to shrink it, and to look among the tiny games for a smaller one still.
const SHRINK_RUNS: usize = 1500;
const SCAN_RUNS: usize = 40;
/// The scan comes first where failures are slow, as it plays only one failing game.
const SLOW_SCAN_RUNS: usize = 300;
/// Games with one symptom that are stopped early, to see if they have a known fault.
const SAMPLES: usize = 3;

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

/// One cause that all of a program's failures are known to share.
pub enum CommonCause<G: Checkable> {
    /// It passes when its input is laid out in this way.
    Layout(&'static Layout<G::Record>),
    /// Its output never changes, as this sentence says.
    Unchanging(&'static str),
}

impl<G: Checkable> CommonCause<G> {
    pub fn find(judge: &Judge<'_, G>) -> Result<Option<Self>, Error> {
        let layout = input::expected_layout(judge)?.map(Self::Layout);
        Ok(layout.or_else(|| unchanging::note(judge).map(Self::Unchanging)))
    }
}

/// `failed` is sorted by size.
pub fn diagnose<G: Checkable>(
    judge: &mut Judge<'_, G>,
    played: &[Rc<Trial<G>>],
    failed: &[Rc<Trial<G>>],
    small: &SmallGames<G>,
) -> Result<Diagnosis, Halt<G>> {
    let common = CommonCause::find(judge)?;
    let mut steps = Steps::new(is_output_flushed(judge));
    let known = judge.trials().len();
    steps.add(judge.trials());
    // Where next to nothing passes, the first fault hides whatever else there is.
    let is_hopeless = failed.len() * 10 > played.len() * 9;
    let mut faults: Vec<Fault<G>> = Vec::new();
    for (symptom, group) in by_symptom(failed) {
        // A hang is never put down to a wrong line: mending the line would leave it there.
        let is_kin =
            |fault: &Fault<G>| common.is_some() || fault.failed[0].is_slow() == group[0].is_slow();
        let kin = Vec::from_iter(faults.iter().enumerate().filter(|(_, fault)| is_kin(fault)));
        let mut cause = kin
            .iter()
            .find(|(_, fault)| {
                common.is_some() || is_hopeless || steps.share_a_clue(&fault.failed, &group)
            })
            .map(|&(index, _)| index);
        if cause.is_none() {
            cause = earlier_cause(judge, &kin, &group)?;
        }
        if cause.is_none() && faults.len() < MOST_FAULTS {
            let smallest = shrink(judge, &group[0], &symptom, small)?;
            let size = G::size(&smallest);
            let neighbours =
                G::simpler(&smallest).into_iter().filter(|game| G::size(game) < size).collect();
            cause = known_cause(judge, &kin, neighbours, |other| other.resembles(&symptom))?;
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

    let mut failures = Vec::new();
    for fault in &faults {
        let trial = judge.confirm(&fault.smallest)?;
        let mut failure = Failure {
            games: fault.failed.len(),
            has_mixed_verdicts: fault.failed.iter().any(|other| other.verdict != trial.verdict),
            ..failure(judge, &trial, common.as_ref())
        };
        if common.is_none() {
            failure.notes.extend(fault.note(is_hopeless));
        }
        failures.push(failure);
    }
    // The sentence is about the whole program, so it has no place under one of several faults.
    if let ([only], None) = (&mut failures[..], &common) {
        steps.add(&judge.trials()[known..]);
        only.notes.extend(only_when::note(judge, &mut steps, small)?);
    }
    let shown: usize = failures.iter().map(|failure| failure.games).sum();
    Ok(Diagnosis { failures, other_failures: failed.len() - shown })
}

impl<G: Checkable> Fault<G> {
    /// What is to be said of its games as a whole.
    fn note(&self, is_hopeless: bool) -> Option<String> {
        let prints_more = |trial: &Rc<Trial<G>>| {
            trial.ending == Ending::Exited && prompts::extra_text(trial).is_some()
        };
        if self.failed.iter().all(prints_more) {
            return Some(
                "All that is expected is there, but the program prints more besides.".into(),
            );
        }
        // Then they were put down to this fault for lack of any sign.
        let unlike =
            self.failed.iter().filter(|trial| Symptom::of(trial) != self.symptoms[0]).count();
        (is_hopeless && 2 * unlike > self.failed.len()).then(|| {
            format!(
                "{unlike} of these games go wrong in other ways, so more may be wrong than this."
            )
        })
    }
}

/// A failed game that no model explains.
pub fn failure<G: Checkable>(
    judge: &Judge<'_, G>,
    trial: &Trial<G>,
    common: Option<&CommonCause<G>>,
) -> Failure {
    let mut failure = trial.failure();
    failure.step.take_if(|_| trial.may_have_lost_output() && !is_output_flushed(judge));
    let (mistake, note) = match common {
        Some(CommonCause::Layout(layout)) => input::wrong_layout(layout),
        Some(CommonCause::Unchanging(note)) => (None, (*note).to_owned()),
        None if trial.stalled => input::stall(judge, trial),
        None => return failure,
    };
    failure.mistakes.extend(mistake);
    failure.notes.push(note);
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

/// The known fault that most of `group` show if they are stopped early. One mistake has many
/// symptoms: a board that goes wrong unseen, say, spoils whichever move comes next.
fn earlier_cause<G: Checkable>(
    judge: &mut Judge<'_, G>,
    faults: &[(usize, &Fault<G>)],
    group: &[Rc<Trial<G>>],
) -> Result<Option<usize>, Error> {
    if faults.is_empty() {
        return Ok(None);
    }
    let samples = nearby::spread(group.to_vec(), SAMPLES);
    let mut causes = Vec::new();
    for sample in &samples {
        let mut budget = Budget(SCAN_RUNS);
        // Those that get as far as the wrong line can only show the same again.
        let right_lines = sample.difference.as_ref().map_or(0, |difference| difference.line);
        let is_too_long = |game: &&G::Record| {
            sample
                .expected
                .get(..=right_lines)
                .is_some_and(|lines| G::output(game).starts_with(lines))
        };
        for game in G::beginnings(&sample.record).iter().rev().skip_while(is_too_long) {
            let Some(trial) = budget.play(judge, game)?.filter(|trial| trial.failed()) else {
                // Up to here all was well, so what a shorter game shows is another matter.
                break;
            };
            if let Some(cause) = fault_with(faults, &Symptom::of(&trial)) {
                causes.push(cause);
                break;
            }
        }
    }
    Ok(causes.first().copied().filter(|_| 2 * causes.len() > samples.len()))
}

/// The known fault that one of `related` games shows, with a symptom that `counts`.
fn known_cause<G: Checkable>(
    judge: &mut Judge<'_, G>,
    faults: &[(usize, &Fault<G>)],
    mut related: Vec<G::Record>,
    counts: impl Fn(&Symptom) -> bool,
) -> Result<Option<usize>, Error> {
    if faults.is_empty() {
        return Ok(None);
    }
    related.retain(|game| judge.is_fair(game));
    let mut budget = Budget(SCAN_RUNS);
    for game in related.iter().rev() {
        let Some(trial) = budget.play(judge, game)? else { continue };
        let symptom = Symptom::of(&trial);
        if let Some(cause) = fault_with(faults, &symptom).filter(|_| counts(&symptom)) {
            return Ok(Some(cause));
        }
    }
    Ok(None)
}

fn fault_with<G: Checkable>(faults: &[(usize, &Fault<G>)], symptom: &Symptom) -> Option<usize> {
    faults.iter().find(|(_, fault)| fault.symptoms.contains(symptom)).map(|&(index, _)| index)
}

fn shrink<G: Checkable>(
    judge: &mut Judge<'_, G>,
    start: &Trial<G>,
    symptom: &Symptom,
    small: &SmallGames<G>,
) -> Result<G::Record, Error> {
    let mut search = Search { judge, symptom, budget: Budget(SLOW_SCAN_RUNS) };
    let mut best = start.record.clone();
    if start.is_slow() {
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
        if !self.judge.is_fair(record) {
            return Ok(Some(false));
        }
        Ok(self.budget.play(self.judge, record)?.map(|trial| Symptom::of(&trial) == *self.symptom))
    }
}
