//! Rust.

mod allowlist;
mod mending;
mod reads;
mod tracing;

use std::ops::Range;

use crate::language::spec::*;
use crate::language::syntax::Node;
use crate::text::regex;

pub const SPEC: Spec = Spec {
    id: "rust",
    name: "Rust",
    extensions: &["rs"],
    required_stem: |_| None,
    signature: (5, r"fn main\s*\("),
    comment: c_style_comment,
    vocabulary: Vocabulary {
        functions: "function_item closure_expression",
        loops: "for_expression while_expression loop_expression",
        ifs: "if_expression",
        blocks: "block",
        cases: "",
        declarations: "let_declaration",
        fixed_statements: "",
        binaries: "binary_expression",
        assignments: "assignment_expression compound_assignment_expr",
        calls: "call_expression",
        members: "field_expression",
        subscripts: "index_expression",
        numbers: "integer_literal float_literal",
        strings: "string_literal",
        characters: "char_literal",
        interpolations: "",
        patterns: "tuple_pattern mut_pattern reference_pattern tuple_struct_pattern",
        declarers: "",
        parameter_lists: "parameters closure_parameters",
        unordered_scopes: "declaration_list",
        inert: "escape_sequence label lifetime metavariable shebang string_content \
            fragment_specifier",
        readers: "read_line",
        number_types: "i32 i64 u32 u64 usize isize f32 f64",
        constant_markers: "",
        number_functions: "len count parse",
        text_functions: "to_string trim",
        list_functions: "collect",
    },
    syntax: Syntax {
        blocks: Blocks::Expressions,
        terminator: Terminator::Semicolon,
        top_level: TopLevel::Declarations,
        operators: Operators::C_STYLE,
    },
    semantics: Semantics {
        typing: Typing::Inferred,
        scoping: Scoping::Block,
        mutable_marker: Some("mut"),
        freezes_captures: false,
        requires_return: true,
        forbids_fall_through: false,
    },
    imports: None,
    idioms: Idioms {
        lengths: &["$.len()", "$.len()", "$.len()"],
        number_conversions: &[],
        text_conversions: &["$.trim()"],
        letter_conversions: &["$.to_ascii_lowercase()"],
        math_headers: &[],
        parsers: &[],
        list_parsers: &[],
        list_conversions: &[],
        extremes: ["$.max(@)", "$.min(@)"],
        choice: "if # { $ } else { @ }",
        contains: Some("$.contains(&@)"),
        singletons: &[],
        range: None,
        equal_texts: None,
        decimals: Some(":.#"),
        rounded: None,
        number_as_text: None,
        print: "println!($);",
        print_value: [r#"println!("@", $);"#, "{}"],
        printers: &["println!", "print!", "writeln!", "write!"],
        print_options: &[],
        joiner: "+",
        prompt: None,
        exit: None,
        counted_replace: Some("replacen"),
        mix_ups: "floor ceil round, min max, any all, print println, .. ..=, remove swap_remove",
        library_names: "",
        wider_types: &[("i32", "i64"), ("u32", "u64"), ("f32", "f64")],
        specifiers_fit_any_width: false,
        has_booleans: true,
        has_strings: true,
        can_nest_quotes: true,
        pitfalls: &[],
    },
    switch: Switch {
        prefix: "crate::turnwise_switch::",
        preamble: "",
        statement: Template(["\n{", "if @ {$}", "\nelse if @ {$}", "\nelse {$}", "\n}"]),
        condition: ASSIGNING,
        value: ASSIGNING,
        same_type: None,
        default_value: |_| None,
        size_limit: None,
    },
    errors,
    costs: Costs { schemata_build: 1200, plain_build: 500, fresh_run: 1, steps_in_a_run: 40_000 },
    mending: mending::MENDING,
    tracing: tracing::TRACING,
    mark_reads: reads::mark_reads,
    drivers: Some(Drivers { empty: "fn main() {}", without_main: with_main_renamed }),
    allowlist: allowlist::ALLOWLIST,
    rounding: Rounding {
        functions: "",
        methods: "",
        explicit_mode: None,
        other_values: rounded_values,
        around: ["(", ").tw_nudge()"],
        helper: ["", NUDGE],
        leading_kinds: &[],
    },
    assertion: "assert!",
    assertion_setup: AssertionSetup::Rewrite(|text| {
        regex!(r"\bdebug_(assert\w*!)").replace_all(text, "$1").into()
    }),
    is_raised_by,
    end_of_input: None,
    calls: None,
    browser: None,
};

const NUDGE: &str = "trait TwNudge { fn tw_nudge(self) -> Self; }
                impl TwNudge for f64 {
                    fn tw_nudge(self) -> f64 { if self == 0.0 { 0.0 } else { self + $D + $S * self.abs() } }
                }
                impl TwNudge for f32 { fn tw_nudge(self) -> f32 { self + $F * self.abs() } }";

/// Each branch assigns its value, since rustc would blame only one of several with the wrong type.
const ASSIGNING: Template = Template([
    "({let tw; ",
    "if @ {tw = $;}",
    "\nelse if @ {tw = $;}",
    "\nelse {tw = $;}",
    "\ntw})",
]);

/// An error has several lines: a value that a mutant has moved is missed elsewhere.
fn errors(message: &str) -> ErrorPlaces<'_> {
    let pattern = regex!(r"(?m)(?:(?:-->|:::) (.+):|^ *)(\d+)(?::\d+$| \|)");
    let places = |error| {
        let mut path = None;
        let places = pattern.captures_iter(error).filter_map(|found| {
            path = found.get(1).or(path);
            Some((path?.as_str(), found.get(2)?.as_str()))
        });
        places.collect()
    };
    message.split("\nerror").map(places).collect()
}

