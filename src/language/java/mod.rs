//! Java.

mod allowlist;
mod mending;
mod reads;
mod tracing;

use crate::language::spec::*;
use crate::language::syntax::Node;
use crate::text::regex;

pub const SPEC: Spec = Spec {
    id: "java",
    name: "Java",
    extensions: &["java"],
    required_stem: class_name,
    signature: (4, r"System\.(out|in)\b"),
    comment: c_style_comment,
    vocabulary: Vocabulary {
        functions: "method_declaration constructor_declaration lambda_expression",
        loops: "for_statement enhanced_for_statement while_statement do_statement",
        ifs: "if_statement",
        blocks: "block",
        cases: "switch_block_statement_group",
        declarations: "local_variable_declaration",
        fixed_statements: "labeled_statement",
        binaries: "binary_expression",
        assignments: "assignment_expression",
        calls: "method_invocation",
        members: "field_access",
        subscripts: "array_access",
        numbers: "decimal_integer_literal decimal_floating_point_literal",
        strings: "string_literal",
        characters: "character_literal",
        interpolations: "",
        patterns: "",
        declarers: "variable_declarator",
        parameter_lists: "formal_parameters",
        unordered_scopes: "class_body",
        inert: "escape_sequence multiline_string_fragment string_fragment character_literal",
        readers: "next nextDouble nextInt nextLine nextLong readLine",
        number_types: "int long short byte double float Integer Long Double",
        constant_markers: "final",
        number_functions: "length size parseDouble nextInt",
        text_functions: "nextLine readLine",
        list_functions: "split toList collect",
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
        freezes_captures: true,
        requires_return: true,
        forbids_fall_through: false,
    },
    imports: None,
    idioms: Idioms {
        lengths: &["$.size()", "$.length", "$.length()"],
        number_conversions: &["(double) $", "(long) $", "(int) $", "Math.abs($)"],
        text_conversions: &["$.trim()", "$.toLowerCase()"],
        letter_conversions: &["Character.toLowerCase($)"],
        math_headers: &[],
        parsers: &[],
        list_parsers: &[],
        list_conversions: &["String.join(\" \", $)"],
        extremes: ["Math.max($, @)", "Math.min($, @)"],
        choice: "# ? $ : @",
        contains: Some("$.contains(@)"),
        singletons: &[],
        range: None,
        equal_texts: Some("$.equals(@)"),
        decimals: None,
        rounded: Some("String.format(\"%.#f\", $)"),
        number_as_text: Some("$"),
        print: "System.out.println($);",
        print_value: [r#"System.out.println("@");"#, r#"" + $ + ""#],
        printers: &["System.out.print", "IO.print"],
        print_options: &[],
        joiner: "+",
        prompt: None,
        exit: None,
        counted_replace: None,
        mix_ups: "floor ceil round, min max, print println, next nextLine, add set, replace \
            replaceFirst, indexOf lastIndexOf, equals equalsIgnoreCase contains, toLowerCase \
            toUpperCase",
        library_names: "",
        wider_types: &[("int", "long"), ("int", "double"), ("float", "double")],
        specifiers_fit_any_width: true,
        has_booleans: true,
        has_strings: true,
        can_nest_quotes: true,
        pitfalls: &[],
    },
    switch: Switch {
        prefix: "turnwiseswitch.TurnwiseSwitch.",
        preamble: "",
        statement: Template::IF_ELSE,
        condition: Template::TERNARY,
        value: Template::TERNARY,
        same_type: None,
        default_value,
        // A method may have 64 KB of byte code, and the student's own has to fit too.
        size_limit: Some(40_000),
    },
    errors: |message| one_place_each(regex!(r"(?m)^(.+):(\d+): error"), message),
    costs: Costs { schemata_build: 900, plain_build: 200, fresh_run: 50, steps_in_a_run: 40_000 },
    mending: mending::MENDING,
    tracing: tracing::TRACING,
    mark_reads: reads::mark_reads,
    drivers: Some(Drivers {
        empty: "class TwDriver { public static void main(String[] arguments) {} }",
        // The launcher is told which class to start.
        without_main: |tree| tree.text().into(),
    }),
    allowlist: allowlist::ALLOWLIST,
    rounding: Rounding {
        functions: "printf format formatted round rint",
        methods: "",
        explicit_mode: None,
        other_values: |_, _| Vec::new(),
        around: ["TwNudge.of(", ")"],
        helper: ["", NUDGE],
        leading_kinds: &[],
    },
    assertion: "assert",
    assertion_setup: AssertionSetup::Throw { error: "AssertionError", calls: &[] },
    is_raised_by: is_thrown_by_name,
    end_of_input: Some("NoSuchElementException"),
    calls: None,
    browser: None,
};

/// That of the public class, or else of the first.
fn class_name(text: &str) -> Option<&str> {
    let classes = regex!(r"(?m)^\s*(?:public\s+)?(?:final\s+)?class\s+(\w+)").captures_iter(text);
    Some(classes.min_by_key(|found| !found[0].contains("public"))?.get(1)?.as_str())
}

fn default_value(declarator: Node) -> Option<&'static str> {
    let statement = declarator.parent().filter(|it| it.kind() == "local_variable_declaration")?;
    let value = match statement.field("type")?.kind() {
        _ if declarator.field("dimensions").is_some() => "null",
        "integral_type" | "floating_point_type" => "0",
        "boolean_type" => "false",
        _ => "null",
    };
    (!statement.text().starts_with("final")).then_some(value)
}

const NUDGE: &str = "class TwNudge {
                    static double of(double v) { return v == 0 ? 0 : v + $D + $S * Math.abs(v); }
                    static float of(float v) { return (float) (v + $F * Math.abs(v)); }
                    static Double of(Double v) { return v == null ? v : (Double) of((double) v); }
                    static char of(char v) { return v; }
                    static int of(int v) { return v; }
                    static long of(long v) { return v; }
                    static <T> T of(T v) { return v; }
                }";
