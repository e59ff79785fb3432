//! A wider type, an initial value for a variable that has none, and `let` for `const`.

use super::prelude::*;

pub fn add(code: &Code, failed_tests: &[FailedTest], out: &mut Vec<Mutation>) {
    for pitfall in code.idioms.pitfalls {
        match pitfall {
            Pitfall::Uninitialised => initial_values(code, out),
            Pitfall::ReferenceForCopy => out.extend(copies_for_references(code)),
            Pitfall::AssignedConstant => out.push(assignable_constants(code)),
            Pitfall::SignedCharacter => out.extend(unsigned_characters(code, failed_tests)),
            Pitfall::DigitForNumber => {}
        }
    }
    for &(narrow, wide) in code.idioms.wider_types {
        let types = code.variables.all.iter().filter_map(|variable| variable.declared_type);
        let types = types.filter(|name| name.text() == narrow).dedup();
        // The counter of a `for` loop is rarely too narrow, and often an index.
        let types = types.filter(|name| !is_just_below_a_loop(*name)).collect_vec();
        let is_whole = |name: &str| !name.starts_with(['f', 'd']);
        let is_alike = is_whole(narrow) == is_whole(wide);
        let cost = match is_alike {
            true if is_whole(wide) && failed_tests.iter().any(has_a_huge_number) => 2,
            true => 5,
            false => 6,
        };
        if types.len() > 1 && is_alike {
            out.push(widened(code, &types, wide, cost));
        }
        out.extend(types.iter().map(|&name| widened(code, &[name], wide, cost)));
    }
}

/// For a program that prints garbage, as it does once a letter has been shifted too far.
fn unsigned_characters(code: &Code, failed_tests: &[FailedTest]) -> Vec<Mutation> {
    let has_garbage = failed_tests.iter().any(|it| it.expected.is_ascii() && !it.actual.is_ascii());
    let types = code.variables.all.iter().filter_map(|variable| variable.declared_type);
    let types = types.filter(|name| has_garbage && name.text() == "char").dedup();
    types.map(|name| Mutation::replacing(Category::Declaration, 2, name, "unsigned char")).collect()
}

/// A reference changes with what it refers to, and a copy does not.
fn copies_for_references(code: &Code) -> impl Iterator<Item = Mutation> {
    let references = code.root.of_kind(&["reference_declarator"]);
    let references = references.filter(|it| it.is_child_of(&["init_declarator"]));
    let signs = references.filter_map(|it| it.children().next());
    signs.map(|sign| Mutation::replacing(Category::Declaration, 3, sign, " "))
}

/// `let` for each `const` whose variable is assigned to. Only a run shows that error.
fn assignable_constants(code: &Code) -> Mutation {
    let targets = code.uses(code.root).filter(|&name| is_target(name));
    let keywords = targets.filter_map(|name| {
        let declarer = code.variables.named(name)?.declarer;
        let declaration = [declarer].into_iter().chain(declarer.parent());
        declaration.flat_map(Node::children).find(|it| it.kind() == "const")
    });
    let changes = keywords.map(|it| Change::new(it.range(), "let")).unique();
    Mutation::new(Category::Declaration, 1, changes.collect())
}

/// Whether the input or the right output has a number that does not fit into 32 bits.
fn has_a_huge_number(test: &FailedTest) -> bool {
    let mut words = test.input.split_whitespace().chain(test.expected.split_whitespace());
    words.any(|word| word.parse::<i64>().is_ok_and(|number| i32::try_from(number).is_err()))
}

fn initial_values(code: &Code, out: &mut Vec<Mutation>) {
    let mut zeros = Vec::new();
    for &Variable { name, declarer, value_type, ref scope, .. } in &code.variables.all {
        let is_bare_local = declarer.kind() == "declaration" && function_of(name).is_some();
        let mut uses =
            code.uses_of(name.text(), code.root).filter(|it| scope.contains(&it.start()));
        if is_bare_local && value_type == ValueType::Number && !uses.next().is_none_or(is_set) {
            let text = |value: u8| format!("{} = {value}", name.text());
            zeros.push(Mutation::replacing(Category::Declaration, 2, name, text(0)));
            out.push(Mutation::replacing(Category::Declaration, 4, name, text(1)));
        }
    }
    out.push(Mutation::joined(Category::Declaration, 3, &zeros));
    out.extend(zeros);
}

/// Whether this use reads the variable from the input, or assigns to it outside any `if`.
fn is_set(name: Node) -> bool {
    let Some(parent) = name.parent() else { return false };
    let is_fresh = |value: Node| !value.tokens().any(|it| it.text() == name.text());
    let sets = operation(parent, &["="]).is_some_and(|it| it.left == name && is_fresh(it.right));
    let is_read_in = parent.kind() == "pointer_expression" || is_operation(parent, &[">>"]);
    is_read_in || sets && !name.ancestors().any(|it| it.is_any(&IFS))
}

/// Replaces `types` with `wide`, and updates the format specifiers of their variables.
fn widened(code: &Code, types: &[Node], wide: &str, cost: u8) -> Mutation {
    let changes = types.iter().map(|name| Change::new(name.range(), wide)).collect();
    let mut mutation = Mutation::new(Category::Declaration, cost, changes);
    let is_widened = |name: Node| {
        let declared = code.variables.named(name).and_then(|it| it.declared_type);
        declared.is_some_and(|it| types.contains(&it))
    };
    for call in code.root.of_kind(&CALLS).filter(|_| !code.idioms.specifiers_fit_any_width) {
        let arguments = arguments(call);
        let parts = arguments.split_first().filter(|(first, _)| first.is_any(&STRINGS));
        let Some((format, values)) = parts else { continue };
        for (hole, value) in literal::holes(*format).into_iter().zip(values) {
            let old = &code.text[hole.clone()];
            if !old.starts_with('%') || !code.uses(*value).next().is_some_and(is_widened) {
                continue;
            }
            let (letters, wider) = match wide {
                "long long" => ("d", "lld"),
                "double" => ("df", "lf"),
                _ => ("d", "f"),
            };
            // It may have a length already, as `%lf` has.
            let start =
                old.strip_suffix(|it| letters.contains(it)).map(|it| it.trim_end_matches('l'));
            let new = start.map(|start| format!("{start}{wider}")).filter(|new| new != old);
            mutation.changes.extend(new.map(|new| Change::new(hole, new)));
        }
    }
    mutation
}
