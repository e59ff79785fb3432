//! Par: the moves that a bot with perfect memory needs, turning unseen cards in reading order.

use crate::games::memory::rules::{Event, Game};

/// Every card must have exactly one twin.
pub fn par(mut game: Game) -> u64 {
    // The cards it has seen are always the first of the board, so it remembers only how many.
    let mut seen = 0;
    while !game.is_won() {
        let twin_among_seen =
            |index, seen| (0..seen).find(|&other| game.card(other) == game.card(index));
        let known_pair = (0..seen).find_map(|index| Some((twin_among_seen(index, index)?, index)));
        let (first, second) = known_pair.unwrap_or_else(|| {
            let fresh = seen;
            let second = twin_among_seen(fresh, seen).unwrap_or(fresh + 1);
            seen = fresh.max(second) + 1;
            (fresh, second)
        });
        if let Ok(Event::Match { .. }) = game.play(first as i64, second as i64) {
            seen -= 2;
        }
    }
    game.moves()
}
