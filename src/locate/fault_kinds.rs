//! Tells a fault of logic from a slip in the printed text, by the mutation that fixes it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::ptr;

use super::code::{Code, nodes};
use super::environment::Environment;
use super::highlights::marked_lines;
use super::mutant::Mutant;
use super::mutation::Category;

use crate::check::{FaultKind, RepairedFault};
use crate::language::syntax::Node;
use crate::text::regex;

/// The faults behind the mutations of `mutant`.
pub fn fixed_by(env: &Environment, mutant: &Mutant) -> Vec<RepairedFault> {
    let source = env.builder.source();
    let tree = env.parse(&source.text());
    let Some(code) = Code::read(&tree, env.language.spec()) else { return Vec::new() };
    let (groups, mut faults) = (mutant.groups(), Vec::new());
    for mutations in &groups {
        // One mutation can take away both prompts and debug prints.
        let mut by_kind: BTreeMap<FaultKind, Vec<Range<usize>>> = BTreeMap::new();
        for applied in mutations {
            for highlight in &applied.highlights {
                let kind = kind_of(&code, applied.category, highlight, &mutant.text);
                by_kind.entry(kind).or_default().push(highlight.clone());
            }
        }
        let mut alone = None;
        if by_kind.contains_key(&FaultKind::Logic) || by_kind.is_empty() {
            by_kind = [(FaultKind::Logic, by_kind.into_values().flatten().collect())].into();
            let last = mutant
                .mutations
                .iter()
                .rposition(|it| mutations.iter().any(|&own| ptr::eq(own, it)));
            let undone = last.filter(|_| groups.len() > 1).and_then(|last| mutant.without(last));
            alone = undone.and_then(|it| env.runnable(&it.text));
        }
        for (kind, highlights) in by_kind {
            let lines = marked_lines(source, &highlights);
            faults.push(RepairedFault { kind, lines, alone: alone.take() });
        }
    }
    faults
}

/// `repaired` is the source's text once the mutation is made.
pub fn kind_of(
    code: &Code,
    category: Category,
    highlight: &Range<usize>,
    repaired: &str,
) -> FaultKind {
    let holds_highlight = |it: &Node| it.start() <= highlight.start && highlight.end <= it.end();
    let Some(node) = code.root.descendants().filter(holds_highlight).last() else {
        return FaultKind::Logic;
    };
    let statement = code.actions.iter().copied().rfind(holds_highlight);
    let print = statement.filter(|&statement| code.is_print(statement));
    let is_in_name =
        |print: Node| print.text().find('(').is_some_and(|it| highlight.end <= print.start() + it);
    let asker = code.idioms.prompt.map(|(name, _)| name);
    let is_in_read = node.ancestors().take(3).any(|it| nodes::is_call_of(it, asker.as_slice()));
    let asks = match category {
        Category::Printing => is_in_read || print.is_none_or(|it| is_prompt(code, it)),
        Category::Text => is_in_read,
        _ => false,
    };
    let is_last = statement.is_some_and(|it| is_closing_pause(code, it));
    match category {
        Category::Pause if is_last => FaultKind::Pause,
        _ if asks && is_last => FaultKind::Pause,
        _ if asks => FaultKind::Prompt,
        Category::Printing if print.is_some_and(|it| is_label(code, it)) => FaultKind::Label,
        Category::Printing => FaultKind::DebugPrint,
        Category::Label => FaultKind::Label,
        Category::Text if is_right_elsewhere(node, repaired) || is_a_number(node) => {
            FaultKind::Logic
        }
        Category::Text | Category::Format if !steers_the_program(node) => FaultKind::Message,
        // Such as `print` for `println`.
        Category::Call if print.is_some_and(is_in_name) => FaultKind::Message,
        _ => FaultKind::Logic,
    }
}

