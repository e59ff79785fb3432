//! A function that is never called, and one that ends without the result that its caller wants.

use crate::check::Language;
use crate::locate::code::Code;
use crate::locate::code::blocks::Gap;
use crate::locate::code::nodes::{self, FUNCTIONS};
use crate::locate::edit::Edit;
use crate::syntax::Node;

/// So many of a function's variables are tried as its result.
const MOST_RESULTS: usize = 5;

pub fn add(code: &Code, edits: &mut Vec<Edit>) {
    let ends = code.gaps.iter().enumerate().filter(|(_, gap)| gap.next.is_none());
    for (index, gap) in ends {
        for statement in [first_calls(code, gap), results(code, gap)].concat() {
            edits.push(Edit::adding(code, index, 3, &(statement + code.dialect.semicolon)));
        }
    }
}

/// At the end of a script, a call of each function that takes nothing and that nothing calls.
fn first_calls(code: &Code, gap: &Gap) -> Vec<String> {
    let takes_nothing =
        |function: &Node| function.field("parameters").is_some_and(|list| list.text() == "()");
    let functions = gap.block.children().filter(|_| gap.block.is_file());
    let names = functions.filter(takes_nothing).filter_map(name_of);
    names.filter(|name| calls_of(code, name).is_empty()).map(|name| format!("{name}()")).collect()
}

/// At the end of a function whose result is used, a `return` of a variable or a constant.
fn results(code: &Code, gap: &Gap) -> Vec<String> {
    // The other compilers do not let a result be left out.
    let is_lenient =
        !code.dialect.is_typed || matches!(code.dialect.language, Language::C | Language::Cpp);
    let function = gap.block.parent().filter(|it| is_lenient && it.is_any(FUNCTIONS));
    let Some((function, name)) = function.zip(function.and_then(name_of)) else {
        return Vec::new();
    };
    let is_dropped = |call: &Node| call.parent().is_some_and(|it| nodes::core(it) == *call);
    if calls_of(code, name).iter().all(is_dropped) {
        return Vec::new();
    }
    let own = code.variables.visible(gap.offset).rev().filter(|it| function.contains(it.name));
    let mut values: Vec<&str> = own.take(MOST_RESULTS).map(|it| it.name.text()).collect();
    values.extend(["0", "1", "-1"]);
    if !code.dialect.is(Language::C) {
        values.extend(code.dialect.truths);
    }
    values.into_iter().map(|value| format!("return {value}")).collect()
}

fn name_of(function: Node<'_>) -> Option<&str> {
    let declared = function.field("declarator").and_then(|it| it.field("declarator"));
    function.field("name").or(declared).map(Node::text)
}

fn calls_of<'t>(code: &Code<'t>, name: &str) -> Vec<Node<'t>> {
    code.root.descendants().filter(|&node| nodes::is_call_of(node, &[name])).collect()
}
