//! Tells a logic error from a mistake in the printed text, by the mutation that fixes it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::code::{Code, nodes};
use super::environment::Environment;
use super::highlights::marked_lines;
use super::mutant::Mutant;
use super::mutation::Category;
use crate::check::{FaultKind, RepairedFault};
use crate::language::syntax::Node;

/// The faults behind the mutations of a `mutant` that has passed.
pub fn fixed_by(env: &Environment, mutant: &Mutant, has_few_answers: bool) -> Vec<RepairedFault> {
    // On a few tests, any other mutation can pass by fitting itself to them.
    if has_few_answers && mutant.mutations.iter().any(|it| it.category != Category::Printing) {
        return Vec::new();
    }
    let source = env.builder.source();
    let tree = env.parse(&source.text());
    let Some(code) = Code::read(&tree, env.language.spec()) else { return Vec::new() };
    let mut faults = Vec::new();
    for mutations in mutant.groups() {
        // One mutation can take away both prompts and debug prints.
        let mut by_kind: BTreeMap<FaultKind, Vec<Range<usize>>> = BTreeMap::new();
        for applied in mutations {
            for highlight in &applied.highlights {
                let kind = kind_of(&code, applied.category, highlight, &mutant.text);
                by_kind.entry(kind).or_default().push(highlight.clone());
            }
        }
        if by_kind.contains_key(&FaultKind::Logic) || by_kind.is_empty() {
            by_kind = [(FaultKind::Logic, by_kind.into_values().flatten().collect())].into();
        }
        for (kind, highlights) in by_kind {
            faults.push(RepairedFault { kind, lines: marked_lines(source, &highlights) });
        }
    }
    faults
}

fn kind_of(code: &Code, category: Category, highlight: &Range<usize>, repaired: &str) -> FaultKind {
    let holds_highlight = |it: &Node| it.start() <= highlight.start && highlight.end <= it.end();
    let Some(node) = code.root.descendants().filter(holds_highlight).last() else {
        return FaultKind::Logic;
    };
    let statement = code.actions.iter().copied().rfind(holds_highlight);
    let print = statement.filter(|&statement| code.is_print(statement));
    let is_in_name =
        |print: Node| print.text().find('(').is_some_and(|it| highlight.end <= print.start() + it);
    match category {
        Category::Printing if print.is_none_or(|print| is_prompt(code, print)) => FaultKind::Prompt,
        Category::Printing => FaultKind::ExtraPrint,
        Category::Text if is_right_elsewhere(node, repaired) => FaultKind::Logic,
        Category::Text | Category::Format if !steers_the_program(node) => FaultKind::Message,
        // Such as `print` for `println`.
        Category::Call if print.is_some_and(is_in_name) => FaultKind::Message,
        _ => FaultKind::Logic,
    }
}

/// Whether a print asks for something. Two of three signs tell: it shows no variable, it ends as
/// a question does, and a read comes next.
fn is_prompt(code: &Code, print: Node) -> bool {
    let is_fixed = !code.uses(print).any(|name| code.variables.include(name.text()));
    let asks = print.text().trim_end_matches(['"', '\'', ' ', ')', ';']).ends_with([':', '?']);
    let point = code.insertion_points.iter().find(|point| point.previous == Some(print));
    let next = point.and_then(|point| point.next).filter(|&next| !nodes::is_compound(next));
    let reads =
        next.iter().flat_map(|it| it.tokens()).any(|it| nodes::READERS.contains(&it.text()));
    [is_fixed, asks, reads].into_iter().filter(|&sign| sign).count() >= 2
}

/// Whether a message is spelled correctly but printed at the wrong time, such as `Won` for `Lost`.
fn is_right_elsewhere(part: Node, repaired: &str) -> bool {
    let literal = [part].into_iter().chain(part.ancestors()).find(|it| it.is_any(&nodes::STRINGS));
    let Some(text) = literal.map(Node::text) else { return false };
    let has_word = text.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 1);
    has_word && !text.contains(['%', '{']) && repaired.contains(text)
}

/// Whether a text is compared, or says how input is read, rather than being printed.
fn steers_the_program(text: Node) -> bool {
    const STEERING: &[&str] = &["scanf", "sscanf", "split", "Split", "strtok", "strcmp", "equals"];
    let steers = |node: Node| node.field_name() == "condition" || nodes::is_call_of(node, STEERING);
    steers(text) || text.ancestors().any(steers)
}
