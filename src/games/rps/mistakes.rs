//! The mistakes that rock-paper-scissors programs make.

use itertools::iproduct;

use super::model::{Behaviour, LateDraw, Place};
use super::rules::{Outcome, Sign};
use crate::exercise::{MESSAGE_TEXT, Mistake};
use crate::games::model::Model;

pub fn models() -> Vec<Model<Behaviour>> {
    [results(), opponent(), output()].into_iter().flatten().flatten().collect()
}

/// For each of some related mistakes, its forms.
type Group = Vec<Vec<Model<Behaviour>>>;

fn results() -> Group {
    vec![
        Mistake::new(
            "won-lost-swapped",
            "`Won` and `Lost` are swapped",
            "`Won` means that the opponent wins. Who has won when your program prints `Won`?",
        )
        .forms(&[|b| {
            b.result = |outcome| match outcome {
                Outcome::OpponentWon => Outcome::PlayerWon,
                Outcome::PlayerWon => Outcome::OpponentWon,
                Outcome::Draw => Outcome::Draw,
            }
        }]),
        late_draws(),
        Mistake::new(
            "winner-by-number",
            "the winner is decided by which sign has the larger number",
            "Each sign beats one sign and loses to another. Check all six pairs of different signs.",
        )
        .forms(&[
            |b| b.opponent_wins = |opponent, player| opponent < player,
            |b| b.opponent_wins = |opponent, player| opponent > player,
        ]),
        Mistake::new(
            "plays-on-after-result",
            "the game continues after somebody has won a round",
            "There can be more signs after the round that ends the game. What should happen to them?",
        )
        .forms(&[|b| b.stops_at_result = false]),
    ]
}

fn late_draws() -> Vec<Model<Behaviour>> {
    static MISTAKE: Mistake = Mistake::new(
        "draw-after-result",
        "the draw is printed after a win or a loss too",
        "Your loop can end in two ways. Does the code after the loop know how it ended?",
    );
    let places =
        [Place::OwnLine, Place::OwnLineWithSigns, Place::SameLine(""), Place::SameLine(" ")];
    let model = |(place, (only_in_last_round, names_last_round))| {
        let draw = Some(LateDraw { only_in_last_round, names_last_round, place });
        MISTAKE.form(move |b: &mut Behaviour| b.late_draw = draw)
    };
    iproduct!(places, [(false, true), (false, false), (true, true)]).map(model).collect()
}

fn opponent() -> Group {
    /// The rule for a repeat, with `stand_in` for the sign before the first.
    fn looks_back(signs: &[Sign], round: usize, stand_in: Sign) -> bool {
        signs[round - 1] == round.checked_sub(2).map_or(stand_in, |before| signs[before])
    }
    vec![
        Mistake::new(
            "looks-back-too-early",
            "round 2 already compares two earlier signs, but there is only one",
            "In round 2, which indexes of the player's signs do you read? Is one of them below 0?",
        )
        .forms(&[
            |b| b.is_repeat = |signs, round| looks_back(signs, round, signs[signs.len() - 1]),
            |b| b.is_repeat = |signs, round| looks_back(signs, round, Sign::Rock),
            |b| b.is_repeat = |signs, round| looks_back(signs, round, signs[0]),
        ]),
        Mistake::new(
            "counter-sign-wrong",
            "the opponent answers a repeated sign with the sign that loses to it",
            "After two rocks, which sign beats rock? Check all three answers.",
        )
        .forms(&[|b| b.counter = |sign| sign.beaten_by().beaten_by()]),
        Mistake::new(
            "repeat-not-countered",
            "the opponent copies the player even after a repeated sign",
            "What should the opponent play after the player has played the same sign twice?",
        )
        .forms(&[|b| b.is_repeat = |_, _| false]),
        Mistake::new(
            "looks-back-too-late",
            "in round 3 the opponent copies a repeated sign instead of beating it",
            "Which is the first round that has two signs before it?",
        )
        .forms(&[|b| {
            b.is_repeat = |signs, round| round > 2 && signs[round - 1] == signs[round - 2]
        }]),
        Mistake::new(
            "looks-at-current-sign",
            "the check for a repeated sign uses this round and the previous one instead of the two previous rounds",
            "When the opponent chooses, which of the player's signs has he seen?",
        )
        .forms(&[|b| b.is_repeat = |signs, round| signs[round] == signs[round - 1]]),
    ]
}

fn output() -> Group {
    vec![
        Mistake::new(
            "rounds-from-zero",
            "rounds are counted from 0",
            "What number does the exercise give the first round, and what does your loop give it?",
        )
        .forms(&[
            |b| b.round = |round, outcome| round - usize::from(outcome != Outcome::Draw),
            |b| b.round = |round, _| round - 1,
            |b| b.round = |round, outcome| round - usize::from(outcome == Outcome::Draw),
        ]),
        Mistake::new(
            "draw-round-too-high",
            "the round number of a draw is 1 too high",
            "What is the value of your counter after the loop has ended?",
        )
        .forms(&[|b| b.round = |round, outcome| round + usize::from(outcome == Outcome::Draw)]),
        Mistake::new(
            "players-signs-printed",
            "the player's signs are printed, not the opponent's",
            "The two lists are equal until somebody wins a round. Which does the exercise ask for?",
        )
        .forms(&[|b| b.shown = |thrown, signs| signs[..thrown.len()].to_vec()]),
        MESSAGE_TEXT.forms(&[
            |b| b.between_signs = "",
            |b| b.between_signs = "  ",
            |b| b.between_signs = ",",
            |b| b.between_signs = ", ",
        ]),
    ]
}
