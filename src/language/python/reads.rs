//! Marks where a Python program reads. No line can be added above it, so each change stands alone.

use crate::language::spec::mark::{PROMPT, READ};
use crate::language::spec::{Changes, surround};
use crate::language::syntax::{Node, Tree, edited};

const STREAMS: &[&str] = &["sys.stdin", "stdin", "sys.stdin.buffer", "stdin.buffer"];

pub fn mark_reads(tree: &Tree, _: usize) -> String {
    let has_own_input = tree.root().descendants().any(redefines_input);
    let mut changes = Changes::new();
    for node in tree.root().descendants() {
        let is =
            |field, texts: &[&str]| node.field(field).is_some_and(|it| texts.contains(&it.text()));
        match node.kind() {
            "call" if is("function", &["input"]) && !has_own_input => {
                mark_input(node, &mut changes)
            }
            "attribute"
                if is("object", STREAMS) && is("attribute", &["read", "readline", "readlines"]) =>
            {
                changes.push((node.range(), quoted_for(node, &marking(node.text()))));
            }
            "for_statement" if is("right", &STREAMS[..2]) => {
                let Some(stream) = node.field("right") else { continue };
                let read = marking(&format!("{}.readline", stream.text()));
                changes.push((stream.range(), format!("__import__('builtins').iter({read}, '')")));
            }
            _ => {}
        }
    }
    edited(tree.text(), changes)
}

/// As `input = sys.stdin.readline` does. After `input = input()`, it is no function any more.
fn redefines_input(node: Node) -> bool {
    let names = |field| node.field(field).is_some_and(|it| it.text() == "input");
    let is_function = |value: Node| value.is_any(&["attribute", "lambda"]);
    match node.kind() {
        "function_definition" => names("name") && node.is_child_of(&["module"]),
        "assignment" => names("left") && node.field("right").is_some_and(is_function),
        _ => false,
    }
}

/// `input` prints the marks itself, as a part of its prompt.
fn mark_input(call: Node, changes: &mut Changes) {
    let Some(list) = call.field("arguments").filter(|it| it.kind() == "argument_list") else {
        return;
    };
    let [prompt, read] = [PROMPT, READ].map(char::from);
    match list.named_children().collect::<Vec<_>>()[..] {
        [] => {
            let inside = list.start() + 1;
            changes.push((inside..inside, quoted_for(call, &format!("'{read}'"))));
        }
        [text] if !text.is_any(&["keyword_argument", "list_splat", "dictionary_splat"]) => {
            surround(changes, text, quoted_for(call, &format!("'{prompt}%s{read}' % (")), ",)");
        }
        _ => {}
    }
}

/// A function that prints the mark and then calls `reader`.
fn marking(reader: &str) -> String {
    let write = format!("__import__('sys').stdout.write('{}')", char::from(READ));
    format!("(lambda *a, f={reader}: ({write}, f(*a))[1])")
}

/// Before Python 3.12, code in an f-string can have neither that string's quote nor a backslash.
/// The second is why the marks are written as they are, and not as escapes.
fn quoted_for(node: Node, code: &str) -> String {
    let string = node.ancestors().find(|it| it.kind() == "string");
    match string.is_some_and(|it| it.text().ends_with('\'')) {
        true => code.replace('\'', "\""),
        false => code.into(),
    }
}
