//! Finds the faulty line, by trying small edits of the student's source until all tests pass.
//!
//! `code` reads a syntax tree, and `edits` makes about a thousand edits of it. `switched` puts them
//! into one source, and a `sweep` runs them as `trial`s. The `search` chains up to three and has
//! the checker prove them. `wording` says what was found. Without a sandbox, a copy runs only if
//! all in it is `allowed`.

mod allowed;
mod budget;
mod code;
mod context;
mod dialect;
mod draft;
mod edit;
mod edits;
mod faults;
mod marks;
mod rebuilder;
mod search;
mod sweep;
mod switched;
mod traces;
mod trial;
mod wording;

use std::panic::{self, AssertUnwindSafe};

pub use allowed::first_not_allowed;
use context::Context;
use draft::Draft;
use edit::Kind;
pub use rebuilder::{ErrorLines, LONGEST_SWITCHED_RUN, Rebuilder};
use search::{Repair, Search};

use crate::check::{Finding, Listener, Location, Proof, Report, Retested, Tested};
use crate::exercise::{BoxError, Mistake};

pub static EXTRA_OUTPUT: Mistake = Mistake::new(
    "extra-output",
    "the program is right, but prints more than the exercise asks for",
    "A judge takes all that is printed for the answer. Take out debug prints and prompts.",
);

/// Adds to the `report` of a failed check where the fault is, and the names that this brings out.
pub fn locate(report: &mut Report, tested: &Tested, builder: &dyn Rebuilder, listener: Listener) {
    let Some(language) = builder.source().language else { return };
    let context = Context::new(tested, builder, language, listener);
    context.show_progress();
    let mut finding = Finding::default();
    // Neither a bug in the search nor trouble with the machine may cost a student the verdict.
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| find(&context, report, &mut finding)));
    if let Err(error) = outcome.unwrap_or_else(|_| Err("Turnwise itself failed".into())) {
        finding.note = Some(format!(
            "The search for the faulty line was cut short: {error}. The verdict holds all the same."
        ));
    }
    report.finding = Some(finding);
}

fn find(context: &Context, report: &mut Report, finding: &mut Finding) -> Result<(), BoxError> {
    let (source, nouns) = (context.builder.source(), report.nouns);
    let shown = report.failures[0].clone();
    let mut search = Search::new(context, &shown)?;
    if let Some(repair) = search.run()? {
        let repair = simplest(context, repair, report)?;
        if repair.draft.steps.iter().all(|step| step.kind == Kind::Printing) {
            let unnamed = report.failures.iter_mut().filter(|failure| failure.mistakes.is_empty());
            unnamed.for_each(|failure| failure.mistakes.push(EXTRA_OUTPUT.clone()));
        }
        finding.locations = wording::of_repair(source, &repair, nouns);
        finding.note = wording::doubt(repair.passed, search.has_few_answers, nouns);
        finding.faults = faults::mended_by(context, &repair.draft, search.has_few_answers);
        finding.repair = Some(source.with_text(&repair.draft.text));
        return Ok(());
    }

    finding.note = Some(match &search.obstacle {
        Some(obstacle) => wording::of_obstacle(source, obstacle),
        None => wording::no_repair(context.budget.ran_out_of_time(), nouns),
    });
    if let Some(draft) = &search.partial {
        finding.locations.extend(lead(context, draft, report)?);
    }
    let mut variables = report.failures.iter().filter_map(|failure| failure.uninitialised.as_ref());
    let variable = variables.next().and_then(|it| Location::of_uninitialised(source, it));
    finding.locations.splice(..0, variable);
    let crash = report.failures.iter().find_map(|failure| failure.crash.as_ref()?.place.as_ref());
    finding.locations.extend(crash.and_then(|place| wording::of_crash(source, place)));
    let printer = search.printer.filter(|_| !context.tested.looks_unfinished(None));
    finding.locations.extend(printer.map(|range| wording::of_output(source, range)));
    Ok(())
}

/// What can be said of an edit that mends only some tests. It may also bring out a mistake's name.
fn lead(
    context: &Context,
    draft: &Draft,
    report: &mut Report,
) -> Result<Option<Location>, BoxError> {
    let tested = context.tested;
    if !tested.is_steady() || context.budget.ran_out_of_time() {
        return Ok(None);
    }
    let Some(runner) = context.build_plain(&draft.text)? else { return Ok(None) };
    let Some(edited) = tested.retest(runner)? else { return Ok(None) };
    let is_enough = |&(mended, failed): &(usize, usize)| mended > 1 && 5 * mended >= failed;
    let Some((mended, failed)) = tested.mended_by(&edited).filter(is_enough) else {
        return Ok(None);
    };
    // Where most of a program is missing, no one line is to blame.
    let is_unfinished = tested.looks_unfinished(Some(&edited));
    if tested.lacks_a_name(report) {
        tested.name_what_is_left(&[edited], report)?;
    }
    let source = context.builder.source();
    let lead = wording::of_partial_repair(source, draft, mended, failed, report.nouns);
    Ok(lead.filter(|_| !is_unfinished))
}

/// Undoes each edit of a repair in turn. What is then left is one fault, which may have a name, or
/// none, if the edit was needless.
fn simplest(context: &Context, repair: Repair, report: &mut Report) -> Result<Repair, BoxError> {
    let count = repair.draft.steps.len();
    let lacks_a_name = context.tested.lacks_a_name(report);
    let mut copies: Vec<Retested> = Vec::new();
    for index in (0..count).filter(|_| count > 1) {
        // The last edit was needed, or the search would have ended before it.
        let may_be_needless = index + 1 < count;
        let Some(draft) = repair.draft.without(index).filter(|_| lacks_a_name || may_be_needless)
        else {
            continue;
        };
        let Some(runner) = context.build_plain(&draft.text)? else { continue };
        if may_be_needless
            && let (Proof::Passed(passed), _) = context.tested.prove(&*runner, &draft.text, &[])?
        {
            return Ok(Repair { draft, passed });
        }
        if lacks_a_name {
            copies.extend(context.tested.retest(runner)?);
        }
    }
    context.tested.name_what_is_left(&copies, report)?;
    Ok(repair)
}
