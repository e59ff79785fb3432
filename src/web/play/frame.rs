//! A screen of a game, as rows of styled text for the page.

use itertools::Itertools;
use ratatui::buffer::{Cell, CellWidth};
use ratatui::prelude::{Buffer, Color, Line, Modifier, Rect, Text, Widget};
use serde::{Deserialize, Serialize};

use crate::play::cells;

#[derive(Clone, Copy, Deserialize)]
pub struct Size {
    columns: u16,
    rows: u16,
}

pub type Frame = Vec<Vec<Piece>>;

#[derive(Serialize)]
pub struct Piece {
    text: String,
    /// Words such as `cyan bold`.
    style: String,
}

pub fn drawn(size: Size, draw: impl FnOnce(&mut Buffer)) -> Frame {
    let mut buffer = Buffer::empty(Rect::new(0, 0, size.columns.max(1), size.rows));
    draw(&mut buffer);
    buffer.content.chunks(buffer.area.width.into()).map(pieces).collect()
}

/// As wide as the longest of them.
pub fn of_lines(lines: Vec<Line<'_>>) -> Frame {
    let text = Text::from(lines);
    let [columns, rows] = [text.width(), text.height()].map(cells);
    drawn(Size { columns, rows }, |buffer| text.render(buffer.area, buffer))
}

fn pieces(row: &[Cell]) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut column = 0;
    while let Some(cell) = row.get(column) {
        let style = style_of(cell);
        match pieces.last_mut().filter(|last| last.style == style) {
            Some(last) => last.text += cell.symbol(),
            None => pieces.push(Piece { text: cell.symbol().into(), style }),
        }
        // A wide character covers the cell after it.
        column += usize::from(cell.cell_width().max(1));
    }
    pieces
}

fn style_of(cell: &Cell) -> String {
    let colour = (cell.fg != Color::Reset).then(|| cell.fg.to_string());
    let modifiers = cell.modifier.iter_names().map(|(name, _): (_, Modifier)| name.to_owned());
    colour.into_iter().chain(modifiers).join(" ").to_lowercase()
}
