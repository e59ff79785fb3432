//! What a node of a syntax tree is. The grammars have different names for one thing, but never
//! one name for two things that matter here, so each list serves all languages.

use crate::syntax::Node;

pub const FUNCTIONS: &[&str] = &[
    "function_definition",
    "function_declaration",
    "function_expression",
    "function_item",
    "method_definition",
    "method_declaration",
    "constructor_declaration",
    "local_function_statement",
    "arrow_function",
    "lambda",
    "lambda_expression",
    "closure_expression",
];

pub const LOOPS: &[&str] = &[
    "for_statement",
    "for_in_statement",
    "foreach_statement",
    "enhanced_for_statement",
    "for_range_loop",
    "while_statement",
    "do_statement",
    "for_expression",
    "while_expression",
    "loop_expression",
];

pub const IFS: &[&str] = &["if_statement", "if_expression"];

pub const BLOCKS: &[&str] = &["block", "statement_block", "compound_statement"];

/// The statements under one label of a `switch`.
pub const CASES: &[&str] = &[
    "switch_case",
    "switch_default",
    "switch_block_statement_group",
    "switch_section",
    "case_statement",
];

/// Statements that declare variables.
pub const DECLARATIONS: &[&str] = &[
    "lexical_declaration",
    "variable_declaration",
    "local_variable_declaration",
    "local_declaration_statement",
    "declaration",
    "let_declaration",
];

pub const BINARIES: &[&str] =
    &["binary_expression", "binary_operator", "boolean_operator", "comparison_operator"];

pub const ASSIGNMENTS: &[&str] = &[
    "assignment",
    "augmented_assignment",
    "assignment_expression",
    "augmented_assignment_expression",
    "compound_assignment_expr",
];

pub const CALLS: &[&str] =
    &["call", "call_expression", "method_invocation", "invocation_expression"];

pub const MEMBERS: &[&str] = &[
    "attribute",
    "member_expression",
    "field_access",
    "member_access_expression",
    "field_expression",
];

pub const SUBSCRIPTS: &[&str] = &[
    "subscript",
    "subscript_expression",
    "array_access",
    "element_access_expression",
    "index_expression",
];

pub const NUMBERS: &[&str] = &[
    "integer",
    "float",
    "number",
    "number_literal",
    "integer_literal",
    "real_literal",
    "float_literal",
    "decimal_integer_literal",
    "decimal_floating_point_literal",
];

pub const STRINGS: &[&str] =
    &["string", "template_string", "string_literal", "interpolated_string_expression"];

pub const CHARACTERS: &[&str] = &["char_literal", "character_literal"];

/// An expression inside a string.
pub const INTERPOLATIONS: &[&str] = &["interpolation", "template_substitution"];

pub const COMPARISONS: &[&str] = &["<", "<=", ">", ">=", "==", "!=", "===", "!=="];
pub const ARITHMETIC: &[&str] = &["+", "-", "*", "/", "//", "%", "**"];
pub const CONNECTIVES: &[&str] = &["and", "or", "&&", "||"];

/// Names that read from standard input, in any of the languages.
pub const READERS: &[&str] = &[
    "Read",
    "ReadKey",
    "ReadLine",
    "cin",
    "fgets",
    "getchar",
    "getline",
    "gets",
    "input",
    "next",
    "nextDouble",
    "nextInt",
    "nextLine",
    "nextLong",
    "question",
    "readLine",
    "read_line",
    "readline",
    "scanf",
];

const JUMPS: &[&str] = &["break", "continue", "return", "throw", "raise", "goto", "yield"];

/// An operator with its two operands.
#[derive(Clone, Copy)]
pub struct Operation<'t> {
    pub left: Node<'t>,
    pub sign: Node<'t>,
    pub right: Node<'t>,
}

/// The operations of a node: one as a rule, but two in Python's `0 <= i < n`.
pub fn operations(node: Node<'_>) -> Vec<Operation<'_>> {
    // Rust's grammar leaves the arguments of a macro as a row of tokens.
    if !node.is_any(BINARIES) && !node.is_any(ASSIGNMENTS) && node.kind() != "token_tree" {
        return Vec::new();
    }
    let children: Vec<Node> = node.children().collect();
    let triples =
        children.windows(3).map(|row| Operation { left: row[0], sign: row[1], right: row[2] });
    triples.filter(|it| it.left.is_named() && !it.sign.is_named() && it.right.is_named()).collect()
}

/// The operation that a node is, if its sign is one of `signs`.
pub fn operation<'t>(node: Node<'t>, signs: &[&str]) -> Option<Operation<'t>> {
    let first = operations(node).into_iter().next().filter(|_| node.kind() != "token_tree");
    first.filter(|operation| operation.sign.is_any(signs))
}

