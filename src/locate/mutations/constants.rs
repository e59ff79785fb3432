//! A constant that stands where something has to be worked out.

use super::prelude::*;
use super::values::{is_constant_place, lengths};

/// This many expressions from nearby are tried for one constant.
const MOST_NEARBY: usize = 5;
/// Beyond what exercises usually allow, and yet within 32 bits.
const HUGE: &str = "2000000000";
const EXTREMES: &[&str] = &["max", "min", "Max", "Min"];

pub fn add(code: &Code, out: &mut Vec<Mutation>) {
    for variable in &code.variables.all {
        out.extend(starts_of_a_record(code, variable));
    }
    for node in code.root.of_kind(&NUMBERS).filter(|&it| it.is_named() && !is_constant_place(it)) {
        let mut calls = node.ancestors().take(4).filter(|it| it.is_any(&CALLS));
        if calls.next().is_some_and(|it| is_call_of(it, EXTREMES)) {
            out.extend(extremes(node).map(|it| Mutation::replacing(Category::Value, 4, node, it)));
        }
        // In a calculation, a constant is hardly ever meant to be another calculation.
        if node.parent().is_some_and(|it| !is_operation(it, ARITHMETIC)) && !is_printed(code, node)
        {
            let others = lengths(code, node).into_iter().chain(nearby(code, node));
            out.extend(others.map(|it| Mutation::replacing(Category::Value, 6, node, it)));
        }
    }
    let results = code.root.of_kind(&["return_statement"]).flat_map(Node::named_children);
    for result in results.filter(|it| code.operators.booleans.contains(&it.text())) {
        let own =
            code.variables.nearest(result).filter(|it| function_of(it.name) == function_of(result));
        let is_count = |it: &&Variable| it.initial.is_some_and(|value| value.text() == "0");
        for (count, test) in iproduct!(own.filter(is_count).collect_vec(), ["== 1", "> 0", "== 0"])
        {
            let text = format!("{} {test}", count.name.text());
            out.push(Mutation::replacing(Category::Value, 5, result, text));
        }
    }
}

/// The greatest or least value so far has to start beyond all values, or as the first of them.
fn starts_of_a_record(code: &Code, variable: &Variable) -> Vec<Mutation> {
    let is_constant = |it: &Node| it.text().parse::<f64>().is_ok();
    let uses = || code.uses_of(variable.name.text(), code.root);
    let is_set = |name: &Node| name.parent().is_some_and(|it| is_operation(it, &["="]));
    let assignments = uses().filter(|&it| is_target(it)).filter(is_set);
    let values = assignments.filter_map(|name| value_of(name.parent()?));
    let (constants, others): (Vec<_>, Vec<_>) = values.partition(is_constant);
    let is_contest = |it: Node| is_operation(it, ORDERS) || is_call_of(it, EXTREMES);
    let is_record = others.iter().any(|&it| !is_operation(it, ARITHMETIC))
        && uses().any(|name| name.ancestors().take(3).any(is_contest));
    let start = variable.initial.filter(is_constant).or(constants.first().copied());
    let Some(start) = start.filter(|_| is_record) else { return Vec::new() };
    let is_list = |it: &&Variable| matches!(it.value_type, ValueType::List | ValueType::Array);
    let lists = code.variables.nearest(start).filter(is_list).take(2);
    let firsts = lists.map(|list| format!("{}[0]", list.name.text()));
    let starts = firsts.chain(extremes(start));
    starts.map(|text| Mutation::replacing(Category::Value, 3, start, text)).collect()
}

/// Of the same type as `constant`.
fn extremes(constant: Node) -> impl Iterator<Item = String> {
    let fraction = if constant.text().contains('.') { ".0" } else { "" };
    ["-", ""].into_iter().map(move |sign| format!("{sign}{HUGE}{fraction}"))
}

fn is_printed(code: &Code, node: Node) -> bool {
    code.actions.iter().any(|&it| it.contains(node) && code.is_print(it))
}

/// The nearest items, calls and short calculations that could stand in place of `constant`.
fn nearby(code: &Code, constant: Node) -> Vec<String> {
    let is_pure = |call: Node| is_call_of(call, &NUMBER_FUNCTIONS);
    let fits = |&it: &Node| {
        let is_short = is_operation(it, ARITHMETIC) && it.tokens().count() == 3;
        (is_short || it.is_any(&SUBSCRIPTS) || is_pure(it))
            && code.accepts(code.variables.type_of(it), ValueType::Number)
            && !it.contains(constant)
            && it.of_kind(&CALLS).all(is_pure)
            && code.uses(it).next().is_some()
            && code.uses(it).all(|name| code.variables.reaches(name, constant.start()))
    };
    let all = function_of(constant).unwrap_or(code.root).descendants().filter(fits);
    let by_distance = all.sorted_by_key(|it| it.start().abs_diff(constant.start()));
    by_distance.map(bracketed).unique().take(MOST_NEARBY).collect()
}
