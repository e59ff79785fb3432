//! What every game must bear, in each mode that the menu offers.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::input::{Input, KeyCode};
use super::playable::Playable;
use super::testing::Harness;
use super::{GameScreen, Replay};
use crate::exercise::random::{Rng, seeded};
use crate::games::GameId;
use crate::play::with_game;
use crate::text::{Mode, Reader};

const INPUTS: usize = 150;

fn any_input(rng: &mut Rng) -> Input {
    use KeyCode::{Backspace, Char, Down, End, Left, Right, Up};

    Input::Key(match rng.random_range(0..10) {
        0 => return Input::Click((rng.random_range(0..80), rng.random_range(0..24)).into()),
        1 | 2 => *[Left, Right, Up, Down, Backspace, End].choose(rng).unwrap(),
        3 | 4 => Char(*[' ', ' ', '-', '=', '?'].choose(rng).unwrap()),
        5 => Char(rng.random_range('0'..='9')),
        _ => Char(rng.random_range('a'..='z')),
    })
}

fn mash(harness: &mut Harness, inputs: usize, rng: &mut Rng) {
    for _ in 0..inputs {
        harness.shown_in(rng.random_range(0..90), rng.random_range(0..30));
        harness.wait(rng.random_range(0..500));
        harness.send(any_input(rng));
    }
}

fn bears_any_input<G: Playable>(rng: &mut Rng) {
    let mut replayed = 0;
    for settings in G::presets(&[]) {
        let mut harness = Harness::new(GameScreen::<G>::new(settings, rng.random()));
        mash(&mut harness, INPUTS, rng);
        for entry in harness.entries() {
            entry.typed::<G::Score>().expect("the history can read what it wrote");
            let Some(input) = &entry.input else { continue };
            let strict = Mode { strict: true, live: false };
            let record = G::READ(&mut Reader::new(input.as_bytes(), strict, drop)).unwrap();
            assert_eq!(record.to_string(), *input);
            mash(&mut Harness::new(Replay::<G>::new(record)), 10, rng);
            replayed += 1;
        }
    }
    assert!(replayed > 0, "no game of {} was finished", G::ID);
}

#[test]
fn random_play_at_random_sizes_leaves_only_valid_games() {
    for game in GameId::ALL {
        with_game!(game, G => bears_any_input::<G>(&mut seeded(1)));
    }
}
