//! Lines of output, kept as fixed words and values so that a typo can be told from a mistake
//! in the logic.

use std::{fmt, io};

/// The fixed words of a line. A value goes between each two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Template(pub &'static [&'static str]);

impl Template {
    /// For a line that has no fixed words.
    pub const ANY: Self = Self(&["", ""]);

    pub fn fill<const N: usize>(self, values: [String; N]) -> Message {
        debug_assert_eq!(N + 1, self.0.len());
        Message { template: self, values: values.into() }
    }

    /// Writes the line without building it first.
    #[inline]
    pub fn write_line(
        self,
        out: &mut impl io::Write,
        values: &[impl AsRef<str>],
    ) -> io::Result<()> {
        pieces(self.0, values).try_for_each(|piece| out.write_all(piece.as_bytes()))?;
        out.write_all(b"\n")
    }

    /// Whether `line` is this template with any values.
    pub fn matches(self, line: &str) -> bool {
        fits_between(self.0, line)
    }
}

/// The fixed words with a value between each two.
pub fn pieces<'a>(
    words: &'a [impl AsRef<str>],
    values: &'a [impl AsRef<str>],
) -> impl Iterator<Item = &'a str> {
    let values = values.iter().map(AsRef::as_ref).chain([""]);
    words.iter().zip(values).flat_map(|(words, value)| [words.as_ref(), value])
}

/// Whether `line` is these fixed words with anything between them.
pub fn fits_between(words: &[impl AsRef<str>], line: &str) -> bool {
    match words {
        [first, middle @ .., last] => {
            let inner =
                line.strip_prefix(first.as_ref()).and_then(|rest| rest.strip_suffix(last.as_ref()));
            inner.is_some_and(|inner| middle.iter().all(|words| inner.contains(words.as_ref())))
        }
        _ => words.iter().any(|only| only.as_ref() == line),
    }
}

/// One line of output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub template: Template,
    pub values: Vec<String>,
}

impl Message {
    pub fn write_line(&self, out: &mut impl io::Write) -> io::Result<()> {
        self.template.write_line(out, &self.values)
    }

    /// The text with its line feed.
    pub fn line(&self) -> String {
        format!("{self}\n")
    }

    /// The lines of an output whose fixed words are not known.
    pub fn plain_lines(output: &str) -> Vec<Self> {
        output.lines().map(|line| Template::ANY.fill([line.to_owned()])).collect()
    }

    /// A whole output.
    pub fn lines(messages: &[Self]) -> String {
        messages.iter().map(Self::line).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pieces(self.template.0, &self.values).try_for_each(|piece| f.write_str(piece))
    }
}
