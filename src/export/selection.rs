//! Chooses, from the games that a check plays, the few that an export holds.

use std::collections::{BTreeSet, HashSet};

use crate::check::{self, covering};
use crate::games::model::Model;
use crate::games::package::Packaged;
use crate::games::{Checkable, Message, random};

/// The examples included, so that each test can be worth a whole point out of 100.
pub const MOST_TESTS: usize = 100;
/// Chances given to a form of a mistake that no game is sure to catch.
const CHANCES: usize = 3;
/// Games that aim at nothing, for the mistakes that nobody has thought of.
const RANDOM_GAMES: usize = 10;

pub struct Selection<R> {
    /// Smallest first, so that a judge's first failure is easy to read, except that the game that
    /// catches the most mistakes is last.
    pub secrets: Vec<R>,
    pub mistakes_caught: usize,
}

/// With the examples, there are at most `most_tests`.
pub fn select<G: Packaged>(seed: u64, most_tests: usize) -> Selection<G::Record> {
    let mut pool = check::suite::<G>(seed, check::DEFAULT_GAMES);
    let played: HashSet<G::Record> = pool.iter().cloned().collect();
    pool.extend(G::aimed().into_iter().filter(|game| !played.contains(game)));
    let shuffled = Vec::from_iter(pool.into_iter().map(Case::<G>::new));
    let mut by_size = Vec::from_iter(&shuffled);
    by_size.sort_by_cached_key(|case| G::size(&case.game));
    let games_by_size = Vec::from_iter(by_size.iter().map(|case| case.game.clone()));
    let forms = Vec::from_iter(G::models().iter().map(Form::<G>::new));

    // In order of importance, since a full set takes no more.
    let mut set = TestSet::<G>(Vec::new(), most_tests);
    set.extend(&G::examples());
    let examples = set.0.len();
    set.add(&G::smallest());
    for measure in G::MEASURES {
        set.extend(games_by_size.iter().rev().max_by_key(|game| measure(game)));
    }
    let edge_games = covering::<G>(&games_by_size, MOST_TESTS);
    set.add_new_facts(&edge_games);
    forms.iter().for_each(|form| set.catch(form, &by_size));
    set.add_every_output_if_all_fit(&shuffled);
    set.extend(edge_games);
    let mut rng = random::seeded(seed);
    (0..RANDOM_GAMES).for_each(|_| set.add(&G::random(&mut rng)));

    let caught = Vec::from_iter(set.0.iter().map(|case| case.catches(&forms)));
    let mistakes_caught = BTreeSet::from_iter(caught.iter().flatten()).len();
    let mut secrets = Vec::from_iter(set.0.into_iter().zip(caught).skip(examples));
    secrets.sort_by_cached_key(|(case, _)| G::size(&case.game));
    if let Some(telling) = (0..secrets.len()).rev().max_by_key(|&at| secrets[at].1.len()) {
        secrets[telling..].rotate_left(1);
    }
    Selection { secrets: secrets.into_iter().map(|(case, _)| case.game).collect(), mistakes_caught }
}

/// A game and its right output.
struct Case<G: Checkable> {
    game: G::Record,
    expected: Vec<Message>,
}

impl<G: Checkable> Case<G> {
    fn new(game: G::Record) -> Self {
        Self { expected: G::output(&game), game }
    }

    /// The ids of the mistakes that are sure to show.
    fn catches(&self, forms: &[Form<G>]) -> BTreeSet<&'static str> {
        forms.iter().filter(|form| form.passes(self) == Some(false)).map(|form| form.id).collect()
    }
}

/// A program with one form of one mistake.
struct Form<G: Checkable> {
    id: &'static str,
    behaviour: G::Behaviour,
}

impl<G: Checkable> Form<G> {
    fn new(model: &Model<G::Behaviour>) -> Self {
        Self { id: model.mistake.id, behaviour: Model::combine([model]) }
    }

    /// `None` where that depends on the program's language or its details.
    fn passes(&self, case: &Case<G>) -> Option<bool> {
        G::predict(&self.behaviour, &case.game).is_right(&case.expected)
    }
}

/// Different games, and how many there may be.
struct TestSet<G: Checkable>(Vec<Case<G>>, usize);

