//! A memory program with every choice left open.

use super::protocol::{BOARD, CHEAT, LOST, MATCH, MISS, Move, Record, WON};
use crate::exercise::{Message, Prediction, Then};

/// Takes an index and the board's length.
type Bound = fn(i64, i64) -> bool;

pub struct Behaviour {
    pub same_index_is_cheat: bool,
    /// For the first index and the second.
    pub is_low: [Bound; 2],
    pub is_high: [Bound; 2],
    /// Joins what the bounds say of each index.
    pub is_outside: fn(Move, low: [bool; 2], high: [bool; 2]) -> bool,
    pub bounds_follow_board: [bool; 2],
    pub are_equal: fn(&str, &str) -> bool,
    /// The indexes that a match removes, one after the other.
    pub removals: fn(Move) -> Vec<i64>,
    pub penalty_number: fn(&Tally) -> u64,
    pub penalty_affixes: [&'static str; 2],
    pub penalty_at: fn(length: usize, first_length: usize) -> usize,
    pub penalty_cards: usize,
    pub win_number: fn(&Tally) -> u64,
    pub win: Win,
    pub loses_after_win: bool,
    pub board_text: fn(&[String]) -> String,
    pub loss: fn(board: String) -> Vec<Message>,
}

/// The moves so far, the current one included.
#[derive(Default)]
pub struct Tally {
    pub matches: u64,
    pub misses: u64,
    pub cheats: u64,
}

impl Tally {
    pub fn moves(&self) -> u64 {
        self.matches + self.misses + self.cheats
    }
}

/// When an empty board is noticed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Win {
    InTime,
    InTimeButPlaysOn,
    AtNextMove { counts_it: bool },
    AtEnd,
}

impl Default for Behaviour {
    fn default() -> Self {
        Self {
            same_index_is_cheat: true,
            is_low: [|index, _| index < 0; 2],
            is_high: [|index, length| index >= length; 2],
            is_outside: |_, low, high| low.contains(&true) || high.contains(&true),
            bounds_follow_board: [true; 2],
            are_equal: |one, other| one == other,
            removals: |[first, second]| vec![first.max(second), first.min(second)],
            penalty_number: Tally::moves,
            penalty_affixes: ["-", "a"],
            penalty_at: |length, _| length / 2,
            penalty_cards: 2,
            win_number: Tally::moves,
            win: Win::InTime,
            loses_after_win: false,
            board_text: |cards| cards.join(" "),
            loss: |board| vec![LOST.fill([]), BOARD.fill([board])],
        }
    }
}

impl Behaviour {
    pub fn predict(&self, record: &Record) -> Prediction {
        let mut simulation = Simulation {
            behaviour: self,
            board: record.cards.clone(),
            first_length: record.cards.len(),
            tally: Tally::default(),
            lines: Vec::new(),
        };
        let then = simulation.play_all(&record.moves).err().unwrap_or(Then::Stops);
        Prediction { lines: simulation.lines, then }
    }
}

/// An `Err` is where the output stops being certain.
struct Simulation<'a> {
    behaviour: &'a Behaviour,
    board: Vec<String>,
    first_length: usize,
    tally: Tally,
    lines: Vec<Message>,
}

impl Simulation<'_> {
    fn play_all(&mut self, moves: &[Move]) -> Result<(), Then> {
        for (played, &next) in (1..).zip(moves) {
            self.play(next)?;
            if self.board.is_empty() {
                return self.after_last_match(played < moves.len());
            }
        }
        self.lose();
        Ok(())
    }

    fn after_last_match(&mut self, more_moves: bool) -> Result<(), Then> {
        let turns = (self.behaviour.win_number)(&self.tally);
        let won = |turns: u64| WON.fill([turns.to_string()]);
        match (self.behaviour.win, more_moves) {
            (Win::AtNextMove { .. }, false) => {
                self.lose();
                return Ok(());
            }
            (Win::AtNextMove { counts_it }, true) => {
                self.lines.push(won(turns + u64::from(counts_it)))
            }
            (Win::AtEnd, true) => return Err(Then::GoesOnWith(&[CHEAT])),
            (Win::InTimeButPlaysOn, true) => {
                self.lines.push(won(turns));
                return Err(Then::GoesOnWith(&[CHEAT]));
            }
            _ => self.lines.push(won(turns)),
        }
        if self.behaviour.loses_after_win {
            self.lose();
        }
        Ok(())
    }

    fn lose(&mut self) {
        self.lines.extend((self.behaviour.loss)((self.behaviour.board_text)(&self.board)));
    }

    fn play(&mut self, next: Move) -> Result<(), Then> {
        if self.is_cheat(next) {
            return self.punish();
        }
        let (Some(first), Some(second)) = (self.on_board(next[0]), self.on_board(next[1])) else {
            return Err(Then::GoesOnWith(&[MISS, MATCH]));
        };
        if first == second {
            return Err(Then::GoesOnWith(&[MISS, MATCH]));
        }
        if !(self.behaviour.are_equal)(&self.board[first], &self.board[second]) {
            self.tally.misses += 1;
            self.lines.push(MISS.fill([]));
            return Ok(());
        }
        if self.board[first] != self.board[second] {
            return Err(Then::GoesOnWith(&[MATCH]));
        }
        self.tally.matches += 1;
        let element = self.board[first].clone();
        for index in (self.behaviour.removals)(next) {
            self.board.remove(self.on_board(index).ok_or(Then::Anything)?);
        }
        self.lines.push(MATCH.fill([element]));
        Ok(())
    }

    fn is_cheat(&self, next: Move) -> bool {
        let behaviour = self.behaviour;
        let length = |follows| if follows { self.board.len() } else { self.first_length } as i64;
        let lengths = behaviour.bounds_follow_board.map(length);
        let ask = |bounds: [Bound; 2]| [0, 1].map(|side| bounds[side](next[side], lengths[side]));
        (behaviour.same_index_is_cheat && next[0] == next[1])
            || (behaviour.is_outside)(next, ask(behaviour.is_low), ask(behaviour.is_high))
    }

    fn punish(&mut self) -> Result<(), Then> {
        self.tally.cheats += 1;
        let behaviour = self.behaviour;
        let at = (behaviour.penalty_at)(self.board.len(), self.first_length);
        if at > self.board.len() {
            return Err(Then::Anything);
        }
        let [prefix, suffix] = behaviour.penalty_affixes;
        let penalty = format!("{prefix}{}{suffix}", (behaviour.penalty_number)(&self.tally));
        self.board.splice(at..at, vec![penalty; behaviour.penalty_cards]);
        self.lines.push(CHEAT.fill([]));
        Ok(())
    }

    fn on_board(&self, index: i64) -> Option<usize> {
        usize::try_from(index).ok().filter(|&index| index < self.board.len())
    }
}
