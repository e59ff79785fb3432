//! What the search for the faulty line found.

use super::block::{Block, Section, SourceLine};
use super::failure::{causes, failure};
use super::options::{Options, Room};
use super::trace;
use crate::check::{Evidence, Failure, Location, MarkedLine, Report};
use crate::language::Source;
use crate::report::span::{Markup, prose};
use crate::report::{diff, source_line, words};

/// `shown` are the failures that the reader has already seen. The search may have named more.
pub fn localisation(report: &Report, shown: &[Failure], options: &Options) -> Option<Block> {
    let found = report.localisation.as_ref()?;
    let note = words::search_note(report).as_deref().map(Block::sentence);
    // It comes first, so that a guess is known to be one before it is read.
    let mut blocks = Vec::from_iter(note);
    if found.repair.is_some() {
        let places = words::look_at(&report.source, report.marked_lines());
        blocks.push(Block::Heading { text: Markup::Strong.span(places) });
        blocks.extend(found.locations.iter().map(|it| location(report, it, options)));
    } else {
        blocks.extend(leads(report, &found.locations, options));
    }
    blocks.extend(new_mistakes(report, shown, options));
    blocks.extend(trace::tables(report, options));
    let repaired = found.repair.as_ref().filter(|_| options.shows_repair);
    blocks.extend(repaired.map(|repaired| repair(&report.source, repaired, words::REPAIR)));
    (!blocks.is_empty()).then_some(Block::Section { role: Section::Localisation, blocks })
}

/// The locations of a search that found no repair.
fn leads(report: &Report, locations: &[Location], options: &Options) -> Vec<Block> {
    let is_crash =
        |it: &Location| matches!(it.evidence, Evidence::Crash | Evidence::WritesOutsideArray);
    let leads: Vec<_> = match options.room {
        Room::Page => locations.iter().collect(),
        // A screen has room for one kind, and the failure has already shown the line of its crash.
        _ => {
            let others = locations.iter().filter(|it| !is_crash(it));
            let kind = others.clone().next().map(|it| it.evidence.id());
            others.filter(|it| Some(it.evidence.id()) == kind).collect()
        }
    };
    let (mut blocks, mut last_file) = (Vec::new(), None);
    for lead in leads {
        let file = lead.lines.first().map_or(0, |line| line.file);
        if last_file.replace(file) != Some(file) {
            let name = &report.source.files[file].name;
            blocks.push(Block::paragraph(Markup::Plain.text(words::in_file(name))));
        }
        blocks.push(location(report, lead, options));
    }
    blocks
}

pub fn location(report: &Report, location: &Location, options: &Options) -> Block {
    let (source, marked) = (&report.source, || report.marked_lines());
    let digits = marked().map(|line| line.number).max().unwrap_or_default().to_string().len();
    let width = options.source_width.saturating_sub(digits).max(40);
    let mut last_file = None;
    let line = |line: &MarkedLine| {
        let names_file = last_file.replace(line.file) != Some(line.file)
            && matches!(location.evidence, Evidence::Repair { .. })
            && marked().any(|other| other.file != line.file);
        let text = source.line(line.file, line.number).unwrap_or_default();
        SourceLine {
            file: names_file.then(|| Markup::Faint.span(&source.files[line.file].name)),
            number: line.number,
            text: source_line::excerpt(text, &line.marks, width),
            is_highlighted: false,
        }
    };
    let lines = location.lines.iter().map(line).collect();
    Block::Source { lines, digits, message: Some(prose(&words::location(location, report))) }
}

/// The mistakes that only the search has named.
fn new_mistakes(report: &Report, shown: &[Failure], options: &Options) -> Vec<Block> {
    let mut named: Vec<_> = shown.iter().map(|it| &it.mistakes).collect();
    let mut blocks = Vec::new();
    for (index, new) in report.failures.iter().enumerate() {
        if new.mistakes.is_empty() || named.contains(&&new.mistakes) {
            continue;
        }
        named.push(&new.mistakes);
        let is_same = |old: &Failure| old.case == new.case && old.difference == new.difference;
        if options.room >= Room::Screen && !shown.iter().any(is_same) {
            blocks.push(failure(report, index, options));
        } else {
            let input = (shown.len() > 1).then(|| words::about_input(new.case.input()));
            blocks.extend(input.as_deref().map(Block::sentence));
            blocks.extend(causes(&new.mistakes, &[]));
        }
    }
    blocks
}

pub fn repair(source: &Source, repaired: &Source, lead: &str) -> Block {
    let mut blocks = vec![Block::sentence(lead)];
    let versions = source.files.iter().zip(&repaired.files);
    for (before, after) in versions.filter(|(before, after)| before != after) {
        let name = repaired.has_several_files().then(|| Markup::Faint.span(&after.name));
        let lines = name.into_iter().chain(diff::unified(&before.text, &after.text)).collect();
        blocks.push(Block::Preformatted { title: None, lines });
    }
    Block::fold(words::SHOW_REPAIR, blocks)
}
