//! Looks for up to three mutations that make a program pass, one mutation a round.

use std::ops::Range;

use super::code::Code;
use super::environment::{BuiltSchemata, Environment};
use super::mutant::Mutant;
use super::mutation::{Category, Mutation};
use super::mutations::{self, FailedTest, Symptoms};
use super::printed_by;
use super::schemata::Schemata;
use super::screening::{Candidate, PartialRepair, Screening};
use crate::check::{Failure, Job, NotAllowed, Passed, Proof, SearchNote};
use crate::exercise::{BoxError, Message};
use crate::text::words;

const MOST_MUTATIONS: usize = 3;
/// For the first mutation, the second and the third. A program rarely has several unusual faults.
const HIGHEST_COST: [u8; MOST_MUTATIONS] = [9, 6, 5];
/// Failing tests that a round may start from, if the one before led nowhere.
const TARGETS: usize = 3;
/// After the first mutation, the search goes on from this many of the best.
const BRANCHES: usize = 2;
/// What may be spent at a time on mutations that need a build each.
const RUNS_FOR_PLAIN_BUILDS: usize = 2000;
/// This many failing tests have their outputs compared with the literals.
const MOST_FAILED_TESTS: usize = 16;

pub struct Repair {
    pub mutant: Mutant,
    pub passed: Passed,
}

type Found = Result<Option<Repair>, BoxError>;

pub struct Search<'a> {
    env: &'a Environment<'a>,
    /// The tests that mutations are tried on. One that a proof fails on joins them.
    pool: Vec<Job>,
    /// The failure that is shown first.
    shown: &'a Failure,
    pub has_few_answers: bool,
    /// With the mutation that helped most, in case no repair is found.
    pub partial: Option<Mutant>,
    /// The statement that printed the first wrong output of the failure that is shown.
    pub printer: Option<Range<usize>>,
    /// Why the usual mutations of the student's source were not tried.
    pub obstacle: Option<SearchNote>,
}

impl<'a> Search<'a> {
    pub fn new(env: &'a Environment<'a>, shown: &'a Failure) -> Result<Self, BoxError> {
        Ok(Self {
            env,
            pool: env.baseline.pool(&shown.case)?,
            shown,
            has_few_answers: env.baseline.has_few_answers()?,
            partial: None,
            printer: None,
            obstacle: None,
        })
    }

    pub fn run(&mut self) -> Found {
        let failures = self.env.baseline.outputs_of_failures(&self.pool);
        self.search_from(&Mutant::new(&self.env.builder.source().text()), &failures)
    }

    fn search_from(&mut self, mutant: &Mutant, failures: &[(Job, String)]) -> Found {
        let mut partials = Vec::new();
        if let Some(repair) = self.round(mutant, failures, &mut partials)? {
            return Ok(Some(repair));
        }
        let branches = if mutant.mutations.is_empty() { BRANCHES } else { 1 };
        let mut places = Vec::new();
        for partial in partials {
            if places.len() == branches || places.contains(&partial.mutation.highlights) {
                continue;
            }
            let next = mutant.with(&partial.mutation);
            if places.is_empty() && partial.fixes_a_test && self.partial.is_none() {
                self.partial = Some(next.clone());
            }
            places.push(partial.mutation.highlights);
            if next.mutations.len() < self.most_mutations()
                && !self.env.budget.is_spent()
                && let Some(repair) = self.search_from(&next, &partial.failures)?
            {
                return Ok(Some(repair));
            }
        }
        Ok(None)
    }

    /// A few tests let wrong repairs through, and more so with each mutation.
    fn most_mutations(&self) -> usize {
        if self.has_few_answers { 1 } else { MOST_MUTATIONS }
    }

