//! Finds the places in an exercise's tests that hold a value or a list, by comparing many tests.
//!
//! A subject is read from the text just as its words say, so a poor guess here can make a fact
//! useless, but not false.

use itertools::Itertools;

use super::reading::{select, split};
use crate::check::condition::{Argument, Lines, Origin, Part, Subject, Unit};
use crate::check::diagnose::messages::{answer_lines, has_one_answer};
use crate::check::diagnose::scan;
use crate::check::test_result::TestResult;
use crate::exercise::{Exercise, NamedValues};

/// Nobody counts further than this to find a line, or a value on a line.
const MOST_PLACES: usize = 6;
const MOST_KEYWORDS: usize = 10;
const MOST_SUBJECTS: usize = 24;
/// A shorter name, such as `a`, tells a student less than a place does.
const SHORTEST_NAME: usize = 3;
/// With more bytes than this on average, an output is a picture or a table.
const LONGEST_ANSWER: usize = 200;

/// The lines of each test.
type Tests<'t> = [Vec<&'t str>];

/// Those that a reader finds most easily come first.
pub fn subjects(exercise: &dyn Exercise, results: &[&TestResult]) -> Vec<Subject> {
    let tests = results.iter().map(|it| it.case.input().lines().collect_vec()).collect_vec();
    let mut subjects = named(exercise, results);
    subjects.extend(match exercise.interface().calls {
        Some(_) => of_calls(&tests),
        None => of_lines(&tests),
    });
    subjects.truncate(MOST_SUBJECTS);
    if results.iter().all(|it| has_one_answer(exercise, it)) {
        subjects.extend(of_answers(exercise, results));
    }
    subjects
}

fn many(origin: Origin, unit: Unit) -> Subject {
    Subject { origin, unit, is_single: false }
}

fn named(exercise: &dyn Exercise, results: &[&TestResult]) -> Vec<Subject> {
    // An example of calls need not fit the description.
    let mut all =
        results.iter().take(MOST_PLACES).map(|it| exercise.inputs().named_values(&it.case));
    let named = all.find(|it| !it.is_empty()).into_iter().flatten();
    let subject = |it: NamedValues| Subject {
        is_single: !it.is_list && !it.is_repeated,
        origin: Origin::Named { name: it.name, is_list: it.is_list },
        unit: Unit::Value,
    };
    named.filter(|it| it.name.chars().count() >= SHORTEST_NAME).map(subject).collect()
}

fn of_lines(tests: &Tests) -> Vec<Subject> {
    let Some((fewest, most)) = tests.iter().map(Vec::len).minmax().into_option() else {
        return Vec::new();
    };
    let rest = |after, before_last| Lines::Rest { after, before_last };
    if most == 1 {
        return of_one_line(tests, &rest(0, false));
    }
    let has_end_line = fewest < most && tests.iter().map(|it| it.last()).all_equal();
    let head = fewest - usize::from(has_end_line);
    let mut subjects = Vec::new();
    if fewest < most {
        subjects.extend(of_keywords(tests));
        // A block that repeats at least once looks like a part of the head.
        let counts_the_rest = |lines: &Vec<&str>| {
            lines.first().and_then(|it| it.parse().ok()) == Some(lines.len().saturating_sub(1))
        };
        let least = head.saturating_sub(1).max(usize::from(tests.iter().all(counts_the_rest)));
        for after in (least..=head).filter(|&it| it <= MOST_PLACES) {
            subjects.extend(of_many_lines(tests, &rest(after, has_end_line)));
        }
    }
    let singles = (0..head.min(MOST_PLACES)).flat_map(|it| of_one_line(tests, &Lines::One(it)));
    let singles = singles.collect_vec();
    if fewest == most && singles.iter().all(|it| it.is_single) {
        subjects.push(many(Origin::Lines(rest(0, false), Part::All), Unit::Number));
    }
    [singles, subjects].concat()
}

fn lines_of<'t>(tests: &Tests<'t>, which: &Lines) -> Vec<&'t str> {
    tests.iter().filter_map(|lines| select(lines, which)).flatten().collect()
}

/// The fewest and the most that one of `lines` has.
fn counts(lines: &[&str], unit: Unit) -> (usize, usize) {
    let counts = lines.iter().map(|line| split(line, unit, Part::All).len());
    counts.minmax().into_option().unwrap_or_default()
}

fn of_one_line(tests: &Tests, which: &Lines) -> Vec<Subject> {
    let lines = lines_of(tests, which);
    let subject = |part, unit| Subject {
        origin: Origin::Lines(which.clone(), part),
        unit,
        is_single: matches!(part, Part::Nth(_)),
    };
    let starts_with_count = |line: &&str| {
        let numbers = scan::numbers(line).collect_vec();
        numbers.first().is_some_and(|first| first.parse() == Ok(numbers.len() - 1))
    };
    let mut subjects = Vec::new();
    if lines.iter().all_equal() {
        return subjects;
    }
    let is_one_character = counts(&lines, Unit::Character) == (1, 1);
    let has_text =
        lines.iter().any(|line| !line.split(' ').all(scan::is_number) && !line.is_empty());
    if has_text && is_one_character {
        return vec![Subject { is_single: true, ..subject(Part::All, Unit::Character) }];
    }
    for unit in [Unit::Number, Unit::Word] {
        match counts(&lines, unit) {
            (_, 0) => {}
            (1, 1) => subjects.push(Subject { is_single: true, ..subject(Part::All, unit) }),
            (fewest, most) if fewest == most && most <= MOST_PLACES => {
                subjects.extend((0..most).map(|index| subject(Part::Nth(index), unit)));
                subjects.push(subject(Part::All, unit));
            }
            _ if unit == Unit::Number && lines.iter().all(starts_with_count) => {
                subjects.extend([Part::Nth(0), Part::AfterFirst].map(|it| subject(it, unit)));
            }
            _ => subjects.push(subject(Part::All, unit)),
        }
    }
    // A line such as `yes` or `no` is a choice, and its letters mean nothing.
    if has_text && lines.iter().unique().count() > MOST_KEYWORDS {
        subjects.push(subject(Part::All, Unit::Character));
    }
    subjects
}

