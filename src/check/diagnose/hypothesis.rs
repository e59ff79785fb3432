//! A hypothesis about a program: the modelled mistakes in its logic, and what it does to its lines.

use std::borrow::Cow;

use super::prompts::Prompts;
use super::rewording::Rewording;
use crate::check::compare::{Comparison, Difference};
use crate::check::report::Failure;
use crate::check::run::Ending;
use crate::check::test_result::TestResult;
use crate::check::verdict::Verdict;
use crate::exercise::general_mistakes::INPUT_PROMPT;
use crate::exercise::{
    Exercise, MESSAGE_TEXT, Message, Mistake, Models, Prediction, TestCase, Then,
};

/// What a program does to its lines, whatever its logic.
#[derive(Clone)]
pub enum Printing {
    Plain,
    Reworded(Rewording),
    Prompted(Prompts),
}

pub struct Hypothesis<'a> {
    models: &'a dyn Models,
    /// The indexes of the models that the program follows.
    chosen: Vec<usize>,
    pub printing: Printing,
    /// Mistakes that are not to be named, since another hypothesis fits as well without them.
    pub in_doubt: Vec<&'a Mistake>,
}

impl<'a> Hypothesis<'a> {
    pub fn new(models: &'a dyn Models, chosen: Vec<usize>, printing: Printing) -> Self {
        Self { models, chosen, printing, in_doubt: Vec::new() }
    }

