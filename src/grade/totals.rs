//! A student's marks for all that was set, and their sum by each exercise's points.

use super::class::Class;
use super::settings::Settings;
use super::submission::{Status, Submission};

/// What an exercise is worth if none of the homework says.
const USUAL_POINTS: f64 = 100.0;

/// The exercises that were set, in their order, each with its points.
pub struct Columns<'a>(pub Vec<(&'a str, f64)>);

impl<'a> Columns<'a> {
    pub fn of(class: &Class, settings: &Settings<'a>) -> Self {
        let mut names = settings.exercise_names();
        if names.len() > settings.tasks.len() {
            // A game that nobody has written was not set.
            names.retain(|&name| class.submissions.iter().any(|it| it.exercise() == Some(name)));
        }
        Self(names.into_iter().map(|name| (name, points_of(name, settings))).collect())
    }

    pub fn possible(&self) -> f64 {
        self.0.iter().map(|(_, points)| points).sum()
    }

    /// For each column, the program that counts. `submissions` are one student's.
    pub fn best<'s>(&self, submissions: &'s [Submission]) -> Vec<Option<&'s Submission>> {
        let best_for =
            |exercise| submissions.iter().find(|it| it.counts && it.exercise() == exercise);
        // It does not compile, and so shows no game. If only one was set, it must be for that.
        let unclear = best_for(None).filter(|_| self.0.len() == 1);
        self.0.iter().map(|&(name, _)| best_for(Some(name)).or(unclear)).collect()
    }

    /// An exercise that was skipped gives 0. There is no total for a student without any mark, or
    /// one who lacks a mark only because a program could not be judged.
    pub fn total(&self, submissions: &[Submission]) -> Option<f64> {
        let best = self.best(submissions);
        let is_in_doubt = best.iter().any(Option::is_none)
            && submissions.iter().any(|it| matches!(it.status, Status::NotJudged(_)));
        best.iter()
            .zip(&self.0)
            .filter_map(|(&best, &(_, points))| earned(best?, points))
            .reduce(|sum, it| sum + it)
            .filter(|_| !is_in_doubt)
    }
}

/// What an exercise is worth.
pub fn points_of(exercise: &str, settings: &Settings) -> f64 {
    settings.task_of(Some(exercise)).points().unwrap_or_else(|| usual_points(settings))
}

/// The share of its exercise's `points` that a program's mark gives.
pub fn earned(submission: &Submission, points: f64) -> Option<f64> {
    Some(submission.mark()?.points as f64 * points / 100.0)
}

/// For an exercise that has none: the mean of the others.
pub fn usual_points(settings: &Settings) -> f64 {
    let set: Vec<f64> = settings.tasks.iter().filter_map(|task| task.points()).collect();
    if set.is_empty() { USUAL_POINTS } else { set.iter().sum::<f64>() / set.len() as f64 }
}

/// To two decimals, without zeros at the end.
pub fn rounded(points: f64) -> f64 {
    (100.0 * points).round() / 100.0
}
