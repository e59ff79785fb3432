//! A failing input above one that passes, with the difference marked.

use std::ops::Range;

use super::block::{Block, Row};
use crate::check::condition::NearestPass;
use crate::exercise::TestCase;
use crate::report::span::{self, Markup, Text};
use crate::report::style::Tone;
use crate::report::words::{self, label};

/// Characters shown before the last difference in an input too long to show whole.
const LEAD_IN: usize = 24;

pub fn nearest_pass(failing: &TestCase, pass: &NearestPass, width: usize) -> [Block; 2] {
    let has_several_lines = [failing, &pass.case].iter().any(|it| it.input().lines().count() > 1);
    let rows = rows(failing, pass, width);
    [Block::sentence(&words::nearest_pass(has_several_lines)), Block::Rows { rows }]
}

fn rows(failing: &TestCase, pass: &NearestPass, width: usize) -> Vec<Row> {
    let mut lines =
        [(failing, 0), (&pass.case, 1)].map(|(it, side)| marked(it.input(), &pass.marks[side]));
    if lines.iter().any(|line| line.len() > width) {
        let last = |line: &Vec<(char, bool)>| line.iter().rposition(|&(_, is_marked)| is_marked);
        let start = lines.iter().filter_map(last).max().unwrap_or_default().saturating_sub(LEAD_IN);
        for line in &mut lines {
            if start > 0 {
                line.splice(..start.min(line.len()), [('…', false)]);
            }
            if line.len() > width {
                line.splice(width - 1.., [('…', false)]);
            }
        }
    }
    let text = |line: Vec<_>| -> Text {
        if line.is_empty() {
            Markup::Aside.text(words::NO_INPUT)
        } else {
            span::marked(line.into_iter())
        }
    };
    let [fails, passes] = lines.map(text);
    let row = |label, tone, text| Row { tone, ..Row::verbatim(label, text) };
    vec![row(label::FAILS, Tone::Bad, fails), row(label::PASSES, Tone::Good, passes)]
}

/// The characters of `input` on one line, each with whether it is marked.
fn marked(input: &str, marks: &[Range<usize>]) -> Vec<(char, bool)> {
    let mut line = Vec::new();
    for (at, character) in input.strip_suffix('\n').unwrap_or(input).char_indices() {
        match character {
            '\n' => line.extend(" / ".chars().map(|it| (it, false))),
            _ => line.push((character, marks.iter().any(|mark| mark.contains(&at)))),
        }
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::span::bracketed;

    #[test]
    fn a_long_input_is_shown_around_its_difference() {
        let input = |value| format!("{}{value}\n{}", "1 ".repeat(50), "2\n".repeat(50));
        let marks = [0, 1].map(|_| std::iter::once(100..101).collect());
        let pass = NearestPass { case: TestCase::new(input(8)), marks };
        let rows = rows(&TestCase::new(input(7)), &pass, 31);
        assert_eq!(bracketed(&rows[1].text), format!("…{}[8] / 2…", "1 ".repeat(12)));
    }
}
