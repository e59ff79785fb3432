//! A misspelt name of a function or a member, such as `Int` or `lenght`, where no compiler says so.

use std::collections::BTreeMap;

use crate::locate::code::Code;
use crate::locate::code::nodes::FUNCTIONS;
use crate::locate::edit::{Change, Edit, Kind};
use crate::syntax::Node;

/// A shorter name is one letter away from too many others.
const SHORTEST_WITH_A_TYPO: usize = 4;

pub fn add(code: &Code, edits: &mut Vec<Edit>) {
    if code.dialect.is_typed {
        return;
    }
    let functions = code.root.descendants().filter(|node| node.is_any(FUNCTIONS));
    let own = functions.filter_map(|function| function.field("name")).map(Node::text);
    let known: Vec<&str> = code.dialect.library_names.split_whitespace().chain(own).collect();
    let is_variable = |name: &str| code.variables.all.iter().any(|it| it.name.text() == name);

    let mut unknown: BTreeMap<&str, Vec<Node>> = BTreeMap::new();
    for name in code.root.tokens().filter(|token| token.is_name()) {
        if !known.contains(&name.text()) && !is_variable(name.text()) {
            unknown.entry(name.text()).or_default().push(name);
        }
    }
    for (written, places) in unknown {
        for meant in known.iter().filter(|meant| is_close(written, meant)) {
            let changes = places.iter().map(|place| Change::new(place.range(), *meant)).collect();
            edits.push(Edit::new(Kind::Name, 2, changes));
        }
    }
}

fn is_close(written: &str, meant: &str) -> bool {
    written.eq_ignore_ascii_case(meant)
        || meant.len() >= SHORTEST_WITH_A_TYPO && strsim::damerau_levenshtein(written, meant) == 1
}
