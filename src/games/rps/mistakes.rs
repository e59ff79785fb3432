//! The mistakes that rock-paper-scissors programs make.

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
            "the result is told from the player's side",
            "`Won` means that the opponent wins. Whose win does your program call `Won`?",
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
            "The signs beat each other in a circle. Go through all six pairs that are no tie.",
        )
        .forms(&[
            |b| b.opponent_wins = |opponent, player| opponent < player,
            |b| b.opponent_wins = |opponent, player| opponent > player,
        ]),
        Mistake::new(
            "plays-on-after-result",
            "the game goes on after a round has decided it",
            "There can be more signs after the deciding round. What should happen to them?",
        )
        .forms(&[|b| b.stops_at_result = false]),
    ]
}

fn late_draws() -> Vec<Model<Behaviour>> {
    static MISTAKE: Mistake = Mistake::new(
        "draw-after-result",
        "the draw is printed after a win or a loss too",
        "Your loop can end in two ways. Does the code after it know which it was?",
    );
    let mut models = Vec::new();
    for place in
        [Place::OwnLine, Place::OwnLineWithSigns, Place::SameLine(""), Place::SameLine(" ")]
    {
        for (only_in_last_round, names_last_round) in [(false, true), (false, false), (true, true)]
        {
            let draw = Some(LateDraw { only_in_last_round, names_last_round, place });
            models.push(MISTAKE.form(move |b: &mut Behaviour| b.late_draw = draw));
        }
    }
    models
}

fn opponent() -> Group {
    /// The rule for a repeat, with `stand_in` for the sign before the first.
    fn looks_back(signs: &[Sign], round: usize, stand_in: Sign) -> bool {
        signs[round - 1] == round.checked_sub(2).map_or(stand_in, |before| signs[before])
    }
    vec![
        Mistake::new(
            "looks-back-too-early",
            "round 2 already compares two earlier signs, though there is only one",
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
            "What should the opponent throw after the player has thrown the same sign twice?",
        )
        .forms(&[|b| b.is_repeat = |_, _| false]),
        Mistake::new(
            "looks-back-too-late",
            "in round 3 the opponent copies a repeated sign, where he should beat it",
            "Which is the first round that has two signs before it?",
        )
        .forms(&[|b| {
            b.is_repeat = |signs, round| round > 2 && signs[round - 1] == signs[round - 2]
        }]),
        Mistake::new(
            "looks-at-current-sign",
            "a repeat is looked for in this round and the one before, not in the two before",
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
            "What does your counter hold once the loop has run to its end?",
        )
        .forms(&[|b| b.round = |round, outcome| round + usize::from(outcome == Outcome::Draw)]),
        Mistake::new(
            "players-signs-printed",
            "the player's signs are printed, not the opponent's",
            "The two lists are equal until the deciding round. Which does the exercise ask for?",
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
