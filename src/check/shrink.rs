//! The search for the smallest game that still shows a fault.

use crate::games::{Checkable, Size};

/// Says whether a game shows the fault. `None` means that it cannot afford to find out.
pub trait Oracle<G: Checkable> {
    type Error;

    fn shows(&mut self, record: &G::Record) -> Result<Option<bool>, Self::Error>;
}

/// The game's enumerated tiny games, smallest first.
pub struct SmallGames<G: Checkable>(Vec<(Size, G::Record)>);

impl<G: Checkable> SmallGames<G> {
    pub fn new() -> Self {
        let mut games = Vec::from_iter(G::small().into_iter().map(|game| (G::size(&game), game)));
        games.sort_by(|(one, _), (other, _)| one.cmp(other));
        Self(games)
    }

    pub fn iter(&self) -> impl Iterator<Item = &G::Record> {
        self.0.iter().map(|(_, game)| game)
    }

    /// The first that shows the fault, or `best` if none that is smaller does.
    pub fn scan<O: Oracle<G>>(
        &self,
        best: G::Record,
        oracle: &mut O,
    ) -> Result<G::Record, O::Error> {
        let limit = G::size(&best);
        for (_, game) in self.0.iter().take_while(|(size, _)| *size < limit) {
            if oracle.shows(game)? == Some(true) {
                return Ok(game.clone());
            }
        }
        Ok(best)
    }
}

