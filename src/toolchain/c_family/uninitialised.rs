//! The local variables that a program in C or C++ declares without a value. Each gets a call to
//! `fill.h`, on the line of its declaration.

use crate::check::Variable;
use crate::language::Staging;
use crate::language::spec::lists;
use crate::language::syntax::{Node, Tree, edited, line_at};
use crate::process::Launch;

pub const FILE: &str = "include/fill.h";

/// A variable that is declared with one of these has a value already, or cannot be given one.
const LEFT_ALONE: &str =
    "static extern register const constexpr thread_local _Thread_local __thread";

const MAY_BE_MACROS: [&str; 2] = ["type_identifier", "macro_type_specifier"];

/// Adds the calls to `texts`, whose `trees` these are. Returns the variables in the order of their
/// numbers.
pub fn fill(texts: &mut [String], trees: &[Tree], staging: &Staging) -> Vec<Variable> {
    let mut variables = Vec::new();
    for (text, tree, path) in itertools::izip!(texts, trees, &staging.paths) {
        let mut changes = Vec::new();
        for declaration in tree.root().descendants().filter(|&node| is_local(node)) {
            let is_in_header = declaration.field_name() == "initializer";
            // With `#define READ cin >>`, `READ n;` only looks like a declaration. It must then
            // fail to compile, and not lose its value.
            let named = declaration.field("type").filter(|it| it.is_any(&MAY_BE_MACROS));
            let guard =
                named.map(|it| format!("(void)sizeof({}), ", it.text())).unwrap_or_default();
            for (declarator, name) in uninitialised(declaration) {
                let line = line_at(text, name.range().start).to_string();
                let Some(place) = staging.place(path, &line) else { continue };
                let name = name.text();
                let call = format!("{guard}tw_fill({name}, {})", variables.len());
                // The header of a `for` has no room for another statement.
                let (end, addition) = match is_in_header {
                    true => (declarator.range().end, format!(" = ({call}, {name})")),
                    false => (declaration.range().end, format!(" {call};")),
                };
                changes.push((end..end, addition));
                variables.push(Variable { name: name.into(), place });
            }
        }
        *text = edited(text, changes);
    }
    variables
}

/// `zeros` says of each variable whether it starts at zero. If it is empty, none does.
pub fn with_zeros(launch: Launch, zeros: &[bool]) -> Launch {
    let marks: String = zeros.iter().map(|&is_zero| if is_zero { '0' } else { '-' }).collect();
    if zeros.is_empty() { launch } else { launch.env("TW_ZEROS", marks) }
}

/// Whether it declares variables that are created each time their block runs.
fn is_local(node: Node) -> bool {
    let is_in_block = |parent: Node| {
        parent.is_any(&["compound_statement", "case_statement"])
            || parent.kind() == "for_statement" && node.field_name() == "initializer"
    };
    let is_left_alone = |child: Node| lists(LEFT_ALONE, child.text()) || child.kind() == "ERROR";
    node.kind() == "declaration"
        && node.parent().is_some_and(is_in_block)
        && node.text().ends_with(';')
        && !node.children().any(is_left_alone)
}

/// Each declarator that has no value, with the variable's name.
fn uninitialised(declaration: Node<'_>) -> impl Iterator<Item = (Node<'_>, Node<'_>)> {
    let declarators = declaration.children().filter(|child| child.field_name() == "declarator");
    declarators.filter_map(|declarator| {
        let mut inner = declarator;
        while inner.is_any(&["pointer_declarator", "array_declarator"]) {
            inner = inner.field("declarator")?;
        }
        (inner.kind() == "identifier").then_some((declarator, inner))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_locals_without_a_value_are_filled_and_lines_keep_their_numbers() {
        let before = "int g;\nint main() {\n int a, b = 1, *c, d[2][3], f();\n static int s;\n \
                      for (int i; i < 3; i++) { char e; }\n}";
        let mut texts = [before.to_owned()];
        let trees = [crate::toolchain::common::parse_with(tree_sitter_c::LANGUAGE, before)];
        let variables = fill(&mut texts, &trees, &Staging::of_one("a.c", "solution.c"));
        let found: Vec<_> = variables.iter().map(|it| (&*it.name, it.place.line)).collect();
        assert_eq!(found, [("a", 3), ("c", 3), ("d", 3), ("i", 5), ("e", 5)]);
        assert_eq!(
            texts[0],
            "int g;\nint main() {\n int a, b = 1, *c, d[2][3], f(); tw_fill(a, 0); tw_fill(c, 1); \
             tw_fill(d, 2);\n static int s;\n for (int i = (tw_fill(i, 3), i); i < 3; i++) { \
             char e; tw_fill(e, 4); }\n}"
        );
    }
}
