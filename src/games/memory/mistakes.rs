//! The mistakes that memory programs make.

use super::model::{Behaviour, Win};
use crate::exercise::{MESSAGE_TEXT, Mistake, Template};
use crate::games::model::Model;
use crate::text::parse_integer;

pub fn models() -> Vec<Model<Behaviour>> {
    let groups = [bounds(), matches(), counting(), penalties(), endings(), text()];
    groups.into_iter().flatten().flatten().collect()
}

/// For each of some related mistakes, its forms.
type Group = Vec<Vec<Model<Behaviour>>>;

fn bounds() -> Group {
    vec![
        Mistake::new(
            "index-equals-length",
            "an index equal to the board's length is accepted",
            "On a board of 2 cards, which is the largest index that exists?",
        )
        .forms(&[
            |b| b.is_high = [|index, length| index > length; 2],
            |b| b.is_high[0] = |index, length| index > length,
            |b| b.is_high[1] = |index, length| index > length,
        ]),
        Mistake::new(
            "equal-indexes-allowed",
            "the same index twice is not treated as a cheat",
            "The exercise lists more than one way to cheat. Do you check all of them?",
        )
        .forms(&[|b| b.same_index_is_cheat = false]),
        Mistake::new(
            "no-upper-bound",
            "an index past the end of the board is accepted",
            "An index can be too small or too large. Do you check both?",
        )
        .forms(&[|b| b.is_high = [|_, _| false; 2]]),
        Mistake::new(
            "negative-index-allowed",
            "a negative index is accepted",
            "Does your check stop an index of -1? What does your language do with that index?",
        )
        .forms(&[
            |b| b.is_low = [|_, _| false; 2],
            |b| b.is_low = [|index, length| index < -length; 2],
            |b| b.is_low = [|index, _| index < -1; 2],
        ]),
        Mistake::new(
            "one-index-checked",
            "the range check misses one of the two indexes",
            "Try one good and one bad index, in both orders. How are your conditions joined?",
        )
        .forms(&[
            |b| b.is_outside = |_, low, high| low[0] || high[0],
            |b| b.is_outside = |_, low, high| low[1] || high[1],
            |b| b.is_outside = |_, low, high| (low[0] || high[0]) && (low[1] || high[1]),
            |b| b.is_outside = |_, low, high| (low[0] && low[1]) || (high[0] && high[1]),
            |b| b.is_outside = |_, low, high| low[0] || high[1],
            |b| b.is_outside = |_, low, high| low[1] || high[0],
            |b| b.is_low[0] = |_, _| false,
            |b| b.is_low[1] = |_, _| false,
            |b| b.is_high[0] = |_, _| false,
            |b| b.is_high[1] = |_, _| false,
            // `(first or second) not in range(…)` and its twin with `and` pick one of the two.
            |b| {
                b.is_outside = |[first, _], low, high| {
                    [low, high].iter().any(|bad| bad[usize::from(first == 0)])
                }
            },
            |b| {
                b.is_outside = |[first, _], low, high| {
                    [low, high].iter().any(|bad| bad[usize::from(first != 0)])
                }
            },
        ]),
        Mistake::new(
            "index-zero-rejected",
            "index 0 is treated as a cheat",
            "Which is the smallest index that exists?",
        )
        .forms(&[
            |b| b.is_low = [|index, _| index <= 0; 2],
            |b| b.is_low[0] = |index, _| index <= 0,
            |b| b.is_low[1] = |index, _| index <= 0,
        ]),
        Mistake::new(
            "last-index-rejected",
            "the index of the last card is treated as a cheat",
            "On a board of 2 cards, which is the largest index that exists?",
        )
        .forms(&[
            |b| b.is_high = [|index, length| index >= length - 1; 2],
            |b| b.is_high[0] = |index, length| index >= length - 1,
            |b| b.is_high[1] = |index, length| index >= length - 1,
        ]),
        Mistake::new(
            "length-of-first-board",
            "indexes are checked against the length that the board had at the start",
            "Matches and cheats change the board's length. When does your program read the length?",
        )
        .forms(&[
            |b| b.bounds_follow_board = [false; 2],
            |b| b.bounds_follow_board[0] = false,
            |b| b.bounds_follow_board[1] = false,
        ]),
    ]
}