    /// Looks for one more mutation that repairs `mutant`. Failing that, it leaves in `leads` those
    /// that help, the best first.
    fn round(
        &mut self,
        mutant: &Mutant,
        failures: &[(Job, String)],
        leads: &mut Vec<PartialRepair>,
    ) -> Found {
        let (env, depth) = (self.env, mutant.mutations.len());
        let tree = env.parse(&mutant.text);
        let Some(code) = Code::read(&tree, env.language.spec()) else {
            self.note(SearchNote::TooLarge, mutant);
            return Ok(None);
        };
        let plainly = |search: &mut Self, mutations: Vec<Mutation>, leads: &mut Vec<_>| {
            let mutations = mutations.into_iter().map(|mutation| mutation.tidied(&code));
            search.by_plain_builds(mutations, mutant, failures.first().map(|(job, _)| job), leads)
        };
        let crash_line = self.crash_line().filter(|_| depth == 0);
        let symptoms = Symptoms { failed_tests: failed_tests(failures), crash_line };
        let mut all = mutations::all(&code, &symptoms);
        all.retain(|mutation| mutation.cost <= HIGHEST_COST[depth]);
        if let Some(review) = env.review(&tree) {
            if let Some(first) = review.not_allowed.into_iter().next() {
                // A misspelt or undefined name is on no list, but the fixed copy may run.
                all.retain(|it| may_remove(it, &first) && env.may_run(&mutant.with(it).text));
                self.note(SearchNote::NeedsSandbox(first), mutant);
                return plainly(self, all, &mut Vec::new());
            }
            all.retain(|mutation| !review.phrases.iter().any(|phrase| mutation.cuts_into(phrase)));
        }
        // Any other mutation that passes would only work around the variable that has no value.
        if let Some(variable) = self.shown.uninitialised.as_ref().filter(|_| depth == 0) {
            let initialises = |mutation: &mut Mutation| {
                let mut changed = mutation.changes.iter().map(|it| &code.text[it.range.clone()]);
                mutation.category == Category::Declaration && changed.any(|it| it == variable.name)
            };
            let first = all.extract_if(.., initialises).collect();
            if let Some(repair) = plainly(self, first, &mut Vec::new())? {
                return Ok(Some(repair));
            }
        }
        let empty = Schemata::new(&code);
        let (in_schemata, mut others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|it| empty.can_hold(it));
        // These need a build each, so only the cheapest get one before the leads are followed.
        let mut cheap = Vec::from_iter(others.extract_if(.., |it| it.cost <= 2 && depth == 0));

        let (mut rest, mut partials) = (&in_schemata[..], Vec::new());
        while !rest.is_empty() && !env.budget.is_spent() {
            let Some(build) = env.build_schemata(&code, rest)? else {
                if rest.len() == in_schemata.len() && !env.budget.ran_out_of_time() {
                    self.note(SearchNote::NoSchemata, mutant);
                }
                break;
            };
            let (mutations, later) = rest.split_at(build.taken);
            let mut screening = self.start_screening(build, mutations, mutant)?;
            if let Some(repair) = self.proved_repair(&mut screening, mutant)? {
                return Ok(Some(repair));
            }
            if let Some(repair) = plainly(self, std::mem::take(&mut cheap), leads)? {
                return Ok(Some(repair));
            }
            let attempts = if self.has_few_answers { 1 } else { TARGETS - depth };
            for attempt in 0..attempts {
                if depth + 1 < MOST_MUTATIONS && partials.is_empty() {
                    partials = screening.partials(attempt)?;
                }
            }
            if partials.is_empty() && depth + 1 < self.most_mutations() {
                partials.extend(screening.best_trade()?);
            }
            // The costlier mutations are worth another build only if these were no help.
            rest = if partials.is_empty() { later } else { &[] };
        }
        if partials.is_empty() || self.most_mutations() == 1 {
            cheap.extend(others);
        }
        leads.extend(partials);
        plainly(self, cheap, &mut Vec::new())
    }

    /// What stops a later round is about a mutant, so the student is not told.
    fn note(&mut self, obstacle: SearchNote, mutant: &Mutant) {
        if mutant.mutations.is_empty() {
            self.obstacle = Some(obstacle);
        }
    }

    /// The line of the source's whole text on which the failure that is shown crashed.
    fn crash_line(&self) -> Option<usize> {
        let place = self.shown.crash.as_ref()?.place.as_ref()?;
        let source = self.env.builder.source();
        Some(source.lines_before(source.index_of(place.file.as_deref())) + place.line)
    }

