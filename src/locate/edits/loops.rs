//! A counting loop that runs the other way.

use crate::locate::code::Code;
use crate::locate::code::nodes::{self, bracketed};
use crate::locate::edit::{Change, Edit, Kind};
use crate::syntax::Node;

pub fn add(code: &Code, edits: &mut Vec<Edit>) {
    edits.extend(code.actions.iter().filter_map(|&statement| reversed(statement)));
}

/// For a loop such as `for (i = 0; i < n; i++)`.
fn reversed(statement: Node) -> Option<Edit> {
    let test = nodes::condition(statement).filter(|_| statement.kind() == "for_statement")?;
    let test = nodes::operation(test, &["<", "<=", ">", ">="])?;
    let step = statement.field("update").or(statement.field("increment"))?;
    let sign = step.children().find(|child| child.is_any(&["++", "--"]))?;
    let setup = statement.field("initializer").or(statement.field("init"))?;
    let equals = setup.descendants().find(|node| node.kind() == "=")?;
    let first = equals.parent()?.named_children().last()?;
    let last = match test.sign.kind() {
        "<" => format!("{} - 1", bracketed(test.right)),
        ">" => format!("{} + 1", bracketed(test.right)),
        _ => test.right.text().to_owned(),
    };
    let (comparison, other_sign) = if sign.kind() == "++" { (">=", "--") } else { ("<=", "++") };
    let changes = vec![
        Change::new(first.range(), last),
        Change::new(test.sign.range(), comparison),
        Change::new(test.right.range(), first.text()),
        Change::new(sign.range(), other_sign),
    ];
    let head = setup.range().start..step.range().end;
    Some(Edit { marks: vec![head], ..Edit::new(Kind::Loop, 4, changes) })
}
