//! The sites of a source: the places where mutant schemata can choose between several texts.

use std::cmp::Reverse;
use std::ops::Range;

use crate::language::spec::{Blocks, Typing, lists};
use crate::language::syntax::Node;
use crate::locate::code::blocks::InsertionPoint;
use crate::locate::code::nodes::*;
use crate::locate::code::variables::value_of;
use crate::locate::code::{Code, value_type::ValueType};

#[derive(Clone, Copy, PartialEq)]
pub enum SiteKind<'t> {
    Statement,
    /// By its index.
    InsertionPoint(usize),
    Condition,
    /// With the type that it must have, where a compiler has to be told.
    Value(Option<&'t str>),
}

#[derive(Clone)]
pub struct Site<'t> {
    pub kind: SiteKind<'t>,
    pub range: Range<usize>,
    /// Whether it counts steps even if there is nothing to choose, so that every loop is counted.
    pub counts_always: bool,
}

impl Site<'_> {
    pub fn insertion_point(&self) -> Option<usize> {
        if let SiteKind::InsertionPoint(index) = self.kind { Some(index) } else { None }
    }
}

/// In the order of the text, each before those inside it.
pub fn sites<'t>(code: &Code<'t>) -> Vec<Site<'t>> {
    let mut sites = Vec::new();
    let mut add = |kind, range, counts_always| sites.push(Site { kind, range, counts_always });
    for (index, point) in code.insertion_points.iter().enumerate() {
        let InsertionPoint { block, previous, offset, .. } = *point;
        let is_function =
            block.is_child_of(&FUNCTIONS) && !block.is_child_of(&["constructor_declaration"]);
        let can_repeat = block.is_file() || is_function || block.is_child_of(&LOOPS);
        add(SiteKind::InsertionPoint(index), offset..offset, previous.is_none() && can_repeat);
    }
    for &action in code.actions.iter().filter(|it| can_be_copied(code, **it)) {
        let counts_always = code.is_print(action) || action.is_child_of(&LOOPS);
        add(SiteKind::Statement, action.range(), counts_always);
    }
    for node in code.root.descendants().filter(|node| runs_with_the_program(code, *node)) {
        let branches = node.is_any(&IFS) || node.is_any(&LOOPS) || node.kind() == "elif_clause";
        // A compiler has to see that `while (true)` never ends.
        let test = condition(node).filter(|it| branches && code.uses(*it).next().is_some());
        let mut parts = Vec::from_iter(test.map(|it| (SiteKind::Condition, it)));
        parts.extend(values(code, node).into_iter().map(|value| (SiteKind::Value(None), value)));
        parts.extend(initial_value(code, node));
        for (kind, value) in parts.into_iter().filter(|(_, it)| !declares(*it)) {
            add(kind, value.range(), false);
        }
    }
    // A function that runs at compile time cannot call the switch.
    let is_constant =
        |it: &Node| ["constexpr ", "const fn "].iter().any(|word| it.text().starts_with(word));
    for function in code.root.top_level().filter(|it| it.is_any(&FUNCTIONS)).filter(is_constant) {
        sites.retain(|site| !function.range().contains(&site.range.start));
    }
    // An insertion point is outside the statement that starts there.
    sites.sort_by_key(|it| (it.range.start, it.insertion_point().is_none(), Reverse(it.range.end)));
    sites
}

fn can_be_copied(code: &Code, statement: Node) -> bool {
    // Without braces, a copy is indented further, which would change such a string.
    let has_long_text =
        statement.descendants().any(|it| it.is_any(&STRINGS) && it.text().contains('\n'));
    if !is_compound(statement) {
        return !declares(statement);
    }
    let declares_in_head = statement.field("condition").is_some_and(declares);
    !(declares_in_head || code.syntax.is_indented() && has_long_text)
}

/// As `out int n` does. The name would be out of scope after the site.
fn declares(node: Node) -> bool {
    let kinds = ["declaration_expression", "declaration_pattern", "init_declarator", "ERROR"];
    node.kind() == "instanceof_expression" || node.descendants().any(|part| part.is_any(&kinds))
}

/// Outside functions, a compiled language computes values before the switch is set.
fn runs_with_the_program(code: &Code, node: Node) -> bool {
    !code.is_typed()
        || node.ancestors().any(|it| it.is_any(&FUNCTIONS) || it.kind() == "global_statement")
}

/// What a loop goes through, and the value of a match arm or a block.
fn values<'t>(code: &Code<'t>, node: Node<'t>) -> Vec<Node<'t>> {
    let value = match node.kind() {
        "for_statement" | "for_in_statement" if !code.is_typed() => node.field("right"),
        "for_expression" => {
            let range = node.field("value").filter(|it| it.kind() == "range_expression");
            return range.into_iter().flat_map(Node::named_children).collect();
        }
        "match_arm" => node.field("value").filter(|it| !it.is_any(&BLOCKS)),
        "block" if code.syntax.blocks == Blocks::Expressions => {
            let last = node.named_children().last();
            last.filter(|it| !it.kind().ends_with("_statement") && !it.text().ends_with([';', '}']))
        }
        _ => None,
    };
    value.into_iter().collect()
}

fn initial_value<'t>(code: &Code<'t>, declarer: Node<'t>) -> Option<(SiteKind<'t>, Node<'t>)> {
    const DECLARATORS: &[&str] = &["variable_declarator", "init_declarator", "let_declaration"];
    const LISTS: &str = "initializer_list array_initializer initializer_expression argument_list";
    let around = [declarer].into_iter().chain(declarer.ancestors().take(2));
    let statement = around.filter(|it| it.is_any(&DECLARATIONS)).last()?;
    let value = value_of(declarer).filter(|_| declarer.is_any(DECLARATORS))?;
    let is_list = value.text().starts_with(['{', '(']) && lists(LISTS, value.kind());
    let is_static = |word: Node| ["const", "static", "constexpr"].contains(&word.text());
    let is_early = code.is_typed() && statement.tokens().take(2).any(is_static);
    let is_plain = declarer.field("declarator").is_none_or(|name| name.is_name());
    // A borrowed temporary would not outlive the switch.
    let is_borrowed = value.kind() == "reference_expression";
    if is_list || is_early || is_borrowed || !is_plain || value.is_any(&FUNCTIONS) {
        return None;
    }
    // With a cast, a compiler blames the one replacement of the wrong type, and not the choice.
    let declared = declarer.parent().and_then(|it| it.field("type")).map(Node::text);
    let can_cast =
        code.semantics.typing != Typing::Inferred && declarer.field("dimensions").is_none();
    let is_cast = |name: &&str| can_cast && ValueType::of_type(name) != ValueType::Unknown;
    Some((SiteKind::Value(declared.filter(is_cast)), value))
}

pub fn is_inside(code: &Code, inner: &Site, outer: &Site) -> bool {
    let Range { start, end } = outer.range;
    let starts_inside = match inner.kind {
        // Its offset alone does not tell whether it is at the edge of a statement or beside it.
        SiteKind::InsertionPoint(index) => {
            let (block, offset) = (code.insertion_points[index].block.start(), inner.range.start);
            let is_in_braces =
                code.text[block..].starts_with('{') && block < offset && offset < end;
            start < block || start == block && is_in_braces
        }
        _ => start <= inner.range.start,
    };
    outer.insertion_point().is_none() && starts_inside && inner.range.end <= end
}
