//! What every game must satisfy.

use std::collections::{BTreeSet, HashSet};

use super::model::{Model, Then};
use super::{Checkable, GameId, Message, random, with_game};
use crate::text::{Mode, Reader};

/// Runs a generic function as a test, for each game in turn.
macro_rules! for_every_game {
    ($(fn $name:ident<G>() $body:block)*) => {$(
        #[test]
        fn $name() {
            fn test<G: Checkable>() $body
            GameId::all().iter().for_each(|&game| with_game!(game, G => test::<G>()));
        }
    )*};
}

fn sample<G: Checkable>() -> Vec<G::Record> {
    let mut rng = random::seeded(1);
    let random = (0..150).map(|_| G::random(&mut rng));
    G::examples().into_iter().chain([G::smallest()]).chain(G::aimed()).chain(random).collect()
}

fn assert_fair<G: Checkable>(games: impl IntoIterator<Item = G::Record>) {
    let silences = G::silences();
    for game in games {
        assert_eq!(G::parse(&game.to_string()).ok().as_ref(), Some(&game), "{game}");
        assert!(!silences.iter().any(|silence| (silence.covers)(&game)), "{game}");
    }
}

for_every_game! {
    fn generated_games_are_clearly_allowed<G>() {
        assert_fair::<G>(sample::<G>());
        assert_fair::<G>(G::small());
    }

    fn shrinking_stays_within_what_is_allowed<G>() {
        let mut rng = random::seeded(2);
        for game in (0..40).map(|_| G::random(&mut rng)).filter(|game| G::output(game).len() < 30) {
            assert_fair::<G>(G::simpler(&game));
            assert_fair::<G>(G::beginnings(&game));
        }
    }

    fn nothing_is_smaller_than_the_smallest<G>() {
        let (smallest, size) = (G::smallest(), G::size(&G::smallest()));
        for game in sample::<G>().into_iter().chain(G::small()) {
            assert!(game == smallest || G::size(&game) > size, "{game}");
        }
    }

    fn running_narrating_and_modelling_give_the_same_output<G>() {
        for game in sample::<G>() {
            let (input, expected) = (game.to_string(), G::output(&game));
            let mut printed = Vec::new();
            G::run(&mut Reader::new(input.as_bytes(), Mode::default(), drop), &mut printed).unwrap();
            assert_eq!(String::from_utf8(printed).unwrap(), Message::lines(&expected), "{game}");

            let steps = G::narrate(&game).steps;
            assert_eq!(String::from_iter(steps.iter().map(|step| step.printed.as_str())), Message::lines(&expected));
            assert!(steps.iter().all(|step| step.input_line < input.lines().count()), "{game}");

            let prediction = G::predict(&G::Behaviour::default(), &game);
            assert_eq!((prediction.lines, prediction.then), (expected, Then::Stops), "{game}");
        }
    }

    fn the_facts_fit_in_one_word_of_bits<G>() {
        let steps = sample::<G>().into_iter().flat_map(|game| G::narrate(&game).steps);
        let facts: HashSet<&str> = steps.flat_map(|step| step.facts).collect();
        assert!((15..=64).contains(&facts.len()), "{}", facts.len());
    }

    fn the_aimed_games_alone_catch_every_form_of_every_mistake<G>() {
        let games = Vec::from_iter(G::aimed().into_iter().map(|game| (G::output(&game), game)));
        let mut unsure = Vec::new();
        for model in G::models() {
            let behaviour = Model::combine([&model]);
            let mut outcomes = games.iter().map(|(expected, game)| G::predict(&behaviour, game).is_right(expected));
            if !outcomes.clone().any(|is_right| is_right == Some(false)) {
                assert!(outcomes.any(|is_right| is_right.is_none()), "{}", model.mistake.id);
                unsure.push(model.mistake.id);
            }
        }
        // Each has one catch-all form, which is never sure of a failure.
        assert!(matches!(unsure[..], [] | ["rate-float-error"] | ["indexes-ordered-as-text"]), "{unsure:?}");
    }

    fn every_model_and_every_pair_of_models_can_play_any_game<G>() {
        let (models, games) = (G::models(), sample::<G>());
        for model in &models {
            let behaviour = Model::combine([model]);
            for game in &games {
                let prediction = G::predict(&behaviour, game);
                assert!(!prediction.contradicts(&prediction), "{}: {game}", model.mistake.id);
            }
        }
        let short = Vec::from_iter(games.iter().filter(|game| G::output(game).len() < 40));
        let mut rng = random::seeded(4);
        for (index, first) in models.iter().enumerate() {
            for second in &models[index + 1..] {
                let behaviour = Model::combine([first, second]);
                for game in (0..12).map(|_| random::pick(&mut rng, &short)) {
                    let prediction = G::predict(&behaviour, game);
                    let ids = [first.mistake.id, second.mistake.id];
                    assert!(!prediction.contradicts(&prediction), "{ids:?}: {game}");
                }
            }
        }
    }

    fn games_with_any_word_are_clearly_allowed<G>() {
        for word in ["X", "b", "None", "007", "end", "utf8", "abcdefghijklmnopq"] {
            for game in G::games_with(word) {
                assert_fair::<G>([G::without_marker(&game, word), game]);
            }
        }
    }

    fn the_docs_list_every_mistake<G>() {
        for model in G::models() {
            let row = format!("| `{}` | {} |", model.mistake.id, model.mistake.summary);
            assert!(include_str!("../../docs/mistakes.md").contains(&row), "{row}");
        }
    }

    fn silences_cover_their_own_games<G>() {
        for silence in G::silences() {
            assert!(silence.games.iter().all(|game| (silence.covers)(game) && G::parse(&game.to_string()).is_ok()));
        }
    }

    fn other_layouts_differ_from_the_exercises<G>() {
        let example = &G::examples()[0];
        let layouts: BTreeSet<String> = G::LAYOUTS.iter().map(|layout| (layout.write)(example)).collect();
        assert!(layouts.len() == G::LAYOUTS.len() && !layouts.contains(&example.to_string()));
    }
}

#[test]
fn the_aimed_games_reach_all_90_outcomes_of_rps() {
    use super::{Exercise, rps::Rps};
    let outputs: HashSet<String> =
        Rps::aimed().iter().map(|game| Message::lines(&Rps::output(game))).collect();
    assert_eq!(outputs.len(), 90);
}
