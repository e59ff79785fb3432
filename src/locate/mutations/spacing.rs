//! A space or a line end between what two prints write.

use std::ops::Range;

use super::prelude::*;

pub fn add(code: &Code, failed_tests: &[FailedTest], out: &mut Vec<Mutation>) {
    if !failed_tests.iter().any(FailedTest::is_spaced_wrongly) {
        return;
    }
    for &print in code.actions.iter().filter(|&&it| code.is_print(it)) {
        let chain = operation(core(print), &[code.idioms.joiner]).map(|it| it.right);
        let arguments = arguments(core(print));
        let format = arguments.first().filter(|it| !literal::holes(**it).is_empty());
        let Some(last) = format.or(arguments.last()).copied().or(chain).map(unbracketed) else {
            continue;
        };
        match literal::content(last).filter(|_| last.is_any(&STRINGS)) {
            Some(content) => out.extend(other_ends(code, last, content)),
            None if last.text().ends_with("endl") => {
                out.push(Mutation::replacing(Category::Text, 2, last, "\" \""))
            }
            None if code.idioms.number_as_text == Some("$") || chain.is_some() => {
                let text = format!("{} {} \" \"", bracketed(last), code.idioms.joiner);
                out.push(Mutation::replacing(Category::Text, 2, last, text));
            }
            None => {}
        }
    }
}

/// Each of nothing, a space and a line end, for what a literal ends with and what it starts with.
fn other_ends(code: &Code, literal: Node, content: Range<usize>) -> Vec<Mutation> {
    const GAPS: [&str; 3] = [" ", r"\n", ""];
    let text = &code.text[content.clone()];
    let gap = |has: &dyn Fn(&str) -> bool| GAPS.into_iter().find(|it| has(it)).map_or(0, str::len);
    let end = content.end - gap(&|it| text.ends_with(it))..content.end;
    let start = content.start..content.start + gap(&|it| text.starts_with(it));
    let mutation = |((cost, place), gap): ((u8, Range<usize>), &str)| {
        Mutation::at(Category::Text, cost, place, gap).highlighting(literal.range())
    };
    iproduct!([(2, end), (3, start)], GAPS).map(mutation).collect()
}
