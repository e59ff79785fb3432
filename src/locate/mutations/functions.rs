//! A function that is never called, and one that ends without the result that its caller wants.

use super::prelude::*;

/// This many of a function's variables are tried as its result.
const MOST_RESULTS: usize = 5;

pub fn add(code: &Code, failed_tests: &[FailedTest], out: &mut Vec<Mutation>) {
    let is_tested =
        |it: &Node| name_of(*it).is_some_and(|name| failed_tests.iter().any(|it| it.calls(name)));
    let ends = code.insertion_points.iter().enumerate().filter(|(_, point)| point.next.is_none());
    for (index, point) in ends {
        let function = point.block.parent().filter(|it| it.is_any(&FUNCTIONS));
        let function = function.filter(|it| is_tested(it) || is_result_used(code, *it));
        let results = function.map(|it| results(code, it, point.offset)).unwrap_or_default();
        for statement in [first_calls(code, point), results].concat() {
            out.push(Mutation::adding(code, index, 3, &(statement + code.syntax.semicolon())));
        }
    }
    for function in code.root.of_kind(&FUNCTIONS).filter(is_tested) {
        add_returns(code, function, out);
    }
}

/// In a function that a test calls, a `return` in place of a statement that loses its result.
fn add_returns(code: &Code, function: Node, out: &mut Vec<Mutation>) {
    let replace = |statement: Node, cost, text: String| {
        Mutation::replacing(Category::Statement, cost, statement, text + code.syntax.semicolon())
    };
    let mut prints = Vec::new();
    for &statement in code.actions.iter().filter(|&&it| function_of(it) == Some(function)) {
        let value = core(statement);
        if code.is_print(statement) {
            let printed = arguments(value).into_iter().exactly_one();
            prints.extend(printed.map(|it| replace(statement, 2, format!("return {}", it.text()))));
        } else if jump(statement) == Some("return") {
            let cost = if code.uses(statement).next().is_none() { 4 } else { 6 };
            let results = results(code, function, statement.start());
            out.extend(results.into_iter().map(|text| replace(statement, cost, text)));
        } else if value.is_any(&CALLS) {
            out.push(replace(statement, 3, format!("return {}", value.text())));
        }
    }
    if prints.len() > 1 {
        out.push(Mutation::joined(Category::Statement, 2, &prints));
    }
    out.extend(prints);
}

/// At the end of a script, a call of each function that takes nothing and that nothing calls.
fn first_calls(code: &Code, point: &InsertionPoint) -> Vec<String> {
    let takes_nothing = |it: &Node| it.field("parameters").is_some_and(|list| list.text() == "()");
    let functions = point.block.children().filter(|_| point.block.is_file());
    let names = functions.filter(takes_nothing).filter_map(name_of);
    names.filter(|name| code.calls_of(name).count() == 0).map(|name| format!("{name}()")).collect()
}

/// Whether the program itself uses the function's result.
fn is_result_used(code: &Code, function: Node) -> bool {
    let is_dropped = |call: Node| call.parent().is_some_and(|it| core(it) == call);
    name_of(function).is_some_and(|name| !code.calls_of(name).all(is_dropped))
}

/// For a place in a function, a `return` of each variable, its length, and some constants.
fn results(code: &Code, function: Node, offset: usize) -> Vec<String> {
    if code.semantics.requires_return {
        return Vec::new();
    }
    let own = code.variables.visible(offset).rev().filter(|it| function.contains(it.name));
    let own = own.take(MOST_RESULTS).collect_vec();
    let lengths = own.iter().filter_map(|it| it.length(code.idioms));
    let booleans = code.operators.booleans.into_iter().filter(|_| code.idioms.has_booleans);
    let names = own.iter().map(|it| it.name.text()).chain(["0", "1", "-1"]).chain(booleans);
    names.map(String::from).chain(lengths).map(|value| format!("return {value}")).collect()
}

pub fn name_of(function: Node<'_>) -> Option<&str> {
    let declared = function.field("declarator").and_then(|it| it.field("declarator"));
    function.field("name").or(declared).map(Node::text)
}
