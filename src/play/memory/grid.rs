//! The geometry of the cards: how large they can be, and which place is where.

use ratatui::prelude::{Position, Rect};

use crate::play::ui::cells;

/// A card's width and height, largest first.
const CARD_SIZES: [(u16, u16); 6] = [(15, 7), (13, 5), (11, 4), (9, 3), (7, 3), (9, 1)];

#[derive(Clone, Copy, Default)]
pub struct Grid {
    columns: usize,
    card_width: u16,
    card_height: u16,
    /// The distance from a card's left edge to its neighbour's.
    pitch: u16,
    rows_shown: usize,
    first_row: usize,
    origin: Position,
}

impl Grid {
    /// The largest cards that show all `places` in `width` by `height`. The columns follow from
    /// the number `dealt` for as long as they can, so that a penalty does not rearrange the table.
    pub fn fit(dealt: usize, places: usize, width: u16, height: u16) -> Self {
        let shaped = |(card_width, card_height): (u16, u16), columns: usize| {
            let pitch = card_width + u16::from(card_width > 7);
            let columns =
                columns.min(usize::from(width.saturating_add(pitch - card_width) / pitch)).max(1);
            let rows_shown = places.div_ceil(columns).min(usize::from(height / card_height).max(1));
            Self { columns, card_width, card_height, pitch, rows_shown, ..Self::default() }
        };
        let usual = usual_columns(dealt);
        let (boxed, [flat]) = CARD_SIZES.split_last_chunk().expect("there are sizes");
        let tries =
            boxed.iter().map(|&size| shaped(size, usual)).filter(|grid| grid.columns == usual);
        let wider = boxed.iter().map(|&size| shaped(size, usize::MAX));
        (tries.chain(wider).chain([shaped(*flat, usual)]))
            .find(|grid| grid.columns * grid.rows_shown >= places && grid.height() <= height)
            .unwrap_or_else(|| shaped(*flat, usize::MAX))
    }

    pub fn columns(&self) -> usize {
        self.columns.max(1)
    }

    pub fn width(&self) -> u16 {
        cells(self.columns - 1) * self.pitch + self.card_width
    }

    pub fn height(&self) -> u16 {
        cells(self.rows_shown) * self.card_height
    }

    /// Puts the grid at `origin`, and turns to the page of rows that has `place`.
    pub fn position(&mut self, origin: Position, place: usize) {
        let row = place / self.columns();
        (self.origin, self.first_row) = (origin, row - row % self.rows_shown.max(1));
    }

    /// The places on this page, each with its card's area.
    pub fn areas(self) -> impl Iterator<Item = (usize, Rect)> {
        (0..self.rows_shown * self.columns).map(move |shown| {
            let x = self.origin.x + cells(shown % self.columns) * self.pitch;
            let y = self.origin.y + cells(shown / self.columns) * self.card_height;
            let area = Rect::new(x, y, self.card_width, self.card_height);
            (self.first_row * self.columns + shown, area)
        })
    }

    pub fn place_at(&self, position: Position) -> Option<usize> {
        self.areas().find(|(_, area)| area.contains(position)).map(|(place, _)| place)
    }
}

/// A shape a little wider than tall, with a full last row if one is near.
fn usual_columns(cards: usize) -> usize {
    let least = cards.saturating_sub(1).isqrt() + 1;
    (least..=least + 2).find(|&columns| cards.is_multiple_of(columns)).unwrap_or(least + 1)
}
