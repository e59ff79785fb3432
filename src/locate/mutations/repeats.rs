//! The same mutation in several places, since one wrong idea is often written more than once.

use std::collections::{BTreeMap, HashMap};

use super::prelude::*;

/// What the places have in common, besides the mutation.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Grouping<'t> {
    /// By where it starts.
    Statement(usize),
    /// Statements of one block that start with the same words.
    Twins(usize, &'t str),
    /// The same expression, of more than a name, anywhere in a block.
    Block(usize),
    /// The same name in all the conditions of a function.
    Conditions(Option<usize>),
    LeftOperand(&'t str),
    RightOperand(&'t str),
    Program,
}

/// Combines the mutations that are already in `out`.
pub fn add(code: &Code, out: &mut Vec<Mutation>) {
    let by_start: HashMap<_, _> = code.root.tokens().map(|it| (it.start(), it)).collect();
    let mut groups: BTreeMap<_, Vec<&Mutation>> = BTreeMap::new();
    for mutation in out.iter().filter(|mutation| mutation.cost <= 5) {
        let [change] = &mutation.changes[..] else { continue };
        let (old, new) = (&code.text[change.range.clone()], change.text.as_str());
        // Whether the ends of a range belong to it is one idea, at either end.
        let at_both_ends = match (old, new) {
            ("<", "<=") | (">", ">=") => Some(("<>", "=")),
            ("<=", "<") | (">=", ">") => Some(("=", "<>")),
            _ => None,
        };
        let token = by_start.get(&change.range.start).copied();
        for idea in [(old, new)].into_iter().chain(at_both_ends) {
            for grouping in groupings(code, mutation, token) {
                groups.entry((mutation.category, idea, grouping)).or_default().push(mutation);
            }
        }
    }
    groups.retain(|_, group| group.len() > 1);
    let repeats = groups.into_iter().map(|((category, _, grouping), group)| {
        Mutation::joined(category, group[0].cost + u8::from(grouping == Grouping::Program), &group)
    });
    out.extend(repeats.collect_vec());
}

fn groupings<'t>(
    code: &Code<'t>,
    mutation: &Mutation,
    token: Option<Node<'t>>,
) -> Vec<Grouping<'t>> {
    let Mutation { category, cost, .. } = *mutation;
    let is_name = matches!(category, Category::Name | Category::Value);
    let is_common = cost <= 2 || matches!(category, Category::Format | Category::Call);
    let mut groupings = Vec::from_iter((is_common && !is_name).then_some(Grouping::Program));
    let is_statement = |it: &Node| {
        code.actions.contains(it) || it.is_any(&DECLARATIONS) || it.kind() == "elif_clause"
    };
    let Some(token) = token else { return groupings };
    if let Some(statement) = token.ancestors().find(is_statement) {
        groupings.push(Grouping::Statement(statement.start()));
        let start = statement.text().split(['(', '[']).next().unwrap_or_default();
        let block = statement.parent().map(Node::start);
        groupings.extend(block.map(|block| Grouping::Twins(block, start)));
        let is_expression = mutation.changes[0].range.end > token.end();
        groupings.extend(block.filter(|_| is_expression && is_name).map(Grouping::Block));
    }
    let is_tested = token
        .ancestors()
        .filter(|it| !it.is_any(&LOOPS))
        .filter_map(condition)
        .any(|it| it.contains(token));
    if is_name && is_tested && (category == Category::Name || cost <= 2) {
        groupings.push(Grouping::Conditions(function_of(token).map(Node::start)));
    }
    let operations = token.parent().map(operations).unwrap_or_default();
    let is_changed = |it: &Operation| it.sign == token && category == Category::Comparison;
    if let Some([left, _, right]) = operations.into_iter().find(is_changed).map(Operation::texts) {
        groupings.extend([Grouping::LeftOperand(left), Grouping::RightOperand(right)]);
    }
    groupings
}