impl<G: Checkable> TestSet<G> {
    fn add(&mut self, game: &G::Record) {
        if self.0.len() < self.1 && self.0.iter().all(|case| case.game != *game) {
            self.0.push(Case::new(game.clone()));
        }
    }

    fn extend<'a>(&mut self, games: impl IntoIterator<Item = &'a G::Record>) {
        games.into_iter().for_each(|game| self.add(game));
    }

    fn add_new_facts(&mut self, games: &[&G::Record]) {
        let mut shown: HashSet<_> = self.0.iter().flat_map(|case| facts::<G>(&case.game)).collect();
        for game in games {
            let before = shown.len();
            shown.extend(facts::<G>(game));
            if shown.len() > before {
                self.add(game);
            }
        }
    }

    /// Adds the first of `candidates` that is sure to fail `form`, unless the set has such a game.
    fn catch(&mut self, form: &Form<G>, candidates: &[&Case<G>]) {
        if self.0.iter().any(|case| form.passes(case) == Some(false)) {
            return;
        }
        let mut chances = Vec::new();
        for case in candidates {
            match form.passes(case) {
                Some(false) => return self.add(&case.game),
                None => chances.push(&case.game),
                Some(true) => {}
            }
        }
        // Spread over the sizes, since the smallest games are much alike.
        let stride = chances.len().div_ceil(CHANCES).max(1);
        self.extend(chances.into_iter().step_by(stride));
    }

    /// A game with few enough different outputs is tested on each of them.
    fn add_every_output_if_all_fit(&mut self, candidates: &[Case<G>]) {
        let text = |case: &Case<G>| Message::lines(&case.expected);
        let mut seen: HashSet<String> = self.0.iter().map(text).collect();
        let missing = Vec::from_iter(candidates.iter().filter(|case| seen.insert(text(case))));
        if self.0.len() + missing.len() <= self.1 {
            self.extend(missing.into_iter().map(|case| &case.game));
        }
    }
}

fn facts<G: Checkable>(game: &G::Record) -> impl Iterator<Item = &'static str> + use<G> {
    G::narrate(game).steps.into_iter().flat_map(|step| step.facts)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{GameId, with_game};

    fn is_as_strong_as_a_check<G: Packaged>(seed: u64, most_tests: usize) {
        let tests = [G::examples(), select::<G>(seed, most_tests).secrets].concat();
        let played = check::suite::<G>(seed, check::DEFAULT_GAMES);
        assert!(tests.len() <= most_tests);
        assert_eq!(tests.iter().collect::<HashSet<_>>().len(), tests.len());
        for game in &tests {
            assert_eq!(&G::parse(&game.to_string()).unwrap(), game);
            // The interactor relies on one line for each reply, and one more.
            assert!(G::replies(game).is_none_or(|replies| G::output(game).len() == replies + 1));
        }
        for measure in G::MEASURES {
            assert!(tests.iter().map(measure).max() >= played.iter().map(measure).max());
        }
        let shown: HashSet<_> = tests.iter().flat_map(facts::<G>).collect();
        for fact in played.iter().flat_map(facts::<G>) {
            assert!(shown.contains(fact), "no test shows: {fact}");
        }
        let cases = |games: Vec<_>| Vec::from_iter(games.into_iter().map(Case::<G>::new));
        let (tests, played) = (cases(tests), cases(played));
        for form in G::models().iter().map(Form::<G>::new) {
            let gives =
                |cases: &[_], verdict| cases.iter().any(|case| form.passes(case) == verdict);
            if !gives(&tests, Some(false)) {
                assert!(!gives(&played, Some(false)), "only a check catches {}", form.id);
                assert!(gives(&tests, None), "no test can catch {}", form.id);
            }
        }
    }

    #[test]
    fn an_export_catches_what_a_check_catches() {
        for &game in GameId::all() {
            for seed in [0, u64::MAX] {
                with_game!(game, G => is_as_strong_as_a_check::<G>(seed, MOST_TESTS));
            }
            if game != GameId::Typing {
                // What ZeroJudge has time for.
                with_game!(game, G => is_as_strong_as_a_check::<G>(0, 40));
            }
        }
    }
}
