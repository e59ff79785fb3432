//! Looks for up to three edits that make a program pass, one edit a round.

use std::ops::Range;

use super::allowed::NotAllowed;
use super::code::Code;
use super::context::{Context, SwitchedBuild};
use super::draft::Draft;
use super::edit::{Edit, Kind};
use super::edits::{self, Clues, Sample};
use super::sweep::{Candidate, Partial, Sweep};
use super::switched::Switched;
use super::traces;
use crate::check::{Failure, Job, Passed, Proof};
use crate::exercise::{BoxError, Message};
use crate::text::words;

const MOST_EDITS: usize = 3;
/// For the first edit, the second and the third. Several odd ones are seldom what is wrong.
const ODDEST: [u8; MOST_EDITS] = [9, 6, 5];
/// Failing tests that a round may start from, if the one before led nowhere.
const TARGETS: usize = 3;
/// After the first edit, the search goes on from so many of the best.
const BRANCHES: usize = 2;
/// What may be spent at a time on edits that need a build each.
const RUNS_FOR_PLAIN_BUILDS: usize = 2000;
/// So many failing tests have their outputs compared with the literals.
const SAMPLES: usize = 16;

pub struct Repair {
    pub draft: Draft,
    pub passed: Passed,
}

pub struct Search<'a> {
    context: &'a Context<'a>,
    /// The tests that edits are tried on. One that a proof fails on joins them.
    pool: Vec<Job>,
    /// The failure that is shown first.
    shown: &'a Failure,
    pub has_few_answers: bool,
    /// With the edit that helped most, in case no repair is found.
    pub partial: Option<Draft>,
    /// The statement that printed the first wrong output of the failure that is shown.
    pub printer: Option<Range<usize>>,
    pub obstacle: Option<Obstacle>,
}

/// Why the usual edits of the student's source were not tried.
pub enum Obstacle {
    TooLarge,
    NeedsSandbox(NotAllowed),
    NoSwitchedBuild,
}

/// What one round comes to.
enum Round {
    Repaired(Repair),
    /// The best first.
    Helped(Vec<Partial>),
}

impl<'a> Search<'a> {
    pub fn new(context: &'a Context<'a>, shown: &'a Failure) -> Result<Self, BoxError> {
        Ok(Self {
            context,
            pool: context.tested.pool(&shown.case)?,
            shown,
            has_few_answers: context.tested.has_few_answers()?,
            partial: None,
            printer: None,
            obstacle: None,
        })
    }

    pub fn run(&mut self) -> Result<Option<Repair>, BoxError> {
        let failures = self.context.tested.outputs_of_failures(&self.pool);
        self.go_on(&Draft::new(&self.context.builder.source().text()), &failures)
    }

    fn go_on(
        &mut self,
        draft: &Draft,
        failures: &[(Job, String)],
    ) -> Result<Option<Repair>, BoxError> {
        let partials = match self.round(draft, failures)? {
            Round::Repaired(repair) => return Ok(Some(repair)),
            Round::Helped(partials) => partials,
        };
        let branches = if draft.steps.is_empty() { BRANCHES } else { 1 };
        let mut places = Vec::new();
        for partial in partials {
            if places.len() == branches || places.contains(&partial.edit.marks) {
                continue;
            }
            let next = draft.with(&partial.edit);
            if places.is_empty() && partial.mends_a_test && self.partial.is_none() {
                self.partial = Some(next.clone());
            }
            places.push(partial.edit.marks);
            if next.steps.len() < self.most_edits()
                && !self.context.budget.is_spent()
                && let Some(repair) = self.go_on(&next, &partial.failures)?
            {
                return Ok(Some(repair));
            }
        }
        Ok(None)
    }

    /// A few tests let wrong repairs through, and more so with each edit.
    fn most_edits(&self) -> usize {
        if self.has_few_answers { 1 } else { MOST_EDITS }
    }

