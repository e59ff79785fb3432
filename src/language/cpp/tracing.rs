//! C++'s part in a step table.

use itertools::Itertools;

use super::reads::keep_in_order;
use crate::language::c;
use crate::language::spec::*;
use crate::language::syntax::{Node, Tree};

pub const TRACING: Tracing = Tracing {
    tracer: |tree, _| {
        let mut changes =
            vec![(0..0, [c::tracing::TRACER_CODE, include_str!("tracer.hpp")].concat())];
        keep_in_order(tree, &mut changes);
        changes
    },
    own_types,
    show,
    classics: &[
        ("out_of_range.*(_M_range_check|basic_string::at)", Classic::IndexOutOfRange),
        ("out_of_range.*map(_base)?::at", Classic::MissingKey),
        ("out_of_range.*sto(i|l|ll)", Classic::NumberTooLarge),
        ("invalid_argument.*sto(i|l|ll|d|f)", Classic::NoNumber),
        c::tracing::TRACING.classics[0],
    ],
    ..c::tracing::TRACING
};

fn show(shown: Shown) -> String {
    match shown {
        Shown::Variable(name) if c::tracing::dimensions(name) == 1 => {
            "tw_print(#, tw_array($, sizeof($)))".into()
        }
        _ => "tw_print(#, tw_any($))".into(),
    }
}

/// A friend in each class, which can read its private members too.
fn own_types(tree: &Tree) -> Changes {
    let friend = |class: Node| {
        let (name, body) = (class.field("name")?.text(), class.field("body")?);
        let member = |it: Node| format!("tw_put(\"{0}=\"); tw_any(tw->{0});", it.text());
        let members = c::tracing::fields(body).map(member).join(" tw_put(\", \"); ");
        let code = format!(
            "\nfriend int tw_fields(const {name} *tw) {{ \
             tw_put(\"{name}(\"); {members} tw_put(\")\"); return -1; }}\n"
        );
        Some((body.end() - 1..body.end() - 1, code))
    };
    // A class inside a function cannot define a friend.
    let outside = tree.root().outline(|it| it.kind() == "function_definition");
    outside
        .filter(|it| it.is_any(&["struct_specifier", "class_specifier"]))
        .filter_map(friend)
        .collect()
}
