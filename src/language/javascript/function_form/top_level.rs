//! Finds what a file declares at its top level, and the edits that make it a plain script.

use std::iter;
use std::ops::Range;

use crate::language::syntax::{Node, Tree};

/// More than any solution has. It limits the work on other files.
const MOST_FUNCTIONS: usize = 100;

pub struct Function<'t> {
    /// Its own, or the one that an edit gives it.
    pub name: String,
    /// All of it, with its name.
    pub node: Node<'t>,
    /// A block or an arrow's expression. A syntax error may hide it.
    pub body: Option<Node<'t>>,
    /// One for a function that uses `arguments`, or that a syntax error has left in pieces.
    pub parameters: usize,
}

#[derive(Default)]
pub struct TopLevel<'t> {
    text: &'t str,
    pub functions: Vec<Function<'t>>,
    /// The names of the variables and classes.
    pub variables: Vec<Node<'t>>,
    /// The name of the one thing that the file exports.
    pub exported: Option<String>,
    /// They give a bare function a name, and take away what only a module may say.
    pub edits: Vec<(Range<usize>, String)>,
}

impl<'t> TopLevel<'t> {
    pub fn of(tree: &'t Tree) -> Self {
        let exported = tree.root().descendants().find_map(exported_name);
        let mut top = Self { text: tree.text(), exported, ..Self::default() };
        if top.text.starts_with("#!") {
            top.replace(0..2, "//");
        }
        // With a name, Node.js complains of the real error, and not of the missing name.
        if let Some(start) = broken_bare_function(&Vec::from_iter(tree.root().tokens())) {
            let name = top.give_name(start.start(), start);
            top.functions.push(Function { name, node: start, body: None, parameters: 1 });
        }
        for statement in tree.root().named_children() {
            match statement.kind() {
                "export_statement" => top.export(statement),
                "expression_statement" => top.expression(statement),
                _ => top.declaration(statement),
            }
        }
        top.functions.truncate(MOST_FUNCTIONS);
        top
    }

    fn declaration(&mut self, declaration: Node<'t>) {
        match declaration.kind() {
            "function_declaration" => self.add_named(declaration, "name", Some(declaration)),
            "class_declaration" => self.variables.extend(declaration.field("name")),
            "lexical_declaration" | "variable_declaration" => {
                for declarator in declaration.named_children() {
                    self.variables.extend(declarator.field("name").filter(|name| name.is_name()));
                    self.add_named(declarator, "name", declarator.field("value"));
                }
            }
            _ => {}
        }
    }

    fn export(&mut self, statement: Node<'t>) {
        let start = statement.start();
        let is_default = statement.children().any(|word| word.kind() == "default");
        match statement.field("declaration").or(statement.field("value")) {
            Some(value) if function_in(value).is_some() => self.declare(start, value, is_default),
            Some(value) if !value.is_name() => {
                self.replace(start..value.start(), ";");
                self.declaration(value);
            }
            _ => self.replace(statement.range(), ";"),
        }
    }

    fn expression(&mut self, statement: Node<'t>) {
        let start = statement.start();
        let Some(expression) = statement.named_children().next() else { return };
        if let Some((target, value)) = assignment_to_exports(expression) {
            self.declare(start, value, target.text() == "module.exports");
        } else if expression.kind() == "assignment_expression" {
            self.add_named(expression, "left", expression.field("right"));
        } else {
            self.declare(start, expression, false);
        }
    }

    /// If `value` is a function, declares it in place of what stands before it from `start` on.
    fn declare(&mut self, start: usize, value: Node<'t>, is_exported: bool) {
        let Some(function) = function_in(value) else { return };
        let name = match value.field("name") {
            Some(name) => {
                self.replace(start..value.start(), ";");
                name.text().to_owned()
            }
            None => self.give_name(start, value),
        };
        if is_exported {
            self.exported = Some(name.clone());
        }
        self.add(name, value, function);
    }

    fn give_name(&mut self, start: usize, value: Node) -> String {
        let name = format!("__solution{}", self.edits.len());
        self.replace(start..value.start(), &format!(";var {name} = "));
        name
    }

    /// If `value` is a function, adds it under the name that `node` has in `field`.
    fn add_named(&mut self, node: Node<'t>, field: &str, value: Option<Node<'t>>) {
        let name = node.field(field).filter(|name| name.is_name());
        if let (Some(name), Some(function)) = (name, value.and_then(function_in)) {
            self.add(name.text().to_owned(), node, function);
        }
    }

    fn add(&mut self, name: String, node: Node<'t>, function: Node<'t>) {
        let listed = function.field("parameters").map_or(0, |list| list.named_children().count());
        let has_unlisted = function.field("parameter").is_some()
            || function.tokens().any(|token| token.is_name() && token.text() == "arguments");
        let parameters = listed.max(usize::from(has_unlisted));
        self.functions.push(Function { name, node, body: function.field("body"), parameters });
    }

    /// Keeps the line ends in `range`, so that every line keeps its number.
    fn replace(&mut self, range: Range<usize>, new: &str) {
        let line_ends = self.text[range.clone()].matches('\n');
        self.edits.push((range, iter::once(new).chain(line_ends).collect()));
    }
}

/// The function that `value` is, in any number of brackets.
fn function_in(mut value: Node<'_>) -> Option<Node<'_>> {
    while value.kind() == "parenthesized_expression" {
        value = value.named_children().next()?;
    }
    let kinds = ["function_declaration", "function_expression", "arrow_function"];
    value.is_any(&kinds).then_some(value)
}

/// The first token of a function without a name that a syntax error has left in pieces.
fn broken_bare_function<'t>(tokens: &[Node<'t>]) -> Option<Node<'t>> {
    let keyword = tokens.iter().position(|token| token.kind() == "function")?;
    let is_async = tokens[..keyword].last().is_some_and(|token| token.text() == "async");
    let start = keyword - usize::from(is_async);
    let starts_statement =
        tokens[..start].last().is_none_or(|end| end.is_any(&[";", "}", "'", "\""]));
    let is_broken = tokens[keyword].parent()?.kind() == "ERROR";
    (is_broken && starts_statement && tokens.get(keyword + 1)?.kind() == "(").then(|| tokens[start])
}

/// Both sides of an assignment to `exports` or `module.exports`, or to a property of either.
pub fn assignment_to_exports(node: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    if node.kind() != "assignment_expression" {
        return None;
    }
    let target = node.field("left")?;
    let is_exports = |node: Node| matches!(node.text(), "exports" | "module.exports");
    let is_export = is_exports(target) || target.field("object").is_some_and(is_exports);
    is_export.then_some((target, node.field("right")?))
}

/// `solve`, for `export default solve`, `module.exports = solve` or `module.exports = { solve }`.
fn exported_name(node: Node) -> Option<String> {
    let value = match assignment_to_exports(node) {
        Some((target, value)) if target.text() == "module.exports" => value,
        _ if node.kind() == "export_statement" => node.field("value")?,
        _ => return None,
    };
    let is_alone = value.kind() == "object" && value.named_children().count() == 1;
    let name = if is_alone { value.named_children().next()? } else { value };
    name.is_name().then(|| name.text().to_owned())
}
