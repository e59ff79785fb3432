//! Compares two values as a prompt shows them, such as `{'b': [0.3], 'a': []}`.

use std::borrow::Cow;

use itertools::Itertools;

use crate::text::regex;

/// A value that is nested more deeply is compared as text.
const DEEPEST: usize = 100;

#[derive(Clone)]
pub enum Token<'a> {
    Number(&'a str),
    /// What stands between the quotes.
    Text(Cow<'a, str>),
    /// A name or a sign.
    Other(&'a str),
}

/// A bracket that is not closed yet, and the items after it.
struct Open<'a> {
    bracket: &'a str,
    items: Vec<Vec<Token<'a>>>,
}

/// The tokens of a value, with the items in braces sorted, as their order means nothing. With
/// `any_order`, so are those in square brackets. `None` if its brackets do not match.
pub fn tokens(value: &str, any_order: bool) -> Option<Vec<Token<'_>>> {
    let token =
        regex!(r#"'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|\w+|\S"#);
    let mut open = vec![Open { bracket: "", items: vec![Vec::new()] }];
    for text in token.find_iter(value).map(|found| found.as_str()) {
        let tokens = match text {
            "(" | "[" | "{" if open.len() < DEEPEST => {
                open.push(Open { bracket: text, items: vec![Vec::new()] });
                continue;
            }
            "(" | "[" | "{" => return None,
            "," if open.len() > 1 => {
                open.last_mut()?.items.push(Vec::new());
                continue;
            }
            ")" | "]" | "}" => {
                let Open { bracket, mut items } = open.pop()?;
                items.retain(|item| !item.is_empty());
                if bracket == "{" || bracket == "[" && any_order {
                    items.sort_by_cached_key(|item| item.iter().map(Token::sort_key).collect_vec());
                }
                let inner = Itertools::intersperse(items.into_iter(), vec![Token::Other(",")]);
                let (first, last) = (Token::Other(bracket), Token::Other(text));
                [first].into_iter().chain(inner.flatten()).chain([last]).collect()
            }
            _ => vec![Token::new(text)],
        };
        open.last_mut()?.items.last_mut()?.extend(tokens);
    }
    open.into_iter().exactly_one().ok()?.items.pop()
}

impl<'a> Token<'a> {
    fn new(text: &'a str) -> Self {
        match text.as_bytes() {
            [b'\'' | b'"', .., _] => Self::Text(
                regex!(r#"\\(['"])|(\\\\)"#).replace_all(&text[1..text.len() - 1], "$1$2"),
            ),
            // Where these are spelt with a capital, they equal the numbers.
            b"True" => Self::Number("1"),
            b"False" => Self::Number("0"),
            [b'0'..=b'9', ..] | [b'-', _, ..] => Self::Number(text),
            _ => Self::Other(text),
        }
    }

    /// It puts numbers that differ only in their last digits in the same place.
    fn sort_key(&self) -> String {
        match self {
            Self::Number(text) => match text.parse::<f64>() {
                Ok(number) if number.fract() == 0.0 && !text.contains(['.', 'e']) => (*text).into(),
                Ok(number) => {
                    format!("{number:.8e}").parse().map_or(0.0, |it: f64| it + 0.0).to_string()
                }
                Err(_) => (*text).into(),
            },
            Self::Text(text) => format!("'{text}"),
            Self::Other(text) => (*text).into(),
        }
    }
}
