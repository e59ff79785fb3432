//! A program's variables, and where each can be used.

use std::ops::Range;

use super::nodes::*;
use super::value_type::ValueType;
use crate::language::spec::{Idioms, Scoping, Semantics, Typing};
use crate::language::syntax::Node;

pub struct Variable<'t> {
    /// The name where it is declared.
    pub name: Node<'t>,
    /// The declarator, parameter or loop that declares it.
    pub declarer: Node<'t>,
    pub declared_type: Option<Node<'t>>,
    pub initial: Option<Node<'t>>,
    pub value_type: ValueType,
    /// Where it can be used.
    pub scope: Range<usize>,
    is_fixed: bool,
    /// From each of these offsets on, an assignment has given it another type.
    later_types: Vec<(usize, ValueType)>,
}

pub struct Variables<'t> {
    semantics: &'static Semantics,
    /// In the order of the text.
    pub all: Vec<Variable<'t>>,
}

impl<'t> Variables<'t> {
    pub fn of(root: Node<'t>, semantics: &'static Semantics) -> Self {
        let mut variables = Self { semantics, all: Vec::new() };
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
            let Some(index) = variables.index_of(name.text(), name.start()) else { continue };
            let variable = &mut variables.all[index];
            if variable.value_type == ValueType::Unknown {
                variable.value_type = ValueType::of_use(name).unwrap_or(ValueType::Unknown);
            }
            let is_captured =
                function_of(variable.name).is_some_and(|home| Some(home) != function_of(name));
            variable.is_fixed |= is_captured && semantics.freezes_captures;
        }
        if semantics.typing == Typing::Dynamic {
            root.descendants().for_each(|node| variables.follow_assignment(node));
        }
        for head in root.of_kind(&["for_expression"]) {
            variables.end_with(head.field("value").unwrap_or(head), root);
        }
        variables
    }

    /// Notes a change of type, as in `line = float(line)`.
    fn follow_assignment(&mut self, node: Node) {
        let Some(Operation { left, right, .. }) = operation(node, &["="]) else { return };
        let Some(index) = self.index_of(left.text(), left.start()) else { return };
        let (old, new) = (self.type_of(left), self.type_of(right));
        // A text is often parsed by a function of the program's own.
        if new != old && (new != ValueType::Unknown || old == ValueType::Text) {
            self.all[index].later_types.push((node.end(), new));
        }
    }

    /// A `for` expression may consume what it iterates over. So a variable ends with the loop's
    /// `source`, unless the program itself uses it later.
    fn end_with(&mut self, source: Node, root: Node) {
        let end = source.end();
        for name in source.descendants().filter(|&node| is_use(node)) {
            let Some(index) = self.index_of(name.text(), name.start()) else { continue };
            let variable = &mut self.all[index];
            let later = end..variable.scope.end;
            let is_use_of_it =
                |token: Node| token.text() == name.text() && later.contains(&token.start());
            if variable.value_type != ValueType::Number && !root.tokens().any(is_use_of_it) {
                variable.scope.end = end;
            }
        }
    }

    /// The variable that `name` means where it stands.
    pub fn named(&self, name: Node) -> Option<&Variable<'t>> {
        self.index_of(name.text(), name.start()).map(|index| &self.all[index])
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
        self.visible(place.start()).rev()
    }

    /// The numbers among [`Self::nearest`].
    pub fn nearest_numbers(&self, place: Node) -> impl Iterator<Item = &'t str> {
        self.nearest(place).filter(|it| it.value_type == ValueType::Number).map(|it| it.name.text())
    }

    /// Whether any variable has this name.
    pub fn include(&self, name: &str) -> bool {
        self.all.iter().any(|it| it.name.text() == name)
    }

    /// Whether `name` could also be written at `offset`. A name that is no variable's always can.
    pub fn reaches(&self, name: Node, offset: usize) -> bool {
        self.named(name).is_none_or(|it| it.scope.contains(&offset))
    }

    /// Whether a new assignment to `variable` may stand at `place`.
    pub fn can_assign(&self, variable: &Variable, place: Node) -> bool {
        // There, the assignment would declare a new variable for the whole function.
        let is_foreign = self.semantics.scoping == Scoping::Function
            && function_of(variable.name) != function_of(place)
            && !is_called_global(variable.name.text(), place);
        !variable.is_fixed && !is_foreign
    }

    pub fn type_of(&self, value: Node) -> ValueType {
        ValueType::of_value(value, &|name| {
            let list = name.named_children().next().filter(|_| name.is_any(&SUBSCRIPTS));
            match (list, self.named(list.unwrap_or(name))) {
                (None, Some(variable)) => variable.type_at(name.start()),
                (Some(_), Some(variable)) => variable.type_of_items(),
                (_, None) => ValueType::Unknown,
            }
        })
    }

    /// Where assignments declare, only the first in a function does.
    fn is_assigned_again(&self, name: Node) -> bool {
        let is_same = |known: &Variable| {
            known.name.text() == name.text()
                && known.scope.contains(&name.start())
                && function_of(known.name) == function_of(name)
        };
        self.semantics.scoping == Scoping::Function
            && (self.all.iter().any(is_same) || is_called_global(name.text(), name))
    }

    fn declare(&self, name: Node<'t>, declarer: Node<'t>) -> Variable<'t> {
        let statement = declarer.parent().filter(|_| declarer.kind().ends_with("_declarator"));
        let statement = statement.unwrap_or(declarer);
        let declared_type = statement.field("type");
        let is_plain = name.parent() == Some(declarer);
        let initial = value_of(declarer).filter(|_| is_plain && !declarer.is_any(&LOOPS));

        let declared = declared_type.map_or(ValueType::Unknown, |it| ValueType::of_type(it.text()));
        let value_type = match (declared, initial) {
            _ if name.is_child_of(&["array_declarator", "pointer_declarator"]) => ValueType::Array,
            (ValueType::Unknown, Some(value)) => self.type_of(value),
            (ValueType::Unknown, None) => type_of_parts(declarer),
            _ => declared,
        };

        // The words before the name, such as `const int` or `let mut`.
        let is_declaration =
            |it: &Node| it.is_any(&DECLARATIONS) || it.kind() == "field_declaration";
        let whole = statement.parent().filter(is_declaration).unwrap_or(statement);
        let mut words = whole.tokens().take_while(|token| *token != name).map(Node::text);
        let is_fixed = match self.semantics.mutable_marker {
            Some(marker) => !words.any(|word| word == marker),
            None => words.any(|word| CONSTANT_MARKERS.contains(&word)),
        };
        let scope = self.scope_of(name, declarer);
        Variable {
            name,
            declarer,
            declared_type,
            initial,
            value_type,
            scope,
            is_fixed,
            later_types: Vec::new(),
        }
    }

    fn scope_of(&self, name: Node, declarer: Node) -> Range<usize> {
        let is_scope = |node: &Node| {
            let is_inner = [&BLOCKS, &LOOPS, &IFS].iter().any(|kinds| node.is_any(kinds))
                || node.is_any(&["switch_body", "switch_block"]);
            is_inner && self.semantics.scoping == Scoping::Block
                || node.is_any(&FUNCTIONS)
                || node.is_any(&UNORDERED_SCOPES)
                || node.parent().is_none()
        };
        let scope = name.ancestors().find(is_scope).unwrap_or(declarer);
        let start = match declarer.field("body") {
            _ if scope.is_any(&UNORDERED_SCOPES) => scope.start(),
            Some(body) => body.start(),
            None if declarer.is_any(&PARAMETER_LISTS) => name.end(),
            None => declarer.end(),
        };
        // No brace closes such a function, so its last statement ends where it does.
        start..scope.end() + usize::from(self.semantics.scoping == Scoping::Function)
    }
}

