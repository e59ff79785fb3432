//! Draws a report's blocks as HTML.

use askama::Template;

use crate::check::Report;
use crate::grade::Settings;
use crate::report::span::Markup;
use crate::report::style::Tone;
use crate::report::view::{self, Block, Files, Options, Section};

#[derive(Template)]
#[template(path = "blocks.html")]
struct Blocks<'a> {
    blocks: &'a [Block],
}

pub fn of_report(report: &Report, settings: &Settings, files: Files) -> askama::Result<String> {
    let options = Options::new(settings.options.limits);
    draw(&view::whole(report, &Options { is_graded: true, files, ..options }))
}

fn draw(blocks: &[Block]) -> askama::Result<String> {
    Blocks { blocks }.render()
}

pub fn tone_class(tone: Tone) -> &'static str {
    match tone {
        Tone::Neutral => "",
        Tone::Good => "passed",
        Tone::Bad => "failed",
        Tone::Caution => "unscored",
    }
}
