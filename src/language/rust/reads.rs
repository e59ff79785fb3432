//! Marks where a Rust program reads. It goes by tokens, since a macro's arguments are no more.

use crate::language::spec::Changes;
use crate::language::spec::mark::READ;
use crate::language::syntax::{Node, Tree, edited};
use crate::text::regex;

pub fn mark_reads(tree: &Tree, _: usize) -> String {
    let tokens: Vec<Node> = tree.root().tokens().collect();
    if tokens.iter().all(|it| !it.text().to_lowercase().starts_with("stdin")) {
        return tree.text().into();
    }
    let print = format!("::std::print!(\"\\x{READ:02x}\")");
    let mut changes = Changes::new();
    for call in tokens.windows(3).filter(|it| it[0].text() == "." && it[2].text() == "(") {
        let Some(arguments) = call[2].parent() else { continue };
        let (start, end) = (arguments.start() + 1, arguments.end());
        // A text has `lines` too.
        let is_stream = |it: Node| regex!(r"stdin|lock\(\)|[rR]eader").is_match(it.text());
        match call[1].text() {
            "read_line" | "read_to_string" if regex!(r"^\([^,]+\)$").is_match(arguments.text()) => {
                changes.push((start..start, format!("{{ {print}; ")));
                changes.push((end - 1..end - 1, " }".into()));
            }
            "lines" if call[0].parent().and_then(|it| it.field("value")).is_some_and(is_stream) => {
                let at_the_end = format!("::std::iter::from_fn(|| {{ {print}; None }})");
                changes.push((end..end, format!(".inspect(|_| {print}).chain({at_the_end})")));
            }
            _ => {}
        }
    }
    edited(tree.text(), changes)
}
