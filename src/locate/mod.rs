//! Finds the faulty line, by trying small mutations of the student's source until all tests pass.
//!
//! `code` reads the syntax tree, and `mutations` makes about a thousand mutations of it. `schemata`
//! puts them all into one source, and `screening` runs each as a `trial` on a pool of tests. `search`
//! chains up to three mutations into a `mutant`, and has the checker prove it. Without a sandbox,
//! a mutant runs only if everything in it is `allowed`.
//!
//! `reference_mutants` makes the same mutations in a right program, to test an exercise's tests.
//! `cleaning` uses those of the printed text, for a mark.

mod allowed;
mod budget;
mod cleaning;
mod code;
mod contained;
mod environment;
mod fault_kinds;
mod highlights;
pub mod mending;
mod mutant;
mod mutation;
mod mutations;
mod partials;
mod printed_by;
mod rebuilder;
pub mod reference_mutants;
mod schemata;
mod screening;
mod search;
#[cfg(all(test, feature = "system"))]
pub mod tests;
pub mod tracing;
mod trial;

pub use allowed::first_not_allowed;
pub use cleaning::clean;
pub use contained::contained;
use environment::Environment;
use highlights::marked_lines;
pub use highlights::overlap;
use itertools::Itertools;
use mutant::Mutant;
use mutation::Category;
use partials::is_a_fair_share;
pub use rebuilder::{LONGEST_MUTANT_RUN, MutantBuild, MutantBuilds, Rebuilder, SchemataBuild};
use search::{Repair, Search};
pub use trial::Observation;

use crate::check::{
    Baseline, Evidence, Failure, Job, Listener, Localisation, Location, MutantResults, Proof,
    Report, SearchNote,
};
use crate::exercise::BoxError;
use crate::exercise::general_mistakes::EXTRA_OUTPUT;
use crate::language::Source;

/// In bytes. An endless loop hardly ever needs more, and mutants are slow to try on it.
const LONG_INPUT: usize = 10_000;

/// Adds the fault's location to the `report` of a failed check, and any mistakes that it reveals.
pub fn locate(
    report: &mut Report,
    baseline: &Baseline,
    builder: &dyn Rebuilder,
    listener: Listener,
) {
    let Some(language) = builder.source().language else { return };
    // No small change turns a slow method into a quick one.
    let needs_a_long_input =
        |it: &Failure| it.is_right_where_it_finishes() && it.case.input().len() > LONG_INPUT;
    if report.failures.iter().all(|it| it.is_only_slow() || needs_a_long_input(it)) {
        report.localisation = Some(Localisation::default());
        return;
    }
    let env = Environment::new(baseline, builder, language, listener);
    env.budget.show_progress();
    let mut found = Localisation::default();
    if let Err(error) = contained(|| find(&env, report, &mut found)) {
        found.note = Some(SearchNote::Stopped(error.to_string()));
    }
    report.localisation = Some(found);
}

fn find(env: &Environment, report: &mut Report, found: &mut Localisation) -> Result<(), BoxError> {
    let source = env.builder.source();
    let shown = report.failures.clone();
    let mut search = Search::new(env, &shown)?;
    if let Some(repair) = search.run()? {
        let repair = simplest(env, repair, &search.pool, report)?;
        if repair.mutant.mutations.iter().all(|applied| applied.category == Category::Printing) {
            let unnamed = report.failures.iter_mut().filter(|failure| failure.mistakes.is_empty());
            unnamed.for_each(|failure| failure.mistakes.push(EXTRA_OUTPUT.clone()));
        }
        let tests = repair.passed.suite;
        let evidence = |categories, changes| Evidence::Repair { categories, changes, tests };
        found.locations = locations(source, &repair.mutant, evidence);
        found.note =
            search.has_few_answers.then_some(SearchNote::FewAnswers(repair.passed.answered));
        // On a few tests, any other mutation can pass by fitting itself to them.
        let only_removes = repair
            .mutant
            .mutations
            .iter()
            .all(|it| matches!(it.category, Category::Printing | Category::Pause));
        if only_removes || !search.has_few_answers {
            found.faults = fault_kinds::fixed_by(env, &repair.mutant);
        }
        found.repair = Some(source.with_text(&repair.mutant.text));
        return Ok(());
    }
    let otherwise =
        if env.budget.ran_out_of_time() { SearchNote::OutOfTime } else { SearchNote::NoRepair };
    found.note = search.obstacle.take().or(Some(otherwise));
    for mutant in search.partial_repairs() {
        if found.locations.is_empty() {
            found.locations = partial_repair(env, mutant, report)?;
        }
    }
    if let Some(variable) = report.failures.iter().find_map(|it| it.uninitialised.as_ref()) {
        let evidence = Evidence::Uninitialised(variable.name.clone());
        found.locations.splice(..0, Location::of_line(source, &variable.place, evidence));
    }
    let crash = report.failures.iter().find_map(|failure| failure.crash.as_ref()?.place.as_ref());
    found.locations.extend(crash.and_then(|it| Location::of_line(source, it, Evidence::Crash)));
    Ok(())
}

