//! A theory of a program: the modelled mistakes in its logic, and how its output is dressed.

use std::borrow::Cow;

use super::prompts::{INPUT_PROMPT, Questions};
use super::wording::Wording;
use crate::check::Failure;
use crate::check::compare::Comparison;
use crate::check::trial::Trial;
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

    /// Whether such a program could have done what `trial` shows.
    pub fn reproduces(&self, trial: &Trial<G>, comparison: Comparison) -> bool {
        let Prediction { lines, then } = self.predict(&trial.record);
        let no_change = Wording::default();
        let (wording, actual) = match &self.surface {
            Surface::Plain => (&no_change, Cow::Borrowed(&trial.lines)),
            Surface::Reworded(wording) => (wording, Cow::Borrowed(&trial.lines)),
            Surface::Prompted(questions) => (&no_change, Cow::Owned(questions.strip(&trial.lines))),
        };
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

    /// A failed trial that this theory reproduces, with the names of the mistakes that show in it.
    pub fn failure(&self, trial: &Trial<G>) -> Failure {
        let predicted = self.predict(&trial.record).lines;
        let right_lines =
            predicted.iter().zip(&trial.expected).take_while(|(one, other)| one == other).count();
        let mut failure = trial.failure(Some(right_lines));
        let mut parts = self.parts();
        // Two mistakes can also fail a game together that each would pass.
        if parts.iter().any(|part| part.passes(&trial.record) != Some(true)) {
            parts.retain(|part| part.passes(&trial.record) != Some(true));
        }
        for part in &parts {
            failure.mistakes.extend(
                part.mistakes().into_iter().filter(|mistake| !self.in_doubt.contains(mistake)),
            );
            if let Surface::Reworded(wording) = &part.surface {
                failure.notes.extend(wording.notes(trial.expected.get(failure.difference.line)));
            }
        }
        failure
    }
}
