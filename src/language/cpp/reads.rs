//! Marks where a C++ program reads.

use crate::language::c::reads::{mark_before, marked_calls};
use crate::language::spec::mark::{READ, READ_ON};
use crate::language::spec::{Changes, surround};
use crate::language::syntax::{Node, Tree, edited};

pub fn mark_reads(tree: &Tree, _: usize) -> String {
    let mut changes = marked_calls(tree);
    for name in tree.root().tokens() {
        if name.text() == "cin" && name.is_name() {
            let stream = name.parent().filter(|it| it.kind() == "qualified_identifier");
            let stream = stream.unwrap_or(name);
            if let Some(mark) = mark_of(stream) {
                mark_before(stream, mark, &mut changes);
            }
        }
    }
    keep_in_order(tree, &mut changes);
    edited(tree.text(), changes)
}

/// With a buffer of its own, `cout` would not stay in order with what we print.
pub fn keep_in_order(tree: &Tree, changes: &mut Changes) {
    for name in tree.root().tokens().filter(|it| it.text() == "sync_with_stdio") {
        let call = name.ancestors().find(|it| it.kind() == "call_expression");
        if let Some(value) = call.and_then(|it| it.field("arguments")?.named_children().next()) {
            surround(changes, value, "true || (", ")");
        }
    }
}

fn mark_of(stream: Node) -> Option<u8> {
    let usage = stream.parent()?;
    match usage.kind() {
        "binary_expression" => usage.has_child(">>").then_some(READ),
        // As in `getline(cin, line)`, or a function of the program's own.
        "argument_list" => Some(READ),
        "field_expression" => match usage.field("field")?.text() {
            "getline" => Some(READ),
            "get" | "peek" | "read" => Some(READ_ON),
            _ => None,
        },
        _ => None,
    }
}
