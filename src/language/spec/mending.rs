//! What the mending of a program that does not compile needs to know of its language.

use regex_lite::Regex;

pub struct Mending {
    pub line_comment: &'static str,
    /// What opens and closes a comment of several lines.
    pub block_comment: Option<[&'static str; 2]>,
    /// The characters that go round a text or a character on one line.
    pub quotes: &'static str,
    /// What opens and closes a text that may have several lines.
    pub long_quotes: &'static [&'static str],
    /// The keywords that beginners use.
    pub keywords: &'static str,
    /// The words after which round brackets must follow.
    pub bracketed: &'static str,
    /// What gets written by mistake, each with what was meant. The likeliest come first.
    pub mix_ups: &'static [(&'static str, &'static str)],
    /// Its groups match the names that a compiler's message calls unknown. `None` where a name is
    /// only looked up when its line runs.
    pub unknown_name: Option<fn() -> &'static Regex>,
    /// Lines that make names known, each with those names. `$` stands for the name.
    pub imports: &'static [(&'static str, &'static str)],
    /// How the lines start that have to stay above a new import.
    pub above_imports: &'static str,
}

impl Mending {
    pub const C_STYLE_COMMENT: Option<[&'static str; 2]> = Some(["/*", "*/"]);
}
