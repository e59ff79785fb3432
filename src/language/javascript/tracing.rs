//! JavaScript's part in a step table.

use crate::language::spec::*;

pub const TRACING: Tracing = Tracing {
    tracer: |tree, _| at_the_end(tree, concat!(";", include_str!("tracer.cjs"))),
    own_types: |_| Changes::new(),
    mark: "__tracer().mark(#, @)",
    show: |_| "__tracer().show(#, () => $)".into(),
    result: ["__tracer().result(#, (", "))"],
    classics: &[
        ("^TypeError: Cannot (read|set) propert.* of (undefined|null)", Classic::NoObject),
        ("^ReferenceError", Classic::UnknownName),
        ("^RangeError: Maximum call stack", Classic::EndlessRecursion),
        ("^RangeError: Division by zero", Classic::DivisionByZero),
    ],
    one_reader: None,
};
