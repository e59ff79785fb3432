//! Rust's part in a step table.

use crate::language::spec::*;
use crate::language::syntax::{Node, Tree};

macro_rules! show {
    ($value:literal) => {
        concat!(
            "({ use crate::tw_tracer::{Readable as _, Unreadable as _}; ",
            "(&crate::tw_tracer::Value(&(",
            $value,
            "))).show(#) })"
        )
    };
}

pub const TRACING: Tracing = Tracing {
    tracer: |tree, file| at_the_end(tree, if file == 0 { include_str!("tracer.rs") } else { "" }),
    own_types,
    mark: "crate::tw_tracer::mark(#, @)",
    show: |_| show!("$").into(),
    result: [
        "match (",
        concat!(") { tw => { let _ = crate::tw_tracer::mark(#, 0) && ", show!("tw"), "; tw } }"),
    ],
    classics: &[
        ("index out of bounds", Classic::IndexOutOfRange),
        ("ParseIntError . kind: (Pos|Neg)Overflow", Classic::NumberTooLarge),
        ("no entry found for key", Classic::MissingKey),
        (r"Parse(Int|Float)Error \{ kind: Empty", Classic::EmptyTextAsNumber),
        (r"Parse(Int|Float)Error \{ kind: Invalid", Classic::NoNumber),
        (
            "attempt to (divide by|calculate the remainder with a divisor of) zero",
            Classic::DivisionByZero,
        ),
    ],
    one_reader: None,
};

/// Derives `Debug` for the types that lack it.
fn own_types(tree: &Tree) -> Changes {
    let lacks_it = |item: &Node| {
        let siblings: Vec<Node> = item.parent().into_iter().flat_map(Node::children).collect();
        let before = siblings.iter().rev().skip_while(|it| *it != item).skip(1);
        let mut attributes = before.take_while(|it| it.kind() == "attribute_item");
        let name = item.field("name").map_or("", Node::text);
        !attributes.any(|it| it.text().contains("Debug"))
            && !tree.text().contains(&format!("Debug for {name}"))
    };
    let items = tree.root().of_kind(&["struct_item", "enum_item"]).filter(lacks_it);
    items.map(|it| (it.start()..it.start(), "#[derive(Debug)] ".into())).collect()
}
