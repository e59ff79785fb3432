//! The typing games that a check plays.

use itertools::iproduct;
use rand::RngExt;

use super::plan::{Attempt, MISS, Plan, Stroke, plain_word};
use super::protocol::{MAX_ALLOWANCE, MAX_HEALTH, MAX_LETTERS, MAX_WORDS, Record};
use super::rates::{Score, edge_scores, exact_scores};
use crate::exercise::random::{Rng, pick};

/// Every way to get through each of `words`, with each allowance up to `most`.
fn attempts(words: &[&str], most: u32) -> Vec<Attempt> {
    let start = |(&word, allowance)| Attempt::new(word, allowance, []);
    let mut open: Vec<Attempt> = iproduct!(words, 0..=most).map(start).collect();
    let mut ended = Vec::new();
    while let Some(attempt) = open.pop() {
        if attempt.fails()
            || attempt.strokes.len() - attempt.misses() as usize == attempt.text.len()
        {
            ended.push(attempt);
        } else {
            let longer = |stroke| Attempt {
                strokes: [&attempt.strokes[..], &[stroke]].concat(),
                ..attempt.clone()
            };
            open.extend([Stroke::Hit, MISS].map(longer));
        }
    }
    ended
}

/// Every game of `length` of these attempts, with each health that makes a difference.
fn games_of(attempts: &[Attempt], length: u32) -> impl Iterator<Item = Record> {
    (0..attempts.len().pow(length)).flat_map(move |number| {
        let chosen = |place| attempts[number / attempts.len().pow(place) % attempts.len()].clone();
        let attempts: Vec<Attempt> = (0..length).map(chosen).collect();
        let failures = attempts.iter().filter(|attempt| attempt.fails()).count() as u32;
        (1..=failures + 1)
            .filter_map(move |health| Plan { health, attempts: attempts.clone() }.record())
    })
}

pub fn smallest() -> Record {
    Score { keys: 1, hits: 1 }.game().expect("one letter is within the limits")
}

pub fn edge_cases() -> Vec<Record> {
    let mut games: Vec<_> = games_of(&attempts(&["a", "A", "ab"], 1), 1).collect();
    games.extend(games_of(&attempts(&["a"], 1), 2));
    games.extend(games_of(&attempts(&["aa", "aA", "Ab", "aB", "aba", "z", "Z"], 0), 1));
    games.extend(edge_scores().into_iter().filter_map(Score::game));
    games.extend(extremes().iter().filter_map(Plan::record));
    games.extend(["end", "friend", "Keyboard", "null"].into_iter().flat_map(games_with));
    for words in [["ab", "Ab"], ["Ab", "ab"], ["END", "end"], ["ab", "ab"]] {
        // The second allows a mistype that the first does not, in case the two are taken for one.
        let attempts = vec![Attempt::new(words[0], 0, []), Attempt::new(words[1], 1, [MISS])];
        games.extend(Plan { health: 1, attempts }.record());
    }
    games
}

/// A game with `word` among others, if it is a word of letters within the limits.
pub fn games_with(word: &str) -> Vec<Record> {
    if !word.chars().all(|letter| letter.is_ascii_alphabetic()) {
        return Vec::new();
    }
    let attempts = vec![Attempt::new(word, 1, [MISS]), Attempt::new("ab", 0, [])];
    Plan { health: 1, attempts }.record().into_iter().collect()
}