impl Variable<'_> {
    /// Whether only its uses say what type it has, as with an inferred `count = 0`.
    pub fn has_open_type(&self) -> bool {
        self.declared_type.is_none() && self.value_type.may_be(ValueType::Number)
    }

    /// The expression for its length, if it is a list or an array.
    pub fn length(&self, idioms: &Idioms) -> Option<String> {
        let way =
            [ValueType::List, ValueType::Array].iter().position(|it| *it == self.value_type)?;
        let pattern = idioms.lengths.get(way).filter(|pattern| !pattern.is_empty())?;
        Some(pattern.replace('$', self.name.text()))
    }

    fn type_at(&self, offset: usize) -> ValueType {
        let latest = self.later_types.iter().rfind(|(start, _)| *start <= offset);
        latest.map_or(self.value_type, |&(_, value_type)| value_type)
    }

    fn type_of_items(&self) -> ValueType {
        let name = self.declared_type.map_or("", Node::text);
        let item = name.split_once('<').map_or(name, |(_, item)| item);
        match self.value_type {
            ValueType::List | ValueType::Array if !name.is_empty() => {
                ValueType::of_type(item.trim_end_matches("[]"))
            }
            ValueType::Text if !name.is_empty() => ValueType::Character,
            _ => ValueType::Unknown,
        }
    }
}

