//! Finds the simplest theory that reproduces every game played, passed or failed.

use std::rc::Rc;

use super::prompts::Questions;
use super::theory::{Surface, Theory};
use super::wording::Wording;
use crate::check::judge::{Judge, Trials};
use crate::check::shrink::SmallGames;
use crate::check::trial::Trial;
use crate::games::model::Model;
use crate::games::{Checkable, random};
use crate::program::Error;

/// With fewer games than this, as when a check stops early, a fit proves too little.
const ENOUGH_EVIDENCE: usize = 200;
/// Games that may be played to tell two theories apart, and random ones searched for such a game.
const MOST_TIE_BREAKS: usize = 12;
const SEARCHED_GAMES: usize = 500;

pub fn best_theory<'m, G: Checkable>(
    judge: &mut Judge<'_, G>,
    models: &'m [Model<G::Behaviour>],
    small: &SmallGames<G>,
) -> Result<Option<Theory<'m, G>>, Error> {
    if judge.trials().len() < ENOUGH_EVIDENCE {
        return Ok(None);
    }
    let mut theories = simplest_fits(judge, models)?;
    for _ in 0..MOST_TIE_BREAKS {
        if judge.is_out_of_time() {
            break;
        }
        let is_of_no_use = |game: &G::Record| judge.has_played(game) || !judge.is_fair(game);
        let Some(game) = telling_game(&theories, small, is_of_no_use) else { break };
        let trial = judge.play(&game)?;
        theories.retain(|theory| theory.reproduces(&trial, judge.comparison));
    }
    let mut theories = theories.into_iter();
    let Some(mut best) = theories.next() else { return Ok(None) };
    for rival in theories.map(|theory| theory.mistakes()) {
        best.in_doubt
            .extend(best.mistakes().into_iter().filter(|mistake| !rival.contains(mistake)));
    }
    Ok(Some(best))
}

/// All that fit among the simplest kind of theory of which any does.
fn simplest_fits<'m, G: Checkable>(
    judge: &Judge<'_, G>,
    models: &'m [Model<G::Behaviour>],
) -> Result<Vec<Theory<'m, G>>, Error> {
    let mut evidence = Evidence::new(judge);
    let singles = || models.iter().map(|model| vec![model]);
    let fits = evidence.plain_fits(singles());
    if !fits.is_empty() {
        return Ok(fits);
    }
    let questions = Questions::learn(judge)?;
    let fits = evidence.dressed_fits([Vec::new()].into_iter(), questions.as_ref());
    if !fits.is_empty() {
        return Ok(fits);
    }
    let pairs = models.iter().enumerate().flat_map(|(index, second)| {
        models[..index]
            .iter()
            .filter(|first| first.mistake != second.mistake)
            .map(move |first| vec![first, second])
    });
    let fits = evidence.plain_fits(pairs);
    Ok(if fits.is_empty() { evidence.dressed_fits(singles(), questions.as_ref()) } else { fits })
}

struct Evidence<'j, G: Checkable> {
    judge: &'j Judge<'j, G>,
    /// Those that have refuted a theory come first, as they tend to refute the next.
    trials: Trials<G>,
}

impl<'j, G: Checkable> Evidence<'j, G> {
    fn new(judge: &'j Judge<'j, G>) -> Self {
        let mut trials = judge.trials().to_vec();
        trials.sort_by_key(|trial: &Rc<Trial<G>>| (!trial.failed(), trial.expected.len()));
        Self { judge, trials }
    }

    fn bears_out(&mut self, theory: &Theory<'_, G>) -> bool {
        let refuting =
            self.trials.iter().position(|trial| !theory.reproduces(trial, self.judge.comparison));
        refuting.inspect(|&place| self.trials[..=place].rotate_right(1)).is_none()
    }

    fn plain_fits<'m>(
        &mut self,
        choices: impl Iterator<Item = Vec<&'m Model<G::Behaviour>>>,
    ) -> Vec<Theory<'m, G>> {
        choices
            .map(|models| Theory::new(models, Surface::Plain))
            .filter(|theory| self.bears_out(theory))
            .collect()
    }

    fn dressed_fits<'m>(
        &mut self,
        choices: impl Iterator<Item = Vec<&'m Model<G::Behaviour>>>,
        questions: Option<&Questions>,
    ) -> Vec<Theory<'m, G>> {
        let mut fits = Vec::new();
        for models in choices {
            let mut theory = Theory::new(models, Surface::Plain);
            let lines = self.trials.iter().flat_map(|trial| {
                theory
                    .predict(&trial.record)
                    .lines
                    .into_iter()
                    .zip(trial.lines.iter().map(String::as_str))
            });
            let reworded = Wording::learn(lines, G::TEMPLATES).map(Surface::Reworded);
            for surface in questions.cloned().map(Surface::Prompted).into_iter().chain(reworded) {
                theory.surface = surface;
                if self.bears_out(&theory) {
                    fits.push(theory);
                    break;
                }
            }
        }
        fits
    }
}

/// A new game on which the first theory and one that names other mistakes predict different things.
fn telling_game<G: Checkable>(
    theories: &[Theory<'_, G>],
    small: &SmallGames<G>,
    is_of_no_use: impl Fn(&G::Record) -> bool,
) -> Option<G::Record> {
    let (first, others) = theories.split_first()?;
    let rivals = Vec::from_iter(others.iter().filter(|other| other.mistakes() != first.mistakes()));
    if rivals.is_empty() {
        return None;
    }
    let mut rng = random::seeded(0);
    let mut games = small.iter().cloned().chain((0..SEARCHED_GAMES).map(|_| G::random(&mut rng)));
    games.find(|game| {
        let prediction = first.predict(game);
        !is_of_no_use(game)
            && rivals.iter().any(|rival| rival.predict(game).contradicts(&prediction))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::memory::Memory;

    #[test]
    fn a_new_game_tells_two_mistakes_apart() {
        let (models, small) = (Memory::models(), SmallGames::new());
        let theory = |id: &str| {
            let model = models.iter().find(|model| model.mistake.id == id).unwrap();
            Theory::<Memory>::new(vec![model], Surface::Plain)
        };
        let rivals = ["index-equals-length", "no-upper-bound"].map(theory);
        let first = telling_game(&rivals, &small, |_| false).unwrap();
        let second = telling_game(&rivals, &small, |game| *game == first).unwrap();
        assert_ne!(first, second);
        for game in [first, second] {
            // Only an index beyond the board's length parts these two.
            assert!(game.moves.as_flattened().iter().any(|&index| index > 2), "{game}");
        }
        assert_eq!(telling_game(&["no-upper-bound"; 2].map(theory), &small, |_| false), None);
    }
}
