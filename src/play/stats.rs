//! The history summed up, as styled text and as JSON.

use itertools::Itertools;
use jiff::tz::TimeZone;
use ratatui::prelude::{Line, Span};
use serde::Serialize;
use serde_json::{Value, json};

use super::entry::{Entry, GameResult};
use super::history::{self, History};
use super::playable::{Playable, Score};
use super::ui::{self, Plot, theme};
use crate::games::GameId;
use crate::play::with_game;
use crate::report::style::pad;
use crate::text::{count, elide, escape};

const SCHEMA: u32 = 1;
const INDENT: &str = "  ";
const CHARTED_GAMES: usize = 50;
const CHART_HEIGHT: u16 = 7;
const CHART_WIDTHS: std::ops::RangeInclusive<usize> = 30..=76;

#[derive(Serialize)]
struct ModeSummary<'a, S> {
    mode: &'a str,
    played: usize,
    won: usize,
    best: Option<&'a Entry<S>>,
}

fn modes<S: Score>(past: &[Entry<S>]) -> Vec<ModeSummary<'_, S>> {
    let summary = |mode| {
        let games = past.iter().filter(|entry| entry.mode == mode);
        let (played, won) = (games.clone().count(), wins(games));
        ModeSummary { mode, played, won, best: history::best(past, mode) }
    };
    past.iter().map(|entry| entry.mode.as_str()).sorted().dedup().map(summary).collect()
}

fn wins<'a, S: 'a>(games: impl IntoIterator<Item = &'a Entry<S>>) -> usize {
    games.into_iter().filter(|entry| entry.outcome == GameResult::Won).count()
}

pub fn json(history: &History) -> Value {
    let entry = |id: &GameId| (id.to_string(), with_game!(*id, G => game_json(&history.of::<G>())));
    let games = GameId::ALL.iter().map(entry);
    json!({
        "schema": SCHEMA,
        "path": history.path.to_string_lossy(),
        "games": serde_json::Map::from_iter(games),
        "entries": history.entries,
        "skipped": history.skipped,
    })
}

fn game_json<S: Score>(past: &[Entry<S>]) -> Value {
    let mut summary = S::details_json(past);
    summary.insert("played".into(), past.len().into());
    summary.insert("won".into(), wins(past).into());
    summary.insert("modes".into(), json!(modes(past)));
    summary.insert("trend".into(), S::trend(past).into());
    summary.into()
}

/// Writes the report for a terminal `width` columns wide.
#[cfg(feature = "system")]
pub fn write(out: &mut dyn std::io::Write, history: &History, width: usize) -> std::io::Result<()> {
    if history.entries.is_empty() {
        return writeln!(out, "No games yet. Play one with: turnwise play");
    }
    let lines = lines(history, width, &TimeZone::system());
    lines.iter().try_for_each(|line| ui::print(out, line))
}

/// The report for a screen `width` columns wide. It is empty if no game has been played.
pub fn lines(history: &History, width: usize, zone: &TimeZone) -> Vec<Line<'static>> {
    let section = |&id: &GameId| with_game!(id, G => section::<G>(history, width, zone));
    let sections = GameId::ALL.iter().map(section).filter(|lines| !lines.is_empty());
    sections.collect_vec().join(&Line::default())
}

fn section<G: Playable>(history: &History, width: usize, zone: &TimeZone) -> Vec<Line<'static>> {
    let past = history.of::<G>();
    if past.is_empty() {
        return Vec::new();
    }
    let title = Line::from_iter([
        Span::styled(G::TITLE, theme::KEY),
        Span::raw(format!(": {}, {} won", count(past.len(), "game"), wins(&past))),
    ]);
    let room = width.saturating_sub(INDENT.len());
    let details = G::Score::details(&past, ui::cells(room));
    let parts = [table(&past, room, zone), chart(&past, width), details];
    let mut lines = vec![title];
    for part in parts.into_iter().filter(|part| !part.is_empty()) {
        lines.push(Line::default());
        lines.extend(part.into_iter().map(|mut line| {
            line.spans.insert(0, INDENT.into());
            line
        }));
    }
    lines
}

/// If the bests do not fit in `room` as a column, each goes under its mode.
fn table<S: Score>(past: &[Entry<S>], room: usize, zone: &TimeZone) -> Vec<Line<'static>> {
    let modes = modes(past);
    let names: Vec<_> = modes.iter().map(|summary| escape(&elide(summary.mode, 40))).collect();
    let width = names.iter().map(|name| Span::raw(name).width()).fold("Mode".len(), usize::max);
    let row = |(name, ModeSummary { played, won, best, .. }): (&String, &ModeSummary<'_, S>)| {
        let best = best.map(|best| {
            let day = best.time.to_zoned_datetime(zone.clone()).date();
            [
                Span::styled(best.score.to_string(), theme::STRONG),
                Span::styled(format!("  {day}"), theme::FAINT),
            ]
        });
        (Line::raw(format!("{}  {played:>6}  {won:>3}", pad(name, width))), best)
    };
    let rows = names.iter().zip(&modes).map(row).collect_vec();
    let heading =
        |best| Line::styled(format!("{}  Played  Won{best}", pad("Mode", width)), theme::FAINT);
    let mut wide = vec![heading("  Best")];
    let mut narrow = vec![heading("")];
    for (counts, best) in rows {
        let cell = best.clone().map_or(vec!["–".into()], Vec::from);
        wide.push(counts.spans.iter().cloned().chain(["  ".into()]).chain(cell).collect());
        narrow.push(counts);
        narrow.extend(best.map(|best| ["  ★ ".into()].into_iter().chain(best).collect()));
    }
    if wide.iter().all(|line| line.width() <= room) { wide } else { narrow }
}

fn chart<S: Score>(past: &[Entry<S>], width: usize) -> Vec<Line<'static>> {
    let trend = S::trend(past);
    let recent = &trend[trend.len().saturating_sub(CHARTED_GAMES)..];
    let width = width.saturating_sub(4).min(*CHART_WIDTHS.end());
    if recent.len() < 2 || !CHART_WIDTHS.contains(&width) {
        return Vec::new();
    }
    let plot = Plot {
        line: (0..).map(f64::from).zip(recent.iter().copied()).collect(),
        ends: [format!("{} ago", count(recent.len() - 1, "game")), "latest".into()],
        ..Plot::default()
    };
    let latest = Span::styled(format!("now {:.0}", recent[recent.len() - 1]), theme::FAINT);
    let title = [Span::styled(format!("{},", S::TREND), theme::STRONG), latest];
    let mut lines = ui::flow(title.map(Line::from), 1, ui::cells(width));
    lines.extend(ui::lines_of(plot, ui::cells(width), CHART_HEIGHT));
    lines
}
