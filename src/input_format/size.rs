//! Which of two inputs is the smaller, to someone who has to read them.

use crate::exercise::Size;

/// Characters by which two inputs of one length are compared. The rest only count together.
const COMPARED: usize = 200;

/// Fewer words, then fewer bytes, then plainer characters from the start on.
pub fn size(input: &str) -> Size {
    let mut size = vec![input.split_ascii_whitespace().count() as u64, input.len() as u64];
    let mut ranks = input.chars().map(rank);
    size.extend(ranks.by_ref().take(COMPARED));
    size.push(ranks.sum());
    size
}

/// The plainest character has the lowest.
pub fn rank(character: char) -> u64 {
    let kind = match character {
        'a'..='z' => 0,
        'A'..='Z' => 1,
        '0'..='9' => 2,
        _ if character.is_alphabetic() => 3,
        _ => 4,
    };
    kind << u32::BITS | u64::from(character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_and_plain_inputs_come_first() {
        let inputs = ["", "a", "b", "A", "0", "9", "10", "19", "20", "-1", "1000", "0 1", "1 0"];
        assert!(inputs.map(size).is_sorted_by(|one, next| one < next));
    }
}
