//! A program's variables, and where each can be used.

use std::ops::Range;

use super::nodes::{self, BLOCKS, DECLARATIONS, FUNCTIONS, LOOPS, MEMBERS, SUBSCRIPTS};
use super::sorts::Sort;
use crate::check::Language;
use crate::locate::dialect::Dialect;
use crate::syntax::Node;

/// What may stand between a name and the node that declares it.
const PATTERNS: &[&str] = &[
    "pattern_list",
    "tuple_pattern",
    "list_pattern",
    "array_pattern",
    "mut_pattern",
    "reference_pattern",
    "tuple_struct_pattern",
    "pointer_declarator",
    "array_declarator",
    "reference_declarator",
    "function_declarator",
];

/// Nodes whose first part is declared by them.
const DECLARERS: &[&str] = &[
    "variable_declarator",
    "init_declarator",
    "default_parameter",
    "typed_parameter",
    "assignment_pattern",
    "assignment",
    "as_pattern_target",
    "for_in_clause",
    "preproc_def",
];

const PARAMETER_LISTS: &[&str] =
    &["parameters", "formal_parameters", "lambda_parameters", "closure_parameters"];

/// In these, a variable can be used above its declaration.
const UNORDERED_SCOPES: &[&str] = &[
    "class_body",
    "declaration_list",
    "list_comprehension",
    "set_comprehension",
    "dictionary_comprehension",
    "generator_expression",
];

pub struct Variable<'t> {
    /// The name where it is declared.
    pub name: Node<'t>,
    /// The declarator, parameter or loop that declares it.
    pub declarer: Node<'t>,
    pub declared_type: Option<Node<'t>>,
    pub initial: Option<Node<'t>>,
    pub sort: Sort,
    /// Where it can be used.
    pub scope: Range<usize>,
    is_fixed: bool,
}

pub struct Variables<'t> {
    dialect: &'static Dialect,
    /// In the order of the text.
    pub all: Vec<Variable<'t>>,
}

impl<'t> Variables<'t> {
    pub fn of(root: Node<'t>, dialect: &'static Dialect) -> Self {
        let mut variables = Self { dialect, all: Vec::new() };
        // The use of a macro such as `rep(i, n)` can look like a declaration.
        let macros = root.top_level().filter(|node| node.kind() == "preproc_function_def");
        let macros: Vec<&str> = macros.filter_map(|it| it.field("name")).map(Node::text).collect();
        let is_name = |node: &Node| node.kind() == "identifier" && !macros.contains(&node.text());
        for name in root.descendants().filter(is_name) {
            let declarer = declarer_of(name).filter(|_| !variables.is_assigned_again(name));
            if let Some(declarer) = declarer {
                variables.all.push(variables.declare(name, declarer));
            }
        }
        for name in root.descendants().filter(|&node| is_use(node)) {
            let Some(index) = variables.index_of(name.text(), name.range().start) else { continue };
            let variable = &mut variables.all[index];
            if variable.sort == Sort::Unknown {
                variable.sort = Sort::of_use(name).unwrap_or(Sort::Unknown);
            }
            // Java forbids a change to a variable that a lambda uses.
            let is_captured = nodes::function_of(variable.name)
                .is_some_and(|home| Some(home) != nodes::function_of(name));
            variable.is_fixed |= is_captured && dialect.is(Language::Java);
        }
        for head in root.descendants().filter(|node| node.kind() == "for_expression") {
            variables.end_with(head.field("value").unwrap_or(head), root);
        }
        variables
    }

    /// Rust's `for` may use up what it goes through. So a variable ends with the loop's `source`,
    /// unless the program itself uses it later.
    fn end_with(&mut self, source: Node, root: Node) {
        let end = source.range().end;
        for name in source.descendants().filter(|&node| is_use(node)) {
            let Some(index) = self.index_of(name.text(), name.range().start) else { continue };
            let variable = &mut self.all[index];
            let later = end..variable.scope.end;
            let is_use_of_it =
                |token: Node| token.text() == name.text() && later.contains(&token.range().start);
            if variable.sort != Sort::Number && !root.tokens().any(is_use_of_it) {
                variable.scope.end = end;
            }
        }
    }

