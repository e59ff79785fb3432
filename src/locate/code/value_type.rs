//! A guess at the type of a value. It only saves trying mutations that make no sense.

use super::nodes::{self, *};
use crate::language::syntax::Node;
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    Number,
    Character,
    Text,
    Boolean,
    List,
    Array,
    Other,
    Unknown,
}

impl ValueType {
    /// From a type's name.
    pub fn of_type(name: &str) -> Self {
        let words: Vec<&str> = text::words(name).collect();
        let has = |choices: &str| choices.split_whitespace().any(|word| words.contains(&word));
        match name {
            "var" | "auto" => Self::Unknown,
            _ if name.contains(['[', '*']) => Self::Array,
            _ if name.contains('<') => Self::List,
            _ if has("String string str") => Self::Text,
            _ if has("char") => Self::Character,
            _ if has("bool boolean") => Self::Boolean,
            _ if words.iter().any(|word| NUMBER_TYPES.contains(word)) => Self::Number,
            _ => Self::Other,
        }
    }

    /// From the shape of an expression. `of_name` knows the variables.
    pub fn of_value(value: Node, of_name: &dyn Fn(Node) -> Self) -> Self {
        let value = unbracketed(value);
        if let Some(operation) = nodes::operation(value, ARITHMETIC) {
            let sides = [operation.left, operation.right].map(|side| Self::of_value(side, of_name));
            let joined = [Self::Text, Self::List].into_iter().find(|it| sides.contains(it));
            let is_open = operation.sign.kind() == "+" && !sides.contains(&Self::Number);
            return joined.unwrap_or(if is_open { Self::Unknown } else { Self::Number });
        }
        let starts_with = |starts: [&str; 2]| starts.iter().any(|it| value.text().starts_with(it));
        match value.kind() {
            _ if value.is_any(&NUMBERS) => Self::Number,
            _ if value.is_any(&STRINGS) => Self::Text,
            _ if value.is_any(&CHARACTERS) => Self::Character,
            _ if is_test(value) => Self::Boolean,
            _ if starts_with(["String::", "format!"]) => Self::Text,
            _ if starts_with(["Vec::", "vec!"]) => Self::List,
            _ if value.is_any(&CALLS) || value.is_any(&MEMBERS) => Self::of_result(value),
            "true" | "false" | "boolean_literal" | "not_operator" => Self::Boolean,
            "list" | "array" | "tuple" | "list_comprehension" | "dictionary" | "set" => Self::List,
            "range_expression" => Self::Number,
            "new_expression" | "object_creation_expression" | "object" => Self::Other,
            "cast_expression" | "type_cast_expression" => {
                value.field("type").map_or(Self::Unknown, |name| Self::of_type(name.text()))
            }
            _ if value.is_any(&FUNCTIONS) => Self::Other,
            _ if value.is_name() || value.is_any(&SUBSCRIPTS) => of_name(value),
            _ => Self::Unknown,
        }
    }

    fn of_result(call: Node) -> Self {
        let name = last_name(call).map_or("", Node::text);
        let is_among = |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(name));
        match name {
            _ if is_among(&NUMBER_FUNCTIONS) => Self::Number,
            _ if is_among(&TEXT_FUNCTIONS) => Self::Text,
            _ if is_among(&LIST_FUNCTIONS) => Self::List,
            _ => Self::Unknown,
        }
    }

    /// From one place where a variable is used.
    pub fn of_use(name: Node) -> Option<Self> {
        let parent = name.parent()?;
        let is_first = parent.named_children().next() == Some(name);
        let is_measured = parent.parent().is_some_and(|outer| {
            is_call_of(outer, &["len", "enumerate"]) || parent.text().ends_with(".length")
        });
        let is_iterated = parent.is_any(&LOOPS) && name.field_name() == "right";
        if parent.is_any(&SUBSCRIPTS) {
            Some(if is_first { Self::List } else { Self::Number })
        } else if is_operation(parent, &["<", "<=", ">", ">=", "-", "/", "//"]) {
            Some(Self::Number)
        } else {
            (is_measured || is_iterated).then_some(Self::List)
        }
    }

    pub fn may_be(self, other: Self) -> bool {
        self == other || self == Self::Unknown
    }
}
