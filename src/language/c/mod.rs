//! C. The table for C++ builds on this one.

pub(super) mod allowlist;
pub(super) mod mending;
pub mod reads;
pub mod tracing;

use crate::language::spec::*;
use crate::text::regex;

pub const SPEC: Spec = Spec {
    id: "c",
    name: "C",
    extensions: &["c"],
    required_stem: |_| None,
    signature: (2, r"#include\s*<"),
    comment: c_style_comment,
    vocabulary: Vocabulary {
        functions: "function_definition lambda_expression",
        loops: "for_statement for_range_loop while_statement do_statement",
        ifs: "if_statement",
        blocks: "compound_statement",
        cases: "case_statement",
        declarations: "declaration",
        fixed_statements: "case_statement labeled_statement",
        binaries: "binary_expression",
        assignments: "assignment_expression",
        calls: "call_expression",
        members: "field_expression",
        subscripts: "subscript_expression",
        numbers: "number_literal",
        strings: "string_literal",
        characters: "char_literal",
        interpolations: "",
        patterns: "pointer_declarator array_declarator reference_declarator function_declarator",
        declarers: "init_declarator preproc_def",
        parameter_lists: "",
        unordered_scopes: "declaration_list",
        inert: "character escape_sequence literal_suffix raw_string_content raw_string_delimiter \
            string_content",
        readers: "cin fgets getchar getline gets scanf",
        number_types: "int long short double float unsigned size_t ll",
        constant_markers: "const #define",
        number_functions: "abs size sqrt pow",
        text_functions: "to_string",
        list_functions: "",
    },
    syntax: Syntax {
        blocks: Blocks::Braces,
        terminator: Terminator::Semicolon,
        top_level: TopLevel::Declarations,
        operators: Operators::C_STYLE,
    },
    semantics: Semantics {
        typing: Typing::Static,
        scoping: Scoping::Block,
        mutable_marker: None,
        freezes_captures: false,
        requires_return: false,
        forbids_fall_through: false,
    },
    imports: None,
    idioms: Idioms {
        lengths: &[],
        number_conversions: &["(double)$", "(long long)$", "(int)$", "fabs($)", "abs($)"],
        text_conversions: &[],
        letter_conversions: &["tolower($)"],
        math_headers: &["math", "bits/"],
        parsers: &[],
        list_parsers: &[],
        list_conversions: &[],
        extremes: ["($ > @ ? $ : @)", "($ > @ ? @ : $)"],
        choice: "# ? $ : @",
        contains: None,
        singletons: &[],
        range: None,
        equal_texts: Some("(strcmp($, @) == 0)"),
        decimals: None,
        rounded: None,
        number_as_text: None,
        print: "puts($);",
        print_value: [r#"printf("@\n", $);"#, "%d"],
        printers: &["printf", "puts", "putchar"],
        print_options: &[],
        joiner: "+",
        prompt: None,
        exit: None,
        counted_replace: None,
        mix_ups: "floor ceil round, abs fabs, tolower toupper, sin cos",
        library_names: "",
        wider_types: &[
            ("int", "long long"),
            ("int", "double"),
            ("float", "double"),
            ("int", "float"),
        ],
        specifiers_fit_any_width: false,
        has_booleans: false,
        has_strings: false,
        can_nest_quotes: true,
        pitfalls: &[Pitfall::Uninitialised, Pitfall::SignedCharacter],
    },
    switch: Switch {
        prefix: "tw_",
        preamble: "",
        statement: Template::IF_ELSE,
        // A long chain of `?:` takes GCC gigabytes.
        condition: Template([
            "({int tw; ",
            "if (@) tw = !!($);",
            "\nelse if (@) tw = !!($);",
            "\nelse tw = !!($);",
            "\ntw;})",
        ]),
        value: Template::TERNARY,
        same_type: None,
        default_value: |_| None,
        size_limit: None,
    },
    errors: |message| {
        one_place_each(
            regex!(r"(?m)^(.+?):(\d+)(?::\d+)?: +(?:error|fatal|required from|`)"),
            message,
        )
    },
    costs: Costs { schemata_build: 150, plain_build: 100, fresh_run: 1, steps_in_a_run: 40_000 },
    mending: mending::MENDING,
    tracing: tracing::TRACING,
    mark_reads: reads::mark_reads,
    drivers: Some(Drivers {
        empty: "int main(void) { return 0; }",
        without_main: with_main_renamed,
    }),
    allowlist: allowlist::ALLOWLIST,
    rounding: Rounding {
        functions: "printf fprintf sprintf snprintf format round roundf roundl \
            lround llround rint lrint nearbyint",
        methods: "",
        explicit_mode: None,
        other_values: |_, _| Vec::new(),
        around: ["tw_nudge(", ")"],
        helper: [NUDGE, ""],
        leading_kinds: &[],
    },
    assertion: "assert",
    assertion_setup: AssertionSetup::Nothing,
    is_raised_by: is_thrown_by_name,
    end_of_input: None,
    calls: None,
    browser: None,
};

const NUDGE: &str = "static double tw_move(double v, double share) {
                    return v == 0 ? 0 : v + $D + share * __builtin_fabs(v);
                }
                #define tw_as(type, v, share) type: tw_move(_Generic((v), type: (v), default: 0), share)
                #define tw_nudge(v) _Generic((v), tw_as(double, v, $S), tw_as(float, v, $F), default: (v))\n";
