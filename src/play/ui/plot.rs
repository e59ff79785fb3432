//! A line chart with a scale on its left.

use ratatui::prelude::{Alignment, Buffer, Rect, Span, Widget};
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use super::theme;

/// The history is the user's to edit, and a scale needs finite ends.
const LARGEST: f64 = 1e6;

/// Each series is `(x, y)`, with `x` rising from 0.
#[derive(Default)]
pub struct Plot {
    pub line: Vec<(f64, f64)>,
    /// Drawn as `•`.
    pub dots: Vec<(f64, f64)>,
    /// Drawn as `×`.
    pub marks: Vec<(f64, f64)>,
    /// The labels at the left and the right end.
    pub ends: [String; 2],
}

impl Widget for Plot {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let points = || self.line.iter().chain(&self.dots).chain(&self.marks);
        let right = points().map(|&(x, _)| x).fold(0.0, f64::max);
        let values = || points().map(|&(_, y)| y.clamp(-LARGEST, LARGEST));
        let low = values().fold(LARGEST, f64::min);
        let high = values().fold(low, f64::max);
        let step = if high - low > 20.0 { 10.0 } else { 1.0 };
        let low = (low / step).floor() * step;
        let high = ((high / step).ceil() * step).max(low + step);

        let line = Dataset::default().marker(Marker::Braille).graph_type(GraphType::Line);
        let scatter = |symbol| Dataset::default().marker(Marker::Custom(symbol));
        let axis = |bounds, labels: [String; 2]| {
            Axis::default().bounds(bounds).labels(labels.map(Span::raw)).style(theme::FAINT)
        };
        Chart::new(vec![
            line.data(&self.line).style(theme::ACCENT),
            scatter('•').data(&self.dots).style(theme::RIVAL),
            scatter('×').data(&self.marks).style(theme::BAD),
        ])
        .x_axis(axis([0.0, right], self.ends.clone()).labels_alignment(Alignment::Right))
        // Adding zero turns a negative zero into the plain one.
        .y_axis(axis([low, high], [low, high].map(|end| format!("{:>3}", end + 0.0))))
        .render(area, buffer);
    }
}
