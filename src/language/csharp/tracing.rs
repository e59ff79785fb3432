//! C#'s part in a step table.

use crate::language::spec::*;

pub const TRACING: Tracing = Tracing {
    tracer: |tree, _| at_the_end(tree, include_str!("TwTracer.cs")),
    own_types: |_| Changes::new(),
    mark: "TwTracer.Mark(#, @)",
    show: |_| "TwTracer.Show(#, $)".into(),
    result: ["TwTracer.Result(#, ", ")"],
    classics: &[
        ("IndexOutOfRangeException|Index was out of range", Classic::IndexOutOfRange),
        ("KeyNotFoundException", Classic::MissingKey),
        (r"FormatException: The input string '[-\d.]+ +[-\d.]", Classic::SeveralNumbersInOne),
        ("FormatException: The input string ''", Classic::EmptyTextAsNumber),
        ("FormatException: The input string '", Classic::NoNumber),
        ("OverflowException: Value was either too large", Classic::NumberTooLarge),
        ("DivideByZeroException", Classic::DivisionByZero),
        ("NullReferenceException", Classic::NoObject),
        ("(?i)stack ?overflow", Classic::EndlessRecursion),
        ("Collection was modified", Classic::ChangedWhileLooping),
    ],
    one_reader: None,
};
