//! Which values a piece of code shows, before it runs and after.
//!
//! They are those that it mentions. So a compiler that accepts the code nearly always accepts that
//! they are read: each has a value by then, and has not been moved away.

use std::collections::HashSet;

use itertools::Itertools;

use super::plan::Watch;
use crate::language::spec::{Shown, Tracing};
use crate::language::syntax::Node;
use crate::locate::code::Code;
use crate::locate::code::nodes::*;
use crate::locate::code::variables::{Variable, is_use, value_of};

/// What may stand between a target and its assignment, as in `(a, b) = …`.
const GROUPS: &[&str] = &["argument", "tuple_expression", "object_pattern"];
const NAMES: &[&str] = &["identifier", "self", "this", "shorthand_property_identifier_pattern"];

const RECEIVERS: &[&str] = &["self", "this"];

pub struct Watcher<'c, 't> {
    code: &'c Code<'t>,
    tracing: &'static Tracing,
    /// Without a compiler, any name that is assigned to somewhere can be tried anywhere.
    assigned: HashSet<&'t str>,
}

impl<'c, 't> Watcher<'c, 't> {
    pub fn new(code: &'c Code<'t>, tracing: &'static Tracing) -> Self {
        let targets = code.root.of_kind(NAMES).filter(|&it| assignment_of(it).is_some());
        let names = code.variables.all.iter().map(|it| it.name).chain(targets);
        let assigned = names.map(Node::text).filter(|_| !code.is_typed()).collect();
        Self { code, tracing, assigned }
    }

