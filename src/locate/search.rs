//! Looks for up to three mutations that make a program pass, one mutation a round.

use itertools::Itertools;

use super::code::Code;
use super::environment::{BuiltSchemata, Environment};
use super::mutant::Mutant;
use super::mutation::{Category, Mutation};
use super::mutations::{self, FailedTest, Symptoms};
use super::partials::PartialRepair;
use super::printed_by;
use super::schemata::Schemata;
use super::screening::{Candidate, Screening};
use crate::check::{Failure, Job, NotAllowed, Passed, Proof, SearchNote};
use crate::exercise::{BoxError, Message};
use crate::text::words;

const MOST_MUTATIONS: usize = 3;
/// For the first mutation, the second and the third. A program rarely has several unusual faults.
const HIGHEST_COST: [u8; MOST_MUTATIONS] = [9, 6, 5];
/// The same where few answers are known. They let wrong repairs through, and more so with each
/// mutation.
const HIGHEST_COST_FOR_FEW_ANSWERS: [u8; MOST_MUTATIONS] = [9, 5, 2];
/// With fewer different answers than this, a wrong program is often right by luck.
const VARIED_ANSWERS: usize = 5;
/// Failing tests that the first round starts from. Each later round has one fewer.
const TARGETS: usize = 3;
/// After the first mutation and after the second, the search goes on from this many of the best.
const BRANCHES: [usize; MOST_MUTATIONS] = [3, 2, 0];
/// What may be spent at a time on mutations that need a build each.
const RUNS_FOR_PLAIN_BUILDS: usize = 2000;

pub struct Repair {
    pub mutant: Mutant,
    pub passed: Passed,
}

struct Postponed {
    mutant: Mutant,
    mutations: Vec<Mutation>,
    /// A test that the mutant fails.
    failing: Option<Job>,
}

type Found = Result<Option<Repair>, BoxError>;

pub struct Search<'a> {
    env: &'a Environment<'a>,
    /// The tests that mutations are tried on. One that a proof fails on joins them.
    pub pool: Vec<Job>,
    /// The report's failures, one of each kind.
    shown: &'a [Failure],
    pub has_few_answers: bool,
    /// In case no repair is found: the mutants that helped, each with its count of the pool's tests
    /// that still fail.
    helpful: Vec<(Mutant, usize)>,
    /// Mutations that need a build each. They get what the rest of the search leaves of the budget.
    postponed: Vec<Postponed>,
    /// Why the usual mutations of the student's source were not tried.
    pub obstacle: Option<SearchNote>,
}

impl<'a> Search<'a> {
    pub fn new(env: &'a Environment<'a>, shown: &'a [Failure]) -> Result<Self, BoxError> {
        Ok(Self {
            env,
            pool: env.baseline.pool(&Vec::from_iter(shown.iter().map(|it| it.case.clone())))?,
            shown,
            has_few_answers: env.baseline.has_few_answers()?,
            helpful: Vec::new(),
            postponed: Vec::new(),
            obstacle: None,
        })
    }

    pub fn run(&mut self) -> Found {
        let failures = self.env.baseline.outputs_of_failures(&self.pool);
        let original = Mutant::new(&self.env.builder.source().text());
        if let Some(repair) = self.search_from(&original, &failures)? {
            return Ok(Some(repair));
        }
        for Postponed { mutant, mutations, failing } in std::mem::take(&mut self.postponed) {
            let (mutations, leads) = (mutations.into_iter(), &mut Vec::new());
            if let Some(repair) =
                self.by_plain_builds(mutations, &mutant, failing.as_ref(), leads)?
            {
                return Ok(Some(repair));
            }
        }
        Ok(None)
    }

    /// The mutant that helped most, and if that has several mutations, the best that has one.
    pub fn partial_repairs(&self) -> impl Iterator<Item = &Mutant> {
        let best = |most: usize| {
            let mutants = self.helpful.iter().filter(|(it, _)| it.mutations.len() <= most);
            mutants.min_by_key(|(_, failing)| *failing).map(|(mutant, _)| mutant)
        };
        let several = best(MOST_MUTATIONS).filter(|it| it.mutations.len() > 1);
        several.into_iter().chain(best(1))
    }

    fn search_from(&mut self, mutant: &Mutant, failures: &[(Job, String)]) -> Found {
        let mut partials = Vec::new();
        if let Some(repair) = self.round(mutant, failures, &mut partials)? {
            return Ok(Some(repair));
        }
        let partials = partials.into_iter().unique_by(|it| it.mutation.highlights.clone());
        for partial in partials.take(BRANCHES[mutant.mutations.len()]) {
            let next = mutant.with(&partial.mutation);
            if partial.is_lead && self.is_lead(mutant) {
                self.helpful.push((next.clone(), partial.failures.len()));
            }
            if self.may_follow(&partial.mutation)
                && !self.env.budget.is_spent()
                && let Some(repair) = self.search_from(&next, &partial.failures)?
            {
                return Ok(Some(repair));
            }
        }
        Ok(None)
    }

