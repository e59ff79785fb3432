//! Headline numbers, three rows tall.

use itertools::Itertools;
use ratatui::prelude::{Line, Style};

use super::{Column, Need, flow, labelled, theme};

const DIGITS: [[&str; 3]; 10] = [
    ["█▀█", "█ █", "▀▀▀"],
    ["▄█ ", " █ ", "▀▀▀"],
    ["▀▀█", "█▀▀", "▀▀▀"],
    ["▀▀█", " ▀█", "▀▀▀"],
    ["█ █", "▀▀█", "  ▀"],
    ["█▀▀", "▀▀█", "▀▀▀"],
    ["█▀▀", "█▀█", "▀▀▀"],
    ["▀▀█", "  █", "  ▀"],
    ["█▀█", "█▀█", "▀▀▀"],
    ["█▀█", "▀▀█", "▀▀▀"],
];
const POINT: [&str; 3] = [" ", " ", "▀"];
const DASH: [&str; 3] = ["   ", "▀▀▀", "   "];
const GAP: usize = 8;
/// A shorter area needs its rows for the other scores.
const LEAST_HEIGHT: u16 = 12;

/// Adds `(label, number, style)` side by side: large if there is room, and as plain text if not.
pub fn figures(column: &mut Column<'_>, figures: &[(&str, String, Style)]) {
    let blocks: Vec<_> = figures
        .iter()
        .map(|(label, number, style)| {
            let [top, middle, bottom] = [0, 1, 2].map(|row| large_row(number, row));
            let width = top.chars().count().max(label.chars().count());
            [(top, *style), (middle, *style), (bottom, *style), (label.to_string(), theme::PLAIN)]
                .map(|(text, style)| Line::styled(format!("{text:^width$}"), style))
        })
        .collect();
    let row = |row: usize| flow(blocks.iter().map(|block| block[row].clone()), GAP, column.width());
    let rows: Vec<_> = (0..4).flat_map(row).collect();
    if rows.len() == 4 && column.area().height >= LEAST_HEIGHT {
        column.lines(Need::Vital, rows);
    } else {
        column.items(Need::Vital, figures.iter().map(|(label, number, _)| labelled(label, number)));
    }
}

fn large_row(number: &str, row: usize) -> String {
    let glyph = |character: char| match character.to_digit(10) {
        Some(digit) => DIGITS[digit as usize][row],
        None if character == '.' => POINT[row],
        None => DASH[row],
    };
    number.chars().map(glyph).join(" ")
}
