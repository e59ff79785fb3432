//! `turnwise gen`

use std::slice;

use anyhow::{Context, bail};

use super::console;
use super::game_or_exercise::GameOrExercise;
use crate::authoring;
use crate::exercise::random;
use crate::teacher_exercise::Draws;

/// Inputs that a generator is asked for, to choose one from.
const GENERATED: usize = 30;
/// Inputs that the reference may refuse in a row.
const MOST_REFUSALS: usize = 1000;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  turnwise gen memory --seed 7 | turnwise explain memory\n  \
                        turnwise gen --exercise examples/exercises/second-largest")]
pub struct Args {
    #[command(flatten)]
    which: GameOrExercise,
    /// The same seed gives the same input
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        // Not validated, since an input may help to fix a faulty exercise.
        let draws = Draws { seed: self.seed, count: GENERATED };
        let opened = self.which.open(authoring::open_unvalidated, draws)?;
        let (exercise, mut rng) = (opened.exercise(), random::seeded(self.seed));
        for _ in 0..MOST_REFUSALS {
            let case = exercise.inputs().random(&mut rng).context(
                "no input can be made for this exercise; that takes a folder with an input.txt \
                 that is not too hard to meet, or with a generator",
            )?;
            let answers = exercise.expected(slice::from_ref(&case)).map_err(console::unboxed)?;
            if answers.iter().all(Option::is_some) {
                return console::print(|out| out.write_all(case.input().as_bytes()));
            }
        }
        bail!("the reference refused {MOST_REFUSALS} inputs in a row; `turnwise verify` says why")
    }
}
