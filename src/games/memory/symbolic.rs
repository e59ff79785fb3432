//! A memory game whose moves name cards, not places, so that it survives cuts.

use std::ops::Range;

use super::protocol::{Move, Record};
use super::rules::{Event, Game};
use crate::games::cuts::changed;

/// One card, wherever it lies.
#[derive(Clone, Copy, PartialEq)]
struct Card {
    /// The number of the move that brought it, or 0 for the deal.
    arrival: usize,
    /// Among the cards that came with it.
    index: usize,
}

#[derive(Clone, Copy)]
enum Target {
    At(Card),
    PastEnd(i64),
    Negative(i64),
}

#[derive(Clone)]
struct Turn {
    number: usize,
    targets: [Target; 2],
    is_match: bool,
}

/// A game in which moves name cards.
#[derive(Clone)]
pub struct SymbolicGame {
    cards: Vec<(Card, String)>,
    moves: Vec<Turn>,
}

impl SymbolicGame {
    pub fn of(record: &Record) -> Self {
        let dealt = (0..).map(|index| Card { arrival: 0, index });
        let cards = dealt.zip(record.cards.iter().cloned());
        let mut symbolic = Self { cards: cards.collect(), moves: Vec::new() };
        let mut table = Table::new(&symbolic);
        for (number, &next) in (1..).zip(&record.moves) {
            let targets = next.map(|index| table.target(index));
            symbolic.moves.push(Turn { number, targets, is_match: table.play(number, next) });
        }
        symbolic
    }

    /// With `take_pairs`, the pairs that those moves found leave the deal too.
    pub fn without_moves(&self, cut: Range<usize>, take_pairs: bool) -> Self {
        changed(self, |symbolic| {
            let found = symbolic.moves.drain(cut).filter(|turn| take_pairs && turn.is_match);
            for target in found.flat_map(|turn| turn.targets) {
                symbolic.cards.retain(|it| !matches!(target, Target::At(found) if found == it.0));
            }
        })
    }

    /// Without the cards that were dealt at the indexes that `is_dropped` picks.
    pub fn without_cards(&self, is_dropped: impl Fn(usize) -> bool) -> Self {
        changed(self, |symbolic| symbolic.cards.retain(|(card, _)| !is_dropped(card.index)))
    }

    /// With a card of the deal and the one before it in each other's place.
    pub fn with_cards_swapped(&self, later: usize) -> Self {
        changed(self, |symbolic| symbolic.cards.swap(later - 1, later))
    }

    pub fn with_moves_swapped(&self, later: usize) -> Self {
        changed(self, |symbolic| symbolic.moves.swap(later - 1, later))
    }

    /// Back to indexes. A move on a card that is no longer there becomes `filler`, or is dropped.
    pub fn to_record(&self, filler: Option<Move>) -> Record {
        let mut table = Table::new(self);
        let mut moves = Vec::new();
        for turn in &self.moves {
            let [first, second] = turn.targets.map(|target| table.index(target));
            if let Some(next) = first.zip(second).map(Move::from).or(filler) {
                table.play(turn.number, next);
                moves.push(next);
            }
        }
        Record { cards: self.cards.iter().map(|(_, name)| name.clone()).collect(), moves }
    }
}

/// Follows which card lies where.
struct Table {
    game: Game,
    cards: Vec<Card>,
}

impl Table {
    fn new(symbolic: &SymbolicGame) -> Self {
        let game = Game::new(symbolic.cards.iter().map(|(_, name)| name.as_str()));
        Self { game, cards: symbolic.cards.iter().map(|(card, _)| *card).collect() }
    }

    fn target(&self, index: i64) -> Target {
        match usize::try_from(index).map(|index| self.cards.get(index)) {
            Ok(Some(&card)) => Target::At(card),
            Ok(None) => Target::PastEnd(index - self.cards.len() as i64),
            Err(_) => Target::Negative(index),
        }
    }

    fn index(&self, target: Target) -> Option<i64> {
        match target {
            Target::At(card) => {
                self.cards.iter().position(|&other| other == card).map(|index| index as i64)
            }
            Target::PastEnd(by) => Some(self.cards.len() as i64 + by),
            Target::Negative(index) => Some(index),
        }
    }

    /// Whether the move was a match.
    fn play(&mut self, number: usize, [first, second]: Move) -> bool {
        match self.game.play(first, second) {
            Ok(Event::Match { .. }) => {
                self.cards.remove(first.max(second) as usize);
                self.cards.remove(first.min(second) as usize);
                return true;
            }
            Ok(Event::Cheat { at, .. }) => {
                self.cards.splice(at..at, [0, 1].map(|index| Card { arrival: number, index }));
            }
            Ok(Event::Miss) | Err(_) => {}
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GameId;
    use crate::text::on_one_line;

    /// A match, a miss, a cheat one past the first index that is too large, and its penalty's match.
    const GAME: &str = "a b b a c c\n1 2\n0 2\n0 5\n2 3\nend\n";

    fn recorded(cut: impl Fn(&SymbolicGame) -> SymbolicGame, filler: Option<Move>) -> String {
        let case = GameId::Memory.exercise().parse(GAME).unwrap();
        let symbolic = cut(&SymbolicGame::of(case.data()));
        on_one_line(&symbolic.to_record(filler).to_string())
    }

    #[test]
    fn later_moves_follow_their_cards_through_a_cut() {
        assert_eq!(recorded(SymbolicGame::clone, None), on_one_line(GAME));
        let without_match =
            |take_pairs| recorded(|symbolic| symbolic.without_moves(0..1, take_pairs), None);
        assert_eq!(without_match(true), "a a c c / 0 2 / 0 5 / 2 3 / end");
        assert_eq!(without_match(false), "a b b a c c / 0 4 / 0 7 / 3 4 / end");
        let without_miss = recorded(|symbolic| symbolic.without_moves(1..2, true), None);
        assert_eq!(without_miss, "a b b a c c / 1 2 / 0 5 / 2 3 / end");
        let miss_first = recorded(|symbolic| symbolic.with_moves_swapped(1), None);
        assert_eq!(miss_first, "a b b a c c / 0 4 / 1 2 / 0 5 / 2 3 / end");
    }

    #[test]
    fn a_move_on_a_card_that_is_gone_is_dropped_or_filled() {
        let without_c =
            |filler| recorded(|symbolic| symbolic.without_cards(|index| index >= 4), filler);
        assert_eq!(without_c(None), "a b b a / 1 2 / 0 3 / 1 2 / end");
        assert_eq!(without_c(Some([0, 0])), "a b b a / 1 2 / 0 0 / 0 5 / 2 3 / end");
    }
}
