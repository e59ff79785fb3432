//! Questions about a node of a syntax tree.
//!
//! The grammars have different names for one thing, but never one name for two things that matter
//! here. So the vocabularies of all languages are pooled, and a node need not know its language.

use std::sync::LazyLock;

use itertools::Itertools;

use crate::language::VOCABULARIES;
use crate::language::spec::Vocabulary;
use crate::language::syntax::Node;

type Kinds = LazyLock<Vec<&'static str>>;

pub static FUNCTIONS: Kinds = Kinds::new(|| pooled(|it| it.functions));
pub static LOOPS: Kinds = Kinds::new(|| pooled(|it| it.loops));
pub static IFS: Kinds = Kinds::new(|| pooled(|it| it.ifs));
pub static BLOCKS: Kinds = Kinds::new(|| pooled(|it| it.blocks));
pub static CASES: Kinds = Kinds::new(|| pooled(|it| it.cases));
pub static DECLARATIONS: Kinds = Kinds::new(|| pooled(|it| it.declarations));
pub static FIXED_STATEMENTS: Kinds = Kinds::new(|| pooled(|it| it.fixed_statements));
pub static BINARIES: Kinds = Kinds::new(|| pooled(|it| it.binaries));
pub static ASSIGNMENTS: Kinds = Kinds::new(|| pooled(|it| it.assignments));
pub static CALLS: Kinds = Kinds::new(|| pooled(|it| it.calls));
pub static MEMBERS: Kinds = Kinds::new(|| pooled(|it| it.members));
pub static SUBSCRIPTS: Kinds = Kinds::new(|| pooled(|it| it.subscripts));
pub static NUMBERS: Kinds = Kinds::new(|| pooled(|it| it.numbers));
pub static STRINGS: Kinds = Kinds::new(|| pooled(|it| it.strings));
pub static CHARACTERS: Kinds = Kinds::new(|| pooled(|it| it.characters));
pub static INTERPOLATIONS: Kinds = Kinds::new(|| pooled(|it| it.interpolations));
pub static PATTERNS: Kinds = Kinds::new(|| pooled(|it| it.patterns));
pub static DECLARERS: Kinds = Kinds::new(|| pooled(|it| it.declarers));
pub static PARAMETER_LISTS: Kinds = Kinds::new(|| pooled(|it| it.parameter_lists));
pub static UNORDERED_SCOPES: Kinds = Kinds::new(|| pooled(|it| it.unordered_scopes));
pub static INERT: Kinds = Kinds::new(|| pooled(|it| it.inert));

pub static READERS: Kinds = Kinds::new(|| pooled(|it| it.readers));
pub static NUMBER_TYPES: Kinds = Kinds::new(|| pooled(|it| it.number_types));
pub static CONSTANT_MARKERS: Kinds = Kinds::new(|| pooled(|it| it.constant_markers));
pub static NUMBER_FUNCTIONS: Kinds = Kinds::new(|| pooled(|it| it.number_functions));
pub static TEXT_FUNCTIONS: Kinds = Kinds::new(|| pooled(|it| it.text_functions));
pub static LIST_FUNCTIONS: Kinds = Kinds::new(|| pooled(|it| it.list_functions));

fn pooled(list: fn(&Vocabulary) -> &'static str) -> Vec<&'static str> {
    VOCABULARIES.iter().map(list).flat_map(str::split_whitespace).sorted().dedup().collect()
}

pub const COMPARISONS: &[&str] = &["<", "<=", ">", ">=", "==", "!=", "===", "!=="];
pub const ORDERS: &[&str] = &["<", "<=", ">", ">="];
pub const ARITHMETIC: &[&str] = &["+", "-", "*", "/", "//", "%", "**"];
pub const CONNECTIVES: &[&str] = &["and", "or", "&&", "||"];

const JUMPS: &[&str] = &["break", "continue", "return", "throw", "raise", "goto", "yield"];

/// An operator with its two operands.
#[derive(Clone, Copy)]
pub struct Operation<'t> {
    pub left: Node<'t>,
    pub sign: Node<'t>,
    pub right: Node<'t>,
}

impl<'t> Operation<'t> {
    pub fn texts(self) -> [&'t str; 3] {
        [self.left, self.sign, self.right].map(Node::text)
    }
}

/// The operations of a node: usually one, but two in `0 <= i < n` where comparisons can be chained.
pub fn operations(node: Node<'_>) -> Vec<Operation<'_>> {
    // A `token_tree` holds the unparsed arguments of a macro.
    if !node.is_any(&BINARIES) && !node.is_any(&ASSIGNMENTS) && node.kind() != "token_tree" {
        return Vec::new();
    }
    let triples = node.children().tuple_windows();
    let triples = triples.map(|(left, sign, right)| Operation { left, sign, right });
    triples.filter(|it| it.left.is_named() && !it.sign.is_named() && it.right.is_named()).collect()
}

/// The operation that a node is, if its sign is one of `signs`.
pub fn operation<'t>(node: Node<'t>, signs: &[&str]) -> Option<Operation<'t>> {
    let first = operations(node).into_iter().next().filter(|_| node.kind() != "token_tree");
    first.filter(|operation| operation.sign.is_any(signs))
}

