//! C++: the table lists only what differs from C.

mod allowlist;
mod mending;
mod reads;
mod tracing;

use std::ops::Range;

use crate::language::c;
use crate::language::spec::*;
use crate::language::syntax::Node;
use crate::text::regex;

pub const SPEC: Spec = Spec {
    id: "cpp",
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    signature: (1, r"#include\s*<(iostream|bits/|vector|string>|c[a-z]+>)|using namespace std"),
    idioms: Idioms {
        lengths: &["(int)$.size()", "", "(int)$.size()"],
        equal_texts: None,
        number_as_text: Some("std::to_string($)"),
        print: "std::cout << $ << std::endl;",
        print_value: [r#"std::cout << "@" << std::endl;"#, r#"" << $ << ""#],
        printers: &["cout", "std::cout", "printf", "puts", "putchar"],
        joiner: "<<",
        mix_ups: "floor ceil round, abs fabs, min max, front back, tolower toupper",
        has_booleans: true,
        has_strings: true,
        pitfalls: &[Pitfall::Uninitialised, Pitfall::ReferenceForCopy, Pitfall::DigitForNumber],
        ..c::SPEC.idioms
    },
    costs: Costs { schemata_build: 2500, plain_build: 1500, fresh_run: 1, steps_in_a_run: 40_000 },
    mending: mending::MENDING,
    tracing: tracing::TRACING,
    mark_reads: reads::mark_reads,
    allowlist: allowlist::ALLOWLIST,
    rounding: Rounding { other_values: streamed, helper: [NUDGE, ""], ..c::SPEC.rounding },
    ..c::SPEC
};

const NUDGE: &str = "template <class T> constexpr T &&tw_nudge(T &&v) { return static_cast<T &&>(v); }
                inline double tw_nudge(double v) { return v == 0 ? 0 : v + $D + $S * __builtin_fabs(v); }
                inline long double tw_nudge(long double v) { return tw_nudge((double)v); }
                inline float tw_nudge(float v) { return v + $F * __builtin_fabs(v); }\n";

/// The `x` of `cout << x`.
fn streamed(node: Node, _: &mut Changes) -> Vec<Range<usize>> {
    let streams = node.field("operator").is_some_and(|it| it.text() == "<<");
    // A template has no type of its own, so it cannot be passed on.
    let is_template = |value: Node| regex!(r"\b(endl|ends|flush)$").is_match(value.text());
    let value = node.field("right").filter(|&it| streams && !it.is_string() && !is_template(it));
    value.map(Node::range).into_iter().collect()
}