fn of_many_lines(tests: &Tests, which: &Lines) -> Vec<Subject> {
    let lines = lines_of(tests, which);
    let subject = |part, unit| {
        let mut which = which.clone();
        // A last line such as `stop` has no number, so a sentence need not set it apart.
        if let (Lines::Rest { before_last, .. }, Unit::Number) = (&mut which, unit) {
            *before_last &= tests[0].last().is_some_and(|it| scan::numbers(it).next().is_some());
        }
        many(Origin::Lines(which, part), unit)
    };
    let mut subjects = Vec::new();
    for unit in [Unit::Number, Unit::Word] {
        let (fewest, most) = counts(&lines, unit);
        subjects.extend((most > 0).then(|| subject(Part::All, unit)));
        if fewest == most && (2..=MOST_PLACES).contains(&most) {
            subjects.extend((0..most).map(|index| subject(Part::Nth(index), unit)));
        }
    }
    let at = if matches!(which, Lines::Keyword(_)) { 0 } else { subjects.len() };
    subjects.insert(at, subject(Part::All, Unit::Line));
    subjects
}

/// For commands such as `take 3`. A word that a test makes up starts a line in few other tests.
fn of_keywords(tests: &Tests) -> Vec<Subject> {
    let firsts = |lines: &Vec<&'_ str>| -> Vec<String> {
        let later = lines.iter().skip(1).filter_map(|line| scan::keyword(line));
        later.map(|(word, _)| word.to_owned()).unique().collect()
    };
    let counts = tests.iter().flat_map(firsts).counts();
    if counts.len() > MOST_KEYWORDS {
        return Vec::new();
    }
    let words = counts.into_iter().filter(|&(_, it)| it < tests.len()).map(|(word, _)| word);
    words.sorted().flat_map(|word| of_many_lines(tests, &Lines::Keyword(word))).collect()
}

fn of_calls(tests: &Tests) -> Vec<Subject> {
    let calls = tests.iter().map(|it| it.iter().filter_map(|it| scan::call(it)).collect_vec());
    let calls = calls.collect_vec();
    let functions = calls.iter().flatten().map(|&(name, _)| name).unique().collect_vec();
    let variables = tests.iter().flatten().filter_map(|line| Some(scan::assignment(line)?.0));
    let variable = |name: &str| many(Origin::Variable(name.into()), Unit::Item);
    let mut subjects = variables.unique().map(variable).collect_vec();
    for &function in &functions {
        let times = calls.iter().map(|test| test.iter().filter(|it| it.0 == function).count());
        let is_once = times.max() == Some(1);
        subjects.push(many(Origin::Calls(function.into()), Unit::Line));
        let given = calls.iter().flatten().filter(|it| it.0 == function).map(|it| &it.1);
        let arguments = given.clone().map(Vec::len).max().unwrap_or_default();
        let all_start = |index: usize, starts: &[char]| {
            given.clone().filter_map(|all| all.get(index)).all(|it| it.starts_with(starts))
        };
        let lists = (0..arguments).filter(|&index| all_start(index, &['['])).collect_vec();
        for index in 0..arguments.min(MOST_PLACES) {
            let origin = Origin::Argument(Argument {
                function: function.into(),
                index,
                is_only_function: functions.len() == 1,
                is_only_argument: arguments == 1,
                is_only_list: lists == [index],
            });
            if all_start(index, &['[', '(', '{']) {
                subjects.extend(is_once.then(|| many(origin, Unit::Item)));
                continue;
            }
            subjects.push(Subject {
                origin: origin.clone(),
                unit: Unit::Value,
                is_single: is_once,
            });
            let is_text = is_once && all_start(index, &['"', '\'']);
            let different = given.clone().filter_map(|all| all.get(index)).unique().count();
            subjects.extend(
                (is_text && different > MOST_KEYWORDS).then(|| many(origin, Unit::Character)),
            );
        }
    }
    subjects
}

fn of_answers(exercise: &dyn Exercise, results: &[&TestResult]) -> Vec<Subject> {
    let answers = results.iter().map(|it| answer_lines(exercise, it).join("\n")).collect_vec();
    let mut subjects = Vec::new();
    if answers.iter().map(String::len).sum::<usize>() <= LONGEST_ANSWER * answers.len() {
        let most = answers.iter().map(|it| scan::numbers(it).count()).max().unwrap_or_default();
        let numbers =
            Subject { origin: Origin::Expected, unit: Unit::Number, is_single: most == 1 };
        subjects.extend((most > 0).then_some(numbers));
    }
    subjects
        .extend(exercise.interface().calls.is_none().then(|| many(Origin::Expected, Unit::Line)));
    subjects
}