pub fn is_operation(node: Node, signs: &[&str]) -> bool {
    operation(node, signs).is_some()
}

/// Whether an expression is a comparison, or several joined by `and` and `or`.
pub fn is_test(node: Node) -> bool {
    is_operation(node, COMPARISONS) || is_operation(node, CONNECTIVES)
}

pub fn is_variable_or_item(node: Node) -> bool {
    node.is_name() || node.is_any(&SUBSCRIPTS)
}

/// Whether the parent or the grandparent of `node` is a loop.
pub fn is_just_below_a_loop(node: Node) -> bool {
    node.ancestors().take(2).any(|it| it.is_any(&LOOPS))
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
    let is_body = |node: Node| node.is_any(&BLOCKS) || node.is_any(&CASES);
    core.is_any(&IFS) || core.is_any(&LOOPS) || statement.descendants().any(is_body)
}

/// Whether a statement neither holds others, nor declares, nor jumps.
pub fn is_simple(statement: Node) -> bool {
    !is_compound(statement) && !statement.is_any(&DECLARATIONS) && jump(statement).is_none()
}

/// The condition of an `if`, a loop or a conditional expression, without its brackets.
pub fn condition(node: Node<'_>) -> Option<Node<'_>> {
    let condition = match node.kind() {
        "switch_statement" | "switch_expression" => None,
        "if_clause" => node.named_children().next(),
        "conditional_expression" => node.field("condition").or(node.named_children().nth(1)),
        _ => node.field("condition"),
    };
    let non_expressions = ["empty_statement", "let_condition", "let_chain"];
    condition.map(unbracketed).filter(|it| it.is_named() && !it.is_any(&non_expressions))
}

/// The `i++` of a `for` loop.
pub fn loop_step(node: Node<'_>) -> Option<Node<'_>> {
    node.field("update").or(node.field("increment"))
}

/// The `else` or `elif` parts of an `if`, down to the last.
pub fn alternatives(statement: Node<'_>) -> Vec<Node<'_>> {
    let mut found = Vec::new();
    for part in core(statement).children().filter(|it| it.field_name() == "alternative") {
        let is_else_if = |inner: &Node| part.kind() == "else_clause" && inner.is_any(&IFS);
        let branch = part.named_children().next().filter(is_else_if).unwrap_or(part);
        found.push(branch);
        if branch.is_any(&IFS) {
            found.extend(alternatives(branch));
        }
    }
    found
}

/// The last name of what is called or of a member, such as `floor` in `Math.floor(x)`.
pub fn last_name(node: Node<'_>) -> Option<Node<'_>> {
    let named = node.field("function").filter(|_| node.is_any(&CALLS)).unwrap_or(node);
    let parts = ["name", "attribute", "property", "field"];
    parts.iter().find_map(|part| named.field(part)).or(Some(named).filter(|name| name.is_name()))
}

/// Whether `node` calls a function or a method that has one of `names`.
pub fn is_call_of(node: Node, names: &[&str]) -> bool {
    node.is_any(&CALLS) && last_name(node).is_some_and(|name| names.contains(&name.text()))
}

/// The `x` of `x.f()`.
pub fn receiver(call: Node<'_>) -> Option<Node<'_>> {
    let member = call.field("function").filter(|it| it.is_any(&MEMBERS));
    let receiver = member.and_then(|it| it.named_children().next()).or(call.field("object"));
    receiver.filter(|_| call.is_any(&CALLS))
}

pub fn arguments(call: Node<'_>) -> Vec<Node<'_>> {
    let list = call.field("arguments").filter(|list| list.kind() != "generator_expression");
    list.into_iter().flat_map(Node::named_children).collect()
}

/// The function that `node` is in.
pub fn function_of(node: Node<'_>) -> Option<Node<'_>> {
    node.ancestors().find(|ancestor| ancestor.is_any(&FUNCTIONS))
}

/// The loop that a `continue` inside `node` would belong to.
pub fn loop_around(node: Node<'_>) -> Option<Node<'_>> {
    let nearest = node.ancestors().find(|it| it.is_any(&LOOPS) || it.is_any(&FUNCTIONS));
    nearest.filter(|found| found.is_any(&LOOPS))
}

/// Whether an expression is assigned to.
pub fn is_target(node: Node) -> bool {
    node.parent().is_some_and(|parent| {
        let steps = parent.children().any(|sign| sign.is_any(&["++", "--"]));
        let assigns = parent.is_any(&ASSIGNMENTS) && node.field_name() == "left";
        steps || assigns || parent.kind() == "pattern_list"
    })
}

/// The node's text, in brackets if an operator beside it could otherwise split it.
pub fn bracketed(node: Node) -> String {
    let atoms = [&CALLS, &MEMBERS, &SUBSCRIPTS, &NUMBERS, &STRINGS];
    let is_atom = node.is_name() || atoms.iter().any(|kinds| node.is_any(kinds));
    let is_whole = is_atom || node.kind() == "parenthesized_expression";
    if is_whole { node.text().into() } else { format!("({})", node.text()) }
}
