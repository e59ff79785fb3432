//! Lines and widgets as ordinary output, for reports that stay in the scrollback.

use std::io::{self, Write};

use anstyle::{AnsiColor, Effects};
use ratatui::prelude::{Buffer, Color, Line, Modifier, Rect, Span, Style, Widget};

/// What `widget` draws in an area of this size. It must draw no wide characters.
pub fn lines_of(widget: impl Widget, width: u16, height: u16) -> Vec<Line<'static>> {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    widget.render(buffer.area, &mut buffer);
    let rows = buffer.content.chunks(width.max(1).into()).map(|row| {
        let end = row.iter().rposition(|cell| cell.symbol() != " ").map_or(0, |last| last + 1);
        let runs = row[..end].chunk_by(|one, next| one.style() == next.style());
        Line::from_iter(runs.map(|run| {
            Span::styled(run.iter().map(|cell| cell.symbol()).collect::<String>(), run[0].style())
        }))
    });
    rows.collect()
}

pub fn print(out: &mut dyn Write, line: &Line<'_>) -> io::Result<()> {
    let is_blank = |span: &Span<'_>| span.content.trim().is_empty();
    let end = line.spans.iter().rposition(|span| !is_blank(span)).map_or(0, |last| last + 1);
    for span in &line.spans[..end] {
        let style = ansi(line.style.patch(span.style));
        write!(out, "{style}{}{style:#}", span.content)?;
    }
    writeln!(out)
}

/// Covers what the theme uses.
fn ansi(style: Style) -> anstyle::Style {
    let colour = match style.fg {
        Some(Color::Red) => Some(AnsiColor::Red),
        Some(Color::Green) => Some(AnsiColor::Green),
        Some(Color::Yellow) => Some(AnsiColor::Yellow),
        Some(Color::Magenta) => Some(AnsiColor::Magenta),
        Some(Color::Cyan) => Some(AnsiColor::Cyan),
        _ => None,
    };
    let effects = Effects::new()
        .set(Effects::BOLD, style.add_modifier.contains(Modifier::BOLD))
        .set(Effects::DIMMED, style.add_modifier.contains(Modifier::DIM))
        .set(Effects::INVERT, style.add_modifier.contains(Modifier::REVERSED));
    anstyle::Style::new().fg_color(colour.map(Into::into)).effects(effects)
}
