//! Tells a fault of logic from a slip in the text, by the edit that mends it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::code::{Code, nodes};
use super::context::Context;
use super::draft::Draft;
use super::edit::Kind;
use super::marks::marked_lines;
use crate::check::{Fault, FaultKind};
use crate::syntax::Node;

/// The faults behind the steps of a `draft` that has passed.
pub fn mended_by(context: &Context, draft: &Draft, has_few_answers: bool) -> Vec<Fault> {
    // On a few tests, any other edit can pass by fitting itself to them.
    if has_few_answers && draft.steps.iter().any(|step| step.kind != Kind::Printing) {
        return Vec::new();
    }
    let source = context.builder.source();
    let tree = context.parse(&source.text());
    let Some(code) = Code::read(&tree, context.dialect) else { return Vec::new() };
    let mut faults = Vec::new();
    for steps in draft.groups() {
        // One edit can take away both prompts and debug prints.
        let mut by_kind: BTreeMap<FaultKind, Vec<Range<usize>>> = BTreeMap::new();
        for step in steps {
            for mark in &step.marks {
                let kind = kind_of(&code, step.kind, mark, &draft.text);
                by_kind.entry(kind).or_default().push(mark.clone());
            }
        }
        if by_kind.contains_key(&FaultKind::Logic) || by_kind.is_empty() {
            by_kind = [(FaultKind::Logic, by_kind.into_values().flatten().collect())].into();
        }
        for (kind, marks) in by_kind {
            faults.push(Fault { kind, lines: marked_lines(source, &marks) });
        }
    }
    faults
}

fn kind_of(code: &Code, edit: Kind, mark: &Range<usize>, repaired: &str) -> FaultKind {
    let holds_mark = |node: &Node| node.range().start <= mark.start && mark.end <= node.range().end;
    let Some(node) = code.root.descendants().filter(holds_mark).last() else {
        return FaultKind::Logic;
    };
    let statement = code.actions.iter().copied().rfind(holds_mark);
    let print = statement.filter(|&statement| code.is_print(statement));
    match edit {
        Kind::Printing if print.is_none_or(|print| is_prompt(code, print)) => FaultKind::Prompt,
        Kind::Printing => FaultKind::ExtraPrint,
        Kind::Text if is_due_elsewhere(node, repaired) => FaultKind::Logic,
        Kind::Text | Kind::Format if !steers_the_program(node) => FaultKind::Message,
        // Such as `print` for `println`.
        Kind::Call if print.is_some_and(|print| names_the_printer(print, mark)) => {
            FaultKind::Message
        }
        _ => FaultKind::Logic,
    }
}

/// Whether a print asks for something. Two of three signs tell: it shows no variable, it ends as
/// a question does, and a read comes next.
fn is_prompt(code: &Code, print: Node) -> bool {
    let is_variable =
        |name: Node| code.variables.all.iter().any(|it| it.name.text() == name.text());
    let is_fixed = !code.uses(print).any(is_variable);
    let asks = print.text().trim_end_matches(['"', '\'', ' ', ')', ';']).ends_with([':', '?']);
    let next = code.gaps.iter().find(|gap| gap.previous == Some(print)).and_then(|gap| gap.next);
    let reads = next.is_some_and(|next| !nodes::is_compound(next) && next.tokens().any(is_reader));
    [is_fixed, asks, reads].into_iter().filter(|&sign| sign).count() >= 2
}

fn is_reader(token: Node) -> bool {
    nodes::READERS.contains(&token.text())
}

/// Whether a message is spelled rightly, but printed at the wrong time, as `Won` for `Lost` is.
fn is_due_elsewhere(part: Node, repaired: &str) -> bool {
    let Some(text) =
        [part].into_iter().chain(part.ancestors()).find(|it| it.is_any(nodes::STRINGS))
    else {
        return false;
    };
    let mut words = text.text().split(|letter: char| !letter.is_alphabetic());
    words.any(|word| word.len() > 1)
        && !text.text().contains(['%', '{'])
        && repaired.contains(text.text())
}

/// Whether a text is compared, or says how input is read, rather than being printed.
fn steers_the_program(text: Node) -> bool {
    const STEERING: &[&str] = &["scanf", "sscanf", "split", "Split", "strtok", "strcmp", "equals"];
    let steers = |node: Node| node.field_name() == "condition" || nodes::is_call_of(node, STEERING);
    steers(text) || text.ancestors().any(steers)
}

/// Whether `mark` lies before the first bracket of a print.
fn names_the_printer(print: Node, mark: &Range<usize>) -> bool {
    print.text().find('(').is_some_and(|bracket| mark.end <= print.range().start + bracket)
}
