//! Mistakes in how a program reads and waits. They are proved by experiment, not by a model.

use crate::check::judge::Judge;
use crate::check::trial::Trial;
use crate::check::{Failure, Verdict};
use crate::games::model::Mistake;
use crate::games::{Checkable, Layout};
use crate::program::{Ending, Error, Start, Wake};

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

/// Names `failure` if it comes of the `layout` that the program expects, or of its silence.
pub fn name<G: Checkable>(
    judge: &Judge<'_, G>,
    layout: Option<&Layout<G::Record>>,
    failure: &mut Failure,
) {
    let (mistake, proof) = match layout {
        Some(layout) => {
            (Some(&INPUT_LAYOUT), format!("The program passes when {}.", layout.description))
        }
        None if failure.verdict == Verdict::Idle => silence(judge, failure),
        None => return,
    };
    failure.mistakes.extend(mistake);
    failure.notes = vec![proof];
}

fn silence<G: Checkable>(
    judge: &Judge<'_, G>,
    failure: &Failure,
) -> (Option<&'static Mistake>, String) {
    // Only a long dialogue tells waiting for one reply from waiting for all of them.
    let silent = judge.trials().iter().filter(|trial| trial.verdict == Verdict::Idle);
    let longest = silent.max_by_key(|trial| trial.expected.len().saturating_sub(trial.lines.len()));
    let (mistake, proof) = match longest.map(|trial| &trial.ending) {
        _ if failure.actual.trim_end_matches(' ').ends_with(|last| last != '\n') => {
            (Some(&LINE_NOT_ENDED), "The program printed part of a line and then waited for input.")
        }
        Some(Ending::Idle { woken_by: Wake::AllReplies, .. }) => (
            Some(&NO_FLUSH),
            "The line did arrive once the program was given the rest of its input.",
        ),
        Some(Ending::Idle { woken_by: Wake::EndOfInput, .. }) => {
            (Some(&READS_ALL_INPUT), "The line arrived only once the input was closed.")
        }
        _ => (
            None,
            "The line arrived once the program was given one more line of input. \
             Either it reads before it prints, or it flushes too late.",
        ),
    };
    (mistake, proof.to_owned())
}
