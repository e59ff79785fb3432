//! A conversion that was left out, such as `int(…)`, a cast or `.lower()`.

use crate::check::Language;
use crate::locate::code::Code;
use crate::locate::code::nodes::{
    self, ARITHMETIC, BINARIES, CALLS, INTERPOLATIONS, LOOPS, MEMBERS, NUMBERS, STRINGS, SUBSCRIPTS,
};
use crate::locate::code::sorts::Sort;
use crate::locate::code::variables::{is_use, value_of};
use crate::locate::edit::{Edit, Kind};
use crate::syntax::Node;

/// Functions that keep their argument for later, or count up to it.
const TAKE_NUMBERS: &[&str] = &["append", "add", "push", "unshift", "range"];

/// A pattern of the dialect, after its oddness.
type Conversion = (u8, &'static str);

/// An expression that may lack one.
struct Value<'t> {
    node: Node<'t>,
    parent: Node<'t>,
    sort: Sort,
    /// Whether a variable gets it.
    is_stored: bool,
    is_literal: bool,
}

pub fn add(code: &Code, edits: &mut Vec<Edit>) {
    for node in code.root.descendants().filter(|node| node.is_named()) {
        let Some(parent) = node.parent() else { continue };
        let is_part = [BINARIES, LOOPS, MEMBERS, SUBSCRIPTS].iter().any(|it| parent.is_any(it));
        let value = Value {
            node,
            parent,
            sort: code.variables.sort_of(node),
            is_stored: !is_part && value_of(parent) == Some(node),
            is_literal: node.is_any(NUMBERS) || node.is_any(STRINGS),
        };
        let families = [of_number, of_letter, of_printed_list, to_number, to_numbers, of_text];
        for (oddness, pattern) in families.iter().flat_map(|family| family(code, &value)) {
            let has_brackets = pattern.contains("($)");
            let inner = if has_brackets { node.text().to_owned() } else { nodes::bracketed(node) };
            edits.push(Edit::replacing(Kind::Value, oddness, node, pattern.replace('$', &inner)));
        }
    }
}

/// Each of `patterns`, if they `apply`.
fn all_if(apply: bool, oddness: u8, patterns: &[&'static str]) -> Vec<Conversion> {
    patterns.iter().filter(|_| apply).map(|&pattern| (oddness, pattern)).collect()
}

fn of_number(code: &Code, value: &Value) -> Vec<Conversion> {
    let Value { node, parent, sort, is_stored, is_literal } = *value;
    // A cast of the first operand decides how a product or a quotient is worked out.
    let leads =
        nodes::operation(parent, &["/", "*"]).is_some_and(|it| it.left == node) && !is_literal;
    let divides = nodes::operation(node, &["/"]).is_some();
    let [is_calculation, is_operand] =
        [node, parent].map(|it| nodes::operation(it, ARITHMETIC).is_some());
    let conversion = |&pattern: &&'static str| {
        let is_cast = pattern.starts_with('(');
        let drops_sign = is_calculation && !is_operand && pattern.to_lowercase().contains("abs");
        let oddness = if is_cast && leads {
            3
        } else if divides && (!is_cast || pattern.starts_with("(int)"))
            || drops_sign && node.text().contains('-')
        {
            4
        } else if drops_sign && is_stored {
            5
        } else {
            return None;
        };
        (sort.may_be(Sort::Number) && is_declared(code, pattern, node))
            .then_some((oddness, pattern))
    };
    code.dialect.number_conversions.iter().filter_map(conversion).collect()
}

/// C knows `fabs` only from its header. It guesses at `abs`, but not at the start of a `for`.
fn is_declared(code: &Code, pattern: &str, place: Node) -> bool {
    if !matches!(code.dialect.language, Language::C | Language::Cpp) || !pattern.contains("abs") {
        return true;
    }
    let has_header = code.text.contains("math") || code.text.contains("bits/");
    let starts_loop = place.ancestors().any(|it| it.field_name() == "initializer");
    !starts_loop && (has_header || pattern.starts_with("abs"))
}

fn of_letter(code: &Code, &Value { node, parent, sort, .. }: &Value) -> Vec<Conversion> {
    let is_equated = nodes::operation(parent, &["==", "!=", "===", "!=="]).is_some();
    let is_item = node.is_any(SUBSCRIPTS) || node.is_any(CALLS) && node.text().contains("At(");
    let is_letter = is_item && sort.may_be(Sort::Letter) || is_use(node) && sort == Sort::Letter;
    all_if(is_equated && is_letter, 4, code.dialect.letter_conversions)
}

fn of_printed_list(code: &Code, &Value { node, parent, sort, .. }: &Value) -> Vec<Conversion> {
    let is_list = is_use(node) && matches!(sort, Sort::List | Sort::Array);
    // Before Python 3.12, a string cannot hold another in the same quotes.
    let is_in_string = parent.is_any(INTERPOLATIONS) && !code.dialect.is(Language::Python);
    let is_argument = parent.kind().starts_with("argument");
    let is_printed = is_in_string || is_argument && node.ancestors().any(|it| code.is_print(it));
    all_if(is_list && is_printed, 3, code.dialect.list_conversions)
}

/// For a text that stands where a number may be meant.
fn to_number(code: &Code, value: &Value) -> Vec<Conversion> {
    let Value { node, parent, sort, is_stored, is_literal } = *value;
    let is_operand = parent.is_any(BINARIES) && is_use(node);
    let is_number = |side: Node| code.variables.sort_of(side) == Sort::Number;
    let is_item_beside_number = node.is_any(SUBSCRIPTS)
        && parent.is_any(BINARIES)
        && parent.named_children().any(is_number);
    let is_taken = parent.field_name() == "arguments"
        && parent.parent().is_some_and(|call| nodes::is_call_of(call, TAKE_NUMBERS));
    let is_used = is_stored || is_operand || is_item_beside_number || is_taken;
    // A variable that is taken for a number only because of its use may still hold a text.
    let is_guessed =
        is_use(node) && code.variables.named(node).is_some_and(|it| it.initial.is_none());
    let may_be_text = !is_literal && (sort.may_be(Sort::Text) || is_guessed && !is_stored);
    // Fractions are rarer than whole numbers, so they are tried only where the text is read.
    let parsers = code.dialect.parsers.iter().take(if is_operand { 1 } else { usize::MAX });
    (4..).zip(parsers.copied()).filter(|_| is_used && may_be_text).collect()
}

/// For the words of a line.
fn to_numbers(code: &Code, value: &Value) -> Vec<Conversion> {
    let is_split = nodes::is_call_of(value.node, &["split"]);
    all_if(value.is_stored && is_split, 4, code.dialect.list_parsers)
}

fn of_text(code: &Code, &Value { sort, is_stored, is_literal, .. }: &Value) -> Vec<Conversion> {
    let is_text = sort == Sort::Text || sort == Sort::Unknown && !code.dialect.is_typed;
    all_if(is_text && is_stored && !is_literal, 4, code.dialect.text_conversions)
}