/// Whether a node is a name that stands for a value: not one that is declared, called or a member.
pub fn is_use(node: Node) -> bool {
    let Some(parent) = node.parent().filter(|_| node.kind() == "identifier") else { return false };
    let is_member = parent.is_any(&MEMBERS) && parent.named_children().next() != Some(node);
    // Among a macro's tokens, only the neighbours tell.
    let is_path = parent.kind() == "token_tree" && {
        let (before, rest) = parent.text().split_at(node.start() - parent.start());
        let is_followed = rest[node.text().len()..].starts_with(['(', ':', '!']);
        is_followed || before.ends_with(['.', ':']) || before.ends_with("as ")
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
    while let Some(pattern) = part.parent().filter(|parent| parent.is_any(&PATTERNS)) {
        // `vector<int> cards(n);` looks like a function, but only inside one is it a variable.
        let is_function = pattern.kind() == "function_declarator"
            && !pattern.ancestors().any(|ancestor| ancestor.is_any(&BLOCKS));
        if is_function || ["size", "type"].contains(&part.field_name()) {
            return None;
        }
        part = pattern;
    }
    let parent = part.parent()?;
    let naming_kinds = ["formal_parameter", "parameter", "declaration_expression", "const_item"];
    let declares = match part.field_name() {
        _ if parent.is_any(&DECLARERS) => parent.named_children().next() == Some(part),
        _ if parent.is_any(&PARAMETER_LISTS) => true,
        // The names in a prototype mean nothing.
        "declarator" if parent.kind() == "parameter_declaration" => function_of(parent).is_some(),
        "declarator" | "pattern" | "parameter" | "parameters" => true,
        "left" => parent.is_any(&LOOPS),
        "name" => parent.is_any(&LOOPS) || parent.is_any(&naming_kinds),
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
fn type_of_parts(declarer: Node) -> ValueType {
    const MAKE_NUMBERS: [&str; 7] = ["int", "float", "Number", "parseInt", "range", "..", "..="];
    let mut words = value_of(declarer).into_iter().flat_map(Node::tokens).map(Node::text);
    if words.any(|it| MAKE_NUMBERS.contains(&it)) { ValueType::Number } else { ValueType::Unknown }
}

/// Whether the function around `place` declares `name` global.
fn is_called_global(name: &str, place: Node) -> bool {
    let kinds = ["global_statement", "nonlocal_statement"];
    let statements = function_of(place).into_iter().flat_map(|it| it.of_kind(&kinds));
    statements.flat_map(Node::named_children).any(|declared| declared.text() == name)
}
