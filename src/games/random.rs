//! Seeded randomness. A seed gives the same games on every machine.

use rand::SeedableRng;

pub type Rng = rand_pcg::Pcg64;

pub fn seeded(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}
