//! How long a check of a slow program takes, on a clock that only the program's runs move.

use super::*;

const LIMIT: Duration = Duration::from_secs(2);
const LARGE: Sum = Sum { largest: 10_000, refuses: |_| false };

fn total(input: &str) -> u64 {
    numbers(input).iter().sum()
}

/// The report, and when the first failure was told.
fn check_with(haste: Haste, program: &Fake, exercise: &Sum) -> (Report, Option<Duration>) {
    let told = Mutex::new(None);
    let listener = |progress: Progress| {
        if let Progress::Failed { .. } = progress {
            told.lock().unwrap().get_or_insert(program.elapsed());
        }
    };
    let request = Request { haste, ..Request::new(vec![exercise]) };
    (check(&request, program, &listener).unwrap().0, told.into_inner().unwrap())
}

#[test]
fn a_slow_program_is_told_so_after_one_time_limit_and_has_its_report_within_five() {
    let work =
        |input: &str| Duration::from_secs_f64((total(input) as f64 / 20_000.0).powi(8) * 2.0);
    let program = Fake { work: Some(work), ..Fake::printing(right_sum) };
    let (report, told) = check_with(Haste::AfterALimit, &program, &LARGE);
    assert!(
        told.unwrap() < LIMIT * 11 / 10 && program.elapsed() < 5 * LIMIT,
        "{:?}",
        program.elapsed()
    );
    let [Failure { case, notes, verdict: Verdict::TimeLimit, .. }] = &report.failures[..] else {
        panic!("{report:?}")
    };
    let [Note::RightWhereItFinishes { finished, is_slow: true, .. }] = &notes[..] else {
        panic!("{notes:?}")
    };
    assert!(work(finished.input()) <= LIMIT && work(case.input()) > LIMIT);
}

fn hangs_from_fifty(input: &str) -> Duration {
    if numbers(input).iter().any(|&it| it >= 50) { Duration::MAX } else { Duration::ZERO }
}

#[test]
fn an_endless_loop_is_shrunk_in_brief_runs_and_is_not_called_slow() {
    let program = Fake { work: Some(hangs_from_fifty), ..Fake::printing(right_sum) };
    let (report, _) = check_with(Haste::AfterALimit, &program, &SUM);
    assert!(program.elapsed() < 4 * LIMIT, "{:?}", program.elapsed());
    assert!(hangs_from_fifty(report.failures[0].case.input()) > LIMIT);
    assert_eq!(numbers(report.failures[0].case.input()).len(), 1);
    assert!(!report.failures[0].is_only_slow());
}

#[test]
fn a_brief_run_that_does_not_finish_is_no_failure() {
    // Only the longest inputs are out of time, and all others are too much for a brief run.
    let longest =
        suite(&SUM, 0, DEFAULT_CASES, Vec::new()).iter().map(|it| numbers(it.input()).len()).max();
    assert!(longest >= Some(3));
    let work =
        |input: &str| Duration::from_millis(if numbers(input).len() < 3 { 200 } else { 3000 });
    let program = Fake { work: Some(work), ..Fake::printing(right_sum) };
    let (report, _) = check_with(Haste::AfterALimit, &program, &SUM);
    assert!(report.failed_cases.iter().all(|(case, _)| work(case.input()) > LIMIT));
    assert!(work(report.failures[0].case.input()) > LIMIT && report.warnings.is_empty());
}

#[test]
fn a_slow_program_with_a_wrong_answer_is_not_called_right() {
    let work = |input: &str| Duration::from_secs(total(input) / 100);
    let program = Fake { work: Some(work), ..Fake::printing(skips_large_numbers) };
    let (report, _) = check_with(Haste::AfterALimit, &program, &SUM);
    let verdicts: Vec<_> = report.failures.iter().map(|it| it.verdict).collect();
    assert_eq!(verdicts, [Verdict::WrongAnswer, Verdict::TimeLimit]);
    let notes = report.failures.iter().flat_map(|it| &it.notes);
    assert!(!notes.into_iter().any(|it| matches!(it, Note::RightWhereItFinishes { .. })));
}

#[test]
fn a_mark_rests_on_the_first_cases_of_the_suite_alone() {
    let program = Fake { work: Some(hangs_from_fifty), ..Fake::printing(right_sum) };
    let (report, _) = check_with(Haste::None, &program, &SUM);
    let cases = suite(&SUM, 0, DEFAULT_CASES, Vec::new());
    let mut hanging =
        cases.iter().enumerate().filter(|(_, it)| hangs_from_fifty(it.input()) > LIMIT);
    assert_eq!((report.cases.run, report.cases.failed), (hanging.nth(3).unwrap().0 + 1, 4));
}

#[test]
fn only_a_wrong_program_that_starts_slowly_has_its_suite_cut_short() {
    let run = |haste, starts_slowly, print: fn(&str) -> String| {
        let (report, told) =
            check_with(haste, &Fake { starts_slowly, ..Fake::printing(print) }, &SUM);
        (report.cases.run, told.is_some())
    };
    assert_eq!(run(Haste::AfterAnyFailure, true, skips_large_numbers), (128, true));
    assert_eq!(run(Haste::AfterAnyFailure, true, right_sum), (DEFAULT_CASES, false));
    assert_eq!(run(Haste::AfterAnyFailure, false, skips_large_numbers), (DEFAULT_CASES, false));
    assert_eq!(run(Haste::AfterALimit, true, skips_large_numbers), (DEFAULT_CASES, true));
}

#[test]
fn a_program_that_is_slow_after_a_few_small_inputs_is_still_told_that_it_was_right() {
    let work = |input: &str| Duration::from_millis([0, 1, 500, 3000][numbers(input).len().min(3)]);
    let program = Fake { work: Some(work), ..Fake::printing(right_sum) };
    let (report, _) = check_with(Haste::AfterALimit, &program, &Sum { largest: 2, ..SUM });
    assert!(report.failures[0].is_right_where_it_finishes(), "{report:?}");
}