    /// On a few tests a mutation may help by luck, unless their answers are hard to hit.
    fn may_follow(&self, mutation: &Mutation) -> bool {
        let answers = self.pool.iter().map(|job| Message::lines(&job.expected)).unique().count();
        let is_telling =
            answers >= VARIED_ANSWERS && mutation.cost <= HIGHEST_COST_FOR_FEW_ANSWERS[1];
        !self.has_few_answers || mutation.is_obvious() || is_telling
    }

    /// Whether the mutations of `mutant` are worth showing, with or without a repair.
    fn is_lead(&self, mutant: &Mutant) -> bool {
        let is_helpful = self.helpful.iter().any(|(it, _)| it.text == mutant.text);
        is_helpful || mutant.mutations.iter().all(|it| it.category.is_about_output())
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
        let symptoms = Symptoms { failed_tests: FailedTest::all(failures), crash_line };
        let mut all = mutations::all(&code, &symptoms);
        let limits = if self.has_few_answers { HIGHEST_COST_FOR_FEW_ANSWERS } else { HIGHEST_COST };
        all.retain(|mutation| mutation.cost <= limits[depth]);
        if let Some(review) = env.review(&tree) {
            if let Some(first) = review.not_allowed.into_iter().next() {
                // A misspelt or undefined name is on no list, but the fixed copy may run.
                all.retain(|it| may_remove(it, &first) && env.may_run(&mutant.with(it).text));
                self.note(SearchNote::NeedsSandbox(first), mutant);
                return plainly(self, all, &mut Vec::new());
            }
            all.retain(|mutation| !mutation.cuts_into(&review.phrases));
        }
        // Any other mutation that passes would only work around the variable that has no value.
        if let Some(variable) = self.shown[0].uninitialised.as_ref().filter(|_| depth == 0) {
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
        // These need a build each, so only the cheapest get one now.
        let mut cheap = Vec::from_iter(others.extract_if(.., |it| it.cost <= 2));

        let (mut rest, mut partials) = (&in_schemata[..], Vec::new());
        while !rest.is_empty() && !env.budget.is_spent() {
            let Some(build) = env.build_schemata(&code, rest)? else {
                if rest.len() == in_schemata.len() && !env.budget.ran_out_of_time() {
                    self.note(SearchNote::NoSchemata, mutant);
                }
                break;
            };
            let (mutations, later) = rest.split_at(build.taken);
            let mut screening = self.start_screening(build, mutations)?;
            if let Some(repair) = self.proved_repair(&mut screening, mutant)? {
                return Ok(Some(repair));
            }
            if let Some(repair) = plainly(self, std::mem::take(&mut cheap), leads)? {
                return Ok(Some(repair));
            }
            let goes_on = depth + 1 < MOST_MUTATIONS;
            if goes_on {
                partials = screening.partials(self.shown, TARGETS - depth)?;
            }
            if partials.is_empty() && goes_on && !self.has_few_answers {
                partials.extend(screening.best_trade()?);
            }
            // The costlier mutations are worth another build only if these were no help.
            rest = if partials.is_empty() { later } else { &[] };
        }
        leads.extend(partials);
        let mutations = others.into_iter().map(|mutation| mutation.tidied(&code)).collect();
        let failing = failures.first().map(|(job, _)| job.clone());
        self.postponed.push(Postponed { mutant: mutant.clone(), mutations, failing });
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
        let place = self.shown[0].crash.as_ref()?.place.as_ref()?;
        let source = self.env.builder.source();
        Some(source.lines_before(source.index_of(place.file.as_deref())) + place.line)
    }

    fn start_screening(
        &self,
        build: BuiltSchemata,
        mutations: &[Mutation],
    ) -> Result<Screening<'a>, BoxError> {
        let BuiltSchemata { schemata, runner, .. } = build;
        let mut screening = Screening::new(self.env, runner);
        screening.add_tests(&self.pool)?;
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
            match self.env.prove(&mutant.text)? {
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
        let env = self.env;
        let with_source = |it: Mutation| Some((env.runnable(&mutant.with(&it).text)?, it));
        let (sources, mutations): (Vec<_>, Vec<_>) =
            mutations.take(most).filter_map(with_source).unzip();
        let affordable = mutations.into_iter().take_while(|_| !budget.is_spent());
        for (mutation, build) in affordable.zip(env.builder.build_unscreened(&sources)) {
            let mutant = mutant.with(&mutation);
            let job = match env.prove_built(build?, &mutant.text, &first)? {
                Some(Proof::Passed(passed)) => return Ok(Some(Repair { mutant, passed })),
                Some(Proof::Failed(job)) => job,
                None => continue,
            };
            if mutation.cost == 1 && first.iter().any(|it| it.case != job.case) {
                leads.push(PartialRepair { mutation, is_lead: true, failures: Vec::new() });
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