/// The exercise's limits, each on its own and then all at once.
fn extremes() -> Vec<Plan> {
    let (words, misses) = (MAX_WORDS as usize, MAX_ALLOWANCE as usize);
    let longest = plain_word(MAX_LETTERS);
    let failing = Attempt::new("a", 0, [MISS]);
    let plan = |health, attempts| Plan { health, attempts };
    vec![
        plan(1, vec![Attempt::new(&longest, 0, [])]),
        plan(1, vec![Attempt::new("ABCDEFGHIJKLM", 0, []), Attempt::new("NOPQRSTUVWXYZ", 0, [])]),
        plan(1, vec![Attempt::new("ab", 1, [Stroke::Miss('b')])]),
        plan(1, vec![Attempt::new("ab", 1, [Stroke::Hit, Stroke::Miss('a')])]),
        plan(1, vec![Attempt::new("a", 10, [MISS; 10])]),
        plan(1, vec![Attempt::new("a", MAX_ALLOWANCE, vec![MISS; misses])]),
        plan(1, vec![Attempt::new("a", MAX_ALLOWANCE, vec![MISS; misses + 1])]),
        plan(MAX_HEALTH, vec![failing.clone(); MAX_HEALTH as usize - 1]),
        plan(MAX_HEALTH, vec![failing; MAX_HEALTH as usize + 1]),
        plan(1, vec![Attempt::new("a", 0, []); words]),
        plan(MAX_HEALTH, vec![Attempt::new(&longest, MAX_ALLOWANCE, vec![MISS; misses]); words]),
    ]
}

pub fn small() -> Vec<Record> {
    let mut games: Vec<_> =
        games_of(&attempts(&["a", "A", "ab", "aa", "Ab", "aB", "abc"], 2), 1).collect();
    games.extend(games_of(&attempts(&["a", "A", "ab"], 1), 2));
    games.extend(games_of(&attempts(&["a"], 1), 3));
    let short = (1..=12).flat_map(|keys| (0..=keys).map(move |hits| Score { keys, hits }));
    games.extend(short.chain(exact_scores(50)).filter_map(Score::game));
    games
}

pub fn random(rng: &mut Rng) -> Record {
    let most_words = pick(rng, &[1, 2, 3, 3, 5, 12]);
    let most_letters = pick(rng, &[2, 4, 7, MAX_LETTERS]);
    let capitals = pick(rng, &[0.0, 0.0, 0.3, 1.0]);
    let sloppiness = pick(rng, &[0.0, 0.4, 0.8, 1.0]);
    let attempts: Vec<Attempt> = (0..rng.random_range(1..=most_words))
        .map(|_| {
            let text = word(rng, most_letters, capitals);
            attempt(rng, text, sloppiness)
        })
        .collect();
    // Health runs out early, on the last failure, or only just not.
    let failures = attempts.iter().filter(|attempt| attempt.fails()).count() as u32;
    let health = pick(rng, &[failures / 2, failures, failures + 1, failures + 1, MAX_HEALTH]);
    let plan = Plan { health: health.clamp(1, MAX_HEALTH), attempts };
    plan.record().expect("the plan is within the limits")
}

fn word(rng: &mut Rng, most_letters: usize, capitals: f64) -> String {
    // A short alphabet repeats letters within a word.
    let last = pick(rng, &['c', 'z', 'z']);
    let letter = |rng: &mut Rng| {
        let letter = rng.random_range('a'..=last);
        if rng.random_bool(capitals) { letter.to_ascii_uppercase() } else { letter }
    };
    (0..rng.random_range(1..=most_letters)).map(|_| letter(rng)).collect()
}

fn attempt(rng: &mut Rng, text: String, sloppiness: f64) -> Attempt {
    let most = pick(rng, &[1, 2, 3, 5, 5, MAX_ALLOWANCE]);
    let allowance = rng.random_range(0..=most);
    let misses = match rng.random_bool(sloppiness) {
        true => pick(rng, &[1, allowance / 2, allowance, allowance, allowance + 1, allowance + 1]),
        false => 0,
    };
    let letters: Vec<_> = text.to_lowercase().chars().collect();
    let mut strokes = vec![Stroke::Hit; letters.len()];
    for _ in 0..misses {
        let key = if rng.random() { pick(rng, &letters) } else { rng.random_range('a'..='z') };
        strokes.insert(rng.random_range(0..strokes.len()), Stroke::Miss(key));
    }
    Attempt::new(text, allowance, strokes)
}
