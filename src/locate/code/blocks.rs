//! A program's statements, and the gaps between them where another could stand.

use super::nodes::{self, BLOCKS, CASES, DECLARATIONS, IFS, LOOPS};
use crate::check::Language;
use crate::locate::dialect::Dialect;
use crate::syntax::Node;

/// Statements that have to stay where and as they are.
const FIXED: &[&str] = &[
    "import_statement",
    "import_from_statement",
    "future_import_statement",
    "export_statement",
    "global_statement",
    "nonlocal_statement",
    "local_function_statement",
    "case_statement",
    "labeled_statement",
];

/// A row of statements.
pub struct Block<'t> {
    pub node: Node<'t>,
    pub statements: Vec<Node<'t>>,
}

#[derive(Clone, Copy)]
pub struct Gap<'t> {
    pub block: Node<'t>,
    pub previous: Option<Node<'t>>,
    pub next: Option<Node<'t>>,
    /// At the start of the next statement, or else at the end of the previous one.
    pub offset: usize,
}

impl<'t> Gap<'t> {
    /// A statement beside it, or else its block.
    pub fn neighbour(&self) -> Node<'t> {
        self.next.or(self.previous).unwrap_or(self.block)
    }

    pub fn is_at_an_end(&self) -> bool {
        self.previous.is_none() || self.next.is_none_or(|next| nodes::jump(next).is_some())
    }
}

pub fn blocks<'t>(root: Node<'t>, dialect: &Dialect) -> Vec<Block<'t>> {
    let mut blocks = Vec::new();
    for node in root.descendants() {
        let parts = node.named_children();
        let is_class = node.parent().is_some_and(|parent| parent.kind() == "class_definition");
        let statements: Vec<Node> = if node.is_any(CASES) {
            parts.filter(|part| part.field_name() != "value" && is_statement(*part)).collect()
        } else if node.is_file() && dialect.is(Language::CSharp) {
            let global = parts.filter(|part| part.kind() == "global_statement");
            global.flat_map(Node::named_children).collect()
        } else if node.is_any(BLOCKS) && !is_class || node.is_file() && !dialect.is_typed {
            parts.collect()
        } else {
            continue;
        };
        let holds_cases =
            statements.iter().any(|it| it.is_any(CASES) || it.kind() == "case_clause");
        if !holds_cases && (node.is_any(BLOCKS) || !statements.is_empty()) {
            blocks.push(Block { node, statements });
        }
    }
    blocks
}

fn is_statement(node: Node) -> bool {
    node.kind().ends_with("_statement")
        || node.is_any(DECLARATIONS)
        || node.is_any(BLOCKS)
        || node.is_any(&["for_range_loop", "switch_expression"])
}

/// Whether a statement does something when it is reached, and another could take its place.
/// Declarations are not among them.
pub fn is_action(node: Node, text: &str, dialect: &Dialect) -> bool {
    // Such as a docstring, or `'use strict'`.
    let is_remark = nodes::core(node).is_any(nodes::STRINGS);
    is_statement(node)
        && !node.is_any(DECLARATIONS)
        && !node.is_any(FIXED)
        && !is_remark
        && stands_alone(node, text, dialect)
}

fn stands_alone(statement: Node, text: &str, dialect: &Dialect) -> bool {
    let range = statement.range();
    match dialect.language {
        Language::Python => {
            let starts_line =
                text[..range.start].rsplit('\n').next().is_some_and(|it| it.trim().is_empty());
            starts_line && !text[range.end..].trim_start_matches(' ').starts_with(';')
        }
        Language::JavaScript => true,
        // A macro such as `rep(i, n)` before a block looks like a statement without its end.
        _ => statement.text().ends_with([';', '}']),
    }
}

/// The bodies of an `if` or a loop.
pub fn bodies(node: Node<'_>) -> Vec<Node<'_>> {
    if node.kind() == "else_clause" {
        return node.named_children().collect();
    }
    let is_body = |part: &Node| ["body", "consequence", "alternative"].contains(&part.field_name());
    node.children().filter(|_| node.is_any(IFS) || node.is_any(LOOPS)).filter(is_body).collect()
}

/// In the order of the text.
pub fn gaps<'t>(blocks: &[Block<'t>], text: &str, dialect: &Dialect) -> Vec<Gap<'t>> {
    let mut gaps = Vec::new();
    for Block { node: block, statements } in blocks {
        for index in 0..=statements.len() {
            let previous = index.checked_sub(1).map(|index| statements[index]);
            let next = statements.get(index).copied();
            let follows_well =
                previous.is_none_or(|it| stands_alone(it, text, dialect) && can_end(it, dialect));
            let offset = match (previous, next) {
                _ if !follows_well => continue,
                (_, Some(next)) if takes_one_before(next, text, dialect) => next.range().start,
                (Some(last), None) if !gives_value(last, *block, dialect) => last.range().end,
                (None, None) if block.text().starts_with('{') => block.range().start + 1,
                _ => continue,
            };
            gaps.push(Gap { block: *block, previous, next, offset });
        }
    }
    // Where Python's blocks end together, the innermost ends first.
    gaps.sort_by_key(|gap| (gap.offset, usize::MAX - gap.block.range().start));
    gaps
}

fn takes_one_before(next: Node, text: &str, dialect: &Dialect) -> bool {
    is_action(next, text, dialect) || next.is_any(DECLARATIONS) || dialect.is(Language::Rust)
}

/// In Rust, the last expression of a block is its value.
fn gives_value(last: Node, block: Node, dialect: &Dialect) -> bool {
    let is_loop_body = block.parent().is_some_and(|parent| parent.is_any(LOOPS));
    dialect.is(Language::Rust) && is_value(last) && !is_loop_body
}

/// Whether the last statement of a block in Rust may give a value.
pub fn is_value(statement: Node) -> bool {
    let core = nodes::core(statement);
    if core.is_any(BLOCKS) || core.kind() == "else_clause" {
        return core.named_children().last().is_some_and(is_value);
    }
    if core.is_any(IFS) {
        return core.field("alternative").is_some() && bodies(core).into_iter().any(is_value);
    }
    !statement.text().ends_with(';') && !core.is_any(&["for_expression", "while_expression"])
}

/// Whether what follows a statement can be reached. Java rejects a statement that cannot.
fn can_end(statement: Node, dialect: &Dialect) -> bool {
    let core = nodes::core(statement);
    if core.is_any(BLOCKS) || core.kind() == "else_clause" {
        return core.named_children().last().is_none_or(|last| can_end(last, dialect));
    }
    if core.is_any(IFS) {
        let branches = bodies(core);
        let has_else =
            branches.len() > 1 && branches.last().is_some_and(|it| it.kind() != "elif_clause");
        return !has_else || branches.into_iter().any(|branch| can_end(branch, dialect));
    }
    if core.is_any(LOOPS) && dialect.is_typed {
        let is_endless = nodes::condition(core).is_some_and(|it| it.text() == "true")
            || core.kind() == "loop_expression";
        return !is_endless || core.tokens().any(|token| token.text() == "break");
    }
    nodes::jump(statement).is_none()
}
