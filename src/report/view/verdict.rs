//! The report up to the search for the faulty line.

use super::block::Block;
use super::failure::failure;
use super::options::{Options, Room};
use crate::check::{Report, Transcript, Verdict, Warning};
use crate::report::span::{LONGEST_TEXT, Markup, prose};
use crate::report::style::Tone;
use crate::report::words;
use crate::text::{elide, escape_lines};

const MOST_COMPILER_LINES: usize = 20;

pub fn verdict(report: &Report, options: &Options) -> Vec<Block> {
    let caption = words::caption(report, options.is_graded);
    let mut blocks = vec![Block::Caption { text: Markup::Faint.span(caption) }];
    // This one decides whether the rest is worth reading.
    let (first, last): (Vec<_>, Vec<_>) =
        report.warnings.iter().partition(|it| matches!(it, Warning::OtherGame { .. }));
    blocks.extend(warnings(first, report, options.room));
    blocks.extend(transcript(report, options));
    if report.failures.is_empty() {
        let tone = match report.verdict {
            Verdict::CompileError => Tone::Bad,
            _ if report.unchecked.run > 0 => Tone::Caution,
            _ => Tone::Good,
        };
        let (title, rest) = words::headline(report);
        blocks.push(Block::verdict(tone, title, rest));
    } else {
        blocks.extend(failures(report, options));
    }
    blocks.extend(report.compile_error.as_ref().map(|text| compile_error(text, options.room)));
    if report.cases.run < report.cases.planned {
        blocks.push(Block::sentence(&words::stopped_short(report)));
    }
    let scope = report.scope.as_ref().filter(|_| !options.is_graded);
    blocks.extend(scope.map(|scope| Block::sentence(words::scope(scope))));
    blocks.extend(warnings(last, report, options.room));
    blocks
}

/// What the program printed for the user's own input.
pub fn transcript(report: &Report, options: &Options) -> Vec<Block> {
    match &report.transcript {
        Some(Transcript { stdout, stderr }) if options.room >= Room::Screen => {
            vec![stream(words::OUTPUT, stdout), stream(words::STANDARD_ERROR, stderr)]
        }
        _ => Vec::new(),
    }
}

fn stream(name: &str, text: &str) -> Block {
    match text {
        "" => Block::paragraph(Markup::Faint.text(words::empty_stream(name))),
        _ => Block::preformatted(Some(format!("{name}:")), text),
    }
}

fn compile_error(message: &str, room: Room) -> Block {
    if room == Room::Page {
        return Block::preformatted(None, &elide(message, LONGEST_TEXT));
    }
    let line = |line| Markup::Plain.span(escape_lines(&elide(line, 300)));
    let mut lines: Vec<_> = message.lines().take(MOST_COMPILER_LINES).map(line).collect();
    let more = message.lines().count() - lines.len();
    lines.extend((more > 0).then(|| Markup::Faint.span(words::more_compiler_lines(more))));
    Block::Preformatted { title: None, lines }
}

fn failures(report: &Report, options: &Options) -> Vec<Block> {
    let shown = if options.room >= Room::Screen { report.failures.len() } else { 1 };
    let mut blocks: Vec<_> = (0..shown).map(|index| failure(report, index, options)).collect();
    if shown < report.failures.len() {
        blocks.push(Block::sentence(&words::no_room_for(report.failures.len() - shown)));
    } else if report.other_failures > 0 {
        blocks.push(Block::sentence(&words::other_failures(report)));
    }
    blocks
}

fn warnings(warnings: Vec<&Warning>, report: &Report, room: Room) -> Vec<Block> {
    let text = |warning: &Warning| prose(&words::warning(warning, report.nouns()));
    let (minor, major): (Vec<_>, Vec<_>) = warnings.into_iter().partition(|it| it.is_minor());
    let mut blocks: Vec<_> =
        major.into_iter().map(|it| Block::Warning { text: text(it) }).collect();
    if !minor.is_empty() {
        blocks.push(Block::paragraph(Markup::Faint.text(words::minor_warnings(minor.len()))));
        if room == Room::Page {
            let paragraphs = minor.into_iter().map(text).collect();
            blocks.push(Block::fold(words::MINOR_WARNINGS, vec![Block::Prose { paragraphs }]));
        }
    }
    blocks
}