    fn round(&mut self, draft: &Draft, failures: &[(Job, String)]) -> Result<Round, BoxError> {
        let context = self.context;
        let tree = context.parse(&draft.text);
        let Some(code) = Code::read(&tree, context.dialect) else {
            self.note(Obstacle::TooLarge, draft);
            return Ok(Round::Helped(Vec::new()));
        };
        let crash_line = self.crash_line().filter(|_| draft.steps.is_empty());
        let mut all = edits::all(&code, &Clues { samples: samples(failures), crash_line });
        all.retain(|edit| edit.oddness <= ODDEST[draft.steps.len()]);
        if let Some(review) = context.review(&tree) {
            if let Some(first) = review.not_allowed.into_iter().next() {
                // A misspelt or undefined name is on no list, but the mended copy may run.
                all.retain(|edit| {
                    may_remove(edit, &first) && context.may_run(&draft.with(edit).text)
                });
                self.note(Obstacle::NeedsSandbox(first), draft);
                return Ok(match self.by_plain_builds(&code, all, draft, failures)? {
                    Round::Helped(_) => Round::Helped(Vec::new()),
                    repaired => repaired,
                });
            }
            all.retain(|edit| !review.phrases.iter().any(|phrase| edit.cuts_into(phrase)));
        }
        // Any other edit that passes would only work around the variable that has no value.
        if let Some(variable) = self.shown.uninitialised.as_ref().filter(|_| draft.steps.is_empty())
        {
            let gives_it_a_value = |edit: &mut Edit| {
                let mut changed = edit.changes.iter().map(|it| &code.text[it.range.clone()]);
                edit.kind == Kind::Declaration && changed.any(|text| text == variable.name)
            };
            let first = all.extract_if(.., gives_it_a_value).collect();
            match self.by_plain_builds(&code, first, draft, failures)? {
                Round::Helped(_) => {}
                repaired => return Ok(repaired),
            }
        }
        let empty = Switched::new(&code);
        let (switchable, others): (Vec<Edit>, Vec<Edit>) =
            all.into_iter().partition(|edit| empty.can_hold(edit));
        // A build each costs much, so only the most natural get one before the leads are followed.
        let (mut natural, odd): (Vec<Edit>, Vec<Edit>) =
            others.into_iter().partition(|edit| edit.oddness <= 2 && draft.steps.is_empty());

        let (mut obvious, mut partials) = (Vec::new(), Vec::new());
        let mut rest = &switchable[..];
        while !rest.is_empty() && !context.budget.is_spent() {
            let Some(build) = context.build_switched(&code, rest)? else {
                if rest.len() == switchable.len() && !context.budget.ran_out_of_time() {
                    self.note(Obstacle::NoSwitchedBuild, draft);
                }
                break;
            };
            let (edits, later) = rest.split_at(build.taken);
            let mut sweep = self.start_sweep(&code, build, edits, draft)?;
            if let Some(repair) = self.proved_repair(&mut sweep, draft)? {
                return Ok(Round::Repaired(repair));
            }
            let natural = std::mem::take(&mut natural);
            match self.by_plain_builds(&code, natural, draft, failures)? {
                Round::Helped(helping) => obvious.extend(helping),
                repaired => return Ok(repaired),
            }
            let attempts = if self.has_few_answers { 1 } else { TARGETS - draft.steps.len() };
            for attempt in 0..attempts {
                if draft.steps.len() + 1 < MOST_EDITS && (attempt == 0 || partials.is_empty()) {
                    partials.extend(sweep.partials(attempt)?);
                }
            }
            if partials.is_empty() && draft.steps.len() + 1 < self.most_edits() {
                partials.extend(sweep.best_trade()?);
            }
            // The odder edits are worth another build only if these were no help.
            rest = if partials.is_empty() { later } else { &[] };
        }
        let is_last_hope = partials.is_empty() || self.most_edits() == 1;
        let left = natural.into_iter().chain(odd.into_iter().filter(|_| is_last_hope)).collect();
        if let repaired @ Round::Repaired(_) = self.by_plain_builds(&code, left, draft, failures)? {
            return Ok(repaired);
        }
        Ok(Round::Helped(obvious.into_iter().chain(partials).collect()))
    }

    /// What stops a later round is about an edited copy, and no news for the student.
    fn note(&mut self, obstacle: Obstacle, draft: &Draft) {
        if draft.steps.is_empty() {
            self.obstacle = Some(obstacle);
        }
    }

