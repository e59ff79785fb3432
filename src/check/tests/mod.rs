//! Whole checks of programs that are only functions. That is fast, and reaches what real programs
//! hardly ever do.

mod models;
mod slow;
mod trouble;

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::RngExt;

use super::*;
use crate::exercise::random::Rng;
use crate::exercise::{BoxError, Exercise, Expected, Inputs, Size, Template, TestCase};
use crate::language::{Crash, Source};

type Behave = dyn Fn(&str, Start) -> (String, Ending) + Send + Sync;

/// A program, its builder and its clock.
#[derive(Clone)]
pub struct Fake {
    behave: Arc<Behave>,
    runs: Arc<AtomicU32>,
    clock: Arc<Mutex<Duration>>,
    time_per_run: Duration,
    /// The processor time that an input needs.
    work: Option<fn(&str) -> Duration>,
    starts_slowly: bool,
    source: Source,
}

impl Fake {
    fn new(behave: impl Fn(&str, Start) -> (String, Ending) + Send + Sync + 'static) -> Self {
        let (runs, clock, time_per_run, work, starts_slowly, source) = Default::default();
        Self { behave: Arc::new(behave), runs, clock, time_per_run, work, starts_slowly, source }
    }

    pub fn printing(print: impl Fn(&str) -> String + Send + Sync + 'static) -> Self {
        Self::new(move |input, _| (print(input), Ending::Exited))
    }

    fn check(&self, exercise: &dyn Exercise) -> Report {
        check(&Request::new(vec![exercise]), self, &|_| {}).unwrap().0
    }
}