/// One for each change, in the order of the text. `evidence` gets a change's categories, and the
/// number of changes.
fn locations(
    source: &Source,
    mutant: &Mutant,
    evidence: impl Fn(Vec<Category>, usize) -> Evidence,
) -> Vec<Location> {
    let groups = mutant.groups();
    let locations = groups.iter().map(|group| {
        let highlights: Vec<_> = group.iter().flat_map(|it| it.highlights.clone()).collect();
        let categories = group.iter().map(|it| it.category).collect();
        let lines = marked_lines(source, &highlights);
        Location { evidence: evidence(categories, groups.len()), lines }
    });
    locations.sorted_by_key(|it| it.lines.first().map(|line| (line.file, line.number))).collect()
}

/// What can be said of a mutant that fixes only some tests. It may also reveal a known mistake.
fn partial_repair(
    env: &Environment,
    mutant: &Mutant,
    report: &mut Report,
) -> Result<Vec<Location>, BoxError> {
    let baseline = env.baseline;
    if baseline.is_flaky() || env.budget.ran_out_of_time() {
        return Ok(Vec::new());
    }
    let Some(runner) = env.build_plain(&mutant.text)? else { return Ok(Vec::new()) };
    let Some(results) = baseline.retest(runner)? else { return Ok(Vec::new()) };
    let is_enough = |&(fixed, failed): &(usize, usize)| is_a_fair_share(fixed, failed);
    let Some((fixed, failed)) = baseline.fixed_by(&results).filter(is_enough) else {
        return Ok(Vec::new());
    };
    // Where most of a program is missing, no one line is to blame.
    let is_unfinished = baseline.looks_unfinished(&results);
    if baseline.lacks_a_name(report) {
        baseline.name_what_is_left(&[results], report)?;
    }
    let evidence =
        |categories, changes| Evidence::PartialRepair { categories, changes, fixed, failed };
    Ok(if is_unfinished { Vec::new() } else { locations(env.builder.source(), mutant, evidence) })
}

/// Undoes each mutation of a repair in turn. That leaves one fault, which may be a known mistake,
/// or none if the mutation was not needed.
fn simplest(
    env: &Environment,
    repair: Repair,
    pool: &[Job],
    report: &mut Report,
) -> Result<Repair, BoxError> {
    let count = repair.mutant.mutations.len();
    let lacks_a_name = env.baseline.lacks_a_name(report);
    // Where the program hangs, a copy that lacks a needed mutation may too.
    let hangs =
        |job: &&Job| report.failures.iter().any(|it| it.case == job.case && it.verdict.is_limit());
    let first = pool.iter().filter(hangs).cloned().collect_vec();
    let mut copies: Vec<MutantResults> = Vec::new();
    for index in (0..count).filter(|_| count > 1) {
        // The last mutation was needed, or the search would have ended before it.
        let may_be_needless = index + 1 < count;
        let is_of_use = lacks_a_name || may_be_needless;
        let Some(mutant) = repair.mutant.without(index).filter(|_| is_of_use) else { continue };
        let Some(runner) = env.build_plain(&mutant.text)? else { continue };
        if may_be_needless
            && let (Proof::Passed(passed), _) =
                env.baseline.prove(&*runner, &mutant.text, &first)?
        {
            return Ok(Repair { mutant, passed });
        }
        if lacks_a_name {
            copies.extend(env.baseline.retest(runner)?);
        }
    }
    env.baseline.name_what_is_left(&copies, report)?;
    Ok(repair)
}
