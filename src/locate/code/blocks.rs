//! A program's statements, and the insertion points between them where another could stand.

use super::nodes::{self, BLOCKS, CASES, DECLARATIONS, IFS, LOOPS};
use crate::language::spec::{Blocks, Spec, Terminator, TopLevel, Typing};
use crate::language::syntax::Node;

/// A sequence of statements.
pub struct Block<'t> {
    pub node: Node<'t>,
    pub statements: Vec<Node<'t>>,
}

#[derive(Clone, Copy)]
pub struct InsertionPoint<'t> {
    pub block: Node<'t>,
    pub previous: Option<Node<'t>>,
    pub next: Option<Node<'t>>,
    /// At the start of the next statement, or else at the end of the previous one.
    pub offset: usize,
}

impl<'t> InsertionPoint<'t> {
    /// A statement beside it, or else its block.
    pub fn neighbour(&self) -> Node<'t> {
        self.next.or(self.previous).unwrap_or(self.block)
    }

    pub fn is_at_an_end(&self) -> bool {
        self.previous.is_none() || self.next.is_none_or(|next| nodes::jump(next).is_some())
    }
}

pub fn blocks<'t>(root: Node<'t>, spec: &Spec) -> Vec<Block<'t>> {
    let mut blocks = Vec::new();
    for node in root.descendants() {
        let parts = node.named_children();
        let is_class = node.is_child_of(&["class_definition"]);
        let statements: Vec<Node> = if node.is_any(&CASES) {
            parts.filter(|part| part.field_name() != "value" && is_statement(*part)).collect()
        } else if node.is_file() && spec.syntax.top_level == TopLevel::GlobalStatements {
            let global = parts.filter(|part| part.kind() == "global_statement");
            global.flat_map(Node::named_children).collect()
        } else if node.is_any(&BLOCKS) && !is_class
            || node.is_file() && spec.syntax.top_level == TopLevel::Statements
        {
            parts.collect()
        } else {
            continue;
        };
        let holds_cases =
            statements.iter().any(|it| it.is_any(&CASES) || it.kind() == "case_clause");
        if !holds_cases && (node.is_any(&BLOCKS) || !statements.is_empty()) {
            blocks.push(Block { node, statements });
        }
    }
    blocks
}

fn is_statement(node: Node) -> bool {
    node.kind().ends_with("_statement")
        || node.is_any(&DECLARATIONS)
        || node.is_any(&BLOCKS)
        || node.is_any(&["for_range_loop", "switch_expression"])
}

/// Whether a statement does something when it is reached, and another could take its place.
/// Declarations are not among them.
pub fn is_action(node: Node, text: &str, spec: &Spec) -> bool {
    // Such as a docstring, or `'use strict'`.
    let is_bare_string = nodes::core(node).is_any(&nodes::STRINGS);
    is_statement(node)
        && !node.is_any(&DECLARATIONS)
        && !node.is_any(&nodes::FIXED_STATEMENTS)
        && !is_bare_string
        && stands_alone(node, text, spec)
}

fn stands_alone(statement: Node, text: &str, spec: &Spec) -> bool {
    match spec.syntax.terminator {
        Terminator::LineBreak => {
            let before = text[..statement.start()].rsplit('\n').next().unwrap_or_default();
            let after = text[statement.end()..].trim_start_matches(' ');
            before.trim().is_empty() && !after.starts_with(';')
        }
        Terminator::OptionalSemicolon => true,
        // A macro such as `rep(i, n)` before a block looks like a statement without its end.
        Terminator::Semicolon => statement.text().ends_with([';', '}']),
    }
}

/// The bodies of an `if` or a loop.
pub fn bodies(node: Node<'_>) -> Vec<Node<'_>> {
    if node.kind() == "else_clause" {
        return node.named_children().collect();
    }
    let is_body = |part: &Node| ["body", "consequence", "alternative"].contains(&part.field_name());
    node.children().filter(|_| node.is_any(&IFS) || node.is_any(&LOOPS)).filter(is_body).collect()
}

/// In the order of the text.
pub fn insertion_points<'t>(
    blocks: &[Block<'t>],
    text: &str,
    spec: &Spec,
) -> Vec<InsertionPoint<'t>> {
    let has_value = spec.syntax.blocks == Blocks::Expressions;
    let may_precede = |it: Node| is_action(it, text, spec) || it.is_any(&DECLARATIONS) || has_value;
    let may_follow = |it: Node| stands_alone(it, text, spec) && can_end(it, spec);
    let mut points = Vec::new();
    for &Block { node: block, ref statements } in blocks {
        let gives_value = |last: Node| has_value && is_value(last) && !block.is_child_of(&LOOPS);
        for index in 0..=statements.len() {
            let previous = index.checked_sub(1).map(|index| statements[index]);
            let next = statements.get(index).copied();
            let offset = match (previous, next) {
                _ if !previous.is_none_or(may_follow) => continue,
                (_, Some(next)) if may_precede(next) => next.start(),
                (Some(last), None) if !gives_value(last) => last.end(),
                (None, None) if block.text().starts_with('{') => block.start() + 1,
                _ => continue,
            };
            points.push(InsertionPoint { block, previous, next, offset });
        }
    }
    // Where indented blocks end together, the innermost ends first.
    points.sort_by_key(|point| (point.offset, usize::MAX - point.block.start()));
    points
}

/// Whether the last statement of a block may be the block's value.
pub fn is_value(statement: Node) -> bool {
    let core = nodes::core(statement);
    if core.is_any(&BLOCKS) || core.kind() == "else_clause" {
        return core.named_children().last().is_some_and(is_value);
    }
    if core.is_any(&IFS) {
        return core.field("alternative").is_some() && bodies(core).into_iter().any(is_value);
    }
    !statement.text().ends_with(';') && !core.is_any(&["for_expression", "while_expression"])
}

/// Whether what follows a statement can be reached. Some compilers reject unreachable code.
fn can_end(statement: Node, spec: &Spec) -> bool {
    let core = nodes::core(statement);
    if core.is_any(&BLOCKS) || core.kind() == "else_clause" {
        return core.named_children().last().is_none_or(|last| can_end(last, spec));
    }
    if core.is_any(&IFS) {
        let branches = bodies(core);
        let has_else = matches!(branches[..], [_, .., last] if last.kind() != "elif_clause");
        return !has_else || branches.into_iter().any(|branch| can_end(branch, spec));
    }
    if core.is_any(&LOOPS) && spec.semantics.typing != Typing::Dynamic {
        let is_endless = nodes::condition(core).is_some_and(|it| it.text() == "true")
            || core.kind() == "loop_expression";
        return !is_endless || core.tokens().any(|token| token.text() == "break");
    }
    nodes::jump(statement).is_none()
}
