//! What kind of statement a node is, as far as that decides where hooks can stand.

use itertools::Itertools;

use crate::language::spec::Terminator;
use crate::language::syntax::Node;
use crate::locate::code::nodes::{self, *};
use crate::locate::code::{Code, blocks};

/// Whether hooks can be joined to it. Not if it declares a name for the body, nor if a compiler
/// relies on its being constant.
pub fn can_be_wrapped(code: &Code, condition: Node) -> bool {
    let declares = |it: Node| it.kind() == "instanceof_expression" && it.field("name").is_some();
    !condition.is_any(&DECLARATIONS)
        && !condition.descendants().any(declares)
        && ![code.operators.booleans[0], "1"].contains(&condition.text())
}

/// Whether it is a statement that holds no others and defines nothing.
pub fn is_plain(code: &Code, node: Node, is_tail: bool) -> bool {
    let core = nodes::core(node);
    let value = core.named_children().next().and_then(|it| it.field("value")).unwrap_or(core);
    let is_statement = node.kind().ends_with("_statement") || node.is_any(&DECLARATIONS);
    // A macro such as `rep(i, n)` looks like a statement without its end.
    let is_ended =
        !matches!(code.syntax.terminator, Terminator::Semicolon) || node.text().ends_with(';');
    // What follows such a macro is its body.
    let previous =
        node.parent().and_then(|it| it.named_children().take_while(|it| *it != node).last());
    let is_macro =
        |it: Node| it.kind() == "expression_statement" && !it.text().ends_with([';', '}']);
    if matches!(code.syntax.terminator, Terminator::Semicolon) && previous.is_some_and(is_macro) {
        return false;
    }
    (is_statement && is_ended || is_tail && !core.kind().ends_with("_item"))
        && ![&FIXED_STATEMENTS, &IFS, &BLOCKS, &STRINGS].iter().any(|kinds| core.is_any(kinds))
        && !value.is_any(&FUNCTIONS)
        && !node.is_any(&["empty_statement"])
        && !core.children().any(|it| it.is_any(&BLOCKS))
        && node.of_kind(&["ERROR"]).count() == 0
}

/// Whether it is the one statement of an `if` or a loop, without braces.
pub fn is_bare_body(node: Node) -> bool {
    let is_part = node.is_any(&["else_clause", "elif_clause"]) || node.is_any(&BLOCKS);
    !is_part
        && !node.is_any(&IFS)
        && node.parent().is_some_and(|it| blocks::bodies(it).contains(&node))
        || node.is_any(&IFS) && node.field_name() == "body"
}

/// The nodes of a statement or a function that are not in a body of any kind.
pub fn head(node: Node<'_>) -> Vec<Node<'_>> {
    let is_body = |it: Node| {
        let is_own = it.parent() == Some(node)
            && ["body", "consequence", "alternative"].contains(&it.field_name());
        it != node && (is_own || it.is_any(&FUNCTIONS) || it.is_any(&BLOCKS))
    };
    node.outline(is_body).filter(|&it| !is_body(it)).collect()
}

/// Only the first line, if a body or a comment may follow that.
pub fn on_one_line(code: &str, has_body: bool) -> String {
    let is_cut = has_body && code.contains(['{', '#']) || code.contains("//");
    code.lines().take(if is_cut { 1 } else { usize::MAX }).map(str::trim).join(" ")
}
