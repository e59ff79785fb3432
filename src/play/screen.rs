//! What fills the terminal at one time, and the frame around it: a title above and the keys below.

use ratatui::prelude::{Buffer, Constraint, Layout, Line, Rect, Span, Text, Widget};

use super::input::{Input, Key, Moment};
use super::keeper::Keeper;
use super::ui::{self, theme};

pub trait Screen {
    /// The title, and a remark for the opposite corner.
    fn heading(&self) -> (String, String);

    fn keys(&self, now: Moment) -> Vec<Key>;

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, now: Moment);

    /// May return a screen to open on top of this one.
    fn handle(&mut self, input: Input, now: Moment, keeper: &mut Keeper)
    -> Option<Box<dyn Screen>>;

    fn paste(&mut self, _text: &str, _now: Moment, _keeper: &mut Keeper) {}

    /// Time has passed without an input.
    fn tick(&mut self, _now: Moment, _keeper: &mut Keeper) {}

    /// When to draw again without an input.
    fn next_frame(&self, _now: Moment) -> Option<Moment> {
        None
    }

    /// Catching the mouse stops people from selecting text, so only screens that use it ask.
    fn uses_mouse(&self, _now: Moment) -> bool {
        false
    }

    /// The history may have changed, as when the screen on top of this one has closed.
    fn resume(&mut self, _keeper: &Keeper) {}

    fn close(&mut self, _keeper: &mut Keeper) {}
}

/// Draws `screen` in its frame. `on_escape` says where Esc leads, if anywhere.
pub fn draw(
    screen: &mut dyn Screen,
    on_escape: Option<&'static str>,
    buffer: &mut Buffer,
    now: Moment,
) {
    let area = buffer.area;
    let mut keys = screen.keys(now);
    keys.extend(on_escape.map(|action| ("esc", action)));
    let keys = key_lines(&keys, area);
    let (title, remark) = screen.heading();
    let title = title_lines(&title, area);
    let [top, body, bottom] = Layout::vertical([
        Constraint::Length(ui::cells(title.len())),
        Constraint::Fill(1),
        Constraint::Length(ui::cells(keys.len())),
    ])
    .areas(area);

    let mut remark = Some(Line::styled(format!("{remark} "), theme::FAINT));
    for (line, row) in title.into_iter().zip(top.rows()) {
        ui::spread(line, remark.take().unwrap_or_default(), row, buffer);
    }
    screen.draw(body, buffer, now);
    Text::from(keys).centered().render(bottom, buffer);
}

/// A narrow screen does without the badge, and a tall one may have a second line.
fn title_lines(title: &str, area: Rect) -> Vec<Line<'static>> {
    let strong = |text: &str| Span::styled(format!(" {text}"), theme::STRONG);
    let whole = Line::from_iter([Span::styled(" turnwise ", theme::BADGE), strong(title)]);
    let lines = if whole.width() <= area.width.into() {
        vec![whole]
    } else {
        let wrapped = textwrap::wrap(title, usize::from(area.width.max(2) - 1));
        wrapped.iter().map(|line| strong(line).into()).collect()
    };
    lines.into_iter().take(usize::from(area.height / 10).min(2)).collect()
}

/// The keys with what they do, or their names alone if that would crowd out the game.
fn key_lines(keys: &[Key], area: Rect) -> Vec<Line<'static>> {
    let name = |name| Span::styled(name, theme::KEY);
    let line = |&(key, action)| Line::from_iter([name(key), Span::raw(format!(" {action}"))]);
    let explained = keys.iter().map(line);
    let lines = ui::flow(explained, 3, area.width);
    if lines.len() <= usize::from(area.height / 4).max(1) {
        return lines;
    }
    // The way out comes first, since the end of the line may be cut off.
    let names = keys.iter().rev().map(|&(key, _)| name(key).into());
    ui::flow(names, 1, area.width).into_iter().take(1).collect()
}
