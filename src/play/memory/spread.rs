//! Where the cards lie. The rules close the board up after a match, but a player remembers places,
//! so here a pair leaves two gaps and only the indexes change.

use crate::games::memory::rules::{Event, Game};

pub struct Spread {
    game: Game,
    /// The place of each card on the board, in rising order.
    places: Vec<usize>,
    /// The number of places, gaps included.
    size: usize,
    dealt: usize,
    last: Option<LastMove>,
}

pub struct LastMove {
    pub indexes: [i64; 2],
    pub event: Event,
    /// The places of the two cards that it turned, or that it brought in.
    pub places: [usize; 2],
}

impl Spread {
    pub fn lay_out(game: Game) -> Self {
        let size = game.size();
        Self { game, places: (0..size).collect(), size, dealt: size, last: None }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The number of cards at the start.
    pub fn dealt(&self) -> usize {
        self.dealt
    }

    pub fn last(&self) -> Option<&LastMove> {
        self.last.as_ref()
    }

    /// The index of the card in `place`, unless that is a gap.
    pub fn index_at(&self, place: usize) -> Option<usize> {
        self.places.binary_search(&place).ok()
    }

    /// As [`Self::index_at`], but as if a pair just found were still there, so that the indexes
    /// agree with the move.
    pub fn index_before_leaving(&self, place: usize) -> Option<usize> {
        let pair = self.last.iter().filter(|last| matches!(last.event, Event::Match { .. }));
        let mut leaving = pair.flat_map(|last| last.places);
        let earlier = leaving.clone().filter(|&other| other < place).count();
        match self.places.binary_search(&place) {
            Ok(index) => Some(index + earlier),
            Err(index) => leaving.any(|other| other == place).then_some(index + earlier),
        }
    }

    pub fn place_of(&self, index: i64) -> Option<usize> {
        self.places.get(usize::try_from(index).ok()?).copied()
    }

    /// Forgets the last move, so that its cards turn back.
    pub fn settle(&mut self) {
        self.last = None;
    }

    pub fn play(&mut self, indexes: [i64; 2]) {
        let Ok(event) = self.game.play(indexes[0], indexes[1]) else { return };
        let turned = indexes.map(|index| self.place_of(index).unwrap_or_default());
        let places = match event {
            Event::Miss => turned,
            Event::Match { .. } => {
                self.places.remove(indexes[0].max(indexes[1]) as usize);
                self.places.remove(indexes[0].min(indexes[1]) as usize);
                turned
            }
            Event::Cheat { at, .. } => {
                self.make_room(at);
                self.make_room(at + 1);
                [self.places[at], self.places[at + 1]]
            }
        };
        self.last = Some(LastMove { indexes, event, places });
    }

    /// Finds a place for a new card at `index`, pushing later cards along as far as the next gap.
    fn make_room(&mut self, index: usize) {
        let mut place = index.checked_sub(1).map_or(0, |before| self.places[before] + 1);
        self.places.insert(index, place);
        for later in &mut self.places[index + 1..] {
            if *later > place {
                break;
            }
            place += 1;
            *later = place;
        }
        self.size = self.size.max(place + 1);
    }
}
