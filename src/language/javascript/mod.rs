//! JavaScript.

mod allowlist;
mod browser;
mod calls;
pub mod function_form;
mod mending;
mod messages;
pub mod node_environment;
mod reads;
mod script;
mod tracing;

pub use script::{is_module, read_crash, with_switch};

use crate::language::spec::*;
use crate::text::regex;

pub const SPEC: Spec = Spec {
    id: "javascript",
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    required_stem: |_| None,
    signature: (6, r"console\.log\s*\(|process\.stdout"),
    comment: c_style_comment,
    vocabulary: Vocabulary {
        functions: "function_declaration function_expression method_definition arrow_function",
        loops: "for_statement for_in_statement while_statement do_statement",
        ifs: "if_statement",
        blocks: "statement_block",
        cases: "switch_case switch_default",
        declarations: "lexical_declaration variable_declaration",
        fixed_statements: "import_statement export_statement labeled_statement",
        binaries: "binary_expression",
        assignments: "assignment_expression augmented_assignment_expression",
        calls: "call_expression",
        members: "member_expression",
        subscripts: "subscript_expression",
        numbers: "number",
        strings: "string template_string",
        characters: "",
        interpolations: "template_substitution",
        patterns: "array_pattern",
        declarers: "variable_declarator assignment_pattern",
        parameter_lists: "formal_parameters",
        unordered_scopes: "class_body",
        inert: "escape_sequence hash_bang_line number regex string_fragment",
        readers: "question",
        number_types: "",
        constant_markers: "const",
        number_functions: "length size indexOf Number parseInt parseFloat",
        text_functions: "String trim toLowerCase toUpperCase toString toFixed",
        list_functions: "split map filter",
    },
    syntax: Syntax {
        blocks: Blocks::Braces,
        terminator: Terminator::OptionalSemicolon,
        top_level: TopLevel::Statements,
        operators: Operators::C_STYLE,
    },
    semantics: Semantics {
        typing: Typing::Dynamic,
        scoping: Scoping::Block,
        mutable_marker: None,
        freezes_captures: false,
        requires_return: false,
        forbids_fall_through: false,
    },
    imports: Some(Imports {
        unconditional: script::unconditional_imports,
        obsolete_kinds: &[],
        index_file: "index",
    }),
    idioms: Idioms {
        lengths: &["$.length"],
        number_conversions: &["Math.floor($)", "Math.abs($)", "Math.round($)", "Number($)"],
        text_conversions: &["$.trim()", "$.toLowerCase()"],
        letter_conversions: &["$.toLowerCase()"],
        math_headers: &[],
        parsers: &["Number($)"],
        list_parsers: &["$.map(Number)"],
        list_conversions: &["$.join(' ')", "$.join(', ')"],
        extremes: ["Math.max($, @)", "Math.min($, @)"],
        choice: "# ? $ : @",
        contains: Some("$.includes(@)"),
        singletons: &[],
        range: None,
        equal_texts: None,
        decimals: None,
        rounded: Some("$.toFixed(#)"),
        number_as_text: Some("$"),
        print: "console.log($);",
        print_value: [r#"console.log("@");"#, r#"" + $ + ""#],
        printers: &["console.log(", "console.table(", "process.stdout.write("],
        print_options: &[],
        joiner: "+",
        prompt: Some(("question", "''")),
        exit: None,
        counted_replace: None,
        mix_ups: "floor ceil round trunc, parseInt parseFloat, min max, some every, push unshift, \
            pop shift, splice slice, substr substring, indexOf lastIndexOf, toLowerCase \
            toUpperCase, replace replaceAll, of in",
        library_names: "true false Math Number String console parseFloat parseInt abs ceil filter \
            floor forEach includes indexOf join length log map max min pop push reduce replace \
            round shift slice sort splice split toFixed toLowerCase toString toUpperCase trim \
            unshift",
        wider_types: &[],
        specifiers_fit_any_width: false,
        has_booleans: true,
        has_strings: true,
        can_nest_quotes: true,
        pitfalls: &[Pitfall::AssignedConstant],
    },
    switch: Switch {
        prefix: "tw_",
        preamble: "",
        statement: Template::IF_ELSE,
        condition: Template::TERNARY,
        value: Template::TERNARY,
        same_type: None,
        default_value: |_| None,
        size_limit: None,
    },
    errors: |message| one_place_each(regex!(r"(?m)^(.+):(\d+)$"), message),
    costs: Costs { schemata_build: 200, plain_build: 200, fresh_run: 50, steps_in_a_run: 40_000 },
    mending: mending::MENDING,
    tracing: tracing::TRACING,
    mark_reads: reads::mark_reads,
    drivers: None,
    allowlist: allowlist::ALLOWLIST,
    rounding: Rounding {
        functions: "round",
        methods: "toFixed toPrecision toLocaleString",
        explicit_mode: None,
        other_values: |_, _| Vec::new(),
        around: [
            "(v => typeof v === 'number' && !Object.is(v, 0) ? v + $D + $S * Math.abs(v) : v)(",
            ")",
        ],
        helper: ["", ""],
        leading_kinds: &[],
    },
    assertion: "console.assert",
    assertion_setup: AssertionSetup::Throw { error: "Error", calls: &["console.assert"] },
    is_raised_by: is_thrown_by_name,
    end_of_input: None,
    calls: Some(calls::CALLS),
    browser: Some(Browser {
        path: "solution.js",
        slowdown: 1,
        needs_interpreter: false,
        prepare: browser::prepare,
        read_crash,
    }),
};
