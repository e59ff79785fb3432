//! How a switch is written at one slot, in each language.

use super::slots::{Role, Slot};
use crate::check::Language;
use crate::locate::code::Code;

/// In `first`, `next` and `last`, `@` stands for a branch's test and `$` for its body.
pub struct Form<'t> {
    pub open: String,
    /// For a slot without variants. `@` stands for the call of `pick`.
    pub count: String,
    pub first: String,
    pub next: String,
    pub last: String,
    pub close: String,
    /// The body of a gap as it is.
    pub nothing: &'static str,
    /// That of the slot's line, if bodies are Python's blocks.
    pub block_indentation: Option<&'t str>,
}

impl<'t> Form<'t> {
    pub fn of(code: &Code<'t>, slot: &Slot) -> Self {
        let new = |[open, count, first, next, last, close]: [&str; 6]| Self {
            open: open.into(),
            count: count.into(),
            first: first.into(),
            next: next.into(),
            last: last.into(),
            close: close.into(),
            nothing: "",
            block_indentation: None,
        };
        match (code.dialect.language, slot.role) {
            (Language::Python, Role::Statement | Role::Gap(_)) => {
                let gap =
                    if let Role::Gap(index) = slot.role { Some(&code.gaps[index]) } else { None };
                let indentation = code
                    .indentation(gap.map_or(slot.range.start, |gap| gap.neighbour().range().start));
                let line = format!("\n{indentation}");
                let (open, close) = match gap.map(|gap| gap.next) {
                    Some(Some(_)) => ("", line.as_str()),
                    Some(None) => (line.as_str(), ""),
                    None => ("", ""),
                };
                let count = if gap.is_some() { "@".to_owned() } else { format!("@{line}") };
                let form = new([
                    open,
                    &count,
                    "if @:$",
                    &format!("{line}elif @:$"),
                    &format!("{line}else:$"),
                    close,
                ]);
                Self { nothing: "pass", block_indentation: Some(indentation), ..form }
            }
            (Language::Python, _) => {
                // Python would do without the indentation, but tree-sitter's grammar does not.
                let line = format!("\n{}", code.indentation(slot.range.start));
                let [next, last, close] = ["($) if @ else", "($)", ")"].map(|it| line.clone() + it);
                new(["(", "", "($) if @ else", &next, &last, &close])
            }
            (Language::Rust, Role::Statement | Role::Gap(_)) => {
                new(["\n{", "@; ", "if @ {$}", "\nelse if @ {$}", "\nelse {$}", "\n}"])
            }
            // Of several branches with the wrong type, rustc would blame only one.
            (Language::Rust, _) => new([
                "({let tw; ",
                "",
                "if @ {tw = $;}",
                "\nelse if @ {tw = $;}",
                "\nelse {tw = $;}",
                "\ntw})",
            ]),
            // A long chain of `?:` takes GCC gigabytes.
            (Language::C | Language::Cpp, Role::Condition) => new([
                "({int tw; ",
                "",
                "if (@) tw = !!($);",
                "\nelse if (@) tw = !!($);",
                "\nelse tw = !!($);",
                "\ntw;})",
            ]),
            (_, Role::Statement | Role::Gap(_)) => {
                new(["\n{", "@; ", "if (@) {$}", "\nelse if (@) {$}", "\nelse {$}", "\n}"])
            }
            (_, Role::Condition | Role::Value(_)) => {
                let cast = match slot.role {
                    Role::Value(Some(name)) => format!("({name})"),
                    _ => String::new(),
                };
                new([
                    "(",
                    "",
                    &format!("@ ? {cast}($) :"),
                    &format!("\n@ ? {cast}($) :"),
                    &format!("\n{cast}($)"),
                    "\n)",
                ])
            }
        }
    }
}
