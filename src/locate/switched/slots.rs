//! The places of a source where a switch can choose between several texts.

use std::ops::Range;

use crate::check::Language;
use crate::locate::code::nodes::{self, DECLARATIONS, FUNCTIONS};
use crate::locate::code::variables::value_of;
use crate::locate::code::{Code, sorts::Sort};
use crate::syntax::Node;

#[derive(Clone, Copy, PartialEq)]
pub enum Role<'t> {
    Statement,
    /// By its index.
    Gap(usize),
    Condition,
    /// With the type that it must have, where a compiler has to be told.
    Value(Option<&'t str>),
}

#[derive(Clone)]
pub struct Slot<'t> {
    pub role: Role<'t>,
    pub range: Range<usize>,
    /// Whether it counts steps even if there is nothing to choose, so that every loop is counted.
    pub counts_always: bool,
}

/// In the order of the text, each before those inside it.
pub fn slots<'t>(code: &Code<'t>) -> Vec<Slot<'t>> {
    let mut slots = Vec::new();
    for (index, gap) in code.gaps.iter().enumerate() {
        let opens = |parent: Node| {
            parent.is_any(FUNCTIONS) && parent.kind() != "constructor_declaration"
                || parent.is_any(nodes::LOOPS)
        };
        let counts_always = gap.previous.is_none()
            && (gap.block.is_file() || gap.block.parent().is_some_and(opens));
        slots.push(Slot { role: Role::Gap(index), range: gap.offset..gap.offset, counts_always });
    }
    for &statement in code.actions.iter().filter(|it| can_be_copied(code, **it)) {
        let counts_always = code.is_print(statement)
            || statement.parent().is_some_and(|it| it.is_any(nodes::LOOPS));
        slots.push(Slot { role: Role::Statement, range: statement.range(), counts_always });
    }
    for node in code.root.descendants().filter(|node| runs_with_the_program(code, *node)) {
        for (role, value) in expressions(code, node).into_iter().filter(|(_, it)| !declares(*it)) {
            slots.push(Slot { role, range: value.range(), counts_always: false });
        }
    }
    slots.retain(|slot| !is_constant(code, slot));
    // A gap is outside the statement that starts there.
    slots.sort_by_key(|slot| {
        (slot.range.start, !matches!(slot.role, Role::Gap(_)), usize::MAX - slot.range.end)
    });
    slots
}

fn is_constant(code: &Code, slot: &Slot) -> bool {
    let is_function =
        |node: &Node| node.is_any(FUNCTIONS) && node.range().contains(&slot.range.start);
    let mut functions = code.root.top_level().filter(is_function);
    functions.any(|it| it.text().starts_with("constexpr ") || it.text().starts_with("const fn "))
}

fn can_be_copied(code: &Code, statement: Node) -> bool {
    // Python's copies are indented further, which would change such a text.
    let has_long_text =
        statement.descendants().any(|it| it.is_any(nodes::STRINGS) && it.text().contains('\n'));
    let declares_in_head = statement.field("condition").is_some_and(declares);
    if nodes::is_compound(statement) {
        !(declares_in_head || code.dialect.is(Language::Python) && has_long_text)
    } else {
        !declares(statement)
    }
}

/// As C#'s `out int n` does. The name would be out of scope after a switch.
fn declares(node: Node) -> bool {
    node.descendants().any(|part| {
        part.is_any(&["declaration_expression", "declaration_pattern", "init_declarator", "ERROR"])
    }) || node.kind() == "instanceof_expression"
}

/// Outside functions, a compiled language works out values before the switch is set.
fn runs_with_the_program(code: &Code, node: Node) -> bool {
    !code.dialect.is_typed
        || node.ancestors().any(|it| it.is_any(FUNCTIONS) || it.kind() == "global_statement")
}

/// The parts of `node` that are slots.
fn expressions<'t>(code: &Code<'t>, node: Node<'t>) -> Vec<(Role<'t>, Node<'t>)> {
    let mut found = Vec::new();
    if node.is_any(nodes::IFS) || node.is_any(nodes::LOOPS) || node.kind() == "elif_clause" {
        // A compiler has to see that `while (true)` never ends.
        let condition = nodes::condition(node).filter(|it| code.uses(*it).next().is_some());
        found.extend(condition.map(|it| (Role::Condition, it)));
    }
    found.extend(values(code, node).into_iter().map(|value| (Role::Value(None), value)));
    found.extend(first_value(code, node));
    found
}

/// What a loop goes through, and in Rust what an arm or a block gives.
fn values<'t>(code: &Code<'t>, node: Node<'t>) -> Vec<Node<'t>> {
    let value = match node.kind() {
        "for_statement" | "for_in_statement" if !code.dialect.is_typed => node.field("right"),
        "for_expression" => {
            let range = node.field("value").filter(|it| it.kind() == "range_expression");
            return range.into_iter().flat_map(Node::named_children).collect();
        }
        "match_arm" => node.field("value").filter(|it| !it.is_any(nodes::BLOCKS)),
        "block" if code.dialect.is(Language::Rust) => {
            let is_value =
                |it: &Node| !it.kind().ends_with("_statement") && !it.text().ends_with([';', '}']);
            node.named_children().last().filter(is_value)
        }
        _ => None,
    };
    value.into_iter().collect()
}

fn first_value<'t>(code: &Code<'t>, declarer: Node<'t>) -> Option<(Role<'t>, Node<'t>)> {
    let statement = [declarer]
        .into_iter()
        .chain(declarer.ancestors().take(2))
        .filter(|it| it.is_any(DECLARATIONS))
        .last()?;
    let value = value_of(declarer).filter(|_| {
        declarer.is_any(&["variable_declarator", "init_declarator", "let_declaration"])
    })?;
    let is_list = value.text().starts_with(['{', '('])
        && value.is_any(&[
            "initializer_list",
            "array_initializer",
            "initializer_expression",
            "argument_list",
        ]);
    let is_early = code.dialect.is_typed
        && statement
            .tokens()
            .take(2)
            .any(|it| ["const", "static", "constexpr"].contains(&it.text()));
    let is_plain = declarer.field("declarator").is_none_or(|name| name.is_name());
    // A borrowed temporary would not outlive the switch.
    let is_borrowed = value.kind() == "reference_expression";
    if is_list || is_early || is_borrowed || !is_plain || value.is_any(FUNCTIONS) {
        return None;
    }
    // With a cast, a compiler blames the one variant of the wrong type, and not the choice.
    let declared = declarer.parent().and_then(|it| it.field("type")).map(Node::text);
    let is_cast = |name: &&str| {
        Sort::of_type(name) != Sort::Unknown
            && !code.dialect.is(Language::Rust)
            && declarer.field("dimensions").is_none()
    };
    Some((Role::Value(declared.filter(is_cast)), value))
}

pub fn is_inside(code: &Code, inner: &Slot, outer: &Slot) -> bool {
    let range = match inner.role {
        // Its place alone does not tell whether it is at the edge of a statement or beside it.
        Role::Gap(index) => code.gaps[index].block.range().start..inner.range.end,
        _ => inner.range.clone(),
    };
    let starts_inside = outer.range.start < range.start
        || outer.range.start == range.start && !matches!(inner.role, Role::Gap(_))
        || outer.range.start == range.start
            && code.text[range.start..].starts_with('{')
            && inner.range.start > range.start
            && inner.range.start < outer.range.end;
    !matches!(outer.role, Role::Gap(_)) && starts_inside && range.end <= outer.range.end
}