    /// The variable that `name` means where it stands.
    pub fn named(&self, name: Node) -> Option<&Variable<'t>> {
        self.index_of(name.text(), name.range().start).map(|index| &self.all[index])
    }

    fn index_of(&self, name: &str, offset: usize) -> Option<usize> {
        self.all.iter().rposition(|it| it.name.text() == name && it.scope.contains(&offset))
    }

    /// Those that can be used at `offset`, in the order of the text.
    pub fn visible(&self, offset: usize) -> impl DoubleEndedIterator<Item = &Variable<'t>> {
        let is_meant =
            move |&index: &usize| self.index_of(self.all[index].name.text(), offset) == Some(index);
        (0..self.all.len()).filter(is_meant).map(|index| &self.all[index])
    }

    /// Those that can be used at `place`, the one that is declared last first.
    pub fn nearest(&self, place: Node) -> impl Iterator<Item = &Variable<'t>> + use<'_, 't> {
        self.visible(place.range().start).rev()
    }

    /// Whether a new assignment to `variable` may stand at `place`.
    pub fn can_assign(&self, variable: &Variable, place: Node) -> bool {
        // In Python, it would make a new variable for the whole function.
        let is_foreign = self.dialect.is(Language::Python)
            && nodes::function_of(variable.name) != nodes::function_of(place)
            && !is_called_global(variable.name.text(), place);
        !variable.is_fixed && !is_foreign
    }

    pub fn sort_of(&self, value: Node) -> Sort {
        Sort::of_value(value, &|name| {
            let list = name.named_children().next().filter(|_| name.is_any(SUBSCRIPTS));
            match (list, self.named(list.unwrap_or(name))) {
                (None, Some(variable)) => variable.sort,
                (Some(_), Some(variable)) => variable.sort_of_items(),
                (_, None) => Sort::Unknown,
            }
        })
    }

    /// In Python, only the first assignment in a function declares.
    fn is_assigned_again(&self, name: Node) -> bool {
        let is_same = |known: &Variable| {
            known.name.text() == name.text()
                && known.scope.contains(&name.range().start)
                && nodes::function_of(known.name) == nodes::function_of(name)
        };
        self.dialect.is(Language::Python)
            && (self.all.iter().any(is_same) || is_called_global(name.text(), name))
    }

    fn declare(&self, name: Node<'t>, declarer: Node<'t>) -> Variable<'t> {
        let statement = declarer.parent().filter(|_| declarer.kind().ends_with("_declarator"));
        let statement = statement.unwrap_or(declarer);
        let declared_type = statement.field("type");
        let is_plain = name.parent() == Some(declarer);
        let initial = value_of(declarer).filter(|_| is_plain && !declarer.is_any(LOOPS));

        let is_array = |node: Node| node.is_any(&["array_declarator", "pointer_declarator"]);
        let mut sort = declared_type.map_or(Sort::Unknown, |it| Sort::of_type(it.text()));
        if name.parent().is_some_and(is_array) {
            sort = Sort::Array;
        } else if sort == Sort::Unknown {
            sort = initial.map_or_else(|| sort_of_parts(declarer), |value| self.sort_of(value));
        }

        // The words before the name, such as `const int` or `let mut`.
        let start = statement
            .parent()
            .filter(|it| it.is_any(DECLARATIONS) || it.kind() == "field_declaration");
        let words = start.unwrap_or(statement).tokens().take_while(|token| *token != name);
        let words: Vec<&str> = words.map(Node::text).collect();
        let is_fixed = match self.dialect.language {
            Language::Rust => !words.contains(&"mut"),
            _ => ["const", "final", "readonly", "foreach", "#define"]
                .iter()
                .any(|it| words.contains(it)),
        };
        let scope = self.scope_of(name, declarer);
        Variable { name, declarer, declared_type, initial, sort, scope, is_fixed }
    }

    fn scope_of(&self, name: Node, declarer: Node) -> Range<usize> {
        let is_scope = |node: &Node| {
            let is_inner = node.is_any(BLOCKS)
                || node.is_any(LOOPS)
                || node.is_any(nodes::IFS)
                || node.is_any(&["switch_body", "switch_block"]);
            is_inner && !self.dialect.is(Language::Python)
                || node.is_any(FUNCTIONS)
                || node.is_any(UNORDERED_SCOPES)
                || node.parent().is_none()
        };
        let scope = name.ancestors().find(is_scope).unwrap_or(declarer);
        let start = match declarer.field("body") {
            _ if scope.is_any(UNORDERED_SCOPES) => scope.range().start,
            Some(body) => body.range().start,
            None if declarer.is_any(PARAMETER_LISTS) => name.range().end,
            None => declarer.range().end,
        };
        // In Python, nothing closes a function, so its last statement ends where it does.
        start..scope.range().end + usize::from(self.dialect.is(Language::Python))
    }
}