    fn start_screening(
        &mut self,
        build: BuiltSchemata,
        mutations: &[Mutation],
        mutant: &Mutant,
    ) -> Result<Screening<'a>, BoxError> {
        let BuiltSchemata { schemata, runner, .. } = build;
        let mut screening = Screening::new(self.env, runner);
        screening.add_tests(&self.pool)?;
        if mutant.mutations.is_empty() && self.printer.is_none() {
            let test = screening.tests.iter().find(|test| test.job.case == self.shown.case);
            let printer = |test| printed_by::first_wrong_printer(&schemata, test, self.shown);
            self.printer = test.and_then(printer);
        }
        let removals = printed_by::surplus_printing(&schemata, &screening.tests);
        let mutations = removals.into_iter().chain(mutations.iter().cloned());
        let candidate = |mutation: Mutation| {
            let selection = schemata.selection(&mutation)?;
            Some(Candidate { selection, mutation: mutation.tidied(schemata.code) })
        };
        screening.set_candidates(mutations.filter_map(candidate).collect());
        Ok(screening)
    }

    fn proved_repair(&mut self, screening: &mut Screening, mutant: &Mutant) -> Found {
        // What is found as the budget ends still gets its proof, but only the first.
        let mut is_last = false;
        while !is_last && let Some(mutation) = screening.next_repair()? {
            is_last = self.env.budget.is_spent();
            let mutant = mutant.with(&mutation);
            match self.env.prove(&mutant.text, &[])? {
                Some(Proof::Passed(passed)) => return Ok(Some(Repair { mutant, passed })),
                Some(Proof::Failed(it)) if self.add_to_pool(&it) => screening.add_tests(&[it])?,
                Some(Proof::Failed(_)) | None => {}
            }
        }
        Ok(None)
    }

    /// Returns whether it is new.
    fn add_to_pool(&mut self, job: &Job) -> bool {
        let is_new = self.pool.iter().all(|known| known.case != job.case);
        self.pool.extend(is_new.then(|| job.clone()));
        is_new
    }

    /// For mutations that do not fit into schemata, such as a wider type. A proof stops at its first
    /// failure, so a mutation joins the `leads` only if it has cost 1 and fixes the `first` test.
    fn by_plain_builds(
        &mut self,
        mutations: impl Iterator<Item = Mutation>,
        mutant: &Mutant,
        first: Option<&Job>,
        leads: &mut Vec<PartialRepair>,
    ) -> Found {
        let (budget, first) = (&self.env.budget, Vec::from_iter(first.cloned()));
        let most = (RUNS_FOR_PLAIN_BUILDS / budget.costs.plain_build).clamp(2, 20);
        for mutation in mutations.take(most).take_while(|_| !budget.is_spent()) {
            let mutant = mutant.with(&mutation);
            let job = match self.env.prove(&mutant.text, &first)? {
                Some(Proof::Passed(passed)) => return Ok(Some(Repair { mutant, passed })),
                Some(Proof::Failed(job)) => job,
                None => continue,
            };
            if mutation.cost == 1 && first.iter().any(|it| it.case != job.case) {
                leads.push(PartialRepair { mutation, fixes_a_test: true, failures: Vec::new() });
                self.add_to_pool(&job);
            }
        }
        Ok(None)
    }
}

/// Whether `mutation` changes what is not allowed, or adds a statement that starts with its name.
fn may_remove(mutation: &Mutation, it: &NotAllowed) -> bool {
    mutation.changes.iter().any(|change| match change.point {
        Some(_) => words(&change.text).next() == it.name.as_deref(),
        None => change.range.contains(&it.offset),
    })
}

fn failed_tests(failures: &[(Job, String)]) -> Vec<FailedTest> {
    let test = |(job, actual): &(Job, String)| FailedTest {
        input: job.case.input().to_owned(),
        expected: Message::lines(&job.expected),
        actual: actual.clone(),
    };
    failures.iter().take(MOST_FAILED_TESTS).map(test).collect()
}
