//! Marks where a C# program reads.

use crate::language::spec::mark::{READ, READ_ON};
use crate::language::spec::{Changes, surround, with_helper};
use crate::language::syntax::Tree;
use crate::text::regex;

pub fn mark_reads(tree: &Tree, file: usize) -> String {
    // Any reader may then be one for standard input.
    let has_readers = regex!(r"OpenStandardInput|Console\.In\b|using\s+static\s+System\.Console");
    let has_readers = has_readers.is_match(tree.text());
    let mut changes = Changes::new();
    for call in tree.root().of_kind(&["invocation_expression"]) {
        let Some(function) = call.field("function") else { continue };
        let owner = function.field("expression").map_or("", |it| it.text());
        let mark = match function.field("name").unwrap_or(function).text() {
            _ if !has_readers && !owner.ends_with("Console") => continue,
            _ if call.field("arguments").is_none_or(|it| it.named_children().count() > 0) => {
                continue;
            }
            "ReadLine" | "ReadToEnd" => READ,
            "Read" => READ_ON,
            _ => continue,
        };
        // This is still a call, so it can stand wherever the original can.
        surround(&mut changes, call, format!("new TwMark{file}({mark}).Then("), ")");
    }
    let helper = format!(
        "class TwMark{file} {{ \
           public TwMark{file}(int mark) => global::System.Console.Write((char)mark); \
           public T Then<T>(T value) => value; }}"
    );
    with_helper(tree, changes, &helper)
}
