//! Small pieces of a line, and ways to lay lines out.

use ratatui::prelude::{Buffer, Line, Rect, Span, Style, Widget};

use super::theme;

/// More symbols than this cannot be counted at a glance.
pub const LONGEST_METER: u64 = 10;

/// A length in terminal cells. No screen is larger than this can count.
pub fn cells(length: usize) -> u16 {
    length.try_into().unwrap_or(u16::MAX)
}

/// Packs `items`, `gap` cells apart, into as few lines of `width` as they need.
pub fn flow<'a>(
    items: impl IntoIterator<Item = Line<'a>>,
    gap: usize,
    width: u16,
) -> Vec<Line<'a>> {
    let mut lines: Vec<Line<'a>> = Vec::new();
    for item in items {
        let (item_width, style) = (item.width(), item.style);
        let spans =
            item.spans.into_iter().map(|span| Span { style: style.patch(span.style), ..span });
        match lines.last_mut() {
            Some(line) if line.width() + gap + item_width <= width.into() => {
                line.push_span(" ".repeat(gap));
                line.extend(spans);
            }
            _ => lines.push(spans.collect()),
        }
    }
    lines
}

/// Draws a line at each end of `area`. The right one gives way if they would meet.
pub fn spread(left: Line<'_>, right: Line<'_>, area: Rect, buffer: &mut Buffer) {
    if left.width() + right.width() < area.width.into() {
        let width = cells(right.width());
        right.render(Rect { x: area.right() - width, width, ..area }, buffer);
    }
    left.render(area, buffer);
}

/// A value after its faint label.
pub fn labelled(label: &str, value: impl ToString) -> Line<'static> {
    Line::from_iter([
        Span::styled(format!("{label} "), theme::FAINT),
        Span::styled(value.to_string(), theme::STRONG),
    ])
}

/// `left` of `total` as a row of full and empty symbols, or as numbers if that would be too long.
pub fn meter(left: u64, total: u64, [full, empty]: [&str; 2], style: Style) -> Vec<Span<'static>> {
    if total > LONGEST_METER {
        return vec![Span::styled(format!("{full} {left}/{total}"), style)];
    }
    let symbol = |index| {
        let (symbol, style) = if index < left { (full, style) } else { (empty, theme::FAINT) };
        Span::styled(format!("{}{symbol}", if index == 0 { "" } else { " " }), style)
    };
    (0..total).map(symbol).collect()
}
