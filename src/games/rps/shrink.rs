//! Smaller games of rock-paper-scissors. A cut among the ties would break them, so they are rebuilt.

use itertools::iproduct;

use super::cases::after_ties;
use super::protocol::Record;
use super::rules::Sign;
use crate::exercise::Size;
use crate::games::cuts::{changed, cuts};

pub fn size(record: &Record) -> Size {
    let signs = [&record.first].into_iter().chain(&record.signs).map(|sign| sign.fingers().into());
    [record.signs.len() as u64].into_iter().chain(signs).collect()
}

pub fn beginnings(record: &Record) -> Vec<Record> {
    let cut = |rounds| changed(record, |game| game.signs.truncate(rounds));
    (1..record.signs.len()).map(cut).collect()
}

pub fn shrink_candidates(record: &Record) -> Vec<Record> {
    let mut games = beginnings(record);
    let ties = record.rounds().filter(|round| round.opponent == round.player).count();
    for (fewer, first) in iproduct!(0..=ties, Sign::ALL) {
        let mut rest = record.signs[ties..].to_vec();
        for _ in Sign::ALL {
            games.push(after_ties(first, fewer, rest.iter().copied()));
            rest.iter_mut().for_each(|sign| *sign = sign.beaten_by());
        }
    }
    games.extend(
        cuts(record.signs.len()).map(|cut| changed(record, |game| drop(game.signs.drain(cut)))),
    );
    for at in 0..record.signs.len() {
        games.extend(Sign::ALL.map(|sign| changed(record, |game| game.signs[at] = sign)));
    }
    games.retain(|game| !game.signs.is_empty());
    games
}
