//! A function that is never called, and one that ends without the result that its caller wants.

use super::prelude::*;

/// This many of a function's variables are tried as its result.
const MOST_RESULTS: usize = 5;

pub fn add(code: &Code, out: &mut Vec<Mutation>) {
    let ends = code.insertion_points.iter().enumerate().filter(|(_, point)| point.next.is_none());
    for (index, point) in ends {
        for statement in [first_calls(code, point), results(code, point)].concat() {
            out.push(Mutation::adding(code, index, 3, &(statement + code.syntax.semicolon())));
        }
    }
}

/// At the end of a script, a call of each function that takes nothing and that nothing calls.
fn first_calls(code: &Code, point: &InsertionPoint) -> Vec<String> {
    let takes_nothing = |it: &Node| it.field("parameters").is_some_and(|list| list.text() == "()");
    let functions = point.block.children().filter(|_| point.block.is_file());
    let names = functions.filter(takes_nothing).filter_map(name_of);
    names.filter(|name| code.calls_of(name).count() == 0).map(|name| format!("{name}()")).collect()
}

/// At the end of a function whose result is used, a `return` of a variable or a constant.
fn results(code: &Code, point: &InsertionPoint) -> Vec<String> {
    let is_lenient = !code.semantics.requires_return;
    let function = point.block.parent().filter(|it| is_lenient && it.is_any(&FUNCTIONS));
    let is_dropped = |call: Node| call.parent().is_some_and(|it| core(it) == call);
    let is_used = |it: &Node| name_of(*it).is_some_and(|it| !code.calls_of(it).all(is_dropped));
    let Some(function) = function.filter(is_used) else { return Vec::new() };
    let own = code.variables.visible(point.offset).rev().filter(|it| function.contains(it.name));
    let mut values: Vec<&str> = own.take(MOST_RESULTS).map(|it| it.name.text()).collect();
    values.extend(["0", "1", "-1"]);
    values.extend(code.operators.booleans.iter().filter(|_| code.idioms.has_booleans));
    values.into_iter().map(|value| format!("return {value}")).collect()
}

fn name_of(function: Node<'_>) -> Option<&str> {
    let declared = function.field("declarator").and_then(|it| it.field("declarator"));
    function.field("name").or(declared).map(Node::text)
}
