//! The history summed up, as styled text and as JSON.

use std::io::{self, Write};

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
    let mut summary = S::details(past).json;
    summary.insert("played".into(), past.len().into());
    summary.insert("won".into(), wins(past).into());
    summary.insert("modes".into(), json!(modes(past)));
    summary.insert("trend".into(), S::trend(past).into());
    summary.into()
}

/// Writes the report for a terminal `width` columns wide.
pub fn write(out: &mut dyn Write, history: &History, width: usize) -> io::Result<()> {
    if history.entries.is_empty() {
        return writeln!(out, "No games yet. Play one with: turnwise play");
    }
    let sections = GameId::ALL.iter().map(|&id| with_game!(id, G => section::<G>(history, width)));
    let sections: Vec<_> = sections.filter(|lines| !lines.is_empty()).collect();
    sections.join(&Line::default()).iter().try_for_each(|line| ui::print(out, line))
}

fn section<G: Playable>(history: &History, width: usize) -> Vec<Line<'static>> {
    let past = history.of::<G>();
    if past.is_empty() {
        return Vec::new();
    }
    let title = Line::from_iter([
        Span::styled(G::TITLE, theme::KEY),
        Span::raw(format!(": {}, {} won", count(past.len(), "game"), wins(&past))),
    ]);
    let parts = [table(&past), chart(&past, width), G::Score::details(&past).lines];
    let mut lines = vec![title];
    for part in parts.into_iter().filter(|part| !part.is_empty()) {
        lines.push(Line::default());
        lines.extend(part.into_iter().map(|mut line| {
            line.spans.insert(0, "  ".into());
            line
        }));
    }
    lines
}

fn table<S: Score>(past: &[Entry<S>]) -> Vec<Line<'static>> {
    let modes = modes(past);
    let names: Vec<_> = modes.iter().map(|summary| escape(&elide(summary.mode, 40))).collect();
    let width = names.iter().map(|name| Span::raw(name).width()).fold("Mode".len(), usize::max);
    let heading = Line::styled(format!("{}  Played  Won  Best", pad("Mode", width)), theme::FAINT);
    let rows = names.iter().zip(&modes).map(|(name, ModeSummary { played, won, best, .. })| {
        let mut row = Line::raw(format!("{}  {played:>6}  {won:>3}  ", pad(name, width)));
        match best {
            Some(best) => {
                let day = best.time.to_zoned_datetime(TimeZone::system()).date();
                row.push_span(Span::styled(best.score.to_string(), theme::STRONG));
                row.push_span(Span::styled(format!("  {day}"), theme::FAINT));
            }
            None => row.push_span("–"),
        }
        row
    });
    std::iter::once(heading).chain(rows).collect()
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
    let latest = Span::styled(format!(", now {:.0}", recent[recent.len() - 1]), theme::FAINT);
    let mut lines = vec![Line::from_iter([Span::styled(S::TREND, theme::STRONG), latest])];
    lines.extend(ui::lines_of(plot, ui::cells(width), CHART_HEIGHT));
    lines
}
