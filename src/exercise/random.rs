//! Seeded randomness. A seed gives the same games on every machine.

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};

pub type Rng = rand_pcg::Pcg64;

pub fn seeded(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// One of `options`, which must not be empty.
pub fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    *options.choose(rng).expect("there is something to pick from")
}

/// Mixes `items`, the same way every time.
pub fn shuffle<T>(items: &mut [T]) {
    items.shuffle(&mut seeded(0));
}

/// Up to `count` values, the same for the same seed.
pub fn draw<T>(seed: u64, count: usize, mut next: impl FnMut(&mut Rng) -> Option<T>) -> Vec<T> {
    let mut rng = seeded(seed);
    std::iter::from_fn(|| next(&mut rng)).take(count).collect()
}