fn matches() -> Group {
    /// Removing this leaves the rest of the game unknown.
    const OFF_THE_BOARD: i64 = -1;
    fn in_text_order([first, second]: [i64; 2]) -> [i64; 2] {
        if first.to_string() < second.to_string() { [first, second] } else { [second, first] }
    }
    vec![
        Mistake::new(
            "indexes-ordered-as-text",
            "the indexes are compared as text, where \"2\" comes after \"10\"",
            "When you ask which index is larger, are the indexes numbers or strings?",
        )
        .forms(&[
            |b| b.removals = |next| in_text_order(next).into_iter().rev().collect(),
            |b| b.removals = |next| vec![in_text_order(next)[0], in_text_order(next)[1] - 1],
            // What all such programs share: only a match whose two orders differ can go wrong.
            |b| {
                b.removals = |next| match in_text_order(next) {
                    [low, high] if low < high => vec![high, low],
                    _ => vec![OFF_THE_BOARD],
                }
            },
        ]),
        Mistake::new(
            "second-index-always-shifted",
            "after one card is removed, the other index goes down by 1 even if its card has not moved",
            "Removing a card moves some of the others, but not all. Which ones?",
        )
        .forms(&[
            |b| b.removals = |[first, second]| vec![first, second - 1],
            |b| b.removals = |[first, second]| vec![second, first - 1],
            |b| b.removals = |[first, second]| vec![first, (second - 1).max(0)],
            |b| b.removals = |[first, second]| vec![second, (first - 1).max(0)],
        ]),
        Mistake::new(
            "second-index-never-shifted",
            "removing the first card moves the second, but its old index is still used",
            "Print the board after you remove the first card. Where is the second card now?",
        )
        .forms(&[
            |b| b.removals = |[first, second]| vec![first, second],
            |b| b.removals = |[first, second]| vec![second, first],
            |b| b.removals = |[first, second]| vec![first.min(second), first.max(second)],
        ]),
        Mistake::new(
            "one-card-removed",
            "a match removes only one of its two cards",
            "Print the board's length before and after a match.",
        )
        .forms(&[
            |b| b.removals = |[first, _]| vec![first],
            |b| b.removals = |[_, second]| vec![second],
            |b| b.removals = |[first, second]| vec![first.min(second)],
        ]),
        Mistake::new(
            "equal-elements-never-match",
            "two elements with the same text are not seen as equal",
            "In some languages, `==` or `is` does not compare the letters of two strings. How does your language compare them?",
        )
        .forms(&[
            |b| b.are_equal = |_, _| false,
            // The two cards of a penalty are often one object.
            |b| b.are_equal = |one, other| one == other && one.starts_with('-'),
        ]),
        Mistake::new(
            "elements-compared-loosely",
            "elements that are similar but not equal count as a match",
            "Elements are text: `a` is not `A`, and `1` is not `01`.",
        )
        .forms(&[
            |b| b.are_equal = |one, other| one.eq_ignore_ascii_case(other),
            |b| {
                b.are_equal = |one, other| {
                    one == other
                        || parse_integer(one).is_some_and(|n| parse_integer(other) == Some(n))
                }
            },
        ]),
    ]
}

fn counting() -> Group {
    vec![
        Mistake::new(
            "misses-not-counted",
            "a miss is not counted as a move",
            "Every move counts. Does the line that adds 1 run after a match, a miss and a cheat?",
        )
        .forms(&[
            |b| {
                b.penalty_number = |tally| tally.moves() - tally.misses;
                b.win_number = b.penalty_number;
            },
            |b| b.penalty_number = |tally| tally.moves() - tally.misses,
            |b| b.win_number = |tally| tally.moves() - tally.misses,
        ]),
        Mistake::new(
            "cheats-not-counted",
            "a cheat is not counted as a move",
            "Every move counts. Does the line that adds 1 run after a match, a miss and a cheat?",
        )
        .forms(&[
            |b| {
                b.penalty_number = |tally| tally.moves() - tally.cheats;
                b.win_number = b.penalty_number;
            },
            |b| {
                b.penalty_number = |tally| tally.moves() - tally.cheats + 1;
                b.win_number = |tally| tally.moves() - tally.cheats;
            },
            |b| b.win_number = |tally| tally.moves() - tally.cheats,
        ]),
        Mistake::new(
            "win-counts-matches-only",
            "the winning message shows the number of matches instead of the number of moves",
            "A miss and a cheat are turns too. Which moves do you count?",
        )
        .forms(&[
            |b| b.win_number = |tally| tally.matches,
            |b| b.win_number = |tally| tally.matches.saturating_sub(tally.cheats),
        ]),
        Mistake::new(
            "move-number-off-by-one",
            "the move number is 1 too high or 1 too low",
            "The first move is number 1. Do you count a move before or after you use its number?",
        )
        .forms(&[
            |b| b.penalty_number = |tally| tally.moves() - 1,
            |b| b.penalty_number = |tally| tally.moves() + 1,
            |b| b.win_number = |tally| tally.moves() - 1,
            |b| b.win_number = |tally| tally.moves() + 1,
            |b| {
                b.penalty_number = |tally| tally.moves() - 1;
                b.win_number = b.penalty_number;
            },
            |b| {
                b.penalty_number = |tally| tally.moves() + 1;
                b.win_number = b.penalty_number;
            },
        ]),
    ]
}

