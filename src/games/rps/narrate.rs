//! A game of rock-paper-scissors told round by round.

use super::protocol::{self, MAX_ROUNDS, Record};
use super::rules::{Outcome, Round, Sign};
use crate::exercise::{Narration, Step, facts};
use crate::text::{count, elide};

pub fn narrate(record: &Record) -> Narration {
    let steps: Vec<Step> = record.rounds().map(|round| step(record, round)).collect();
    let line: String = steps.iter().map(|step| step.printed.as_str()).collect();
    let mut notes = vec![format!("The whole line: {}", elide(line.trim_end(), 200))];
    let unplayed = record.signs.len() - steps.len();
    if unplayed > 0 {
        let signs = count(unplayed, "more sign");
        notes.push(format!("Not played, because the game had ended: {signs}."));
    }
    Narration { headings: ["Round", "Player", "Opponent"], state_name: "opponent", steps, notes }
}

fn step(record: &Record, round: Round) -> Step {
    let Round { number, opponent, player, outcome } = round;
    let (earlier, later) = record.signs.split_at(number as usize - 1);
    let is_counter = matches!(earlier, [.., one, other] if one == other);
    let choice = match earlier.last() {
        None => "the opponent starts with the given sign".to_owned(),
        Some(&last) if is_counter => {
            format!("the player played {} twice, so the opponent beats that sign", name(last))
        }
        Some(_) => "the opponent copies the player's last sign".to_owned(),
    };
    let result = match outcome {
        None => "a tie".to_owned(),
        Some(Outcome::Draw) => "a tie in the last round is a draw".to_owned(),
        Some(Outcome::OpponentWon) => format!("{} beats {}: he won", name(opponent), name(player)),
        Some(Outcome::PlayerWon) => format!("{} beats {}: he lost", name(player), name(opponent)),
    };
    let sign = opponent.fingers().to_string();
    let repeated = earlier.last().copied().filter(|_| is_counter);
    let is_decided = outcome.is_some_and(|outcome| outcome != Outcome::Draw);
    Step {
        label: format!("round {number}"),
        input: format!("{} {}", player.fingers(), name(player)),
        input_line: 2,
        state: format!("{sign} {}", name(opponent)),
        rule: format!("{choice}; {result}"),
        printed: match outcome {
            None => sign + " ",
            Some(outcome) => protocol::template(outcome).fill([sign, number.to_string()]).line(),
        },
        // All rounds share one line, so a clue may take its facts from a round before the faulty
        // one. Hence none says that a round is a tie or a copy: every longer game starts so.
        facts: facts([
            (outcome == Some(Outcome::Draw), "the game is a draw"),
            (outcome == Some(Outcome::OpponentWon), "the opponent wins"),
            (outcome == Some(Outcome::PlayerWon), "the opponent loses"),
            (number == 1, "it is round 1"),
            // Not "it is round 2", since the fault may be in any later one.
            (number > 1, "it is round 2 or later"),
            (number > 2, "it is round 3 or later"),
            (number > 3, "it is round 4 or later"),
            (number == MAX_ROUNDS, "it is round 10"),
            (is_counter, "the opponent has to beat a repeated sign"),
            (repeated == Some(Sign::Rock), "the opponent has to beat a repeated rock"),
            (repeated == Some(Sign::Scissors), "the opponent has to beat repeated scissors"),
            (repeated == Some(Sign::Paper), "the opponent has to beat a repeated paper"),
            (opponent == Sign::Rock, "the opponent plays rock"),
            (opponent == Sign::Scissors, "the opponent plays scissors"),
            (opponent == Sign::Paper, "the opponent plays paper"),
            (player == Sign::Rock, "the player plays rock"),
            (player == Sign::Scissors, "the player plays scissors"),
            (player == Sign::Paper, "the player plays paper"),
            (is_decided && later.len() == 1, "the last round decides the game"),
            (is_decided && later.len() > 1, "more signs follow the end of the game"),
            (record.signs.len() == 1, "the number of rounds is 1"),
            (record.signs.len() == MAX_ROUNDS as usize, "the number of rounds is 10"),
        ]),
    }
}

fn name(sign: Sign) -> &'static str {
    match sign {
        Sign::Rock => "rock",
        Sign::Scissors => "scissors",
        Sign::Paper => "paper",
    }
}