/// Takes simpler games that show the fault until none does.
pub fn descend<G: Checkable, O: Oracle<G>>(
    mut best: G::Record,
    oracle: &mut O,
) -> Result<G::Record, O::Error> {
    // After a success the search goes on from the same place in the new list: the bolder cuts before
    // it have just failed, and are tried again only once the finer ones are used up.
    let mut resume_at = 0;
    'search: loop {
        let (limit, candidates) = (G::size(&best), G::simpler(&best));
        let (earlier, later) = candidates.split_at(resume_at.min(candidates.len()));
        for (place, candidate) in (earlier.len()..).zip(later).chain((0..).zip(earlier)) {
            if G::size(candidate) >= limit {
                continue;
            }
            match oracle.shows(candidate)? {
                Some(true) => {
                    (best, resume_at) = (candidate.clone(), place);
                    continue 'search;
                }
                Some(false) => {}
                None => break,
            }
        }
        return Ok(best);
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;
    use crate::games::model::Model;
    use crate::games::{Exercise, memory::Memory, random, rps::Rps, typing::Typing};

    struct Asks<F>(F);

    impl<G: Checkable, F: FnMut(&G::Record) -> Option<bool>> Oracle<G> for Asks<F> {
        type Error = Infallible;

        fn shows(&mut self, record: &G::Record) -> Result<Option<bool>, Infallible> {
            Ok(self.0(record))
        }
    }

    fn on_one_line(game: impl ToString) -> String {
        crate::text::on_one_line(&game.to_string())
    }

    /// Descent alone, from each of the first random games that show the fault, ends at `smallest`.
    #[track_caller]
    fn assert_descends<G: Checkable>(shows: impl Fn(&G::Record) -> bool, smallest: &str) {
        let mut rng = random::seeded(3);
        for start in std::iter::repeat_with(|| G::random(&mut rng)).filter(&shows).take(6) {
            let Ok(end) =
                descend::<G, _>(start.clone(), &mut Asks(|game: &G::Record| Some(shows(game))));
            assert_eq!(on_one_line(end), smallest, "from {}", on_one_line(start));
        }
    }

    fn makes<G: Checkable>(mistake: &str) -> impl Fn(&G::Record) -> bool {
        let behaviour =
            Model::combine(G::models().iter().find(|model| model.mistake.id == mistake));
        move |game| G::predict(&behaviour, game).is_right(&G::output(game)) == Some(false)
    }

    fn has_step<G: Checkable>(facts: &'static [&str]) -> impl Fn(&G::Record) -> bool {
        |game| {
            G::narrate(game)
                .steps
                .iter()
                .any(|step| facts.iter().all(|fact| step.facts.contains(fact)))
        }
    }

    #[test]
    fn memory_games_shrink_to_the_minimum() {
        let assert =
            |mistake, smallest| assert_descends::<Memory>(makes::<Memory>(mistake), smallest);
        assert("index-equals-length", "a a / 0 2 / end");
        assert("negative-index-allowed", "a a / 0 -1 / end");
        assert("indexes-ordered-as-text", "a a b c c d d e e f b f / 2 10 / end");
        assert("win-counts-matches-only", "a a / 0 0 / 0 3 / 0 1 / end");
        assert("misses-not-counted", "a b a b / 0 1 / 0 0 / end");
        assert("middle-of-first-board", "a a / 0 0 / 0 0 / end");
        assert("plays-on-after-win", "a a / 0 1 / 0 0 / end");
        assert_descends::<Memory>(
            has_step::<Memory>(&["the elements differ only in case"]),
            "a A a A / 0 1 / end",
        );
        assert_descends::<Memory>(
            has_step::<Memory>(&["it is move 10 or later"]),
            &format!("a a / {}end", "0 0 / ".repeat(10)),
        );
    }

    #[test]
    fn rps_games_shrink_to_the_minimum() {
        assert_descends::<Rps>(makes::<Rps>("won-lost-swapped"), "0 / 1 / 2");
        assert_descends::<Rps>(makes::<Rps>("counter-sign-wrong"), "0 / 3 / 0 0 0");
        assert_descends::<Rps>(
            has_step::<Rps>(&["it is round 4 or later", "the opponent loses"]),
            "0 / 4 / 0 0 5 2",
        );
    }

    #[test]
    fn typing_games_shrink_to_the_minimum() {
        let assert =
            |mistake, smallest| assert_descends::<Typing>(makes::<Typing>(mistake), smallest);
        assert("case-sensitive", "1 1 / A 0 / a");
        assert("fails-at-allowance", "1 1 / a 1 / z / a");
        assert("clear-without-health", "1 1 / a 0 / z");
        assert("hit-resets-mistypes", "1 1 / ab 1 / z / a / z");
        assert_descends::<Typing>(
            has_step::<Typing>(&["the letter is in the word more than once"]),
            "1 1 / aa 0 / z",
        );
    }

    #[test]
    fn a_typing_game_keeps_its_rate_and_puts_its_hits_first() {
        let has_rate = |rate: &'static str| {
            move |game: &_| Typing::output(game).last().unwrap().to_string().ends_with(rate)
        };
        assert_descends::<Typing>(has_rate(" 75.0"), "1 1 / abc 1 / a / b / z / c");
        assert_descends::<Typing>(has_rate(" 60.0"), "1 1 / abc 2 / a / b / z / z / c");
    }

    #[test]
    fn the_scan_takes_the_first_smaller_game_that_shows_the_fault() {
        let start = Rps::parse("2\n2\n5 5\n").unwrap();
        let scan = |wanted: &'static str| {
            let mut oracle =
                Asks(|game: &<Rps as Exercise>::Record| Some(on_one_line(game).ends_with(wanted)));
            let Ok(found) = SmallGames::<Rps>::new().scan(start.clone(), &mut oracle);
            on_one_line(found)
        };
        assert_eq!(scan("5 2"), "0 / 2 / 5 2");
        assert_eq!(scan("0 0 0"), "2 / 2 / 5 5");
        assert_eq!(SmallGames::<Rps>::new().iter().next().map(on_one_line).unwrap(), "0 / 1 / 0");
    }

    #[test]
    fn a_large_index_comes_down_to_its_edge_in_few_runs() {
        for (start, edge, smallest) in
            [("9 1000000", 128, "a a / 0 128 / end"), ("-1000000 9", -129, "a a / 0 -129 / end")]
        {
            let mut runs = 0;
            let mut oracle = Asks(|game: &<Memory as Exercise>::Record| {
                runs += 1;
                let is_beyond = game.moves.as_flattened().iter().any(|index| index / edge >= 1);
                (runs <= 1500).then_some(is_beyond)
            });
            let start = Memory::parse(&format!("a a\n{start}\nend\n")).unwrap();
            let Ok(end) = descend::<Memory, _>(start, &mut oracle);
            assert_eq!(on_one_line(end), smallest);
        }
    }

    #[test]
    fn beginnings_are_the_game_stopped_earlier() {
        fn beginnings<G: Checkable>(game: &str) -> Vec<String> {
            G::beginnings(&G::parse(game).unwrap()).iter().map(on_one_line).collect()
        }
        assert_eq!(beginnings::<Memory>("a a\n0 0\n0 3\nend\n"), ["a a / end", "a a / 0 0 / end"]);
        assert_eq!(beginnings::<Rps>("0\n3\n0 0 2\n"), ["0 / 1 / 0", "0 / 2 / 0 0"]);
        assert_eq!(beginnings::<Typing>("2 1\na 0\nb 0\na\nb\n"), ["1 1 / a 0 / a"]);
    }

    #[test]
    fn plain_indexes_and_names_count_as_smaller() {
        let size = |cards, index| {
            Memory::size(&Memory::parse(&format!("{cards}\n0 {index}\nend\n")).unwrap())
        };
        assert!([0, 1, 2, -1, 3, -2].map(|index| size("a a", index)).is_sorted_by(|a, b| a < b));
        let names = ["a a", "b b", "A A", "1 1", "aa aa"];
        assert!(names.map(|cards| size(cards, 0)).is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn a_search_that_can_afford_no_more_keeps_what_it_has() {
        let (start, mut asked) = (Rps::parse("2\n2\n5 5\n").unwrap(), 0);
        let Ok(end) = descend::<Rps, _>(
            start.clone(),
            &mut Asks(|_: &_| {
                asked += 1;
                None
            }),
        );
        assert_eq!((end, asked), (start, 1));
    }
}
