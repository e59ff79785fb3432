//! Lines, labels and wrapped text on a terminal.

use std::io::{self, Write};

use textwrap::core::display_width;

use crate::check::{Limits, Source};
use crate::report::style::{FAINT, pad, paint, wrapping};

pub const LABEL_WIDTH: usize = 10;

/// What the report needs to know of the call.
pub struct Setting<'a> {
    pub width: usize,
    /// The most rows to fill, where the start of the report must stay in view.
    pub height: Option<usize>,
    pub limits: Limits,
    pub source: &'a Source,
    /// The input was the user's own, so it is not called the smallest.
    pub is_own_input: bool,
    /// Whether a repair is shown, and not only its place.
    pub reveals: bool,
    /// For each failure, the commands that show it again, each after what it is for.
    pub commands: &'a [Vec<(&'static str, String)>],
}

pub struct Page<'a> {
    pub out: &'a mut dyn Write,
    pub setting: &'a Setting<'a>,
    pub room: Room,
}

/// How much of a report there is room for.
#[derive(Clone, Copy, PartialEq)]
pub enum Room {
    Plenty,
    /// The first failure, without its commands.
    OneFailure,
    /// The same without empty lines, and with less of a long game.
    Tight,
}

impl Page<'_> {
    pub fn line(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        writeln!(self.out, "{}", text.as_ref().trim_end())
    }

    pub fn gap(&mut self) -> io::Result<()> {
        if self.room == Room::Tight { Ok(()) } else { writeln!(self.out) }
    }

    pub fn paragraph(&mut self, text: &str) -> io::Result<()> {
        self.gap()?;
        self.wrapped("", text)
    }

    /// `text` after `lead`, wrapped to stand clear of it.
    pub fn wrapped(&mut self, lead: &str, text: &str) -> io::Result<()> {
        let indent = " ".repeat(display_width(lead));
        let options = wrapping(self.setting.width).initial_indent(lead).subsequent_indent(&indent);
        self.line(textwrap::fill(text, options))
    }

    pub fn labelled(&mut self, label: &str, text: &str) -> io::Result<()> {
        self.line(format!("  {}{text}", paint(FAINT, pad(label, LABEL_WIDTH))))
    }
}
