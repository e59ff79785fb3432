//! Text in scripts where a letter and its marks are one picture, a grapheme.
//!
//! Terminals disagree on how wide a grapheme is. So each gets the most room that any gives it,
//! and the cursor is placed anew after it.

use std::num::NonZeroU16;

use ratatui::buffer::CellDiffOption;
use ratatui::prelude::{Buffer, Line, Rect, Style};
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

use super::cells;

/// In terminal cells.
pub fn width(text: &str) -> usize {
    let of_character = |character: char| match character.general_category() {
        // Unicode gives some of these no width, such as Tamil's long a, but terminals do.
        GeneralCategory::SpacingMark => 1,
        _ => character.width().unwrap_or(0),
    };
    text.chars().map(of_character).sum()
}

pub fn line_width(line: &Line<'_>) -> usize {
    line.iter().map(|span| width(&span.content)).sum()
}

/// Splits `text` around the grapheme that has the byte `at`.
pub fn split_around(text: &str, at: usize) -> [&str; 3] {
    let mut graphemes = text.grapheme_indices(true);
    match graphemes.find(|(start, grapheme)| at < start + grapheme.len()) {
        Some((start, grapheme)) => [&text[..start], grapheme, &text[start + grapheme.len()..]],
        None => [text, "", ""],
    }
}

/// Draws as many whole graphemes as fit in the first row of `area`.
pub fn draw(line: &Line<'_>, area: Rect, buffer: &mut Buffer) {
    let mut x = area.x;
    for grapheme in line.styled_graphemes(Style::new()) {
        let Some(room) = NonZeroU16::new(cells(width(grapheme.symbol))) else { continue };
        let end = x.saturating_add(room.get());
        if end > area.right() {
            break;
        }
        let cell = buffer[(x, area.y)].set_symbol(grapheme.symbol).set_style(grapheme.style);
        if room.get() > 1 {
            cell.set_diff_option(CellDiffOption::ForcedWidth(room));
        }
        // These differ from a blank, so a later frame wipes them.
        for covered in x + 1..end {
            buffer[(covered, area.y)].set_symbol("");
        }
        x = end;
    }
}