    pub fn mistakes(&self) -> Vec<&'a Mistake> {
        let all = self.models.mistakes();
        let mut mistakes: Vec<_> = self.chosen.iter().map(|&model| all[model]).collect();
        mistakes.extend(match self.printing {
            Printing::Plain => None,
            Printing::Reworded(_) => Some(&MESSAGE_TEXT),
            Printing::Prompted(_) => Some(&INPUT_PROMPT),
        });
        mistakes.dedup();
        mistakes
    }

    /// A hypothesis for each mistake on its own.
    pub fn parts(&self) -> Vec<Self> {
        let part = |chosen, printing| Self::new(self.models, chosen, printing);
        if self.mistakes().len() == 1 {
            return vec![part(self.chosen.clone(), self.printing.clone())];
        }
        let models = self.chosen.iter().map(|&model| part(vec![model], Printing::Plain));
        let is_plain = matches!(self.printing, Printing::Plain);
        models.chain((!is_plain).then(|| part(Vec::new(), self.printing.clone()))).collect()
    }

    pub fn predict(&self, case: &TestCase) -> Prediction {
        self.models.predict(&self.chosen, case)
    }

    /// Whether such a program passes the case, if that can be told without running it.
    pub fn passes(&self, case: &TestCase) -> Option<bool> {
        let expected = self.models.predict(&[], case).lines;
        match &self.printing {
            Printing::Prompted(_) => Some(false),
            Printing::Reworded(it) if it.first_changed(&expected).is_some() => Some(false),
            _ => self.predict(case).is_right(&expected),
        }
    }

    /// The first line of the case's output that such a program may get wrong.
    pub fn first_doubtful_line(&self, case: &TestCase) -> Option<usize> {
        let expected = self.models.predict(&[], case).lines;
        let reworded = match &self.printing {
            Printing::Prompted(_) => return Some(0),
            Printing::Reworded(wording) => wording.first_changed(&expected),
            Printing::Plain => None,
        };
        if self.chosen.is_empty() {
            return reworded;
        }
        let prediction = self.predict(case);
        let alike = prediction.lines.iter().zip(&expected).take_while(|(one, other)| one == other);
        let is_right = reworded.is_none() && prediction.is_right(&expected) == Some(true);
        (!is_right).then(|| alike.count())
    }

    /// Whether such a program prints a wrong line, and `result` has crashed before that line.
    pub fn is_cut_off_in(&self, result: &TestResult) -> bool {
        let predicted = self.predict(&result.case).lines;
        let is_wrong = |&line: &usize| result.expected.get(line) != Some(&predicted[line]);
        let wrong_line = (0..predicted.len()).find(is_wrong);
        result.ending.crash().is_some() && wrong_line.is_some_and(|line| result.lines.len() <= line)
    }

    /// The result's lines without the prompts that the program asks.
    fn answers<'r>(&self, result: &'r TestResult) -> Cow<'r, [String]> {
        match &self.printing {
            Printing::Prompted(prompts) => prompts.strip(&result.lines).into(),
            _ => Cow::from(&result.lines),
        }
    }

    /// Whether such a program could have done what `result` shows.
    pub fn reproduces(&self, result: &TestResult, comparison: Comparison) -> bool {
        let Prediction { lines, then } = self.predict(&result.case);
        let no_change = Rewording::default();
        let wording =
            if let Printing::Reworded(wording) = &self.printing { wording } else { &no_change };
        let actual = self.answers(result);
        let render = |lines: &[Message]| {
            let text: String = lines.iter().map(|line| wording.line(line)).collect();
            comparison.lines(&text)
        };
        let certain = render(&lines);
        if certain.iter().zip(actual.iter()).any(|(predicted, actual)| predicted != actual) {
            return false;
        }
        let was_stopped = result.ending == Ending::Stopped;
        let ended_well = was_stopped || result.ending == Ending::Exited;
        // A program that dies may take lines that it had not flushed with it.
        let was_cut_short = result.ending != Ending::Exited;
        // `None` if the output ends before all the certain lines have come.
        let rest = actual.get(certain.len()..);
        match (then, rest) {
            (Then::Stops, Some(rest)) => rest.is_empty() && ended_well,
            (Then::OneOf(options), Some(rest @ [_])) => {
                ended_well && options.chunks(1).any(|option| render(option) == rest)
            }
            (Then::Stops | Then::OneOf(_), rest) => was_stopped && rest.is_none_or(<[_]>::is_empty),
            (Then::GoesOnWith(kinds), Some([next, ..])) => {
                kinds.iter().any(|&kind| wording.matches(kind, next))
            }
            (Then::Anything, Some(_)) => true,
            (Then::GoesOnWith(_) | Then::Anything, _) => was_cut_short,
        }
    }

    /// The mistakes of `part` that may be named.
    fn certain_mistakes(&self, part: &Self) -> Vec<Mistake> {
        part.mistakes().into_iter().filter(|it| !self.in_doubt.contains(it)).cloned().collect()
    }

    /// A failed result that this hypothesis reproduces, at its first wrong line.
    pub fn first_failure(&self, exercise: &dyn Exercise, result: &TestResult) -> Option<Failure> {
        let parts = self.parts();
        let first = &parts[*first_to_show(&parts, result).first()?];
        let mut failure = result.failure(exercise);
        // Two mistakes together can go wrong sooner than either does alone.
        let takes_both = result.verdict == Verdict::WrongAnswer
            && first.first_doubtful_line(&result.case) > Some(failure.difference.line);
        if !takes_both {
            return Some(self.failure(exercise, result, first));
        }
        failure.mistakes = self.certain_mistakes(self);
        Some(failure)
    }

    /// A failed result that this hypothesis reproduces, as it shows the hypothesis's `part`.
    pub fn failure(&self, exercise: &dyn Exercise, result: &TestResult, part: &Self) -> Failure {
        let line = part.first_doubtful_line(&result.case).unwrap_or_default();
        let others = self.parts().into_iter().filter(|other| other.mistakes() != part.mistakes());
        let mut other_lines = others.filter_map(|other| other.first_doubtful_line(&result.case));
        // What shows first is in the first difference. What shows later has to be pointed at.
        let shows_later = other_lines.any(|other| other <= line)
            && !matches!(part.printing, Printing::Prompted(_));
        let mut failure = if shows_later || result.may_have_lost_output() {
            let expected = result.expected.get(line).map(Message::to_string);
            let actual = self.answers(result).get(line).cloned();
            result.failure_at(exercise, Difference { line, expected, actual })
        } else {
            result.failure(exercise)
        };
        failure.mistakes = self.certain_mistakes(part);
        if let Printing::Reworded(wording) = &part.printing {
            failure.notes.extend(wording.notes(result.expected.get(failure.difference.line)));
        }
        failure
    }
}

/// The indexes of those `parts` of a hypothesis with which a failed `result` starts to go wrong.
pub fn first_to_show(parts: &[Hypothesis], result: &TestResult) -> Vec<usize> {
    let doubtful: Vec<Option<usize>> =
        parts.iter().map(|part| part.first_doubtful_line(&result.case)).collect();
    let lines = doubtful.iter().flatten().copied();
    // A mistake may have had its chance on an earlier line, and done no harm there.
    let wrong_line = result.difference.as_ref().map_or(usize::MAX, |difference| difference.line);
    let latest_in_time = lines.clone().filter(|&line| line <= wrong_line).max();
    let Some(line) = latest_in_time.or(lines.min()) else { return Vec::new() };
    (0..parts.len()).filter(|&part| doubtful[part] == Some(line)).collect()
}
