//! The slips of syntax in a program that does not compile, and how it does without them.

use super::block::{Block, Section};
use super::failure::failure;
use super::localisation::{localisation, location, repair};
use super::options::Options;
use super::verdict::transcript;
use crate::check::{Failure, Report};
use crate::language::Source;
use crate::report::span::Markup;
use crate::report::words;

pub fn slips(report: &Report, options: &Options) -> Vec<Block> {
    let found = report.localisation.as_ref().filter(|_| report.compile_error.is_some());
    let Some((found, mended)) = found.and_then(|it| Some((it, it.repair.as_ref()?))) else {
        return Vec::new();
    };
    let places = words::look_at(&report.source, report.marked_lines());
    let mut blocks = vec![Block::Heading { text: Markup::Strong.span(places) }];
    blocks.extend(found.locations.iter().map(|it| location(report, it, options)));
    blocks.extend(options.shows_repair.then(|| repair(&report.source, mended, words::MENDING)));
    vec![Block::Section { role: Section::Localisation, blocks }]
}

/// Of the mended program's failures only one is shown, since the slips come first.
pub fn mended(report: &Report, options: &Options) -> Vec<Block> {
    let Some(found) = &report.localisation else { return Vec::new() };
    let mended = report.mended.as_deref();
    let outcome = found.repair.as_ref().map(|_| words::when_mended(found.locations.len(), mended));
    let mut sentences: Vec<String> = words::search_note(report).into_iter().collect();
    let lines = |source: &Source| source.text().lines().count();
    if mended
        .is_some_and(|it| !it.failures.is_empty() && lines(&it.source) != lines(&report.source))
    {
        sentences.push(words::MOVED_LINES.into());
    }
    let outcome = outcome.map(|it| Block::paragraph(Markup::Strong.text(it)));
    let blocks =
        outcome.into_iter().chain(sentences.iter().map(|it| Block::sentence(it))).collect();
    let mut blocks = vec![Block::Section { role: Section::Localisation, blocks }];
    let Some(mended) = mended else { return blocks };
    blocks.extend(transcript(mended, options));
    let has_table = |it: &Failure| it.trace.as_ref().is_some_and(|it| it.is_best_aid);
    let index = mended.failures.iter().position(has_table).unwrap_or(0);
    let failures = Vec::from_iter(mended.failures.get(index).cloned());
    blocks.extend(failures.first().map(|_| failure(mended, index, options)));
    let one = Report { failures, ..mended.clone() };
    blocks.extend(localisation(&one, &one.failures, options));
    let others = mended.failures.len().saturating_sub(1);
    blocks.extend((others > 0).then(|| Block::sentence(&words::more_once_mended(others))));
    blocks
}