/// Whether a print asks for something. It is fixed or ends as a question does, and a read comes
/// next. If it is both, the read may come later.
fn is_prompt(code: &Code, print: Node) -> bool {
    let is_fixed = !code.shows_a_value(print);
    let words = code.strings().filter(|&it| print.contains(it)).last().map_or("", Node::text);
    let asks = words.replace("\\n", "").trim_end_matches(['"', '\'', ' ']).ends_with([':', '?']);

    let mut later = later_statements(code, print)
        .skip_while(|&it| code.is_print(it) && !code.shows_a_value(it));
    match later.next() {
        Some(next) if reads(next) => is_fixed || asks && !nodes::is_compound(next),
        _ => is_fixed && asks && !is_label(code, print),
    }
}

/// Whether a print is fixed text that leads in to the value that the next statement prints.
fn is_label(code: &Code, print: Node) -> bool {
    let (text, line_printer) =
        (print.text(), code.idioms.print.split('$').next().unwrap_or_default());
    let ends_its_line =
        text.contains("\\n") || text.starts_with(line_printer) && !text.contains("end=");
    let next = later_statements(code, print).next();
    !code.shows_a_value(print)
        && (text.contains(':') || !ends_its_line)
        && next.is_some_and(|it| code.is_print(it) && code.shows_a_value(it))
}

/// Whether from `statement` on, the program only asks for a key and waits for it.
fn is_closing_pause(code: &Code, statement: Node) -> bool {
    let function = nodes::function_of(statement);
    let is_in_main = function.is_none_or(|it| name_of(it).eq_ignore_ascii_case("main"));
    let own_functions: Vec<&str> = code.root.of_kind(&nodes::FUNCTIONS).map(name_of).collect();
    let waits = |it: Node| {
        let calls_own = it.tokens().any(|it| own_functions.contains(&it.text()));
        reads(it) && !calls_own && !code.is_print(it) && !nodes::is_compound(it)
    };
    let is_idle = |it: Node| {
        let is_fixed_print = code.is_print(it) && !code.shows_a_value(it);
        waits(it)
            || is_fixed_print
            || nodes::jump(it).is_some()
            || nodes::is_call_of(nodes::core(it), &["close"])
    };
    let rest = || {
        code.actions
            .iter()
            .copied()
            .filter(|&it| it.start() >= statement.start() && nodes::function_of(it) == function)
    };
    is_in_main
        && nodes::loop_around(statement).is_none()
        && rest().any(waits)
        && rest().all(is_idle)
}

fn name_of(function: Node<'_>) -> &str {
    let head = function.field("name").or(function.field("declarator"));
    head.and_then(|it| it.tokens().find(|it| it.is_name())).map_or("", Node::text)
}

fn reads(statement: Node) -> bool {
    statement.tokens().any(|it| nodes::READERS.contains(&it.text()))
}

/// Those after `statement` in its block.
fn later_statements<'t>(code: &Code<'t>, statement: Node<'t>) -> impl Iterator<Item = Node<'t>> {
    let block = code.blocks.iter().find(|it| it.statements.contains(&statement));
    let all = block.into_iter().flat_map(|it| it.statements.iter().copied());
    all.filter(move |it| it.start() > statement.start())
}

/// Whether a message is spelled correctly but printed at the wrong time, such as `Won` for `Lost`.
fn is_right_elsewhere(part: Node, repaired: &str) -> bool {
    let literal = [part].into_iter().chain(part.ancestors()).find(|it| it.is_any(&nodes::STRINGS));
    let Some(text) = literal.map(Node::text) else { return false };
    let has_word = text.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 1);
    has_word && !text.contains(['%', '{']) && repaired.contains(text)
}

/// Whether a text is only a whole number, which is an answer however it is written.
fn is_a_number(part: Node) -> bool {
    let mut texts = [part].into_iter().chain(part.parent()).map(Node::text);
    texts.any(|it| regex!(r#"^["']-?\d+(\\n)?["']$"#).is_match(it))
}

/// Whether a text is compared, or says how input is read, rather than being printed.
fn steers_the_program(text: Node) -> bool {
    const STEERING: &[&str] = &["scanf", "sscanf", "split", "Split", "strtok", "strcmp", "equals"];
    let steers = |node: Node| node.field_name() == "condition" || nodes::is_call_of(node, STEERING);
    steers(text) || text.ancestors().any(steers)
}
