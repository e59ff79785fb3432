//! A theory of a program: the modelled mistakes in its logic, and how its output is dressed.

use std::borrow::Cow;

use super::prompts::{INPUT_PROMPT, Questions};
use super::wording::Wording;
use crate::check::compare::Comparison;
use crate::check::trial::Trial;
use crate::check::{Difference, Failure};
use crate::games::model::{MESSAGE_TEXT, Mistake, Model, Prediction, Then};
use crate::games::{Checkable, Message};
use crate::program::Ending;

/// What a program does to its lines, whatever its logic.
#[derive(Clone)]
pub enum Surface {
    Plain,
    Reworded(Wording),
    Prompted(Questions),
}

pub struct Theory<'m, G: Checkable> {
    models: Vec<&'m Model<G::Behaviour>>,
    behaviour: G::Behaviour,
    pub surface: Surface,
    /// Mistakes that are not to be named, since another theory fits as well without them.
    pub in_doubt: Vec<&'static Mistake>,
}

impl<'m, G: Checkable> Theory<'m, G> {
    pub fn new(models: Vec<&'m Model<G::Behaviour>>, surface: Surface) -> Self {
        Self {
            behaviour: Model::combine(models.iter().copied()),
            models,
            surface,
            in_doubt: Vec::new(),
        }
    }

    pub fn mistakes(&self) -> Vec<&'static Mistake> {
        let mut mistakes = Vec::from_iter(self.models.iter().map(|model| model.mistake));
        mistakes.extend(match self.surface {
            Surface::Plain => None,
            Surface::Reworded(_) => Some(&MESSAGE_TEXT),
            Surface::Prompted(_) => Some(&INPUT_PROMPT),
        });
        mistakes.dedup();
        mistakes
    }

    /// A theory for each mistake on its own.
    pub fn parts(&self) -> Vec<Self> {
        if self.mistakes().len() == 1 {
            return vec![Self::new(self.models.clone(), self.surface.clone())];
        }
        let mut parts =
            Vec::from_iter(self.models.iter().map(|&model| Self::new(vec![model], Surface::Plain)));
        if !matches!(self.surface, Surface::Plain) {
            parts.push(Self::new(Vec::new(), self.surface.clone()));
        }
        parts
    }

    pub fn predict(&self, record: &G::Record) -> Prediction {
        G::predict(&self.behaviour, record)
    }

    /// Whether such a program passes the game, if that can be told without running it.
    pub fn passes(&self, record: &G::Record) -> Option<bool> {
        let expected = G::output(record);
        match &self.surface {
            Surface::Prompted(_) => Some(false),
            Surface::Reworded(wording)
                if expected.iter().any(|line| wording.changes(line.template)) =>
            {
                Some(false)
            }
            _ => self.predict(record).is_right(&expected),
        }
    }

    /// The first line of the game's output that such a program may get wrong.
    pub fn departure(&self, record: &G::Record) -> Option<usize> {
        let expected = G::output(record);
        match &self.surface {
            Surface::Prompted(_) => Some(0),
            Surface::Reworded(wording) if self.models.is_empty() => {
                expected.iter().position(|line| wording.changes(line.template))
            }
            _ if self.passes(record) == Some(true) => None,
            _ => Some(
                self.predict(record)
                    .lines
                    .iter()
                    .zip(&expected)
                    .take_while(|(one, other)| one == other)
                    .count(),
            ),
        }
    }

    /// The trial's lines without the questions that the program asks.
    fn answers<'t>(&self, trial: &'t Trial<G>) -> Cow<'t, [String]> {
        match &self.surface {
            Surface::Prompted(questions) => questions.strip(&trial.lines).into(),
            _ => Cow::from(&trial.lines),
        }
    }

    /// Whether such a program could have done what `trial` shows.
    pub fn reproduces(&self, trial: &Trial<G>, comparison: Comparison) -> bool {
        let Prediction { lines, then } = self.predict(&trial.record);
        let no_change = Wording::default();
        let wording =
            if let Surface::Reworded(wording) = &self.surface { wording } else { &no_change };
        let actual = self.answers(trial);
        let render = |lines: &[Message]| {
            comparison.lines(&String::from_iter(lines.iter().map(|line| wording.line(line))))
        };
        let certain = render(&lines);
        if certain.iter().zip(actual.iter()).any(|(predicted, actual)| predicted != actual) {
            return false;
        }
        let was_stopped = trial.ending == Ending::Stopped;
        let ended_well = was_stopped || trial.ending == Ending::Exited;
        // A program that dies may take lines that it had not flushed with it.
        let was_cut_short = trial.ending != Ending::Exited;
        match (then, actual.get(certain.len()..)) {
            (Then::Stops, Some(rest)) => rest.is_empty() && ended_well,
            (Then::OneOf(options), Some(rest @ [_])) => {
                ended_well && options.chunks(1).any(|option| render(option) == rest)
            }
            (Then::Stops | Then::OneOf(_), rest) => was_stopped && rest.is_none_or(<[_]>::is_empty),
            (Then::GoesOnWith(kinds), Some([next, ..])) => {
                kinds.iter().any(|&kind| wording.matches(kind, next))
            }
            (Then::Anything, Some(_)) => true,
            (Then::GoesOnWith(_) | Then::Anything, _) => was_cut_short,
        }
    }

    /// A failed trial that this theory reproduces, as it shows the theory's `part`.
    pub fn failure(&self, trial: &Trial<G>, part: &Self) -> Failure {
        let line = part.departure(&trial.record).unwrap_or_default();
        let is_first_to_show = self.parts().iter().all(|other| {
            other.mistakes() == part.mistakes()
                || other.departure(&trial.record).is_none_or(|other| other > line)
        });
        // What shows first is in the first difference. What shows later has to be pointed at.
        let is_hidden = !is_first_to_show && !matches!(part.surface, Surface::Prompted(_));
        let mut failure = if is_hidden || trial.may_have_lost_output() {
            let expected = trial.expected.get(line).map(Message::to_string);
            trial.failure_at(Difference {
                line,
                expected,
                actual: self.answers(trial).get(line).cloned(),
            })
        } else {
            trial.failure()
        };
        failure.mistakes = part.mistakes();
        failure.mistakes.retain(|mistake| !self.in_doubt.contains(mistake));
        if let Surface::Reworded(wording) = &part.surface {
            failure.notes.extend(wording.notes(trial.expected.get(failure.difference.line)));
        }
        failure
    }
}

/// The indexes of those `parts` of a theory with which a failed `trial` starts to go wrong.
pub fn first_to_show<G: Checkable>(parts: &[Theory<'_, G>], trial: &Trial<G>) -> Vec<usize> {
    let departures: Vec<Option<usize>> =
        parts.iter().map(|part| part.departure(&trial.record)).collect();
    let lines = departures.iter().flatten().copied();
    // A mistake may have had its chance on an earlier line, and done no harm there.
    let wrong_line = trial.difference.as_ref().map_or(usize::MAX, |difference| difference.line);
    let latest_in_time = lines.clone().filter(|&line| line <= wrong_line).max();
    let Some(line) = latest_in_time.or(lines.min()) else { return Vec::new() };
    (0..parts.len()).filter(|&part| departures[part] == Some(line)).collect()
}
