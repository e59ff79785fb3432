//! The memory table with its status lines, and the result.

use std::cell::Cell;

use ratatui::prelude::{Buffer, Line, Rect, Span, Style, Widget};
use ratatui::widgets::{Paragraph, Wrap};

use super::card::{Card, Side};
use super::grid::Grid;
use super::player::Player;
use super::spread::{LastMove, Spread};
use crate::games::memory::rules::{Cheat, Event};
use crate::play::ui::{self, Column, Need, theme};
use crate::text::count;

/// In cells.
const LONGEST_MESSAGE: u16 = 70;

fn mark(event: &Event) -> (char, Style) {
    match event {
        Event::Match { .. } => ('✓', theme::GOOD),
        Event::Miss => ('✗', theme::BAD),
        Event::Cheat { .. } => ('+', theme::WARM),
    }
}

/// The card in `place`, face up if the last move touched it or if `is_open`.
fn card<'a>(
    spread: &'a Spread,
    place: usize,
    last: Option<&'a LastMove>,
    is_open: bool,
) -> Card<'a> {
    let index = spread.index_at(place);
    let event = last.filter(|last| last.places.contains(&place)).map(|last| &last.event);
    let side = match (index.and_then(|index| spread.game().card(index)), event) {
        (None, Some(Event::Match { element })) => Side::Face(element),
        (None, _) => Side::Gap,
        (Some(text), _) if is_open || event.is_some() => Side::Face(text),
        (Some(_), _) => Side::Back,
    };
    Card { index, side, mark: event.map(mark), has_cursor: false }
}

/// Adds the cards to `column`, leaving `spare_rows`. `drawn` learns where they went.
fn add_cards<'a>(
    column: &mut Column<'a>,
    (spread, focus): (&'a Spread, usize),
    spare_rows: u16,
    drawn: &'a Cell<Grid>,
    card: impl Fn(usize) -> Card<'a> + 'a,
) {
    let Rect { width, height, .. } = column.area();
    let mut grid =
        Grid::fit(spread.dealt(), spread.size(), width, height.saturating_sub(spare_rows));
    column.paint(Need::Vital, grid.width(), grid.height(), move |area, buffer| {
        grid.position(area.as_position(), focus);
        drawn.set(grid);
        for (place, card_area) in grid.areas().take_while(|&(place, _)| place < spread.size()) {
            card(place).render(card_area.intersection(area), buffer);
        }
    });
}

/// Draws a game in progress, and returns where its cards are.
pub fn draw(player: &Player, shows_pair: bool, area: Rect, buffer: &mut Buffer) -> Grid {
    let spread = &player.spread;
    let last =
        spread.last().filter(|last| shows_pair || !matches!(last.event, Event::Match { .. }));
    let turned = player.first.and_then(|index| spread.place_of(index));
    let drawn = Cell::new(player.grid);
    let mut column = Column::new(area);
    // Every message gets the same rows, since another would shift the cards under the pointer.
    let message_rows = if area.width < LONGEST_MESSAGE && area.height >= 16 { 2 } else { 1 };
    column.line(Need::Useful, status(spread, Some(player.score.par)));
    column.gap();
    add_cards(&mut column, (spread, player.cursor), 2 + message_rows, &drawn, move |place| Card {
        has_cursor: place == player.cursor,
        ..card(spread, place, last, turned == Some(place))
    });
    column.gap();
    let message = Paragraph::new(message(player)).centered().wrap(Wrap { trim: true });
    column
        .paint(Need::Vital, area.width, message_rows, |area, buffer| message.render(area, buffer));
    column.render(buffer);
    drawn.get()
}

/// Draws a replay, in which the viewer sees every card.
pub fn draw_open(spread: &Spread, area: Rect, buffer: &mut Buffer) {
    let focus = spread.last().map_or(0, |last| last.places[1]);
    let drawn = Cell::default();
    let mut column = Column::new(area);
    column.line(Need::Useful, status(spread, None));
    column.gap();
    add_cards(&mut column, (spread, focus), 2, &drawn, |place| Card {
        index: spread.index_before_leaving(place),
        ..card(spread, place, spread.last(), true)
    });
    column.render(buffer);
}

fn status(spread: &Spread, par: Option<u64>) -> Line<'static> {
    let game = spread.game();
    let mut items = vec![ui::labelled("moves", game.moves())];
    items.extend(par.map(|par| ui::labelled("par", par)));
    items.push(ui::labelled("cards left", game.size()));
    ui::flow(items, 3, u16::MAX).remove(0)
}

fn message(player: &Player) -> Line<'static> {
    if !player.entry.is_empty() {
        let first = player.first.map(|index| format!("{index} ")).unwrap_or_default();
        return Line::from_iter([
            Span::styled(format!("› {first}{}", player.entry), theme::KEY),
            Span::styled(" ", theme::BADGE),
            Span::styled("  then enter", theme::FAINT),
        ]);
    }
    let Some(LastMove { indexes: [first, second], event, .. }) = player.spread.last() else {
        return match player.first {
            Some(index) if player.spread.place_of(index).is_none() => Line::styled(
                format!("! There is no card {index}. Type a second index to cheat, or backspace."),
                theme::WARM,
            ),
            Some(_) => "Now find the matching card.".into(),
            None => "Turn two cards: click them, use the arrows, or type their indexes.".into(),
        };
    };
    let text = match event {
        Event::Match { element } => format!("A pair: {element}!"),
        Event::Miss => "No match. They stay up until you turn the next card.".into(),
        Event::Cheat { cause: Cheat::SameIndex, .. } => {
            format!("Cheat! {first} and {second} are one card. A penalty pair is added.")
        }
        Event::Cheat { cause: Cheat::OutOfRange, .. } => {
            format!("Cheat! {first} {second} is off the board. A penalty pair is added.")
        }
    };
    let (mark, style) = mark(event);
    Line::styled(format!("{mark} {text}"), style)
}

pub fn add_result(player: &Player, column: &mut Column<'_>) {
    let (game, score) = (player.spread.game(), &player.score);
    if game.is_won() {
        let moves = count(score.moves, "move");
        column.text(Need::Vital, &format!("✓ You won in {moves}"), theme::GOOD);
    } else {
        let verdict = format!("✗ You gave up with {} left", count(game.size(), "card"));
        column.text(Need::Vital, &verdict, theme::BAD);
    }
    column.gap();
    let moves = ("moves", score.moves.to_string(), theme::ACCENT);
    ui::figures(column, &[moves, ("par", score.par.to_string(), theme::RIVAL)]);
    column.gap();
    if game.is_won() {
        let verdict = match score.moves.abs_diff(score.par) {
            0 => "Exactly par: as good as perfect memory.".into(),
            by if score.moves < score.par => format!("{by} under par: you beat the bot!"),
            by => format!("{by} over par."),
        };
        column.text(Need::Useful, &verdict, theme::STRONG);
    }
    let par = "Par is what a bot with perfect memory needs on this deal.";
    column.text(Need::Useful, par, theme::FAINT);
    column.gap();
    let marks =
        player.events.iter().map(mark).map(|(mark, style)| Line::styled(mark.to_string(), style));
    column.lines(Need::Picture, ui::flow(marks, 1, column.width()));
    column.items(
        Need::Useful,
        [
            ui::labelled("misses", score.misses),
            ui::labelled("cheats", score.cheats),
            ui::labelled("time", format!("{:.0}s", score.seconds)),
        ],
    );
}
