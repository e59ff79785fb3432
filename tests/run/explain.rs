//! The step-by-step table.

use crate::common::{GAMES, example, feed};

#[test]
fn each_game_has_its_table() {
    for game in GAMES {
        let number = if game == "rps" { 3 } else { 1 };
        insta::assert_snapshot!(
            game,
            feed(&["explain", game], example(&format!("{game}-{number}.in"))).stdout
        );
    }
}

#[test]
fn a_long_board_is_shown_around_the_indexes_in_play() {
    let cards: Vec<String> = (0..1000).map(|index| (index / 2).to_string()).collect();
    let cards = cards.join(" ");
    let table = feed(&["explain", "memory"], format!("{cards}\n500 20\nend\n")).stdout;
    assert!(
        table.contains("0:0 … 19:9 [20:10] 21:10 … 499:249 [500:250] 501:250 … 999:499"),
        "{table}"
    );
}

#[test]
fn moves_after_a_win_are_said_to_be_unplayed() {
    assert!(
        feed(&["explain", "memory"], example("memory-2.in"))
            .stdout
            .ends_with("had ended: 1 more move.\n")
    );
}
