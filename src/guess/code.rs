//! What the text of a right program hints at, in whatever language it is.

use itertools::Itertools;
use rust_decimal::Decimal;

use crate::text::{regex, words};

const MOST_LITERALS: usize = 60;

pub struct Code {
    /// Without its comments, which often hold the statement, or somebody's tests.
    text: String,
    /// The short texts that it has in quotes, in their order.
    pub literals: Vec<String>,
}

impl Code {
    pub fn new(source: &str) -> Self {
        let comments = regex!(r#"(?s)/\*.*?\*/|""".*?"""|'''.*?'''|(?m-s:^\s*(#|//).*$)"#);
        let text = comments.replace_all(source, "");
        let quoted = regex!(r#""([^"\n]*)"|'([^'\n]*)'"#).captures_iter(&text);
        let quoted = quoted.map(|it| it.extract::<1>().1[0]);
        let is_plain = |it: &&str| {
            regex!(r"^[^\s{}\\]([^{}%\\]{0,28}[^\s{}%\\])?$").is_match(it)
                && !regex!(r"^%\w|^-?\d[-\d. ]*$").is_match(it)
        };
        let literals = quoted.filter(is_plain).unique().take(MOST_LITERALS).map_into().collect();
        Self { text: text.into(), literals }
    }

    /// Its literals, and those words of the examples that it tells by their first letter.
    pub fn known_words(&self, examples: &[&str]) -> Vec<String> {
        let tests = regex!(r#"(?:\[0\]|charAt\(0\)) *[=!]=+ *['"]([A-Za-z])['"]"#);
        let initials =
            tests.captures_iter(&self.text).map(|it| it.extract::<1>().1[0]).collect_vec();
        let is_told = |word: &&str| {
            regex!(r"^[A-Za-z][a-z]{2,}$").is_match(word) && initials.contains(&&word[..1])
        };
        let told = examples.iter().flat_map(|it| words(it)).filter(is_told).map_into();
        self.literals.iter().cloned().chain(told).collect()
    }

    pub fn compared_numbers(&self) -> impl Iterator<Item = Decimal> {
        let compared =
            regex!(r"[<>=]=?\s*(\d{1,9}(?:\.\d{1,9})?)\b|\b(\d{1,9}(?:\.\d{1,9})?)\s*[<>]");
        compared.captures_iter(&self.text).filter_map(|it| it.extract::<1>().1[0].parse().ok())
    }

    /// Such as the seconds of an hour.
    pub fn divisors(&self) -> impl Iterator<Item = Decimal> {
        regex!(r"[/%]=?\s*(\d{2,5})\b")
            .captures_iter(&self.text)
            .filter_map(|it| it[1].parse().ok())
    }

    /// The end of a loop and a remainder do not count.
    pub fn tests_zero(&self) -> bool {
        regex!(r"(?m)^[^%\n]*([=!]=|[<>]=?)\s*0\b[^.;]").is_match(&self.text)
    }

    pub fn tests_sign(&self) -> bool {
        regex!(r"<=?\s*0\b[^.]|\b0\s*>|abs\(").is_match(&self.text)
    }

    pub fn mentions(&self, word: &str) -> bool {
        words(&self.text).contains(&word)
    }
}
