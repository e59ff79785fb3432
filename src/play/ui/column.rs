//! A centred stack of parts that sheds the least needed until the rest fit.

use ratatui::prelude::{Buffer, Line, Rect, Style, Widget};

use super::{cells, flow, graphemes};

/// Longer lines are hard to read.
const WIDEST: u16 = 96;

/// Later kinds are dropped first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Vital,
    Useful,
    Gap,
    Picture,
}

type Paint<'a> = Box<dyn FnOnce(Rect, &mut Buffer) + 'a>;

struct Part<'a> {
    need: Need,
    width: u16,
    height: u16,
    /// Rows that it takes as well, if they are spare.
    stretch: u16,
    paint: Paint<'a>,
}

pub struct Column<'a> {
    area: Rect,
    parts: Vec<Part<'a>>,
}

impl<'a> Column<'a> {
    pub fn new(area: Rect) -> Self {
        Self { area, parts: Vec::new() }
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// The width for text, which keeps a margin where there is room.
    pub fn width(&self) -> u16 {
        let margin = if self.area.width >= 60 { 4 } else { 0 };
        (self.area.width - margin).min(WIDEST)
    }

    /// A part that draws itself. If the area is too narrow, a picture is left out and any other
    /// part gets what there is.
    pub fn paint(
        &mut self,
        need: Need,
        width: u16,
        height: u16,
        paint: impl FnOnce(Rect, &mut Buffer) + 'a,
    ) {
        if need != Need::Picture || width <= self.area.width {
            let width = width.min(self.area.width);
            self.parts.push(Part { need, width, height, stretch: 0, paint: Box::new(paint) });
        }
    }

    /// A picture of the full width, as tall within `heights` as there is room for.
    pub fn chart(&mut self, [least, most]: [u16; 2], chart: impl Widget + 'a) {
        let paint = Box::new(|area, buffer: &mut Buffer| chart.render(area, buffer));
        let (width, stretch) = (self.width(), most - least);
        if width >= 30 {
            self.parts.push(Part { need: Need::Picture, width, height: least, stretch, paint });
        }
    }

    pub fn gap(&mut self) {
        self.paint(Need::Gap, 0, 1, |_, _| {});
    }

    pub fn line(&mut self, need: Need, line: impl Into<Line<'a>>) {
        self.lines(need, [line.into()]);
    }

    pub fn lines(&mut self, need: Need, lines: impl IntoIterator<Item = Line<'a>>) {
        let lines: Vec<_> = lines.into_iter().collect();
        let width = lines.iter().map(graphemes::line_width).max().unwrap_or(0);
        self.paint(need, cells(width), cells(lines.len()), move |area, buffer| {
            for (line, row) in lines.iter().zip(area.rows()) {
                let indent = row.width.saturating_sub(cells(graphemes::line_width(line))) / 2;
                let centred = Rect { x: row.x + indent, width: row.width - indent, ..row };
                graphemes::draw(line, centred, buffer);
            }
        });
    }

    /// Prose, wrapped.
    pub fn text(&mut self, need: Need, text: &str, style: Style) {
        let wrapped = textwrap::wrap(text, usize::from(self.width().max(1)));
        self.lines(need, wrapped.into_iter().map(|line| Line::styled(line.into_owned(), style)));
    }

    /// Short items side by side, on more lines if need be.
    pub fn items(&mut self, need: Need, items: impl IntoIterator<Item = Line<'a>>) {
        self.lines(need, flow(items, 3, self.width()));
    }

    pub fn render(mut self, buffer: &mut Buffer) {
        while self.height() > self.area.height
            && let Some(index) = (0..self.parts.len()).max_by_key(|&index| self.parts[index].need)
            && self.parts[index].need != Need::Vital
        {
            self.parts.remove(index);
        }
        let mut spare = self.area.height.saturating_sub(self.height());
        for part in &mut self.parts {
            // Two rows stay free, to part the stack from what is around it.
            let extra = part.stretch.min(spare.saturating_sub(2));
            part.height += extra;
            spare -= extra;
        }
        let mut y = self.area.y + spare / 2;
        for Part { width, height, paint, .. } in self.parts {
            let x = self.area.x + (self.area.width - width) / 2;
            let area = Rect::new(x, y, width, height).intersection(self.area);
            if !area.is_empty() {
                paint(area, buffer);
            }
            y = y.saturating_add(height);
        }
    }

    fn height(&self) -> u16 {
        self.parts.iter().fold(0, |height, part| height.saturating_add(part.height))
    }
}
