//! Programs that do just what some models say. None may get a name that it does not deserve.

use rand::seq::IndexedRandom;

use super::*;
use crate::exercise::{Message, Then, random};
use crate::games::GameId;

fn program(game: GameId, chosen: Vec<usize>) -> Fake {
    Fake::new(move |input, _| {
        let crash = Ending::Crashed(Crash { message: "error".into(), place: None });
        let Ok(case) = game.exercise().parse(input) else { return (String::new(), crash) };
        let prediction = game.exercise().models().unwrap().predict(&chosen, &case);
        let printed = Message::lines(&prediction.lines);
        match prediction.then {
            Then::Stops => (printed, Ending::Exited),
            Then::OneOf(lines) => (printed + &lines.last().unwrap().line(), Ending::Exited),
            Then::GoesOnWith(_) | Then::Anything => (printed, crash),
        }
    })
}

/// Checks 20 programs with `count` models each, and says how many of them got a name.
fn names_are_deserved(game: GameId, count: usize) -> usize {
    let mistakes = game.exercise().models().unwrap().mistakes();
    let (numbers, mut rng) = ((0..mistakes.len()).collect::<Vec<_>>(), random::seeded(1));
    let is_named = |_: &usize| {
        let mut chosen: Vec<usize> = numbers.sample(&mut rng, count).copied().collect();
        chosen.sort();
        let report = program(game, chosen.clone()).check(game.exercise());
        let deserved: Vec<_> = chosen.iter().map(|&model| mistakes[model]).collect();
        let names: Vec<_> = report.failures.iter().flat_map(|failure| &failure.mistakes).collect();
        assert!(
            names.iter().all(|name| deserved.contains(name)),
            "{chosen:?} {deserved:?}: {names:?}"
        );
        assert!(!format!("{report:?}").contains("Turnwise failed"), "{deserved:?}");
        !names.is_empty()
    };
    (0..20).filter(is_named).count()
}

#[test]
fn one_model_gets_its_own_name() {
    for game in GameId::ALL {
        assert!(names_are_deserved(game, 1) >= 18, "{game}");
    }
}

#[test]
fn two_models_get_no_other_name() {
    for game in GameId::ALL {
        assert!(names_are_deserved(game, 2) >= 14, "{game}");
    }
}