    /// The line of the source's whole text on which the failure that is shown crashed.
    fn crash_line(&self) -> Option<usize> {
        let place = self.shown.crash.as_ref()?.place.as_ref()?;
        let source = self.context.builder.source();
        Some(source.lines_before(source.index_of(place.file.as_deref())) + place.line)
    }

    fn start_sweep(
        &mut self,
        code: &Code,
        build: SwitchedBuild,
        edits: &[Edit],
        draft: &Draft,
    ) -> Result<Sweep<'a>, BoxError> {
        let SwitchedBuild { switched, runner, .. } = build;
        let mut sweep = Sweep::new(self.context, runner, &self.pool)?;
        if draft.steps.is_empty() && self.printer.is_none() {
            let test = sweep.tests.iter().find(|test| test.job.case == self.shown.case);
            self.printer = test
                .and_then(|test| traces::first_wrong_printer(code, &switched, test, self.shown));
        }
        let edits = traces::surplus_printing(code, &switched, &sweep.tests)
            .into_iter()
            .chain(edits.iter().cloned());
        let candidate = |edit: Edit| {
            let choice = switched.choice(&edit)?;
            Some(Candidate { choice, edit: edit.tidied(code) })
        };
        sweep.set_candidates(edits.filter_map(candidate).collect());
        Ok(sweep)
    }

    fn proved_repair(
        &mut self,
        sweep: &mut Sweep,
        draft: &Draft,
    ) -> Result<Option<Repair>, BoxError> {
        // What is found as the budget ends still gets its proof, but only the first.
        let mut is_last = false;
        while !is_last && let Some(edit) = sweep.next_repair()? {
            is_last = self.context.budget.is_spent();
            let draft = draft.with(&edit);
            match self.context.prove(&draft.text, &[])? {
                Some(Proof::Passed(passed)) => return Ok(Some(Repair { draft, passed })),
                Some(Proof::Failed(job)) if !self.has_in_pool(&job) => {
                    sweep.add_tests(std::slice::from_ref(&job))?;
                    self.pool.push(job);
                }
                Some(Proof::Failed(_)) | None => {}
            }
        }
        Ok(None)
    }

    fn has_in_pool(&self, job: &Job) -> bool {
        self.pool.iter().any(|known| known.case == job.case)
    }

    /// For edits that no switch can make, such as a wider type. A proof stops at its first failure,
    /// so an edit that is no repair is followed only if it has oddness 1 and mends the first test.
    fn by_plain_builds(
        &mut self,
        code: &Code,
        edits: Vec<Edit>,
        draft: &Draft,
        failures: &[(Job, String)],
    ) -> Result<Round, BoxError> {
        let first: Vec<Job> = failures.iter().take(1).map(|(job, _)| job.clone()).collect();
        let most = (RUNS_FOR_PLAIN_BUILDS / self.context.dialect.plain_build_cost).clamp(2, 20);
        let mut partials = Vec::new();
        for edit in edits.into_iter().take(most) {
            if self.context.budget.is_spent() {
                break;
            }
            let edit = edit.tidied(code);
            let draft = draft.with(&edit);
            match self.context.prove(&draft.text, &first)? {
                Some(Proof::Passed(passed)) => {
                    return Ok(Round::Repaired(Repair { draft, passed }));
                }
                Some(Proof::Failed(job))
                    if edit.oddness == 1 && first.iter().any(|it| it.case != job.case) =>
                {
                    partials.push(Partial { edit, mends_a_test: true, failures: Vec::new() });
                    if !self.has_in_pool(&job) {
                        self.pool.push(job);
                    }
                }
                Some(Proof::Failed(_)) | None => {}
            }
        }
        Ok(Round::Helped(partials))
    }
}

/// Whether `edit` changes what is not allowed, or adds a statement that starts with its name.
fn may_remove(edit: &Edit, it: &NotAllowed) -> bool {
    edit.changes.iter().any(|change| match change.gap {
        Some(_) => words(&change.text).next() == it.name.as_deref(),
        None => change.range.contains(&it.offset),
    })
}

fn samples(failures: &[(Job, String)]) -> Vec<Sample> {
    let sample = |(job, actual): &(Job, String)| Sample {
        input: job.case.input().to_owned(),
        expected: Message::lines(&job.expected),
        actual: actual.clone(),
    };
    failures.iter().take(SAMPLES).map(sample).collect()
}
