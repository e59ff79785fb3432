//! Marks where a JavaScript program reads.

use crate::language::spec::mark::{PROMPT, READ, READ_ON};
use crate::language::spec::{Changes, surround, with_helper};
use crate::language::syntax::{Node, Tree};

pub fn mark_reads(tree: &Tree, _: usize) -> String {
    let mut changes = Changes::new();
    let has_readline = tree.text().contains("createInterface");
    for node in tree.root().descendants() {
        match node.kind() {
            "call_expression" => _ = mark_call(node, has_readline, &mut changes),
            "for_in_statement" if has_readline && node.has_child("await") => {
                let Some(body) = node.field("body") else { continue };
                // The last read finds the end of the input. A label must stay next to its loop.
                if !node.is_child_of(&["labeled_statement"]) {
                    changes.push((node.start()..node.start(), "{".into()));
                    surround(&mut changes, body, format!("{{tw_mark({READ});"), "}");
                    changes.push((node.end()..node.end(), format!("tw_mark({READ});}}")));
                }
            }
            _ => {}
        }
    }
    // A program may have a function named `process`.
    let helper = format!(
        "function tw_mark(mark, value) {{ \
           globalThis.process.stdout.write(String.fromCharCode(mark)); return value; }} \
         function tw_ask(text) {{ \
           tw_mark({PROMPT}); globalThis.process.stdout.write(`${{text}}`); \
           return tw_mark({READ}, ''); }} \
         function tw_listener(listener) {{ \
           return function (...all) {{ return tw_mark({READ}, listener).apply(this, all); }}; }}"
    );
    with_helper(tree, changes, &helper)
}

fn mark_call(call: Node, has_readline: bool, changes: &mut Changes) -> Option<()> {
    let function = call.field("function")?;
    let name = function.field("property").unwrap_or(function).text();
    let is_method = function.kind() == "member_expression";
    let arguments: Vec<Node> = call.field("arguments")?.named_children().collect();
    let is_stdin = |it: Node| it.text() == "0" || it.text().to_lowercase().contains("stdin");
    let is_input_event = |event: Node| match event.text().trim_matches(['"', '\'', '`']) {
        "line" | "close" => has_readline,
        "data" | "end" => function.text().contains("stdin"),
        _ => false,
    };
    match (name, &arguments[..]) {
        ("question", &[text, ..])
            if has_readline && is_method && text.kind() != "spread_element" =>
        {
            surround(changes, text, "tw_ask(", ")");
        }
        ("prompt", []) if has_readline && is_method => {
            surround(changes, call, format!("tw_mark({READ}, tw_mark({PROMPT}) ?? "), ")");
        }
        ("next", []) if has_readline && call.is_child_of(&["await_expression"]) => {
            surround(changes, call, format!("tw_mark({READ}, "), ")");
        }
        ("on" | "once", &[event, listener]) if is_input_event(event) => {
            surround(changes, listener, "tw_listener(", ")");
        }
        ("readFileSync" | "readSync", &[file, ..]) if is_stdin(file) => {
            let mark = if name == "readSync" { READ_ON } else { READ };
            surround(changes, file, format!("tw_mark({mark}, "), ")");
        }
        _ => {}
    }
    Some(())
}
