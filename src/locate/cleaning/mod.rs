//! Takes the slips in the printed text out of a copy of a program, whatever else is wrong with it.
//!
//! A repair has to make a test pass. Here it is enough that a mutation brings the outputs closer to
//! the right ones, so a prompt is found even where the answer after it is wrong.

mod distance;
mod round;

use std::cmp::Reverse;

use itertools::Itertools;
use round::Round;

use super::code::Code;
use super::contained::contained;
use super::environment::Environment;
use super::fault_kinds::{fixed_by, kind_of};
use super::mutant::Mutant;
use super::mutation::{Category, Mutation};
use super::mutations::{self, FailedTest};
use super::rebuilder::Rebuilder;
use crate::check::{Baseline, FaultKind, Job, RepairedFault};
use crate::exercise::{BoxError, Message};
use crate::language::Source;
use crate::text::regex;

/// Each needs a build. One slip can hide the next, as a prompt hides a typo on the same line.
const MOST_ROUNDS: usize = 4;
/// A costlier change of a text spells out numbers.
const HIGHEST_COST: u8 = 4;
/// With few tests, other words for a whole line could just be their answer.
const HIGHEST_TEXT_COST_FOR_FEW_ANSWERS: u8 = 3;

/// A program without its slips of text.
pub struct CleanCopy {
    pub source: Source,
    /// At least one, and none of logic.
    pub slips: Vec<RepairedFault>,
}

/// `None` if the program has no such slip. Only a check of the copy shows that it is better.
pub fn clean(baseline: &Baseline, builder: &dyn Rebuilder) -> Option<CleanCopy> {
    let env = Environment::new(baseline, builder, builder.source().language?, &|_| {});
    let mutant = contained(|| cleaned(&env)).ok().filter(|it| !it.mutations.is_empty())?;
    let mut slips = fixed_by(&env, &mutant);
    // A later mutation may have changed the text by which an earlier one was judged.
    slips
        .iter_mut()
        .filter(|it| it.kind == FaultKind::Logic)
        .for_each(|it| it.kind = FaultKind::Message);
    Some(CleanCopy { source: env.runnable(&mutant.text)?, slips })
}

fn cleaned(env: &Environment) -> Result<Mutant, BoxError> {
    let pool = env.baseline.pool(&[])?;
    let mut failures = env.baseline.outputs_of_failures(&pool);
    let mut mutant = Mutant::new(&env.builder.source().text());
    for _ in 0..MOST_ROUNDS {
        let tree = env.parse(&mutant.text);
        let Some(code) = Code::read(&tree, env.language.spec()) else { break };
        let mut candidates = candidates(env, &code, &pool, &failures)?;
        if let Some(review) = env.review(&tree) {
            candidates
                .retain(|(_, it)| review.not_allowed.is_empty() && !it.cuts_into(&review.phrases));
        }
        if candidates.is_empty() || env.budget.is_spent() {
            break;
        }
        let mutations = candidates.iter().map(|(_, it)| it.clone()).collect_vec();
        let Some(build) = env.build_schemata(&code, &mutations)? else { break };
        let improvement = Round::start(env, build, &pool)?.choose(candidates)?;
        if improvement.mutations.is_empty() {
            break;
        }
        // From the end of the text, so that the places of the others stay as they are.
        let mut parts = improvement.mutations.iter().flat_map(Mutation::parts).collect_vec();
        parts.sort_by_key(|it| Reverse(it.changes[0].range.start));
        mutant = parts.iter().fold(mutant, |mutant, it| mutant.with(it));
        failures = improvement.failures;
        if failures.is_empty() {
            break;
        }
    }
    Ok(mutant)
}

fn candidates(
    env: &Environment,
    code: &Code,
    pool: &[Job],
    failures: &[(Job, String)],
) -> Result<Vec<(FaultKind, Mutation)>, BoxError> {
    let has_few_answers = env.baseline.has_few_answers()?;
    let expected =
        pool.iter().flat_map(|job| job.expected.iter().map(Message::to_string)).collect_vec();
    // As `NO` in place of `YES`: the words are right, and the time is wrong.
    let rewords_a_right_line = |mutation: &Mutation| {
        mutation.changes.iter().any(|change| {
            let literal = code.strings().find(|it| it.range().contains(&change.range.start));
            let line = literal
                .map_or("", |it| it.text().trim_matches(['"', '\'']).trim_end_matches("\\n"));
            let texts =
                [&code.text[change.range.clone()], &change.text].concat().replace("\\n", "");
            texts.contains(char::is_alphabetic) && expected.iter().any(|it| it == line.trim())
        })
    };
    // `%u` for `%d` shows some numbers rightly although they have overflowed.
    let hides_an_overflow = |mutation: &Mutation| {
        let is_whole = |specifier: &str| regex!("^%l*[du]$").is_match(specifier);
        mutation
            .changes
            .iter()
            .any(|it| is_whole(&code.text[it.range.clone()]) && is_whole(&it.text))
    };
    let with_kind = |mutation: Mutation| {
        let repaired = Mutant::new(code.text).with(&mutation).text;
        let kinds =
            mutation.highlights.iter().map(|it| kind_of(code, mutation.category, it, &repaired));
        let kind = kinds.min().filter(|&it| it != FaultKind::Logic)?;
        let is_text = mutation.category == Category::Text;
        let highest_cost = if has_few_answers && is_text {
            HIGHEST_TEXT_COST_FOR_FEW_ANSWERS
        } else {
            HIGHEST_COST
        };
        let is_logic = is_text && rewords_a_right_line(&mutation) || hides_an_overflow(&mutation);
        (mutation.cost <= highest_cost && !is_logic).then_some((kind, mutation))
    };
    Ok(mutations::of_output(code, &FailedTest::all(failures))
        .into_iter()
        .filter_map(with_kind)
        .collect())
}
