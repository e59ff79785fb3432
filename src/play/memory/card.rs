//! One card, at whatever size the grid has room for.

use ratatui::prelude::{Buffer, Line, Rect, Span, Style, Widget};
use ratatui::widgets::{Block, BorderType};

use super::deck;
use crate::play::ui::{Column, Need, theme};
use crate::text::{elide, escape};

pub enum Side<'a> {
    Gap,
    Back,
    Face(&'a str),
}

pub struct Card<'a> {
    pub index: Option<usize>,
    pub side: Side<'a>,
    /// What just happened to it.
    pub mark: Option<(char, Style)>,
    pub has_cursor: bool,
}

impl Widget for Card<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if area.height < 3 {
            return self.flat(area.width).render(area, buffer);
        }
        let is_gap = matches!(self.side, Side::Gap);
        let style = match self.mark {
            Some((_, style)) => style,
            None if self.has_cursor => theme::KEY,
            None if matches!(self.side, Side::Back) => theme::FAINT,
            None => theme::PLAIN,
        };
        let border = if self.has_cursor { BorderType::Thick } else { BorderType::Rounded };
        let mut block = Block::bordered().border_type(border).border_style(style);
        if let Some(index) = self.index {
            let style = if self.has_cursor { theme::BADGE } else { theme::PLAIN.not_dim() };
            block = block.title(Line::styled(format!(" {index} "), style));
        }
        if let Some((mark, _)) = self.mark {
            block = block.title_bottom(Line::raw(format!(" {mark} ")).centered());
        }
        let inside = block.inner(area);
        if !is_gap || self.has_cursor {
            block.render(area, buffer);
        }
        let mut column = Column::new(inside);
        match self.side {
            Side::Gap => column.line(Need::Vital, Span::styled("·", theme::FAINT)),
            Side::Back => {
                let style = if self.has_cursor { theme::ACCENT } else { theme::BACK };
                let row = Line::styled("░".repeat(inside.width.into()), style);
                column.lines(Need::Vital, vec![row; inside.height.into()]);
            }
            Side::Face(card) => column.lines(Need::Vital, face(card, inside)),
        }
        column.render(buffer);
    }
}

impl Card<'_> {
    /// A single row, such as `12×heart`.
    fn flat(&self, width: u16) -> Line<'static> {
        let index = self.index.map(|index| index.to_string()).unwrap_or_default();
        let (mark, mark_style) = self.mark.unwrap_or((' ', theme::PLAIN));
        let (pointer, style) =
            if self.has_cursor { ('▸', theme::BADGE) } else { (' ', theme::PLAIN) };
        let label = format!("{pointer}{index:>2}");
        let room = usize::from(width).saturating_sub(label.chars().count() + 1);
        let side = match self.side {
            Side::Gap => Span::styled("·", theme::FAINT),
            Side::Back => Span::styled("░".repeat(room), theme::BACK),
            Side::Face(card) => Span::styled(name(card, room), theme::STRONG),
        };
        Line::from_iter([
            Span::styled(label, style),
            Span::styled(mark.to_string(), mark_style),
            side,
        ])
    }
}

/// The name keeps the text colour, since no colour is easy to read on every background.
fn face(card: &str, inside: Rect) -> Vec<Line<'static>> {
    let name = Span::styled(name(card, inside.width.into()), theme::STRONG);
    let Some((symbol, colour)) = deck::face(card) else { return vec![name.into()] };
    let coloured = |text: String| Span::styled(text, theme::STRONG.fg(colour));
    let symbols = Line::from(coloured(format!("{symbol} {symbol} {symbol}")));
    match (inside.height, usize::from(inside.width).saturating_sub(name.width())) {
        (3.., _) => vec![symbols.clone(), name.into(), symbols],
        (2, _) => vec![symbols, name.into()],
        (_, 2..) => vec![Line::from_iter([coloured(format!("{symbol} ")), name])],
        (_, 1) => vec![Line::from_iter([coloured(symbol.into()), name])],
        (_, 0) => vec![name.into()],
    }
}

/// A replayed card can hold any text.
fn name(card: &str, room: usize) -> String {
    let name = escape(card);
    if name.chars().count() > room { elide(&name, room.saturating_sub(1)) } else { name }
}
