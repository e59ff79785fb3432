//! A rock-paper-scissors program with every choice left open.

use super::protocol::{self, Record, spaced};
use super::rules::{Outcome, Sign};
use crate::exercise::{Message, Prediction, Template, Then};

pub struct Behaviour {
    /// Whether the opponent counters in the round with this index, given all the player's signs.
    pub is_repeat: fn(&[Sign], usize) -> bool,
    pub counter: fn(Sign) -> Sign,
    pub opponent_wins: fn(opponent: Sign, player: Sign) -> bool,
    pub result: fn(Outcome) -> Outcome,
    pub round: fn(usize, Outcome) -> usize,
    /// The signs that are printed, given the opponent's and the player's.
    pub shown: fn(Vec<Sign>, &[Sign]) -> Vec<Sign>,
    pub between_signs: &'static str,
    pub stops_at_result: bool,
    pub late_draw: Option<LateDraw>,
}

/// A draw that is printed after a result.
#[derive(Clone, Copy)]
pub struct LateDraw {
    pub only_in_last_round: bool,
    pub names_last_round: bool,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub enum Place {
    OwnLine,
    OwnLineWithSigns,
    /// On the result's line, after this gap.
    SameLine(&'static str),
}

impl Default for Behaviour {
    fn default() -> Self {
        Self {
            is_repeat: |signs, round| round >= 2 && signs[round - 1] == signs[round - 2],
            counter: Sign::beaten_by,
            opponent_wins: |opponent, player| opponent == player.beaten_by(),
            result: |outcome| outcome,
            round: |round, _| round,
            shown: |thrown, _| thrown,
            between_signs: " ",
            stops_at_result: true,
            late_draw: None,
        }
    }
}

impl Behaviour {
    pub fn predict(&self, record: &Record) -> Prediction {
        let signs = &record.signs;
        let mut thrown = vec![record.first];
        while thrown.len() < signs.len() && thrown.last() == signs.get(thrown.len() - 1) {
            let last = signs[thrown.len() - 1];
            thrown.push(if (self.is_repeat)(signs, thrown.len()) {
                (self.counter)(last)
            } else {
                last
            });
        }
        let played = thrown.len();
        let outcome = match (thrown[played - 1], signs[played - 1]) {
            (opponent, player) if opponent == player => Outcome::Draw,
            (opponent, player) if (self.opponent_wins)(opponent, player) => Outcome::OpponentWon,
            _ => Outcome::PlayerWon,
        };
        let shown =
            spaced((self.shown)(thrown, signs).into_iter()).replace(' ', self.between_signs);
        let round = (self.round)(played, outcome).to_string();
        let mut lines = vec![protocol::template((self.result)(outcome)).fill([shown, round])];
        if !self.stops_at_result && played < signs.len() {
            // The next round's output may start on a line of its own, or be a lone sign.
            return Prediction { lines, then: Then::GoesOnWith(&[Template::ANY]) };
        }
        if let Some(draw) = self.late_draw
            && outcome != Outcome::Draw
            && (played == signs.len() || !draw.only_in_last_round)
        {
            let round = if draw.names_last_round { signs.len() } else { played };
            add_draw(&mut lines, draw.place, round.to_string());
        }
        Prediction { lines, then: Then::Stops }
    }
}

fn add_draw(lines: &mut Vec<Message>, place: Place, round: String) {
    const BARE: Template = Template(&[": Drew at round ", ""]);
    match place {
        Place::OwnLine => lines.push(BARE.fill([round])),
        Place::OwnLineWithSigns => {
            lines.push(protocol::DREW.fill([lines[0].values[0].clone(), round]))
        }
        Place::SameLine(gap) => lines[0].values[1] += &format!("{gap}{}", BARE.fill([round])),
    }
}
