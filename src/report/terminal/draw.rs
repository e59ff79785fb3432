//! Draws blocks as lines of coloured text.

use anstyle::Style;
use itertools::Itertools;
use textwrap::core::display_width;

use crate::report::span::{Markup, Span};
use crate::report::style::{BAD, FAINT, GOOD, STRONG, Tone, WARNING, pad, paint, wrapping};
use crate::report::view::{Block, InputLine, Row, SourceLine, TableRow};

const LABEL_WIDTH: usize = 10;
/// The columns before a row's text.
pub const ROW_MARGIN: usize = LABEL_WIDTH + 2;
/// The columns before a line of source, not counting its number.
pub const SOURCE_MARGIN: usize = 7;

/// With `has_gaps`, there is an empty line between blocks.
pub fn draw(blocks: &[Block], width: usize, has_gaps: bool) -> String {
    let mut canvas = Canvas { text: String::new(), width, has_gaps };
    blocks.iter().for_each(|block| canvas.block(block, ""));
    canvas.text
}

struct Canvas {
    text: String,
    width: usize,
    has_gaps: bool,
}

impl Canvas {
    fn block(&mut self, block: &Block, indent: &str) {
        // A caption comes first, and the other two have no lines of their own.
        let needs_gap =
            !matches!(block, Block::Caption { .. } | Block::Section { .. } | Block::Fold { .. });
        if needs_gap && self.has_gaps {
            self.line("");
        }
        match block {
            Block::Caption { text } => self.line(span(text)),
            Block::Verdict { tone: Tone::Bad, sign, title, rest } => {
                self.line(paint(BAD, format!("{sign} {title}")) + rest);
            }
            Block::Verdict { tone, sign, title, rest } => {
                let lead = paint(tone.style(), format!("{sign} "));
                self.wrapped(&lead, &(paint(tone.style(), title) + rest));
            }
            Block::Heading { text } => self.wrapped(indent, &span(text)),
            Block::Prose { paragraphs } => {
                paragraphs.iter().for_each(|text| self.wrapped(indent, &spans(text)));
            }
            Block::Warning { text } => self.wrapped(&paint(WARNING, "! "), &spans(text)),
            Block::Input { lines, .. } => lines.iter().for_each(|line| self.input_line(line)),
            Block::Rows { rows } => self.rows(rows),
            Block::Preformatted { title, lines } => {
                title.iter().for_each(|title| self.line(paint(STRONG, title)));
                lines.iter().for_each(|line| self.line(format!("    {}", span(line))));
            }
            Block::Source { lines, digits, message } => {
                lines.iter().for_each(|line| self.source_line(line, *digits));
                let indent = " ".repeat(SOURCE_MARGIN + digits);
                message.iter().for_each(|text| self.wrapped(&indent, &spans(text)));
            }
            Block::Table { headings, rows } => self.table(headings, rows),
            Block::Section { blocks, .. } | Block::Fold { blocks, .. } => {
                blocks.iter().for_each(|block| self.block(block, "  "));
            }
            Block::Stepper { .. } => {}
        }
    }

    fn input_line(&mut self, InputLine { text, note }: &InputLine) {
        let line = format!("    {}", text.iter().map(span).join("  "));
        let Some(note) = note else { return self.line(line) };
        self.wrapped(&format!("{}  {} ", pad(&line, 11), paint(BAD, "←")), &note.text);
    }

    fn rows(&mut self, rows: &[Row]) {
        // Marks under both the expected and the actual line would be too much.
        let last_marked = rows.iter().rposition(|row| carets(&row.text, BAD).is_some());
        for (index, Row { label, tone, text, aside, .. }) in rows.iter().enumerate() {
            let underlined = |it: &Span| match it.markup {
                Markup::Marked => paint(tone.style().underline(), &it.text),
                _ => span(it),
            };
            let line: String = text.iter().map(underlined).collect();
            let room = self.width.saturating_sub(ROW_MARGIN + display_width(&line));
            match aside.as_ref().map(span) {
                Some(aside) if 2 + display_width(&aside) <= room => {
                    self.labelled(label, &format!("{line}  {aside}"));
                }
                aside => {
                    self.labelled(label, &line);
                    aside.iter().for_each(|aside| self.labelled("", aside));
                }
            }
            let carets = carets(text, tone.style()).filter(|_| last_marked == Some(index));
            carets.iter().for_each(|carets| self.labelled("", carets));
        }
    }

    /// The last column wraps, if it has to.
    fn table(&mut self, headings: &[Span], rows: &[TableRow]) {
        let headings = headings.iter().map(|it| paint(FAINT, &it.text)).collect_vec();
        let rows = rows.iter().map(|row| row.cells.iter().map(|it| spans(it)).collect_vec());
        let rows = [headings].into_iter().chain(rows).collect_vec();
        let width = |column: usize| {
            rows.iter().filter_map(|it| it.get(column)).map(|it| display_width(it)).max()
        };
        let widths = (0..rows[0].len() - 1).filter_map(width).collect_vec();
        for cells in &rows {
            let padded = |(column, (cell, &width)): (usize, (&String, &usize))| match column {
                0 => format!("{}{cell}  ", " ".repeat(4 + width - display_width(cell))),
                _ => pad(cell, width + 2),
            };
            let lead: String = cells.iter().zip(&widths).enumerate().map(padded).collect();
            self.wrapped(&lead, cells.get(widths.len()).map_or("", String::as_str));
        }
    }

    fn source_line(&mut self, SourceLine { file, number, text, .. }: &SourceLine, digits: usize) {
        let margin = |label: &str| paint(FAINT, format!("    {label:>digits$} |"));
        if let Some(name) = file {
            self.line(format!("    {}", span(name)));
        }
        self.line(format!("{} {}", margin(&number.to_string()), spans(text)));
        if let Some(carets) = carets(text, BAD) {
            self.line(format!("{} {carets}", margin("")));
        }
    }

    fn line(&mut self, text: impl AsRef<str>) {
        self.text.extend([text.as_ref().trim_end(), "\n"]);
    }

    /// `text` after `lead`, with its later lines indented to match.
    fn wrapped(&mut self, lead: &str, text: &str) {
        let indent = " ".repeat(display_width(lead));
        let options = wrapping(self.width).initial_indent(lead).subsequent_indent(&indent);
        self.line(textwrap::fill(text, options));
    }

    fn labelled(&mut self, label: &str, text: &str) {
        self.line(format!("  {}{text}", paint(FAINT, pad(label, LABEL_WIDTH))));
    }
}

fn spans(text: &[Span]) -> String {
    text.iter().map(span).collect()
}

fn span(Span { markup, text }: &Span) -> String {
    match markup {
        Markup::Plain => text.clone(),
        Markup::Strong => paint(STRONG, text),
        Markup::Code => format!("`{text}`"),
        Markup::Faint => paint(FAINT, text),
        Markup::Aside => paint(FAINT, format!("({text})")),
        Markup::Good => paint(GOOD, text),
        Markup::Bad | Markup::Marked => paint(BAD, text),
    }
}

/// A line that points at the marked spans, so that they show without colour too.
fn carets(text: &[Span], style: Style) -> Option<String> {
    let under = |span: &Span| {
        if span.markup == Markup::Marked { "^" } else { " " }.repeat(display_width(&span.text))
    };
    let carets: String = text.iter().map(under).collect();
    carets.contains('^').then(|| paint(style, carets.trim_end()))
}
