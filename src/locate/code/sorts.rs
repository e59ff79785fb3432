//! A guess at what sort of value something is. It only saves trying edits that make no sense.

use super::nodes::{self, ARITHMETIC, CALLS, CHARACTERS, MEMBERS, NUMBERS, STRINGS, SUBSCRIPTS};
use crate::syntax::Node;
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Number,
    Letter,
    Text,
    Truth,
    List,
    Array,
    Other,
    Unknown,
}

const NUMBER_TYPES: &str = "int long short byte double float decimal unsigned size_t ll Integer \
    Long Double i32 i64 u32 u64 usize isize f32 f64";
const GIVE_NUMBERS: &str = "int float len length size count abs round floor ceil trunc min max \
    sum ord index indexof number parseint parsefloat parsedouble parse nextint range sqrt pow";
const GIVE_TEXTS: &str = "input readline nextline str string strip trim join lower upper \
    tolowercase touppercase tolower toupper tostring to_string tofixed format";
const GIVE_LISTS: &str = "split list map filter sorted set dict tolist readlines collect";

impl Sort {
    /// From a type's name.
    pub fn of_type(name: &str) -> Self {
        let words: Vec<&str> = text::words(name).collect();
        let has = |choices: &str| choices.split_whitespace().any(|word| words.contains(&word));
        match name {
            "var" | "auto" => Self::Unknown,
            _ if name.contains(['[', '*']) => Self::Array,
            _ if name.contains('<') => Self::List,
            _ if has("String string str") => Self::Text,
            _ if has("char") => Self::Letter,
            _ if has("bool boolean") => Self::Truth,
            _ if has(NUMBER_TYPES) => Self::Number,
            _ => Self::Other,
        }
    }

    /// From the shape of an expression. `of_name` knows the variables.
    pub fn of_value(value: Node, of_name: &dyn Fn(Node) -> Self) -> Self {
        let value = nodes::unbracketed(value);
        if let Some(operation) = nodes::operation(value, ARITHMETIC) {
            let sides = [operation.left, operation.right].map(|side| Self::of_value(side, of_name));
            let joined = [Self::Text, Self::List].into_iter().find(|sort| sides.contains(sort));
            let is_open = operation.sign.kind() == "+" && !sides.contains(&Self::Number);
            return joined.unwrap_or(if is_open { Self::Unknown } else { Self::Number });
        }
        match value.kind() {
            _ if value.is_any(NUMBERS) => Self::Number,
            _ if value.is_any(STRINGS) => Self::Text,
            _ if value.is_any(CHARACTERS) => Self::Letter,
            _ if nodes::is_test(value) => Self::Truth,
            _ if value.text().starts_with("String::") || value.text().starts_with("format!") => {
                Self::Text
            }
            _ if value.text().starts_with("Vec::") || value.text().starts_with("vec!") => {
                Self::List
            }
            _ if value.is_any(CALLS) || value.is_any(MEMBERS) => Self::of_result(value),
            "true" | "false" | "boolean_literal" | "not_operator" => Self::Truth,
            "list" | "array" | "list_comprehension" | "dictionary" | "set" => Self::List,
            "range_expression" => Self::Number,
            "new_expression" | "object_creation_expression" | "object" => Self::Other,
            "cast_expression" | "type_cast_expression" => {
                value.field("type").map_or(Self::Unknown, |name| Self::of_type(name.text()))
            }
            _ if value.is_any(nodes::FUNCTIONS) => Self::Other,
            _ if value.is_name() || value.is_any(SUBSCRIPTS) => of_name(value),
            _ => Self::Unknown,
        }
    }

    fn of_result(call: Node) -> Self {
        let name = nodes::last_name(call).map_or("", Node::text);
        let is_among =
            |names: &str| names.split_whitespace().any(|it| it.eq_ignore_ascii_case(name));
        let sorts =
            [(GIVE_NUMBERS, Self::Number), (GIVE_TEXTS, Self::Text), (GIVE_LISTS, Self::List)];
        sorts.into_iter().find(|(names, _)| is_among(names)).map_or(Self::Unknown, |(_, sort)| sort)
    }

    /// From one place where a variable is used.
    pub fn of_use(name: Node) -> Option<Self> {
        let parent = name.parent()?;
        let is_first = parent.named_children().next() == Some(name);
        let calculates =
            nodes::operation(parent, &["<", "<=", ">", ">=", "-", "/", "//"]).is_some();
        let is_measured = parent.parent().is_some_and(|outer| {
            outer.text().starts_with("len(") || parent.text().ends_with(".length")
        });
        if parent.is_any(SUBSCRIPTS) {
            Some(if is_first { Self::List } else { Self::Number })
        } else if calculates {
            Some(Self::Number)
        } else {
            is_measured.then_some(Self::List)
        }
    }

    pub fn may_be(self, other: Self) -> bool {
        self == other || self == Self::Unknown
    }
}