    /// What `parts` read, for a hook at `offset`.
    pub fn before(&self, parts: &[Node<'t>], offset: usize) -> Vec<Watch> {
        let is_read = |&name: &Node| {
            let is_out = name.parent().is_some_and(|it| it.has_child("out"));
            let is_overwritten = assignment_of(name).is_some_and(|it| it.has_child("="));
            is_value(name) && !is_out && !is_overwritten
        };
        let names = parts.iter().copied().filter(is_read);
        let variables = names.filter_map(|name| self.variable(name, offset, false)).collect_vec();
        let is_harmless = |token: Node| {
            token.is_any(&["+", "-", "*", "(", ")"])
                || token.is_any(&NUMBERS)
                || variables.iter().any(|it| it.name == token.text())
        };
        let indexes = parts.iter().filter(|it| it.is_any(&SUBSCRIPTS)).filter_map(|&it| index(it));
        let indexes = indexes.filter(|it| it.is_any(&BINARIES) && it.tokens().all(is_harmless));
        let indexes = indexes.map(|it| self.watch(it, Shown::Index, false)).collect_vec();
        variables.into_iter().chain(indexes).unique_by(|it| it.name.clone()).collect()
    }

    /// What `parts` may change, for a hook at `offset`.
    pub fn after(&self, parts: &[Node<'t>], offset: usize) -> Vec<Watch> {
        let has_effects = parts.iter().any(|it| it.is_any(&CALLS) || it.is_any(&[">>", "del"]));
        let targets = parts.iter().copied().filter(|&it| self.is_written(it)).collect_vec();
        let roots = targets.iter().filter_map(|it| it.tokens().find(|it| it.is_any(NAMES)));
        let used = parts.iter().copied().filter(|&it| has_effects && self.may_be_changed(it));
        let whole =
            roots.chain(used).filter_map(|it| self.variable(it, offset, targets.contains(&it)));
        let whole = whole.sorted_by_key(|it| !it.is_assigned).collect_vec();

        // It must have been reached, and still be the same place.
        let may_be_skipped = parts.iter().any(|it| it.is_any(CONNECTIVES) || it.kind() == "?");
        let is_stable = |token: Node| {
            let is_plain = !["++", "--", "=", ":", "_"].contains(&token.text());
            is_plain && !whole.iter().any(|it| it.is_assigned && it.name == token.text())
        };
        let is_place = |it: &&Node| {
            let is_new = self.code.variables.all.iter().any(|variable| variable.name == **it);
            !may_be_skipped
                && !is_new
                && it.of_kind(&CALLS).count() == 0
                && it.tokens().all(is_stable)
        };
        let place = |&target: &Node| {
            let root = target.tokens().find(|it| it.is_any(NAMES)).filter(|&it| it != target);
            Watch {
                part_of: root.map(|it| it.text().into()),
                ..self.watch(target, Shown::Place, true)
            }
        };
        let places = targets.iter().filter(is_place).map(place).collect_vec();
        whole.into_iter().chain(places).unique_by(|it| it.name.clone()).collect()
    }

    /// `None` if `name` means no variable, or another one at `offset`.
    fn variable(&self, name: Node<'t>, offset: usize, is_assigned: bool) -> Option<Watch> {
        let known = self.meant_by(name);
        let shown = match known {
            _ if !name.is_any(NAMES) || name.text() == "_" => return None,
            Some(variable) if variable.scope.contains(&offset) => Shown::Variable(variable.name),
            // It belongs to a comprehension or the like.
            Some(variable) if variable.scope.start > offset && !is_assigned => return None,
            _ if name.is_any(RECEIVERS) || self.assigned.contains(name.text()) => Shown::Place,
            _ => return None,
        };
        Some(self.watch(name, shown, is_assigned))
    }

    fn meant_by(&self, name: Node<'t>) -> Option<&'c Variable<'t>> {
        let variables = &self.code.variables;
        variables.all.iter().find(|it| it.name == name).or_else(|| variables.named(name))
    }

    fn watch(&self, value: Node, shown: Shown, is_assigned: bool) -> Watch {
        let name = value.text().split_whitespace().join(" ");
        Watch { name, show: (self.tracing.show)(shown), part_of: None, is_assigned }
    }

    /// Whether it is declared with a value, assigned to, or read from the input.
    fn is_written(&self, node: Node<'t>) -> bool {
        if let Some(variable) = self.code.variables.all.iter().find(|it| it.name == node) {
            let declarer = variable.declarer;
            return value_of(declarer).is_some()
                || node.is_child_of(&["function_declarator"])
                || !declarer.is_child_of(&DECLARATIONS) && !declarer.is_any(&DECLARATIONS);
        }
        let is_place = node.is_any(NAMES)
            || node.is_any(&SUBSCRIPTS)
            || node.is_any(&MEMBERS)
            || node.is_any(&["pointer_expression", "unary_expression"])
                && node.text().starts_with('*');
        let Some(parent) = node.parent().filter(|_| is_place) else { return false };
        let is_reader = |it: Node| it.tokens().any(|token| READERS.contains(&token.text()));
        let is_input = match parent.kind() {
            "pointer_expression" if parent.text().starts_with('&') => {
                let call = parent.ancestors().nth(1).and_then(|it| it.field("function"));
                call.is_some_and(is_reader)
            }
            _ => {
                operation(parent, &[">>"]).is_some_and(|it| it.right == node && is_reader(it.left))
            }
        };
        is_input || is_target(node) || assignment_of(node).is_some()
    }

    /// Whether a call may change it, and it can still be read afterwards.
    fn may_be_changed(&self, name: Node<'t>) -> bool {
        let Some(marker) = self.code.semantics.mutable_marker else { return is_value(name) };
        let is_mutable = |it: &Variable| it.declarer.tokens().any(|token| token.text() == marker);
        let is_lent = name.is_child_of(&["reference_expression"])
            || name
                .ancestors()
                .next()
                .is_some_and(|it| it.is_any(&MEMBERS) || it.is_any(&SUBSCRIPTS));
        is_value(name) && is_lent && self.meant_by(name).map_or(name.is_any(RECEIVERS), is_mutable)
    }
}

fn is_value(name: Node) -> bool {
    is_use(name) || name.is_any(RECEIVERS)
}

/// The assignment or the loop that gives `target` its value.
fn assignment_of(target: Node<'_>) -> Option<Node<'_>> {
    let is_group = |it: &Node| it.is_any(&PATTERNS) || it.is_any(GROUPS);
    let whole = target.ancestors().take_while(is_group).last().unwrap_or(target);
    whole.parent().filter(|parent| match whole.field_name() {
        "left" => parent.is_any(&ASSIGNMENTS) || parent.is_any(&LOOPS),
        "name" => parent.kind() == "named_expression" || whole.kind() == "object_pattern",
        _ => false,
    })
}

/// What stands in the square brackets.
fn index(subscript: Node<'_>) -> Option<Node<'_>> {
    let last = subscript.named_children().last()?;
    let inner = last.named_children().next().filter(|_| last.kind().ends_with("argument_list"));
    Some(unbracketed(inner.unwrap_or(last)))
}
