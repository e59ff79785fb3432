//! Copies of a reference that round every half up, or every half down.
//!
//! Some languages print 0.125 as `0.12`, and others as `0.13`. A copy moves each value very
//! slightly just before it is rounded, which changes the output only where the value is a half.

use std::ops::Range;

use crate::language::Language;
use crate::language::spec::{Rounding, lists};
use crate::language::syntax::{Node, Tree, edited};
use crate::text::regex;

/// A value moves by this much, which covers the error of a sum in another order.
const DISTANCE: f64 = 1e-10;
/// It also moves by this fraction of itself, or a large `double` or `float` would not move at all.
const SHARE: f64 = 1e-15;
const SHARE_OF_A_FLOAT: f64 = 1.2e-7;

/// The texts of the two copies, or of none if the reference rounds nothing.
pub fn copies(language: Language, tree: &Tree) -> Vec<String> {
    let decimals = regex!(
        r"(?i)float|double|decimal|f32|f64|round|\brint|to(fixed|locale)|\.[0-9#{*]|[%:]l?[fn]"
    );
    let rounding = &language.spec().rounding;
    let Rounding { around: [open, close], helper: [before, after], .. } = *rounding;
    let mut changes = Vec::new();
    for node in tree.root().descendants() {
        let others = (rounding.other_values)(node, &mut changes);
        for Range { start, end } in others.into_iter().chain(rounded_values(rounding, node)) {
            changes.extend([(start..start, open.to_owned()), (end..end, close.to_owned())]);
        }
    }
    if changes.is_empty() || !decimals.is_match(tree.text()) {
        return Vec::new();
    }
    let leading = tree.root().children().filter(|node| node.is_any(rounding.leading_kinds));
    let start = leading.last().map_or(0, |node| node.end());
    let end = tree.text().len();
    let helper = |at: usize, text: &str| (at..at, format!("\n{text}"));
    changes.insert(0, helper(start, before));
    changes.push(helper(end, after));
    changes.retain(|(_, text)| text != "\n");
    let copy = |sign: f64| {
        let mut changes = changes.clone();
        for (name, value) in [("$D", DISTANCE), ("$S", SHARE), ("$F", SHARE_OF_A_FLOAT)] {
            let value = format!("({:e})", sign * value);
            changes.iter_mut().for_each(|(_, text)| *text = text.replace(name, &value));
        }
        edited(tree.text(), changes)
    };
    vec![copy(1.0), copy(-1.0)]
}

/// Whether the nudge alone, without any rounding, can have changed a printed `value` `by` so much.
pub fn explains(value: f64, by: f64) -> bool {
    by <= 2.0 * (DISTANCE + SHARE * value.abs())
}

/// The values that `node` itself rounds, in a call or in a placeholder with a format.
fn rounded_values(rounding: &Rounding, node: Node) -> Vec<Range<usize>> {
    let values = if node.kind() == "interpolation" {
        let has_format = node.children().any(|child| child.kind().contains("format"));
        // `{x=:.2f}` prints the expression's text too.
        let is_quoted = node.children().any(|child| child.kind() == "=");
        let value = node.named_children().find(|child| child.kind() != "interpolation_brace");
        value.filter(|_| has_format && !is_quoted).into_iter().collect()
    } else {
        rounded_by_call(rounding, node).unwrap_or_default()
    };
    values.into_iter().filter(|value| !value.is_string()).map(Node::range).collect()
}

fn rounded_by_call<'t>(rounding: &Rounding, call: Node<'t>) -> Option<Vec<Node<'t>>> {
    let arguments = call.field("arguments").filter(|it| it.kind().starts_with("argument"))?;
    if rounding.explicit_mode.is_some_and(|word| arguments.text().contains(word)) {
        return None;
    }
    let name = call.tokens().take_while(|it| it.end() <= arguments.start()).last()?;
    if lists(rounding.methods, name.text()) {
        return Some(vec![call.field("function")?.named_children().next()?]);
    }
    let value = |argument: Node<'t>| match argument.kind() {
        "argument" | "keyword_argument" | "list_splat" | "dictionary_splat" | "spread_element" => {
            argument.named_children().last()
        }
        _ => Some(argument),
    };
    lists(rounding.functions, name.text())
        .then(|| arguments.named_children().filter_map(value).collect())
}

#[cfg(all(test, feature = "system"))]
mod tests {
    use super::*;
    use crate::locate::tests::samples;

    #[test]
    fn the_copies_of_each_sample() {
        for language in Language::ALL {
            let tree = samples::tree(language);
            let changes: String =
                copies(language, &tree).iter().map(|it| samples::difference(&tree, it)).collect();
            insta::assert_snapshot!(language.id(), changes);
        }
    }
}
