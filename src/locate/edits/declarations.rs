//! A wider type, a first value for a variable that has none, and `let` for `const`.

use super::clues::Sample;
use crate::check::Language;
use crate::locate::code::sorts::Sort;
use crate::locate::code::{Code, literal, nodes};
use crate::locate::edit::{Change, Edit, Kind};
use crate::syntax::Node;

pub fn add(code: &Code, samples: &[Sample], edits: &mut Vec<Edit>) {
    if matches!(code.dialect.language, Language::C | Language::Cpp) {
        first_values(code, edits);
        edits.extend(code.root.descendants().filter_map(copy_for_reference));
    }
    if code.dialect.is(Language::JavaScript) {
        edits.push(assignable_constants(code));
    }
    for &(narrow, wide) in code.dialect.wider_types {
        let types = code.variables.all.iter().filter_map(|variable| variable.declared_type);
        let mut types: Vec<Node> = types.filter(|name| name.text() == narrow).collect();
        types.dedup();
        // The counter of a `for` loop is seldom too narrow, and often an index.
        types.retain(|name| !name.ancestors().take(2).any(|it| it.is_any(nodes::LOOPS)));
        let is_whole = |name: &str| !name.starts_with(['f', 'd']);
        let is_alike = is_whole(narrow) == is_whole(wide);
        let oddness = match is_alike {
            true if is_whole(wide) && samples.iter().any(has_a_huge_number) => 2,
            true => 5,
            false => 6,
        };
        if types.len() > 1 && is_alike {
            edits.push(widened(code, &types, wide, oddness));
        }
        edits.extend(types.iter().map(|&name| widened(code, &[name], wide, oddness)));
    }
}

/// A reference changes with what it refers to, and a copy does not.
fn copy_for_reference(node: Node) -> Option<Edit> {
    let is_reference =
        node.kind() == "reference_declarator" && node.parent()?.kind() == "init_declarator";
    let sign = node.children().next().filter(|_| is_reference)?;
    Some(Edit::replacing(Kind::Declaration, 3, sign, " "))
}

/// `let` for each `const` whose variable is assigned to. Only a run shows that error.
fn assignable_constants(code: &Code) -> Edit {
    let mut changes = Vec::new();
    for name in code.uses(code.root).filter(|&name| nodes::is_target(name)) {
        let Some(variable) = code.variables.named(name) else { continue };
        let declaration = [Some(variable.declarer), variable.declarer.parent()];
        let mut words = declaration.into_iter().flatten().flat_map(Node::children);
        let change =
            words.find(|word| word.kind() == "const").map(|word| Change::new(word.range(), "let"));
        changes.extend(change.filter(|change| !changes.contains(change)));
    }
    Edit::new(Kind::Declaration, 1, changes)
}

/// Whether the input or the right output has a number that does not fit into 32 bits.
fn has_a_huge_number(sample: &Sample) -> bool {
    let mut words = sample.input.split_whitespace().chain(sample.expected.split_whitespace());
    words.any(|word| word.parse::<i64>().is_ok_and(|number| i32::try_from(number).is_err()))
}

fn first_values(code: &Code, edits: &mut Vec<Edit>) {
    let is_local = |name: Node| nodes::function_of(name).is_some();
    let bare = code
        .variables
        .all
        .iter()
        .filter(|it| it.declarer.kind() == "declaration" && is_local(it.name));
    let mut each = Vec::new();
    for variable in bare.filter(|variable| variable.sort == Sort::Number) {
        let name = variable.name.text();
        let mut uses = code
            .uses(code.root)
            .filter(|it| it.text() == name && variable.scope.contains(&it.range().start));
        // One that is plainly set first, and outside any `if`, needs no first value.
        let is_set = |it: Node| {
            let Some(parent) = it.parent() else { return false };
            let sets = nodes::operation(parent, &["="]).is_some_and(|set| {
                set.left == it && !set.right.tokens().any(|it| it.text() == name)
            });
            let is_read_in = parent.kind() == "pointer_expression"
                || nodes::operation(parent, &[">>"]).is_some();
            is_read_in || sets && !it.ancestors().any(|it| it.is_any(nodes::IFS))
        };
        if uses.next().is_some_and(|first| !is_set(first)) {
            each.push(Edit::replacing(Kind::Declaration, 2, variable.name, format!("{name} = 0")));
            edits.push(Edit::replacing(Kind::Declaration, 4, variable.name, format!("{name} = 1")));
        }
    }
    edits.push(Edit::joined(Kind::Declaration, 3, &each.iter().collect::<Vec<_>>()));
    edits.extend(each);
}

/// Gives `types` the name `wide`, and the variables' places in formats the specifier for it.
fn widened(code: &Code, types: &[Node], wide: &str, oddness: u8) -> Edit {
    let changes = types.iter().map(|name| Change::new(name.range(), wide)).collect();
    let mut edit = Edit::new(Kind::Declaration, oddness, changes);
    let is_widened = |name: Node| {
        let declared = code.variables.named(name).and_then(|it| it.declared_type);
        declared.is_some_and(|it| types.contains(&it))
    };
    let calls = code.root.descendants().filter(|node| node.is_any(nodes::CALLS));
    for arguments in calls.filter(|_| !code.dialect.is(Language::Java)).map(nodes::arguments) {
        let Some((format, values)) =
            arguments.split_first().filter(|(first, _)| first.is_any(nodes::STRINGS))
        else {
            continue;
        };
        for (hole, value) in literal::holes(*format).into_iter().zip(values) {
            let old = &code.text[hole.clone()];
            if !old.starts_with('%') || !code.uses(*value).next().is_some_and(is_widened) {
                continue;
            }
            let new = match wide {
                "long long" => old.replace('d', "lld"),
                "double" => old.replace(['d', 'f'], "lf"),
                _ => old.replace('d', "f"),
            };
            edit.changes.push(Change::new(hole, new));
        }
    }
    edit
}
