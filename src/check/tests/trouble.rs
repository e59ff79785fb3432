//! What a check does when the runs, the clock or the checker itself let it down.

use super::*;

#[test]
fn workers_that_differ_from_fresh_processes_are_not_believed() {
    let program = Fake::new(|input, start| match start {
        Start::Fresh => (right_sum(input), Ending::Exited),
        Start::Warm => (skips_large_numbers(input), Ending::Exited),
    });
    let report = program.check(&SUM);
    assert!(report.verdict == Verdict::Accepted && report.warnings.is_empty(), "{report:?}");
}

#[test]
fn a_slow_diagnosis_is_cut_short_and_says_so() {
    let mut program = Fake::printing(skips_large_numbers);
    program.time_per_run = Duration::from_secs(10);
    let report = program.check(&SUM);
    assert_eq!(report.verdict, Verdict::WrongAnswer);
    assert!(matches!(report.failures[0].notes[..], [.., Note::ShrinkingTimedOut]), "{report:?}");
    // The suite, twelve repeats, and two runs to confirm what is shown.
    assert_eq!(program.runs.load(Ordering::Relaxed), DEFAULT_CASES as u32 + 12 + 2);
}

#[test]
fn a_panic_in_the_diagnosis_leaves_the_verdict_and_a_failing_case() {
    // A run after the suite's own is part of the diagnosis.
    let runs = AtomicU32::new(0);
    let program = Fake::printing(move |input| {
        assert!(runs.fetch_add(1, Ordering::Relaxed) < DEFAULT_CASES as u32, "a bug");
        skips_large_numbers(input)
    });
    let report = program.check(&SUM);
    let [failure] = &report.failures[..] else { panic!("{report:?}") };
    assert_eq!((report.verdict, failure.count), (Verdict::WrongAnswer, report.cases.failed));
    assert!(
        numbers(failure.case.input())[0] >= 50
            && matches!(failure.notes[..], [Note::DiagnosisPanicked])
    );
}
