//! The result of a typing game: its scores, a chart of its speed and its weakest keys.

use ratatui::prelude::{Buffer, Constraint, Layout, Line, Rect, Span, Widget};

use super::attempt::Attempt;
use super::score::Score;
use super::speed::{self, Sample};
use crate::games::typing::rules::Outcome;
use crate::play::ui::{self, Column, Need, Plot, theme};

const HOW_SPEED_COUNTS: &str =
    "5 characters make a word, and each step to the next word counts as one.";

pub fn add(attempt: &Attempt, column: &mut Column<'_>) {
    let (game, score) = (attempt.game(), Score::of(attempt));
    let whole =
        |value: Option<f64>, unit| value.map_or("–".into(), |value| format!("{value:.0}{unit}"));
    match game.outcome() {
        Some(Outcome::Clear) => {
            column.text(Need::Vital, &format!("✓ Game Clear {}", game.rate()), theme::GOOD)
        }
        Some(Outcome::Over) => column.text(Need::Vital, "✗ Game Over", theme::BAD),
        None => column.text(Need::Vital, "✓ Time is up", theme::GOOD),
    }
    column.gap();
    let speed = ("net wpm", whole(score.net_wpm, ""), theme::ACCENT);
    ui::figures(column, &[speed, ("rate %", game.rate().to_string(), theme::PLAIN)]);
    column.gap();
    let words = if attempt.time_limit().is_some() { game.word_index() } else { game.words().len() };
    column.items(
        Need::Vital,
        [
            ui::labelled("raw wpm", whole(score.raw_wpm, "")),
            ui::labelled("consistency", whole(score.consistency, "%")),
            ui::labelled("time", format!("{:.1}s", score.seconds)),
            ui::labelled("words", format!("{}/{words}", score.words_typed)),
            ui::labelled("mistypes", score.mistypes),
        ],
    );
    let weakest = score.keys.weakest_items();
    if !weakest.is_empty() {
        let label = Line::styled("weakest keys", theme::FAINT);
        column.items(Need::Useful, std::iter::once(label).chain(weakest));
    }
    let samples = speed::samples(attempt.strokes(), attempt.elapsed());
    if samples.len() >= 2 {
        column.chart([7, 16], SpeedChart(samples));
    }
    column.text(Need::Useful, HOW_SPEED_COUNTS, theme::FAINT);
}

struct SpeedChart(Vec<Sample>);

impl Widget for SpeedChart {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (Some(first), Some(last)) = (self.0.first(), self.0.last()) else { return };
        let raw = |sample: &Sample| (sample.seconds - first.seconds, sample.raw);
        let plot = Plot {
            line: self.0.iter().map(|sample| (raw(sample).0, sample.net)).collect(),
            dots: self.0.iter().map(raw).collect(),
            marks: self.0.iter().filter(|sample| sample.has_mistype).map(raw).collect(),
            ends: [first, last].map(|sample| format!("{:.0}s", sample.seconds)),
        };
        let [_, chart] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        plot.render(chart, buffer);
        let legend = Line::from_iter([
            Span::styled("⠒⠒ net  ", theme::ACCENT),
            Span::styled("• raw  ", theme::RIVAL),
            Span::styled("× mistype", theme::BAD.not_bold()),
        ]);
        // It shares the last row with the labels at the chart's two ends.
        if let Some(row) = area.rows().next_back().filter(|row| row.width >= 44) {
            legend.centered().render(row, buffer);
        }
    }
}
