//! Marks where a program reads with the functions of `stdio.h`.

use crate::language::spec::mark::{READ, READ_ON};
use crate::language::spec::{Changes, surround};
use crate::language::syntax::{Node, Tree, edited};

pub fn mark_reads(tree: &Tree, _: usize) -> String {
    edited(tree.text(), marked_calls(tree))
}

pub fn marked_calls(tree: &Tree) -> Changes {
    let mut changes = Changes::new();
    for call in tree.root().of_kind(&["call_expression"]) {
        if let Some(mark) = mark_of(call) {
            mark_before(call, mark, &mut changes);
        }
    }
    changes
}

/// The built-in needs no header, and shares the buffer of the program's own output.
pub fn mark_before(expression: Node, mark: u8, changes: &mut Changes) {
    surround(changes, expression, format!("(__builtin_printf(\"\\{mark:o}\"), "), ")");
}

fn mark_of(call: Node) -> Option<u8> {
    let has = |text| call.field("arguments").is_some_and(|it| it.has_child(text));
    let of_scanf = || if has("\"%c\"") { READ_ON } else { READ };
    match call.field("function")?.text().trim_start_matches("std::") {
        "scanf" => Some(of_scanf()),
        "gets" => Some(READ),
        "getchar" => Some(READ_ON),
        _ if !has("stdin") => None,
        "fscanf" => Some(of_scanf()),
        "fgets" | "getline" => Some(READ),
        "getc" | "fgetc" | "fread" => Some(READ_ON),
        _ => None,
    }
}
