//! Less printing: without a debug print, or without a prompt.

use crate::check::Language;
use crate::locate::code::{Code, nodes};
use crate::locate::edit::{Change, Edit, Kind};
use crate::syntax::Node;

/// An edit for each statement that prints, and for each prompt.
pub fn removals(code: &Code) -> Vec<Edit> {
    let prints = code.actions.iter().filter(|&&statement| code.is_print(statement));
    let mut edits: Vec<Edit> =
        prints.map(|&it| Edit::new(Kind::Printing, 2, vec![Change::deleting(code, it)])).collect();
    for prompt in code.root.descendants().filter_map(|node| prompt_of(code, node)) {
        let nothing = if code.dialect.is(Language::Python) { "" } else { "''" };
        edits.push(Edit::replacing(Kind::Printing, 2, prompt, nothing));
    }
    edits
}

/// The text of Python's `input("…")` or of Node.js's `question("…", …)`.
fn prompt_of<'t>(code: &Code, call: Node<'t>) -> Option<Node<'t>> {
    let asker = match code.dialect.language {
        Language::Python => "input",
        Language::JavaScript => "question",
        _ => return None,
    };
    let asks = nodes::is_call_of(call, &[asker]);
    nodes::arguments(call).first().copied().filter(|_| asks)
}
