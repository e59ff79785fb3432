//! Smaller typing games. Cuts are made on a [`Plan`], so the keys always fit what is left.

use super::plan::{Attempt, MISS, Plan, Stroke, plain_word};
use super::protocol::Record;
use super::rates::Score;
use crate::exercise::Size;
use crate::games::cuts::{changed, cuts};

pub fn size(record: &Record) -> Size {
    let letters = || record.words.iter().flat_map(|word| word.text().chars().zip('a'..));
    let plan = Plan::of(record);
    let strokes = || plan.attempts.iter().flat_map(|attempt| &attempt.strokes);
    let counts = [
        record.keys.len(),
        letters().count(),
        record.words.len(),
        record.health as usize,
        record.words.iter().map(|word| word.allowance() as usize).sum(),
        letters().filter(|(letter, _)| letter.is_uppercase()).count(),
        letters().filter(|(letter, plain)| !letter.eq_ignore_ascii_case(plain)).count(),
        strokes().filter(|&&stroke| stroke != Stroke::Hit && stroke != MISS).count(),
    ];
    let order = strokes().map(|&stroke| u64::from(stroke != Stroke::Hit));
    let spelling = letters().map(|(letter, _)| u64::from(letter));
    counts.into_iter().map(|count| count as u64).chain(order).chain(spelling).collect()
}

pub fn beginnings(record: &Record) -> Vec<Record> {
    let plan = Plan::of(record);
    let first = |words| changed(&plan, |plan| plan.attempts.truncate(words)).record();
    (1..plan.attempts.len()).filter_map(first).collect()
}

pub fn shrink_candidates(record: &Record) -> Vec<Record> {
    let plan = Plan::of(record);
    let mut plans = Vec::new();
    for cut in cuts(plan.attempts.len()) {
        let failures = plan.attempts[cut.clone()].iter().filter(|attempt| attempt.fails()).count();
        let fewer = changed(&plan, |plan| drop(plan.attempts.drain(cut.clone())));
        plans.push(changed(&fewer, |plan| {
            plan.health = plan.health.saturating_sub(failures as u32)
        }));
        plans.push(fewer);
        plans
            .push(changed(&plan, |plan| plan.attempts[cut.clone()].fill(Attempt::new("a", 0, []))));
        plans.push(changed(&plan, |plan| plan.attempts[cut].fill(Attempt::new("a", 0, [MISS]))));
    }
    plans.extend((1..plan.health).map(|health| Plan { health, ..plan.clone() }));
    for (at, attempt) in plan.attempts.iter().enumerate() {
        let options =
            simpler_attempts(attempt).into_iter().take(MOST_OPTIONS / plan.attempts.len());
        plans.extend(options.map(|simpler| changed(&plan, |plan| plan.attempts[at] = simpler)));
    }
    same_rate(&plan).chain(plans.iter().filter_map(Plan::record)).collect()
}

/// Shared among a game's words, so that a long game tries only each word's boldest cuts.
const MOST_OPTIONS: usize = 600;

/// The smallest games that keep the rate.
fn same_rate(plan: &Plan) -> impl Iterator<Item = Record> {
    let keys: u32 = plan.attempts.iter().map(|attempt| attempt.strokes.len() as u32).sum();
    let hits = keys - plan.attempts.iter().map(Attempt::misses).sum::<u32>();
    let divisors =
        (1..=keys).rev().filter(move |&by| keys.is_multiple_of(by) && hits.is_multiple_of(by));
    divisors.filter_map(move |by| Score { keys: keys / by, hits: hits / by }.game())
}

fn simpler_attempts(attempt: &Attempt) -> Vec<Attempt> {
    let mut options = Vec::new();
    for cut in cuts(attempt.strokes.len()) {
        let typed_before =
            |at| attempt.strokes[..at].iter().filter(|&&stroke| stroke == Stroke::Hit).count();
        let letters = typed_before(cut.start)..typed_before(cut.end);
        let misses = (cut.len() - letters.len()) as u32;
        let sooner = changed(attempt, |attempt| drop(attempt.strokes.drain(cut.clone())));
        let shorter = changed(attempt, |attempt| {
            attempt.strokes.drain(cut);
            attempt.text.replace_range(letters, "");
        });
        options.push(changed(&shorter, |attempt| {
            attempt.allowance = attempt.allowance.saturating_sub(misses)
        }));
        options.extend([shorter, sooner]);
    }
    let length = attempt.text.len();
    options.extend(
        cuts(length).map(|cut| changed(attempt, |attempt| attempt.text.replace_range(cut, ""))),
    );
    options
        .extend((0..attempt.allowance).map(|allowance| Attempt { allowance, ..attempt.clone() }));
    options
        .push(Attempt { strokes: vec![MISS; attempt.allowance as usize + 1], ..attempt.clone() });
    for old in attempt.text.to_lowercase().chars() {
        let text = attempt.text.replace(old, "a").replace(old.to_ascii_uppercase(), "A");
        options.push(Attempt { text, ..attempt.clone() });
    }
    let plain = plain_word(length);
    for cut in cuts(length) {
        let [small, capital] = [plain[cut.clone()].to_owned(), plain[cut.clone()].to_uppercase()];
        for new in [small, attempt.text[cut.clone()].to_lowercase(), capital] {
            options.push(changed(attempt, |attempt| attempt.text.replace_range(cut.clone(), &new)));
        }
    }
    for (at, &stroke) in attempt.strokes.iter().enumerate().filter(|it| *it.1 != Stroke::Hit) {
        options.push(changed(attempt, |attempt| attempt.strokes[at] = MISS));
        if attempt.strokes.get(at + 1).is_some_and(|&next| next != stroke) {
            options.push(changed(attempt, |attempt| attempt.strokes.swap(at, at + 1)));
        }
    }
    options
}
