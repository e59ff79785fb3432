//! Small inputs that catch the mutants, for a handout. Its checks have no reference to shrink with.

use itertools::Itertools;

use super::hunt::{Hunt, LONGEST_INPUT};
use crate::check::Shrinker;
use crate::exercise::{BoxError, Inputs, TestCase};
use crate::locate::reference_mutants::ReferenceMutants;
use crate::teacher_exercise::boundaries::may_use_floats;
use crate::teacher_exercise::exercise::TeacherExercise;

/// To find the first input that catches each mutant, and again to shrink them all.
const RUNS: usize = 15_000;
/// How many more inputs a generator is asked for, to choose among.
const DRAWS: usize = 2000;

/// For each of the `mutants`, the smallest input that is found to catch it. `cases` are a check's.
///
/// These become tests for every student. So a generator's inputs are not shrunk here, since only it
/// knows all the rules.
pub fn smallest_inputs(
    exercise: &TeacherExercise,
    mutants: &ReferenceMutants,
    cases: &[TestCase],
) -> Result<Vec<TestCase>, BoxError> {
    let Some(reference) = &exercise.reference else { return Ok(Vec::new()) };
    let drawn = exercise.generator.as_ref().map(|_| exercise.draw(1, DRAWS)).transpose()?;
    let all = cases.iter().chain(drawn.iter().flatten()).cloned();
    let short = all.filter(|it| it.input().len() <= LONGEST_INPUT);
    let mut inputs = short.sorted_by_cached_key(|it| exercise.size(it)).dedup().collect_vec();
    // The smallest input for a mutant is often exactly at a limit, where right programs that use
    // floating point differ.
    let shrinks =
        drawn.is_none() && !may_use_floats(&reference.program, inputs.iter().map(TestCase::input));
    if shrinks {
        // Any input will do to start from, and these catch nearly all.
        let key_cases = exercise.key_cases();
        inputs.sort_by_key(|it| !key_cases.contains(it));
    }
    let mut hunt = Hunt::new(exercise, reference, mutants);
    hunt.runs_left = RUNS;
    hunt.try_on(&inputs)?;
    let kills = hunt.kills.clone();
    if !shrinks {
        return Ok(kills.into_iter().map(|(_, case)| case).collect());
    }
    let (shrinker, mut smallest) = (Shrinker::new(exercise), Vec::<TestCase>::new());
    hunt.runs_left = RUNS;
    // The largest have the most to gain, in case the runs do not last.
    for (mutant, case) in kills.into_iter().rev() {
        let mut catches =
            |case: &TestCase| (hunt.runs_left > 0).then(|| hunt.catches(mutant, case)).transpose();
        smallest.push(shrinker.descend(case, &mut catches)?);
    }
    Ok(smallest)
}