/// A macro's arguments are only tokens, and its format says which of them it rounds.
fn rounded_values(node: Node, changes: &mut Changes) -> Vec<Range<usize>> {
    let end = node.end();
    let tokens: Vec<Node> = node.children().collect();
    let rounds =
        tokens.windows(2).filter(|pair| pair[0].text() == "." && pair[1].text() == "round");
    changes.extend(rounds.map(|pair| (pair[1].start()..pair[1].start(), "tw_nudge().".into())));
    let format = tokens.iter().position(|token| token.kind() == "string_literal");
    let Some(format) = format.filter(|_| node.kind() == "token_tree") else { return Vec::new() };
    let arguments = tokens[format + 1..tokens.len() - 1].split(|token| token.text() == ",");
    let arguments: Vec<&[Node]> = arguments.filter(|tokens| !tokens.is_empty()).collect();
    let (mut values, mut next) = (Vec::new(), 0);
    for placeholder in regex!(r"\{\{|\{(\w*)(:[^}]*)?\}").captures_iter(tokens[format].text()) {
        let Some(name) = placeholder.get(1).map(|name| name.as_str()) else { continue };
        let position = if name.is_empty() { Some(next) } else { name.parse().ok() };
        next += usize::from(name.is_empty());
        if !placeholder[0].contains('.') {
            continue;
        }
        match position.and_then(|position| arguments.get(position)) {
            Some(value) => values.push(value[0].start()..value[value.len() - 1].end()),
            None => {
                let comma = if tokens[tokens.len() - 2].text() == "," { "" } else { "," };
                let named = (end - 1..end - 1, format!("{comma} {name} = {name}.tw_nudge()"));
                if !changes.contains(&named) {
                    changes.push(named);
                }
            }
        }
    }
    values
}

fn is_raised_by(message: &str, code: &str) -> bool {
    let Some(text) = message.strip_prefix("panic: ") else { return false };
    let [line, statement] = ['\n', ';'].map(|end| code.split(end).next().unwrap_or_default());
    let mut literals = regex!(r#""([^"{\\]*)(?:[^"\\]|\\.)*""#).captures_iter(statement);
    text.starts_with("explicit panic")
        || regex!(r"(assert\w*|panic)!").is_match(line)
            && literals.any(|literal| text.starts_with(&literal[1]))
}
