//! The search for the smallest test case that still shows a fault.

use std::sync::OnceLock;

use itertools::Itertools;

use crate::exercise::{BoxError, Exercise, Size, TestCase};

/// Says whether a case shows the fault. `None` means that it cannot afford to find out.
pub type Shows<'a> = &'a mut dyn FnMut(&TestCase) -> Result<Option<bool>, BoxError>;

pub struct Shrinker<'a> {
    exercise: &'a dyn Exercise,
    /// The exercise's enumerated tiny cases, smallest first.
    small: OnceLock<Vec<(Size, TestCase)>>,
}

impl<'a> Shrinker<'a> {
    pub fn new(exercise: &'a dyn Exercise) -> Self {
        Self { exercise, small: OnceLock::new() }
    }

    fn small(&self) -> &[(Size, TestCase)] {
        self.small.get_or_init(|| {
            let cases = self.exercise.inputs().small().into_iter();
            let sized = cases.map(|case| (self.exercise.size(&case), case));
            sized.sorted_by(|(one, _), (other, _)| one.cmp(other)).collect()
        })
    }

    pub fn small_cases(&self) -> impl Iterator<Item = TestCase> {
        self.small().iter().map(|(_, case)| case.clone())
    }

    /// The first tiny case that shows the fault, or `best` if none that is smaller does.
    pub fn scan(&self, best: TestCase, shows: Shows) -> Result<TestCase, BoxError> {
        let limit = self.exercise.size(&best);
        for (_, case) in self.small().iter().take_while(|(size, _)| *size < limit) {
            if shows(case)? == Some(true) {
                return Ok(case.clone());
            }
        }
        Ok(best)
    }

