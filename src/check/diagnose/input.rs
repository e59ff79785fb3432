//! Mistakes in how a program reads and waits. They are proved by experiment, not by a model.

use crate::check::Verdict;
use crate::check::judge::Judge;
use crate::check::trial::Trial;
use crate::games::model::Mistake;
use crate::games::{Checkable, Layout};
use crate::program::{Ending, Error, Start, Wake};
use crate::text::elide;

const INPUT_LAYOUT: Mistake = Mistake {
    id: "input-layout",
    summary: "the program expects its input in another layout than the exercise gives",
    hint: "Set the game above beside your reads, line by line. What does each of them get?",
};

const NO_FLUSH: Mistake = Mistake {
    id: "no-flush",
    summary: "the prompt is printed but not flushed, so it never reaches the typist",
    hint: "Into a pipe, output waits in a buffer. How do you send it on before you read?",
};

const READS_ALL_INPUT: Mistake = Mistake {
    id: "reads-all-input",
    summary: "the program waits for the end of its input before it answers",
    hint: "This is a dialogue: the next line is sent only after yours. Read a line at a time.",
};

const LINE_NOT_ENDED: Mistake = Mistake {
    id: "line-not-ended",
    summary: "the prompt does not end its line",
    hint: "The other side waits for a whole line before it answers.",
};

/// Games that must all pass in another layout.
const PROOF_GAMES: usize = 60;

/// The layout in which a program passes, though it fails most games in the exercise's own.
pub fn expected_layout<G: Checkable>(
    judge: &Judge<'_, G>,
) -> Result<Option<&'static Layout<G::Record>>, Error> {
    let trials = judge.trials();
    let quick_failures =
        trials.iter().filter(|trial| trial.failed() && trial.verdict != Verdict::TimeLimit);
    if quick_failures.count() * 2 <= trials.len() {
        return Ok(None);
    }
    // Those that failed come first, as a layout that is no cure fails the very first.
    let mut games = Vec::from_iter(
        trials.iter().filter(|trial| trial.failed()).map(|trial| trial.record.clone()),
    );
    games.extend(G::examples());
    games.reverse();
    'layouts: for layout in G::LAYOUTS {
        for game in games.iter().take(PROOF_GAMES) {
            if judge.is_out_of_time() {
                return Ok(None);
            }
            if Trial::<G>::play_as(
                &(layout.write)(game),
                judge.program,
                game,
                judge.comparison,
                Start::Warm,
            )?
            .failed()
            {
                continue 'layouts;
            }
        }
        return Ok(Some(layout));
    }
    Ok(None)
}

/// A mistake if one is proved, and a sentence on what was seen.
type Finding = (Option<&'static Mistake>, String);

pub fn wrong_layout<R>(layout: &Layout<R>) -> Finding {
    (Some(&INPUT_LAYOUT), format!("The program passes when {}.", layout.description))
}

/// For a `trial` in which the program waited for input while it owed a line.
pub fn stall<G: Checkable>(judge: &Judge<'_, G>, trial: &Trial<G>) -> Finding {
    let unnamed = |note: &str| (None, note.to_owned());
    if trial.verdict != Verdict::Idle {
        return unnamed("Before that, it waited for input while it still owed this line.");
    }
    let unended = trial.output.rsplit('\n').next().unwrap_or_default().trim_ascii();
    if !unended.is_empty() {
        let is_owed = strsim::normalized_levenshtein(unended, &owed_line(trial)) >= 0.5;
        let note = "The program printed part of a line and then waited for input.";
        return (is_owed.then_some(&LINE_NOT_ENDED), note.to_owned());
    }
    let idle = || judge.trials().iter().filter(|other| other.verdict == Verdict::Idle);
    if idle().all(|other| other.lines.is_empty() && late_lines(other).len() <= 1) {
        let only = elide(trial.late_output.trim_ascii(), 60);
        let note =
            format!("It never prints a prompt. Given all its input, it printed only `{only}`.");
        return (None, note);
    }
    // Only a long dialogue tells waiting for one reply from waiting for all of them.
    let owed_lines = |other: &Trial<G>| other.expected.len().saturating_sub(other.lines.len());
    let longest = idle().max_by_key(|other| owed_lines(other)).map_or(trial, |longest| longest);
    if !did_arrive(trial) {
        let next = elide(late_lines(trial).first().unwrap_or(&""), 60);
        return (None, format!("It was then given more input, and its next line was `{next}`."));
    }
    match longest.ending {
        Ending::Idle { woken_by: Wake::AllReplies, .. } if did_arrive(longest) => (
            Some(&NO_FLUSH),
            "The line did arrive once the program was given the rest of its input.".into(),
        ),
        Ending::Idle { woken_by: Wake::EndOfInput, .. } if did_arrive(longest) => {
            (Some(&READS_ALL_INPUT), "The line arrived only once the input was closed.".into())
        }
        _ => unnamed(
            "The line arrived once the program was given more input. Does it read before it \
             prints, or flush too late?",
        ),
    }
}

fn owed_line<G: Checkable>(trial: &Trial<G>) -> String {
    let line = trial.output.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    let heard = line.filter(|line| !line.trim_ascii().is_empty()).count();
    trial.expected.get(heard).map(ToString::to_string).unwrap_or_default()
}

fn late_lines<G: Checkable>(trial: &Trial<G>) -> Vec<&str> {
    trial.late_output.lines().map(str::trim_ascii).filter(|line| !line.is_empty()).collect()
}

fn did_arrive<G: Checkable>(trial: &Trial<G>) -> bool {
    late_lines(trial).first() == Some(&owed_line(trial).as_str())
}