impl Variable<'_> {
    /// Whether only its uses say what type it has, as for Rust's `let mut count = 0`.
    pub fn has_open_type(&self) -> bool {
        self.declared_type.is_none() && self.sort.may_be(Sort::Number)
    }

    fn sort_of_items(&self) -> Sort {
        let name = self.declared_type.map_or("", Node::text);
        let item = name.split_once('<').map_or(name, |(_, item)| item);
        match self.sort {
            Sort::List | Sort::Array if !name.is_empty() => {
                Sort::of_type(item.trim_end_matches("[]"))
            }
            Sort::Text if !name.is_empty() => Sort::Letter,
            _ => Sort::Unknown,
        }
    }
}

/// Whether a node is a name that stands for a value: not one that is declared, called or a member.
pub fn is_use(node: Node) -> bool {
    let Some(parent) = node.parent().filter(|_| node.kind() == "identifier") else { return false };
    let is_member = parent.is_any(MEMBERS) && parent.named_children().next() != Some(node);
    // Among a macro's tokens, only the neighbours tell.
    let is_path = parent.kind() == "token_tree" && {
        let at = node.range().start - parent.range().start;
        let (before, after) = (&parent.text()[..at], &parent.text()[at + node.text().len()..]);
        before.ends_with(['.', ':'])
            || before.ends_with("as ")
            || after.starts_with(['(', ':', '!'])
    };
    let is_label =
        ["function", "name", "type", "macro", "path", "label"].contains(&node.field_name());
    let declares = declarer_of(node).is_some_and(|declarer| declarer.kind() != "assignment");
    let is_import = |it: Node| {
        it.kind().contains("import")
            || it.is_any(&["global_statement", "nonlocal_statement"]) && it == parent
    };
    !is_member && !is_path && !is_label && !declares && !node.ancestors().take(2).any(is_import)
}

fn declarer_of(name: Node<'_>) -> Option<Node<'_>> {
    let mut part = name;
    while let Some(pattern) = part.parent().filter(|parent| parent.is_any(PATTERNS)) {
        // `vector<int> cards(n);` looks like a function, but only inside one is it a variable.
        let is_function = pattern.kind() == "function_declarator"
            && !pattern.ancestors().any(|ancestor| ancestor.is_any(BLOCKS));
        if is_function || ["size", "type"].contains(&part.field_name()) {
            return None;
        }
        part = pattern;
    }
    let parent = part.parent()?;
    let declares = match part.field_name() {
        _ if parent.is_any(DECLARERS) => parent.named_children().next() == Some(part),
        _ if parent.is_any(PARAMETER_LISTS) => true,
        // The names in a prototype mean nothing.
        "declarator" if parent.kind() == "parameter_declaration" => {
            nodes::function_of(parent).is_some()
        }
        "declarator" | "pattern" | "parameter" | "parameters" => true,
        "left" => parent.is_any(LOOPS),
        "name" => {
            parent.is_any(LOOPS)
                || parent.is_any(&[
                    "formal_parameter",
                    "parameter",
                    "declaration_expression",
                    "const_item",
                ])
        }
        _ => false,
    };
    declares.then_some(parent)
}

/// What a declarer gives its variables.
pub fn value_of(declarer: Node<'_>) -> Option<Node<'_>> {
    let after_sign = declarer.children().skip_while(|child| child.kind() != "=").nth(1);
    declarer.field("value").or(declarer.field("right")).or(after_sign)
}

/// For the variables of a loop or of `a, b = …`.
fn sort_of_parts(declarer: Node) -> Sort {
    let Some(value) = value_of(declarer) else { return Sort::Unknown };
    let makes_numbers = |token: Node| {
        ["int", "float", "Number", "parseInt", "range", "..", "..="].contains(&token.text())
    };
    if value.tokens().any(makes_numbers) { Sort::Number } else { Sort::Unknown }
}

/// Whether the Python function around `place` declares `name` global.
fn is_called_global(name: &str, place: Node) -> bool {
    let nodes = nodes::function_of(place).into_iter().flat_map(Node::descendants);
    let statements = nodes.filter(|node| node.is_any(&["global_statement", "nonlocal_statement"]));
    statements.flat_map(Node::named_children).any(|declared| declared.text() == name)
}