impl Runner for Fake {
    fn run_batch(&self, batch: &[(RunInput, Start)], on_run: OnRun) -> Result<(), BoxError> {
        for (index, (input, start)) in batch.iter().enumerate() {
            self.runs.fetch_add(1, Ordering::Relaxed);
            let replies = input.dialogue.iter().flat_map(|dialogue| dialogue.replies.clone());
            let (stdout, ending) =
                (self.behave)(&(input.opening.clone() + &replies.collect::<String>()), *start);
            let limit = if input.is_brief { Limits::default().brief() } else { self.time_limit() };
            let work = self.work.map_or(Duration::ZERO, |work| work(&input.opening));
            *self.clock.lock().unwrap() += self.time_per_run + work.min(limit);
            let (stdout, ending) =
                if work > limit { (String::new(), Ending::TimeLimit) } else { (stdout, ending) };
            let warm = *start == Start::Warm && !self.starts_slowly && work <= limit;
            let (stdout, stderr) = (stdout.into(), String::new());
            let run = Run { stdout, stderr, ending, stalled: false, filled_memory: false, warm };
            if on_run(index, run).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn elapsed(&self) -> Duration {
        *self.clock.lock().unwrap()
    }

    fn starts_slowly(&self) -> bool {
        self.starts_slowly
    }
}

impl Builder for Fake {
    fn source(&self) -> &Source {
        &self.source
    }

    fn build(&self, _: &Source) -> Result<Built, BoxError> {
        Ok(Built {
            toolchain: "fake".into(),
            program: Ok(Box::new(self.clone())),
            warnings: Vec::new(),
        })
    }
}

/// An exercise with no steps, models or examples: add up some numbers, one on a line.
pub struct Sum {
    pub largest: u64,
    pub refuses: fn(&[u64]) -> bool,
}

const SUM: Sum = Sum { largest: 99, refuses: |_| false };

fn numbers(input: &str) -> Vec<u64> {
    input.lines().flat_map(str::parse).collect()
}

fn case(numbers: impl IntoIterator<Item = u64>) -> TestCase {
    TestCase::new(numbers.into_iter().map(|number| format!("{number}\n")).collect::<String>())
}

impl Exercise for Sum {
    fn name(&self) -> &str {
        "sum"
    }

    fn parse(&self, input: &str) -> Result<TestCase, BoxError> {
        Ok(case(numbers(input)))
    }

    fn expected(&self, cases: &[TestCase]) -> Result<Vec<Option<Expected>>, BoxError> {
        let total =
            |numbers: &[u64]| vec![Template::ANY.fill([numbers.iter().sum::<u64>().to_string()])];
        let all = cases.iter().map(|case| numbers(case.input()));
        Ok(all.map(|numbers| (!(self.refuses)(&numbers)).then(|| total(&numbers))).collect())
    }

    fn inputs(&self) -> &dyn Inputs {
        self
    }
}

impl Inputs for Sum {
    fn examples(&self) -> Vec<TestCase> {
        Vec::new()
    }

    fn smallest(&self) -> Option<TestCase> {
        None
    }

    fn edge_cases(&self) -> Vec<TestCase> {
        Vec::new()
    }

    fn small(&self) -> Vec<TestCase> {
        Vec::new()
    }

    fn random(&self, rng: &mut Rng) -> Option<TestCase> {
        Some(case((0..rng.random_range(0..6)).map(|_| rng.random_range(0..=self.largest))))
    }

    fn size(&self, case: &TestCase) -> Size {
        [vec![case.input().lines().count() as u64], numbers(case.input())].concat()
    }

    /// Each number is dropped, halved or lowered by one.
    fn shrink_candidates(&self, old: &TestCase) -> Vec<TestCase> {
        let (old, mut cases) = (numbers(old.input()), Vec::new());
        for (at, &number) in old.iter().enumerate() {
            for new in [&[][..], &[number / 2], &[number.saturating_sub(1)]] {
                cases.push(case([&old[..at], new, &old[at + 1..]].concat()));
            }
        }
        cases
    }
}

/// A program for [`Sum`] that leaves out the numbers from 50 on.
fn skips_large_numbers(input: &str) -> String {
    numbers(input).into_iter().filter(|&number| number < 50).sum::<u64>().to_string()
}

fn right_sum(input: &str) -> String {
    numbers(input).into_iter().sum::<u64>().to_string()
}

#[test]
fn an_exercise_with_no_steps_and_no_models_is_checked_and_shrunk() {
    let right = Fake::printing(right_sum).check(&SUM);
    assert_eq!((right.verdict, right.cases.run), (Verdict::Accepted, DEFAULT_CASES));

    let wrong = Fake::printing(skips_large_numbers).check(&SUM);
    let [failure] = &wrong.failures[..] else { panic!("{wrong:?}") };
    assert_eq!((failure.case.input(), &*failure.expected, &*failure.actual), ("50\n", "50\n", "0"));
    assert!(failure.step.is_none() && failure.mistakes.is_empty());
    assert_eq!(wrong.exercise.as_deref(), Some("sum"));
}

#[test]
fn an_input_that_the_exercise_refuses_is_never_run() {
    let picky = Sum { refuses: |numbers| numbers.len() < 2, ..SUM };
    let report = Fake::printing(|input| {
        assert!(numbers(input).len() >= 2);
        skips_large_numbers(input)
    })
    .check(&picky);
    assert_eq!(numbers(report.failures[0].case.input()).iter().sum::<u64>(), 50);
    assert_eq!([report.cases.run, report.cases.planned], [DEFAULT_CASES; 2]);

    let request = Request::new(vec![&Sum { largest: 9, refuses: |_| true }]);
    assert!(matches!(
        check(&request, &Fake::printing(right_sum), &|_| {}),
        Err(Error::NothingToRun)
    ));
}

#[test]
fn an_empty_input_can_be_shown() {
    let report =
        Fake::printing(|input| if input.is_empty() { "none".into() } else { right_sum(input) })
            .check(&SUM);
    let text = crate::report::terminal::plain_text(&report, Limits::default());
    assert!(text.contains("(no input)") && text.contains("got       none"), "{text}");
}