fn penalties() -> Group {
    vec![
        Mistake::new(
            "penalty-without-minus",
            "the minus sign is missing from the penalty cards",
            "Read again how the exercise names the new elements, and check every character.",
        )
        .forms(&[|b| b.penalty_affixes[0] = ""]),
        Mistake::new(
            "penalty-counts-cheats",
            "the penalty cards use the number of cheats instead of the number of moves",
            "Which number does the exercise put into a penalty's name?",
        )
        .forms(&[|b| b.penalty_number = |tally| tally.cheats]),
        Mistake::new(
            "middle-of-first-board",
            "the middle is calculated only once, for the board at the start",
            "Matches and cheats change the board's length. When does your program read the length?",
        )
        .forms(&[|b| b.penalty_at = |_, first_length| first_length / 2]),
        Mistake::new(
            "penalty-misplaced",
            "the penalty cards do not go into the middle of the board",
            "After a cheat, there should be the same number of cards before and after the new pair.",
        )
        .forms(&[
            |b| b.penalty_at = |length, _| length / 2 + 1,
            |b| b.penalty_at = |length, _| length.saturating_sub(1) / 2,
            |b| b.penalty_at = |length, _| length,
            |b| b.penalty_at = |_, _| 0,
        ]),
        Mistake::new(
            "one-penalty-card",
            "a cheat adds one card, not two",
            "Could the player ever remove the card that you add?",
        )
        .forms(&[|b| b.penalty_cards = 1]),
    ]
}

fn endings() -> Group {
    vec![
        Mistake::new(
            "win-checked-late",
            "a win is noticed only when another move comes",
            "What happens if `end` comes right after the last match?",
        )
        .forms(&[
            |b| b.win = Win::AtNextMove { counts_it: false },
            |b| b.win = Win::AtNextMove { counts_it: true },
        ]),
        Mistake::new(
            "plays-on-after-win",
            "the game continues after the board is empty",
            "There can be more lines after the winning move. What should happen to them?",
        )
        .forms(&[
            |b| b.win = Win::AtEnd,
            |b| b.win = Win::InTimeButPlaysOn,
            |b| (b.win, b.loses_after_win) = (Win::InTimeButPlaysOn, true),
        ]),
        Mistake::new(
            "loss-after-win",
            "the losing message is printed after a win too",
            "Your loop can end in two ways. Does the code after the loop know how it ended?",
        )
        .forms(&[|b| b.loses_after_win = true]),
    ]
}

/// Slips of text inside a value, which a comparison of a message's fixed words cannot find.
fn text() -> Group {
    const ONE_LINE: Template = Template(&["Sorry you lose :( ", ""]);
    const RUN_TOGETHER: Template = Template(&["Sorry you lose :(", ""]);
    vec![MESSAGE_TEXT.forms(&[
        |b| b.penalty_affixes[1] = "\u{430}",
        |b| b.penalty_affixes[1] = "A",
        |b| b.penalty_affixes[1] = "",
        |b| b.penalty_affixes[0] = "\u{2013}",
        |b| b.board_text = |cards| cards.join(", "),
        |b| b.board_text = |cards| cards.join(","),
        |b| b.board_text = |cards| cards.join("  "),
        |b| b.board_text = |cards| cards.concat(),
        |b| b.board_text = |cards| format!("[{}]", cards.join(", ")),
        |b| b.board_text = |cards| format!("['{}']", cards.join("', '")),
        |b| b.loss = |board| vec![ONE_LINE.fill([board])],
        |b| b.loss = |board| vec![RUN_TOGETHER.fill([board])],
    ])]
}
