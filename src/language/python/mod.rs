//! Python.

mod allowlist;
mod calls;
mod mending;
mod messages;
mod reads;
mod script;
mod tracing;

use std::ops::Range;

pub use script::{SOURCE, read_crash, texts};

use crate::language::spec::*;
use crate::language::syntax::Node;
use crate::text::regex;

pub const SPEC: Spec = Spec {
    id: "python",
    name: "Python",
    extensions: &["py"],
    required_stem: |_| None,
    signature: (7, r"(?m)(^|[:=(\s])(print|input)\s*\(|sys\.std"),
    comment: || regex!(r#"(?m)(?:^[ \t]*#.*\n?)+|^"""(?s:.*?)"""|^'''(?s:.*?)'''"#),
    vocabulary: Vocabulary {
        functions: "function_definition lambda",
        loops: "for_statement while_statement",
        ifs: "if_statement",
        blocks: "block",
        cases: "",
        declarations: "",
        fixed_statements: "import_statement import_from_statement future_import_statement \
            global_statement nonlocal_statement",
        binaries: "binary_operator boolean_operator comparison_operator",
        assignments: "assignment augmented_assignment",
        calls: "call",
        members: "attribute",
        subscripts: "subscript",
        numbers: "integer float",
        strings: "string",
        characters: "",
        interpolations: "interpolation",
        patterns: "pattern_list tuple_pattern list_pattern",
        declarers: "default_parameter typed_parameter assignment as_pattern_target for_in_clause",
        parameter_lists: "parameters lambda_parameters",
        unordered_scopes: "list_comprehension set_comprehension dictionary_comprehension \
            generator_expression",
        inert: "escape_sequence float string_content string_end string_start type_conversion",
        readers: "input readline",
        number_types: "int float",
        constant_markers: "",
        number_functions: "int float len count abs round floor ceil trunc min max sum ord index range \
            sqrt pow",
        text_functions: "input readline str strip join lower upper format",
        list_functions: "split list map filter sorted set dict tuple readlines",
    },
    syntax: Syntax {
        blocks: Blocks::Indented,
        terminator: Terminator::LineBreak,
        top_level: TopLevel::Statements,
        operators: Operators {
            and: "and",
            or: "or",
            not: "not $",
            booleans: ["True", "False"],
            extra: &["//", "//=", "**", "in", "not in"],
        },
    },
    semantics: Semantics {
        typing: Typing::Dynamic,
        scoping: Scoping::Function,
        mutable_marker: None,
        freezes_captures: false,
        requires_return: false,
        forbids_fall_through: false,
    },
    imports: Some(Imports {
        unconditional: script::unconditional_imports,
        obsolete_kinds: &["print_statement"],
        index_file: "__init__",
    }),
    idioms: Idioms {
        lengths: &["len($)"],
        number_conversions: &["int($)", "float($)", "abs($)", "round($)"],
        text_conversions: &["$.strip()", "$.lower()"],
        letter_conversions: &["$.lower()"],
        math_headers: &[],
        parsers: &["int($)", "float($)"],
        list_parsers: &["list(map(int, $))", "list(map(float, $))"],
        list_conversions: &["\" \".join($)", "*$", "\", \".join($)"],
        extremes: ["max($, @)", "min($, @)"],
        choice: "$ if # else @",
        contains: Some("@ in $"),
        singletons: &["[$]", "($,)"],
        range: Some("range($)"),
        equal_texts: None,
        decimals: Some(":.#f"),
        rounded: Some("format($, \".#f\")"),
        number_as_text: Some("str($)"),
        print: "print($)",
        print_value: [r#"print("@")"#, r#"" + str($) + ""#],
        printers: &["print(", "print (", "sys.stdout.write("],
        print_options: &["end=\"\"", "end=\" \"", "sep=\"\""],
        joiner: "+",
        prompt: Some(("input", "")),
        exit: Some("exit()"),
        counted_replace: Some("replace"),
        mix_ups: "int float round, floor ceil, min max, any all, pop remove, append extend, lower \
            upper, find rfind, strip rstrip, startswith endswith",
        library_names: "True False None abs all any enumerate float input int len list map max min \
            print range reversed round set sorted str sum zip append copy count extend format index \
            insert items join keys lower pop remove replace reverse sort split strip upper \
            values",
        wider_types: &[],
        specifiers_fit_any_width: false,
        has_booleans: true,
        has_strings: true,
        // Only from Python 3.12 on.
        can_nest_quotes: false,
        pitfalls: &[],
    },
    switch: Switch {
        prefix: "tw_",
        preamble: script::SWITCH,
        statement: Template(["", "if @:$", "\nelif @:$", "\nelse:$", ""]),
        condition: CONDITIONAL,
        value: CONDITIONAL,
        same_type: None,
        default_value: |_| None,
        size_limit: None,
    },
    errors: |message| one_place_each(regex!(r#"File "(.+)", line (\d+)"#), message),
    costs: Costs { schemata_build: 100, plain_build: 100, fresh_run: 10, steps_in_a_run: 3000 },
    mending: mending::MENDING,
    tracing: tracing::TRACING,
    mark_reads: reads::mark_reads,
    drivers: None,
    allowlist: allowlist::ALLOWLIST,
    rounding: Rounding {
        functions: "round format",
        methods: "",
        explicit_mode: None,
        other_values: formatted_by_percent,
        around: ["tw_nudge(", ")"],
        helper: [NUDGE, ""],
        leading_kinds: &["future_import_statement"],
    },
    assertion: "assert",
    assertion_setup: AssertionSetup::Nothing,
    is_raised_by: is_thrown_by_name,
    end_of_input: Some("EOFError"),
    calls: Some(calls::CALLS),
    browser: Some(Browser {
        path: SOURCE,
        slowdown: 3,
        needs_interpreter: true,
        prepare: script::prepare,
        read_crash,
    }),
};

/// The reference may have a variable named `type` or `abs`.
const NUDGE: &str = "import builtins as tw\n\
    def tw_nudge(v):\n    \
        if tw.type(v) in (tw.tuple, tw.list): return tw.type(v)(tw.map(tw_nudge, v))\n    \
        if tw.type(v).__name__ not in ('float', 'Decimal', 'Fraction'): return v\n    \
        return v + tw.type(v)($D + $S * tw.abs(tw.float(v))) if v else tw.abs(v)\n";

const CONDITIONAL: Template = Template(["(", "($) if @ else", "\n($) if @ else", "\n($)", "\n)"]);

/// The `x` of `"%.2f" % x`.
fn formatted_by_percent(node: Node, _: &mut Changes) -> Vec<Range<usize>> {
    let formats = node.field("operator").is_some_and(|it| it.text() == "%")
        && node.field("left").is_some_and(Node::is_string);
    let value = node.field("right").filter(|it| formats && !it.is_string());
    value.map(Node::range).into_iter().collect()
}