/// Whether an expression is a comparison, or several joined by `and` and `or`.
pub fn is_test(node: Node) -> bool {
    operation(node, COMPARISONS).is_some() || operation(node, CONNECTIVES).is_some()
}

/// What stands in any number of brackets.
pub fn unbracketed(mut node: Node<'_>) -> Node<'_> {
    while node.is_any(&["parenthesized_expression", "condition_clause", "argument"])
        && let Some(inner) = node.named_children().last()
    {
        node = inner;
    }
    node
}

/// What a statement consists of, where it is an expression.
pub fn core(statement: Node<'_>) -> Node<'_> {
    let inner = statement.named_children().next();
    inner.filter(|_| statement.kind() == "expression_statement").unwrap_or(statement)
}

/// Such as `break`, for a statement after which the next one does not run.
pub fn jump(statement: Node<'_>) -> Option<&str> {
    statement.tokens().next().map(Node::text).filter(|word| JUMPS.contains(word))
}

/// Whether a statement holds other statements.
pub fn is_compound(statement: Node) -> bool {
    let core = core(statement);
    core.is_any(IFS)
        || core.is_any(LOOPS)
        || statement.descendants().any(|node| node.is_any(BLOCKS) || node.is_any(CASES))
}

/// The condition of an `if`, a loop or a conditional expression, without its brackets.
pub fn condition(node: Node<'_>) -> Option<Node<'_>> {
    let condition = match node.kind() {
        "switch_statement" | "switch_expression" => None,
        "if_clause" => node.named_children().next(),
        "conditional_expression" => node.field("condition").or(node.named_children().nth(1)),
        _ => node.field("condition"),
    };
    let is_expression = |node: &Node| {
        node.is_named() && !node.is_any(&["empty_statement", "let_condition", "let_chain"])
    };
    condition.map(unbracketed).filter(is_expression)
}

/// The `else` or `elif` parts of an `if`, down to the last.
pub fn alternatives(statement: Node<'_>) -> Vec<Node<'_>> {
    let mut found = Vec::new();
    for part in core(statement).children().filter(|it| it.field_name() == "alternative") {
        let is_else_if = |inner: &Node| part.kind() == "else_clause" && inner.is_any(IFS);
        let branch = part.named_children().next().filter(is_else_if).unwrap_or(part);
        found.push(branch);
        if branch.is_any(IFS) {
            found.extend(alternatives(branch));
        }
    }
    found
}

/// The last name of what is called or of a member, such as `floor` in `Math.floor(x)`.
pub fn last_name(node: Node<'_>) -> Option<Node<'_>> {
    let named = node.field("function").filter(|_| node.is_any(CALLS)).unwrap_or(node);
    let parts = ["name", "attribute", "property", "field"];
    parts.iter().find_map(|part| named.field(part)).or(Some(named).filter(|name| name.is_name()))
}

/// Whether `node` calls a function or a method that has one of `names`.
pub fn is_call_of(node: Node, names: &[&str]) -> bool {
    node.is_any(CALLS) && last_name(node).is_some_and(|name| names.contains(&name.text()))
}

pub fn arguments(call: Node<'_>) -> Vec<Node<'_>> {
    let list = call.field("arguments").filter(|list| list.kind() != "generator_expression");
    list.into_iter().flat_map(Node::named_children).collect()
}

/// The function that `node` is in.
pub fn function_of(node: Node<'_>) -> Option<Node<'_>> {
    node.ancestors().find(|ancestor| ancestor.is_any(FUNCTIONS))
}

/// The loop that a `continue` inside `node` would belong to.
pub fn loop_around(node: Node<'_>) -> Option<Node<'_>> {
    let nearest = node.ancestors().find(|it| it.is_any(LOOPS) || it.is_any(FUNCTIONS));
    nearest.filter(|found| found.is_any(LOOPS))
}

/// Whether a token is a part of a string literal.
pub fn is_quoted(token: Node) -> bool {
    token.parent().is_some_and(|parent| parent.is_any(STRINGS))
}

/// Whether an expression is assigned to.
pub fn is_target(node: Node) -> bool {
    node.parent().is_some_and(|parent| {
        let steps = parent.children().any(|sign| sign.is_any(&["++", "--"]));
        let assigns = parent.is_any(ASSIGNMENTS) && node.field_name() == "left";
        steps || assigns || parent.kind() == "pattern_list"
    })
}

/// The node's text, in brackets unless it holds together by itself.
pub fn bracketed(node: Node) -> String {
    let is_whole =
        [CALLS, MEMBERS, SUBSCRIPTS, NUMBERS, STRINGS].iter().any(|kinds| node.is_any(kinds));
    if is_whole || node.is_name() || node.kind() == "parenthesized_expression" {
        node.text().to_owned()
    } else {
        format!("({})", node.text())
    }
}