    /// Takes simpler cases that show the fault until none does.
    pub fn descend(&self, mut best: TestCase, shows: Shows) -> Result<TestCase, BoxError> {
        // After a success the search goes on from the same place in the new list: the bolder cuts
        // before it have just failed, and are tried again only once the finer ones are used up.
        let mut resume_at = 0;
        'search: loop {
            let limit = self.exercise.size(&best);
            let candidates = self.exercise.inputs().shrink_candidates(&best);
            let first = resume_at.min(candidates.len());
            for place in (first..candidates.len()).chain(0..first) {
                let candidate = &candidates[place];
                if self.exercise.size(candidate) >= limit {
                    continue;
                }
                match shows(candidate)? {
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exercise::random;
    use crate::games::GameId::{self, Memory, Rps, Typing};

    fn line(case: &TestCase) -> String {
        crate::text::on_one_line(case.input())
    }

    fn parse(game: GameId, input: &str) -> TestCase {
        game.exercise().parse(input).unwrap()
    }

    fn descend(
        game: GameId,
        start: TestCase,
        mut shows: impl FnMut(&TestCase) -> Option<bool>,
    ) -> String {
        line(&Shrinker::new(game.exercise()).descend(start, &mut |case| Ok(shows(case))).unwrap())
    }

    /// Descent alone, from each of the first random cases that show the fault, ends at `smallest`.
    #[track_caller]
    fn assert_descends(game: GameId, shows: impl Fn(&TestCase) -> bool, smallest: &str) {
        let mut rng = random::seeded(3);
        for start in
            std::iter::from_fn(|| game.exercise().inputs().random(&mut rng)).filter(&shows).take(6)
        {
            assert_eq!(
                descend(game, start.clone(), |case| Some(shows(case))),
                smallest,
                "from {start:?}"
            );
        }
    }

    #[track_caller]
    fn assert_mistake_descends(game: GameId, id: &str, smallest: &str) {
        let models = game.exercise().models().unwrap();
        let model = models.mistakes().iter().position(|mistake| mistake.id == id).unwrap();
        let passes =
            |case: &_| models.predict(&[model], case).is_right(&models.predict(&[], case).lines);
        assert_descends(game, |case| passes(case) == Some(false), smallest);
    }

    #[track_caller]
    fn assert_step_descends(game: GameId, facts: &[&str], smallest: &str) {
        let has_step = |case: &_| {
            let steps = game.exercise().narrate(case).steps;
            steps.iter().any(|step| facts.iter().all(|fact| step.facts.contains(fact)))
        };
        assert_descends(game, has_step, smallest);
    }

    #[test]
    fn memory_games_shrink_to_the_minimum() {
        let assert = |mistake, smallest| assert_mistake_descends(Memory, mistake, smallest);
        assert("index-equals-length", "a a / 0 2 / end");
        assert("negative-index-allowed", "a a / 0 -1 / end");
        assert("indexes-ordered-as-text", "a a b c c d d e e f b f / 2 10 / end");
        assert("win-counts-matches-only", "a a / 0 0 / 0 3 / 0 1 / end");
        assert("misses-not-counted", "a b a b / 0 1 / 0 0 / end");
        assert("middle-of-first-board", "a a / 0 0 / 0 0 / end");
        assert("plays-on-after-win", "a a / 0 1 / 0 0 / end");
        assert_step_descends(Memory, &["the elements differ only in case"], "a A a A / 0 1 / end");
        let ten_moves = format!("a a / {}end", "0 0 / ".repeat(10));
        assert_step_descends(Memory, &["it is move 10 or later"], &ten_moves);
    }

    #[test]
    fn rps_games_shrink_to_the_minimum() {
        assert_mistake_descends(Rps, "won-lost-swapped", "0 / 1 / 2");
        assert_mistake_descends(Rps, "counter-sign-wrong", "0 / 3 / 0 0 0");
        let facts = ["it is round 4 or later", "the opponent loses"];
        assert_step_descends(Rps, &facts, "0 / 4 / 0 0 5 2");
    }

    #[test]
    fn typing_games_shrink_to_the_minimum() {
        let assert = |mistake, smallest| assert_mistake_descends(Typing, mistake, smallest);
        assert("case-sensitive", "1 1 / A 0 / a");
        assert("fails-at-allowance", "1 1 / a 1 / z / a");
        assert("clear-without-health", "1 1 / a 0 / z");
        assert("hit-resets-mistypes", "1 1 / ab 1 / z / a / z");
        assert_step_descends(
            Typing,
            &["the letter is in the word more than once"],
            "1 1 / aa 0 / z",
        );
    }

    #[test]
    fn a_typing_game_keeps_its_rate_and_puts_its_hits_first() {
        let last_line = |case: &_| Typing.exercise().narrate(case).steps.pop().unwrap().printed;
        assert_descends(
            Typing,
            |case| last_line(case).ends_with(" 75.0\n"),
            "1 1 / abc 1 / a / b / z / c",
        );
        assert_descends(
            Typing,
            |case| last_line(case).ends_with(" 60.0\n"),
            "1 1 / abc 2 / a / b / z / z / c",
        );
    }

    #[test]
    fn the_scan_takes_the_first_smaller_case_that_shows_the_fault() {
        let shrinker = Shrinker::new(Rps.exercise());
        let scan = |wanted: &str| {
            let shows: Shows = &mut |case| Ok(Some(line(case).ends_with(wanted)));
            line(&shrinker.scan(parse(Rps, "2\n2\n5 5\n"), shows).unwrap())
        };
        assert_eq!(scan("5 2"), "0 / 2 / 5 2");
        assert_eq!(scan("0 0 0"), "2 / 2 / 5 5");
        assert_eq!(line(&shrinker.small_cases().next().unwrap()), "0 / 1 / 0");
    }

    #[test]
    fn a_large_index_comes_down_to_its_edge_in_few_runs() {
        for (start, edge, smallest) in
            [("9 1000000", 128, "a a / 0 128 / end"), ("-1000000 9", -129, "a a / 0 -129 / end")]
        {
            let mut runs = 0;
            let end = descend(Memory, parse(Memory, &format!("a a\n{start}\nend\n")), |case| {
                runs += 1;
                let mut indexes = case.input().split_whitespace().flat_map(str::parse::<i64>);
                (runs <= 1500).then_some(indexes.any(|index| index / edge >= 1))
            });
            assert_eq!(end, smallest);
        }
    }

    #[test]
    fn beginnings_are_the_game_stopped_earlier() {
        let beginnings = |game: GameId, input| -> Vec<String> {
            game.exercise()
                .game()
                .unwrap()
                .beginnings(&parse(game, input))
                .iter()
                .map(line)
                .collect()
        };
        assert_eq!(beginnings(Memory, "a a\n0 0\n0 3\nend\n"), ["a a / end", "a a / 0 0 / end"]);
        assert_eq!(beginnings(Rps, "0\n3\n0 0 2\n"), ["0 / 1 / 0", "0 / 2 / 0 0"]);
        assert_eq!(beginnings(Typing, "2 1\na 0\nb 0\na\nb\n"), ["1 1 / a 0 / a"]);
    }

    #[test]
    fn plain_indexes_and_names_count_as_smaller() {
        let size = |cards, index| {
            Memory.exercise().size(&parse(Memory, &format!("{cards}\n0 {index}\nend\n")))
        };
        assert!([0, 1, 2, -1, 3, -2].map(|index| size("a a", index)).is_sorted_by(|a, b| a < b));
        let names = ["a a", "b b", "A A", "1 1", "aa aa"];
        assert!(names.map(|cards| size(cards, 0)).is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn a_search_that_can_afford_no_more_keeps_what_it_has() {
        let mut asked = 0;
        let end = descend(Rps, parse(Rps, "2\n2\n5 5\n"), |_| {
            asked += 1;
            None
        });
        assert_eq!((end.as_str(), asked), ("2 / 2 / 5 5", 1));
    }
}
