//! A failing game, to be stepped through.

use std::iter;

use super::block::{Block, Row};
use crate::check::{Failure, Report};
use crate::games::GameId;
use crate::report::span::Markup;
use crate::report::words::{self, label};

pub fn stepper(report: &Report, failure: &Failure) -> Option<Block> {
    let game = report.exercise.as_deref().and_then(GameId::named).filter(|_| report.is_game)?;
    let steps = game.exercise().narrate(&failure.case).steps;
    let first_shown = failure.step.as_ref().map_or(0, |step| step.index + 1);
    let mut captions = vec![vec![Block::paragraph(Markup::Strong.text(words::FIRST_STEP))]];
    for (number, step) in (1..).zip(&steps) {
        let mut title = Markup::Strong.text(words::step(number, steps.len(), &step.label));
        title.extend((number == first_shown).then(|| Markup::Bad.span(words::WRONG_STEP)));
        let mut rows = Vec::new();
        for (label, text) in [(label::READS, &step.input), (label::PRINTS, &step.printed)] {
            let lines = iter::once(label).chain(iter::repeat("")).zip(text.trim_end().lines());
            rows.extend(lines.map(|(label, line)| Row::verbatim(label, Markup::Plain.text(line))));
        }
        let rule = Markup::Plain.text(&step.rule);
        rows.extend((!step.rule.is_empty()).then(|| Row::prose(label::WHY, rule)));
        captions.push(vec![Block::paragraph(title), Block::Rows { rows }]);
    }
    let (game, input) = (game.name(), failure.case.input().into());
    Some(Block::Stepper { title: words::STEP_THROUGH, game, input, captions, first_shown })
}
