//! Many programs mark a found card with a word such as `X`, and then take a real `X` for found.

use std::iter;

use super::cases::{LONGEST_ELEMENT, game};
use super::protocol::Record;

/// A game in which `word` is matched, and one in which it lies there while others are.
pub fn games_with(word: &str) -> Vec<Record> {
    // A board with `end` on it has a warning of its own.
    if word.len() > LONGEST_ELEMENT || word == "end" {
        return Vec::new();
    }
    let other = if word == "b" { "c" } else { "b" };
    let cards = [word, other, other, word].join(" ");
    vec![game(&cards, &[[0, 3], [0, 1]]), game(&cards, &[[0, 1], [1, 2]])]
}

/// The new name is as long as the old, in the same case, so that it differs in nothing else.
pub fn without_sentinel(record: &Record, sentinel: &str) -> Record {
    let next_name = |name: &String| Some(name.chars().map(next_character).collect());
    let alike = iter::successors(Some(sentinel.to_owned()), next_name).take(26);
    let mut names = alike.chain((0..).map(|number| format!("n{number}")));
    let name = names.find(|name| !record.cards.contains(name)).expect("the numbers never end");
    let rename = |card: &String| if card == sentinel { name.clone() } else { card.clone() };
    Record { cards: record.cards.iter().map(rename).collect(), moves: record.moves.clone() }
}

fn next_character(character: char) -> char {
    match character {
        'z' => 'a',
        'Z' => 'A',
        '9' => '0',
        _ => char::from(character as u8 + 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentinel_is_replaced_by_a_similar_unused_name() {
        let renamed =
            |cards, sentinel| without_sentinel(&game(cards, &[]), sentinel).cards.join(" ");
        assert_eq!(renamed("X Y X Y", "X"), "Z Y Z Y");
        assert_eq!(renamed("Zz9 Zz9", "Zz9"), "Aa0 Aa0");
        assert_eq!(renamed("x x", "X"), "x x");
        assert_eq!(renamed("0 1 2 3 4 5 6 7 8 9", "0"), "n0 1 2 3 4 5 6 7 8 9");
    }
}
