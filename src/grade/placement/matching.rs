//! Chooses an exercise for each of one student's programs.

use std::cell::OnceCell;

use itertools::{Itertools, iproduct};

use super::fit::{Fit, Profile};
use super::name;
use crate::exercise::BoxError;
use crate::grade::settings::Settings;
use crate::language::Source;
use crate::teacher_exercise::TeacherExercise;

/// Against 1 for passing every test. So a name decides only between exercises that fit about as well.
const WEIGHT_OF_A_NAME: f64 = 0.35;
/// A number in a name may be the exercise's place in the homework, or anything else.
const WEIGHT_OF_A_NUMBER: f64 = 0.1;
/// With less than this, a program can only be for an exercise that has no other.
const CLEAR_MATCH: f64 = 0.18;
/// And it has to fit that one by this much better than any other that has none.
const LEAST_LEAD: f64 = 0.07;

pub struct Matcher<'a> {
    profiles: Vec<Profile<'a>>,
    exercises: Vec<&'a TeacherExercise>,
    may_mend: bool,
}

/// One program, and how it fits each exercise. A fit takes runs, so it is found only if it is needed.
struct Row<'a> {
    profiles: &'a [Profile<'a>],
    source: Source,
    hints: Vec<f64>,
    number: Option<usize>,
    fits: Vec<OnceCell<Fit>>,
}

impl<'a> Matcher<'a> {
    /// `None` unless the class was set a homework.
    pub fn new(settings: &'a Settings<'a>) -> Result<Option<Self>, BoxError> {
        let matcher = || {
            Ok(Self {
                profiles: settings.tasks.iter().map(Profile::of).collect::<Result<_, _>>()?,
                exercises: settings.tasks.iter().filter_map(|task| task.teacher_exercise).collect(),
                may_mend: settings.locates,
            })
        };
        settings.is_homework().then(matcher).transpose()
    }

    /// For each program, given with its path, the tasks that it is an attempt at. The first `whole`
    /// are programs of their own, and the others are files that those use.
    pub fn tasks_of(&self, programs: &[(&str, &Source)], whole: usize) -> Vec<Vec<usize>> {
        let mut rows = programs.iter().map(|&(path, source)| self.row(path, source)).collect_vec();
        let mut chosen = Chosen(vec![Vec::new(); rows.len()]);
        for (index, row) in rows.iter_mut().enumerate().take(whole) {
            let clear = self.clear_match(row, &chosen);
            chosen.0[index].extend(clear);
        }
        for (task, index) in iproduct!(0..self.profiles.len(), 0..rows.len()) {
            if !chosen.is_open(task) || index >= whole && !self.profiles[task].wants_functions() {
                continue;
            }
            if is_better_used_for(task, index, &rows, &chosen) {
                chosen.0[index] = vec![task];
            } else if rows[index].fit(task).is_sure {
                // One file may have the functions of several exercises.
                chosen.0[index].push(task);
            }
        }
        let open = (0..self.profiles.len()).filter(|&task| chosen.is_open(task)).collect_vec();
        for (row, own) in rows.iter().zip(&mut chosen.0).take(whole).filter(|(_, it)| it.is_empty())
        {
            let leads = |&best: &usize| {
                open.iter().all(|&it| it == best || row.score(best) - row.score(it) >= LEAST_LEAD)
            };
            own.extend(row.best_of(open.iter().copied()).filter(leads));
        }
        chosen.0
    }

    fn clear_match(&self, row: &mut Row, chosen: &Chosen) -> Option<usize> {
        let tasks = 0..self.profiles.len();
        // Mostly the first that is tried is the one, so time does not grow with the square of the tasks.
        let hints = tasks
            .clone()
            .map(|task| row.hint(task) + self.profiles[task].likeness_of_text(&row.source))
            .collect_vec();
        let mut order = tasks.clone().sorted_by_key(|&task| !chosen.is_open(task)).collect_vec();
        order.sort_by(|&one, &other| hints[other].total_cmp(&hints[one]));
        if self.may_mend {
            row.mend(&order);
        }
        let passes =
            order.into_iter().find(|&task| row.fit(task).is_sure && row.fit(task).runs == 1.0);
        passes.or_else(|| row.best_of(tasks).filter(|&task| row.score(task) >= CLEAR_MATCH))
    }

    fn row(&self, path: &str, source: &Source) -> Row<'_> {
        Row {
            profiles: &self.profiles,
            source: source.clone(),
            hints: name::hints(path, &self.exercises),
            number: name::number(path),
            fits: vec![OnceCell::new(); self.profiles.len()],
        }
    }
}

/// For each program, its tasks.
struct Chosen(Vec<Vec<usize>>);

impl Chosen {
    fn is_open(&self, task: usize) -> bool {
        !self.0.iter().flatten().contains(&task)
    }
}

/// Whether another program fits this one's exercise as well, and this one may be for `task`. A wrong
/// attempt at one exercise can look like a right one at a similar exercise.
fn is_better_used_for(task: usize, index: usize, rows: &[Row], chosen: &Chosen) -> bool {
    let (row, &[own]) = (&rows[index], &chosen.0[index][..]) else { return false };
    let mut others = (0..rows.len()).filter(|&it| it != index && chosen.0[it].contains(&own));
    let is_named_for_it = || row.hints[task] > row.hints[own] && row.fit(task).runs > 0.0;
    let fits_it_too =
        || !row.fit(own).is_sure && row.score(task) >= CLEAR_MATCH.max(row.score(own) / 2.0);
    others.any(|it| rows[it].score(own) >= row.score(own)) && (is_named_for_it() || fits_it_too())
}

impl Row<'_> {
    fn fit(&self, task: usize) -> &Fit {
        self.fits[task].get_or_init(|| self.profiles[task].fit(&self.source))
    }

    fn hint(&self, task: usize) -> f64 {
        let by_number = if self.number == Some(task + 1) { WEIGHT_OF_A_NUMBER } else { 0.0 };
        by_number.max(WEIGHT_OF_A_NAME * self.hints[task])
    }

    fn score(&self, task: usize) -> f64 {
        self.fit(task).runs.max(self.profiles[task].likeness_of_text(&self.source))
            + self.hint(task)
    }

    /// `None` if none of them fits at all, or two fit equally well.
    fn best_of(&self, tasks: impl Iterator<Item = usize>) -> Option<usize> {
        let best = tasks.max_set_by(|&one, &other| self.score(one).total_cmp(&self.score(other)));
        best.into_iter().exactly_one().ok().filter(|&task| self.score(task) > 0.0)
    }

    /// If it runs for no exercise, a copy with its syntax mended takes its place.
    fn mend(&mut self, order: &[usize]) {
        if order.iter().any(|&task| self.fit(task).compiles) {
            return;
        }
        let errors =
            order.iter().filter_map(|&task| Some((task, self.fit(task).compile_error.clone()?)));
        let errors = errors.unique_by(|(_, error)| error.clone()).collect_vec();
        let mended = errors
            .into_iter()
            .find_map(|(task, error)| self.profiles[task].mended(&self.source, error));
        if let Some(source) = mended {
            (self.source, self.fits) = (source, vec![OnceCell::new(); self.fits.len()]);
        }
    }
}
