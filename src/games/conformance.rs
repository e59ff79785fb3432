//! What every game must satisfy.

use std::collections::HashSet;

use super::GameId;
use crate::exercise::{Exercise, Expected, Message, TestCase, Then, random};
use crate::text::{Mode, Reader, regex};

/// Makes each function a test, which is run for each game in turn.
macro_rules! for_every_game {
    ($(fn $name:ident($game:ident) $body:block)*) => {$(
        #[test]
        fn $name() {
            for $game in GameId::ALL.map(GameId::exercise) $body
        }
    )*};
}

fn random_cases(game: &dyn Exercise, seed: u64, count: usize) -> Vec<TestCase> {
    let mut rng = random::seeded(seed);
    (0..count).map(|_| game.inputs().random(&mut rng).unwrap()).collect()
}

fn sample(game: &dyn Exercise) -> Vec<TestCase> {
    [
        game.inputs().examples(),
        vec![game.inputs().smallest().unwrap()],
        game.inputs().edge_cases(),
        random_cases(game, 1, 150),
    ]
    .concat()
}

fn expected(game: &dyn Exercise, case: &TestCase) -> Expected {
    game.expected(std::slice::from_ref(case)).unwrap().remove(0).unwrap()
}

fn assert_fair(game: &dyn Exercise, cases: Vec<TestCase>) {
    let unspecified = game.unspecified();
    for case in cases {
        assert_eq!(game.parse(case.input()).unwrap(), case);
        assert!(!unspecified.iter().any(|kind| (kind.covers)(&case)), "{case:?}");
    }
}

for_every_game! {
    fn generated_cases_are_clearly_allowed(game) {
        assert_fair(game, [sample(game), game.inputs().small()].concat());
        for word in ["X", "b", "None", "007", "end", "utf8", "abcdefghijklmnopq"] {
            for case in game.game().unwrap().cases_with(word) {
                assert_fair(game, vec![game.without_sentinel(&case, word), case]);
            }
        }
    }

    fn shrinking_stays_within_what_is_allowed(game) {
        for case in random_cases(game, 2, 40).iter().filter(|case| expected(game, case).len() < 30) {
            assert_fair(game, [game.inputs().shrink_candidates(case), game.game().unwrap().beginnings(case)].concat());
        }
    }

    fn nothing_is_smaller_than_the_smallest(game) {
        let smallest = game.inputs().smallest().unwrap();
        for case in [sample(game), game.inputs().small()].concat() {
            assert!(case == smallest || game.inputs().size(&case) > game.inputs().size(&smallest), "{case:?}");
        }
    }

    fn running_narrating_and_modelling_give_the_same_output(game) {
        for case in sample(game) {
            let (input, expected) = (case.input(), expected(game, &case));
            let (mut reader, mut printed) = (Reader::new(input.as_bytes(), Mode::default(), drop), Vec::new());
            GameId::named(game.name()).unwrap().run(&mut reader, &mut printed).unwrap();
            assert_eq!(String::from_utf8(printed).unwrap(), Message::lines(&expected), "{case:?}");

            let steps = game.narrate(&case).steps;
            assert_eq!(steps.iter().map(|step| &*step.printed).collect::<String>(), Message::lines(&expected));
            assert!(steps.iter().all(|step| step.input_line < input.lines().count()), "{case:?}");

            let prediction = game.models().unwrap().predict(&[], &case);
            assert_eq!((prediction.lines, prediction.then), (expected, Then::Stops), "{case:?}");
        }
    }

    fn the_facts_fit_in_one_word_of_bits(game) {
        let steps = sample(game).into_iter().flat_map(|case| game.narrate(&case).steps);
        let facts: HashSet<&str> = steps.flat_map(|step| step.facts).collect();
        assert!((15..=64).contains(&facts.len()), "{}", facts.len());
    }

    fn the_aimed_cases_alone_catch_every_form_of_every_mistake(game) {
        let cases: Vec<_> = game.inputs().edge_cases().into_iter().map(|case| (expected(game, &case), case)).collect();
        let (models, mut unsure) = (game.models().unwrap(), Vec::new());
        for (model, mistake) in models.mistakes().into_iter().enumerate() {
            let mut outcomes = cases.iter().map(|(expected, case)| models.predict(&[model], case).is_right(expected));
            if !outcomes.clone().any(|is_right| is_right == Some(false)) {
                assert!(outcomes.any(|is_right| is_right.is_none()), "{}", mistake.id);
                unsure.push(&*mistake.id);
            }
        }
        // Each has one catch-all form, which is never sure of a failure.
        assert!(matches!(unsure[..], [] | ["rate-float-error"] | ["indexes-ordered-as-text"]), "{unsure:?}");
    }

    fn every_model_and_every_pair_of_models_can_play_any_case(game) {
        let (models, cases) = (game.models().unwrap(), sample(game));
        let short: Vec<_> = cases.iter().filter(|case| expected(game, case).len() < 40).collect();
        let assert_plays = |chosen: &[usize], case| {
            let prediction = models.predict(chosen, case);
            assert!(!prediction.contradicts(&prediction), "{chosen:?}: {case:?}");
        };
        let mut rng = random::seeded(4);
        for second in 0..models.mistakes().len() {
            cases.iter().for_each(|case| assert_plays(&[second], case));
            for first in 0..second {
                (0..12).for_each(|_| assert_plays(&[first, second], random::pick(&mut rng, &short)));
            }
        }
    }

    fn the_docs_list_every_mistake(game) {
        for mistake in game.models().unwrap().mistakes() {
            let row = format!("| `{}` | {} |", mistake.id, mistake.summary);
            assert!(include_str!("../../docs/mistakes.md").contains(&row), "{row}");
        }
    }

    fn no_text_uses_a_letter_that_only_the_rules_explain(game) {
        let mistakes = game.models().unwrap().mistakes();
        let mut texts: Vec<&str> = mistakes.iter().flat_map(|it| [&*it.summary, &*it.hint]).collect();
        texts.extend(game.game().unwrap().other_layouts(&game.inputs().examples()[0]).iter().map(|(description, _)| *description));
        texts.extend(game.inputs().edge_cases().iter().flat_map(|case| game.narrate(case).steps).flat_map(|it| it.facts));
        for text in texts {
            assert!(!regex!(r"\b[B-Z]\b").is_match(text), "{text}");
        }
    }

    fn what_is_unspecified_covers_its_own_cases(game) {
        for kind in game.unspecified() {
            assert!(kind.cases.iter().all(|case| (kind.covers)(case) && game.parse(case.input()).is_ok()));
        }
    }

    fn other_layouts_differ_from_the_exercises(game) {
        let example = &game.inputs().examples()[0];
        let mut inputs = HashSet::from([example.input().to_owned()]);
        assert!(game.game().unwrap().other_layouts(example).into_iter().all(|(_, input)| inputs.insert(input)));
    }

    fn each_flaw_edits_one_place(game) {
        let package = game.package().unwrap();
        for (_, wrong) in &package.wrong_solutions {
            let (_, program) = wrong.text.split_once('\n').unwrap();
            let changes = similar::TextDiff::from_lines(&*package.solutions[0].text, program).grouped_ops(0);
            assert_eq!(changes.len(), 1, "{}", wrong.name);
        }
    }
}

#[test]
fn the_aimed_cases_reach_all_90_outcomes_of_rps() {
    let rps = GameId::Rps.exercise();
    let outputs: HashSet<_> =
        rps.inputs().edge_cases().iter().map(|case| Message::lines(&expected(rps, case))).collect();
    assert_eq!(outputs.len(), 90);
}
