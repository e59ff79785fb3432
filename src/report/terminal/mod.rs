//! A report in a terminal, cut down to fit where it has to.

mod draw;

use anstream::adapter::strip_str;
use textwrap::core::display_width;

use super::view::{self, Block, Options, Room};
use crate::check::{Limits, Report};

pub struct Terminal {
    pub width: usize,
    /// How many rows are left, if the start of the report must not scroll away.
    pub height: Option<usize>,
}

pub fn options(width: usize, limits: Limits) -> Options<'static> {
    Options {
        output_width: width.saturating_sub(draw::ROW_MARGIN).max(60),
        source_width: width.saturating_sub(draw::SOURCE_MARGIN),
        ..Options::new(limits)
    }
}

impl Terminal {
    /// Draws the fullest `view` that fits.
    pub fn fit(&self, options: &Options, view: impl Fn(&Options) -> Vec<Block>) -> String {
        let height = self.height.unwrap_or(usize::MAX);
        let mut text = String::new();
        for room in [Room::Screen, Room::OneFailure, Room::Tight] {
            text =
                draw::draw(&view(&Options { room, ..*options }), self.width, room != Room::Tight);
            if self.rows(&text) <= height {
                break;
            }
        }
        // If it is still too long, the end is cut off.
        let mut used = 0;
        let fits = |line: &&str| {
            used += self.rows(line);
            used <= height
        };
        text.split_inclusive('\n').take_while(fits).collect()
    }

    /// How many rows `text` takes, once the terminal has wrapped it.
    pub fn rows(&self, text: &str) -> usize {
        text.lines().map(|line| display_width(line.trim_end()).div_ceil(self.width).max(1)).sum()
    }
}

/// The whole report, without colours or commands.
pub fn plain_text(report: &Report, limits: Limits) -> String {
    let terminal = Terminal { width: 100, height: None };
    let text =
        terminal.fit(&options(terminal.width, limits), |options| view::whole(report, options));
    strip_str(&text).to_string().trim_end().to_owned()
}
