//! C#.

mod allowlist;
mod mending;
mod reads;
mod tracing;

use crate::language::spec::*;
use crate::language::syntax::{Node, Tree, edited};
use crate::text::regex;

pub const SPEC: Spec = Spec {
    id: "csharp",
    name: "C#",
    extensions: &["cs"],
    required_stem: |_| None,
    signature: (3, r"Console\.(Write|Read)"),
    comment: c_style_comment,
    vocabulary: Vocabulary {
        functions: "method_declaration constructor_declaration local_function_statement \
            lambda_expression",
        loops: "for_statement foreach_statement while_statement do_statement",
        ifs: "if_statement",
        blocks: "block",
        cases: "switch_section",
        declarations: "variable_declaration local_declaration_statement",
        fixed_statements: "global_statement local_function_statement labeled_statement",
        binaries: "binary_expression",
        assignments: "assignment_expression",
        calls: "invocation_expression",
        members: "member_access_expression",
        subscripts: "element_access_expression",
        numbers: "integer_literal real_literal",
        strings: "string_literal interpolated_string_expression",
        characters: "character_literal",
        interpolations: "interpolation",
        patterns: "list_pattern",
        declarers: "variable_declarator",
        parameter_lists: "",
        unordered_scopes: "declaration_list",
        inert: "escape_sequence interpolation_format_clause interpolation_start preproc_endregion \
            preproc_nullable preproc_pragma preproc_region raw_string_content shebang_directive \
            string_content string_literal_content string_literal_encoding character_literal \
            directive_kind directive_name directive_value",
        readers: "Read ReadKey ReadLine",
        number_types: "int long short byte double float decimal",
        constant_markers: "const readonly foreach",
        number_functions: "Count Length Parse",
        text_functions: "ReadLine ToLower ToUpper",
        list_functions: "Split ToList",
    },
    syntax: Syntax {
        blocks: Blocks::Braces,
        terminator: Terminator::Semicolon,
        top_level: TopLevel::GlobalStatements,
        operators: Operators::C_STYLE,
    },
    semantics: Semantics {
        typing: Typing::Static,
        scoping: Scoping::Block,
        mutable_marker: None,
        freezes_captures: false,
        requires_return: true,
        forbids_fall_through: true,
    },
    imports: None,
    idioms: Idioms {
        lengths: &["$.Count", "$.Length", "$.Length"],
        number_conversions: &["(double)$", "(long)$", "(int)$", "Math.Abs($)"],
        text_conversions: &["$.Trim()", "$.ToLower()"],
        letter_conversions: &["char.ToLower($)"],
        math_headers: &[],
        parsers: &[],
        list_parsers: &[],
        list_conversions: &["string.Join(\" \", $)"],
        extremes: ["Math.Max($, @)", "Math.Min($, @)"],
        choice: "# ? $ : @",
        contains: Some("$.Contains(@)"),
        singletons: &[],
        range: None,
        equal_texts: None,
        decimals: Some(":F#"),
        rounded: Some("$.ToString(\"F#\")"),
        number_as_text: Some("$"),
        print: "Console.WriteLine($);",
        print_value: [r#"Console.WriteLine("@");"#, r#"" + $ + ""#],
        printers: &["Console.Write", "System.Console.Write"],
        print_options: &[],
        joiner: "+",
        prompt: None,
        exit: Some("return"),
        counted_replace: None,
        mix_ups: "Floor Ceiling Round, Min Max, Any All, Write WriteLine, IndexOf LastIndexOf, \
            ToLower ToUpper",
        library_names: "",
        wider_types: &[("int", "long"), ("int", "double"), ("float", "double")],
        specifiers_fit_any_width: false,
        has_booleans: true,
        has_strings: true,
        can_nest_quotes: true,
        pitfalls: &[],
    },
    switch: Switch {
        prefix: "Turnwise.Switch.",
        preamble: "",
        statement: Template::IF_ELSE,
        condition: Template::TERNARY,
        value: Template::TERNARY,
        same_type: Some("Like(false ? ($) : default)(@)"),
        default_value,
        size_limit: None,
    },
    errors: |message| one_place_each(regex!(r"(?m)^(.+?)\((\d+),\d+\): error"), message),
    costs: Costs { schemata_build: 1200, plain_build: 200, fresh_run: 50, steps_in_a_run: 40_000 },
    mending: mending::MENDING,
    tracing: tracing::TRACING,
    mark_reads: reads::mark_reads,
    drivers: Some(Drivers { empty: "class TwDriver { static void Main() {} }", without_main }),
    allowlist: allowlist::ALLOWLIST,
    rounding: Rounding {
        functions: "Write WriteLine Format AppendFormat Round ToInt32",
        methods: "ToString",
        explicit_mode: Some("MidpointRounding"),
        other_values: |_, _| Vec::new(),
        around: ["TwNudge.Of(", ")"],
        helper: ["", NUDGE],
        leading_kinds: &[],
    },
    assertion: "Debug.Assert",
    assertion_setup: AssertionSetup::Throw {
        error: "System.Exception",
        calls: &[
            "Debug.Assert",
            "Trace.Assert",
            "System.Diagnostics.Debug.Assert",
            "System.Diagnostics.Trace.Assert",
        ],
    },
    is_raised_by: is_thrown_by_name,
    end_of_input: None,
    calls: None,
    browser: None,
};

/// The compiler is told whose `Main` to start, but top-level statements would always come first.
fn without_main(tree: &Tree) -> String {
    let statements = tree.root().children().filter(|it| it.kind() == "global_statement");
    let blank = |text: &str| "\n".repeat(text.matches('\n').count());
    edited(tree.text(), statements.map(|it| (it.range(), blank(it.text()))).collect())
}

fn default_value(declarator: Node) -> Option<&'static str> {
    declarator.parent()?.is_child_of(&["local_declaration_statement"]).then_some("default")
}

const NUDGE: &str = "static class TwNudge {
                    public static double Of(double v) => v == 0 ? 0 : v + $D + $S * System.Math.Abs(v);
                    public static float Of(float v) => (float)(v + $F * System.Math.Abs(v));
                    public static decimal Of(decimal v) => v == 0 ? v : v + (decimal)$D;
                    public static T Of<T>(T v) => v;
                }";

/// Stands for `<Using Remove="name">`, for which C# has no statement.
#[cfg(feature = "system")]
pub fn removed_using(name: &str) -> String {
    format!("/* The project removes the implicit using of {name}. */")
}
