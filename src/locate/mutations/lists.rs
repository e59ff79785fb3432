//! What goes wrong with lists: an item for a list, a list for its length, a result that is lost.

use super::functions::name_of;
use super::prelude::*;
use super::values::length_of;

/// Methods that change their list, and give nothing that is worth keeping.
const IN_PLACE: &[&str] = &["append", "extend", "insert", "remove", "reverse", "sort", "push"];
/// Methods and functions that leave their text or list as it is, and give a new one.
const COPYING: &str = "lower upper strip replace sorted trim toLowerCase toUpperCase substring \
    Trim ToLower ToUpper Replace Substring concat filter map slice";

pub fn add(code: &Code, out: &mut Vec<Mutation>) {
    for node in code.root.descendants() {
        items_for_lists(code, node, out);
        ranges(code, node, out);
        out.extend(length_for_list(code, node));
        out.extend(uncalled(code, node));
    }
    for &statement in &code.actions {
        out.extend(lost_result(code, core(statement)));
    }
    for pair in code.blocks.iter().flat_map(|block| block.statements.windows(2)) {
        out.extend(shifted_index(code, pair[0], pair[1]));
    }
}

/// `items + [x]` for `items + x`, and `append(x)` for `append([x])`.
fn items_for_lists(code: &Code, node: Node, out: &mut Vec<Mutation>) {
    let is_list = |it: Node| code.variables.type_of(it) == ValueType::List;
    let mut add = |node, text| out.push(Mutation::replacing(Category::Value, 3, node, text));
    if let Some(Operation { left, right, .. }) = operation(node, &["+", "+="]) {
        let sides = [(left, right), (right, left)].into_iter();
        for (_, side) in sides.filter(|&(list, side)| is_list(list) && !is_target(side)) {
            // `list(x)` is often written for `[x]`.
            let inner = arguments(side).pop().filter(|_| is_call_of(side, &["list", "tuple"]));
            let item = inner.or(Some(unbracketed(side)).filter(|&it| !is_list(it)));
            for (item, pattern) in iproduct!(item, code.idioms.singletons) {
                add(side, pattern.replace('$', item.text()));
            }
        }
    }
    // `total(items[n], n)` repeats how the parameter is declared.
    let is_own =
        |function: Node| last_name(node).is_some_and(|name| name_of(function) == Some(name.text()));
    let items = arguments(node).into_iter().filter(|it| it.is_any(&SUBSCRIPTS));
    for item in
        items.filter(|_| !code.idioms.has_strings && code.root.of_kind(&FUNCTIONS).any(is_own))
    {
        item.named_children().take(1).for_each(|list| add(item, list.text().into()));
    }
    if let [list] = arguments(node)[..]
        && list.is_any(&["list", "array", "tuple"])
        && let Ok(item) = list.named_children().exactly_one()
    {
        add(list, item.text().into());
    }
}

/// A loop over a list's indexes for one over its items, and the other way round.
fn ranges(code: &Code, node: Node, out: &mut Vec<Mutation>) {
    let source = node.field("right").filter(|_| node.is_any(&LOOPS));
    let Some((source, range)) = source.zip(code.idioms.range) else { return };
    let text = match arguments(source)[..] {
        [count] if source.text() == range.replace('$', count.text()) => {
            let list = arguments(count).pop();
            list.filter(|&it| length_of(code, it).is_some_and(|it| it == count.text()))
                .map(|it| it.text().to_owned())
        }
        _ if code.is_number(source) => Some(range.replace('$', source.text())),
        _ => length_of(code, source).map(|length| range.replace('$', &length)),
    };
    out.extend(text.map(|text| Mutation::replacing(Category::Value, 4, source, text)));
}

/// Where no compiler objects to a list that is used as a number.
fn length_for_list(code: &Code, node: Node) -> Option<Mutation> {
    let parent = node.parent().filter(|_| is_use(node) && !code.is_typed())?;
    let is_counted_to = parent.parent().is_some_and(|it| is_call_of(it, &["range"]));
    let is_number = is_operation(parent, &["<", "<=", ">", ">=", "-", "/", "//", "%"])
        || is_operation(parent, COMPARISONS) && parent.children().any(|it| it.is_any(&NUMBERS));
    let length = length_of(code, node).filter(|_| is_counted_to || is_number)?;
    Some(Mutation::replacing(Category::Value, 3, node, length))
}

/// `items.pop()` for `items.pop`, and `items.pop(i)` for `items.pop[i]`.
fn uncalled(code: &Code, node: Node) -> Option<Mutation> {
    let name = last_name(node).filter(|_| node.is_any(&MEMBERS))?.text();
    let is_property = code.idioms.lengths.iter().any(|it| it.ends_with(name));
    if !lists(code.idioms.library_names, name) || is_property || node.field_name() == "function" {
        return None;
    }
    Some(match node.parent().filter(|it| it.is_any(&SUBSCRIPTS) && it.start() == node.start()) {
        Some(item) => {
            let call = format!("{}({})", node.text(), item.named_children().last()?.text());
            Mutation::replacing(Category::Call, 2, item, call)
        }
        None => Mutation::appending(Category::Call, 2, node, "()").highlighting(node.range()),
    })
}

/// `a.sort()` for `a = a.sort()`, and `s = s.trim()` for `s.trim()`.
fn lost_result(code: &Code, node: Node) -> Option<Mutation> {
    if let Some(Operation { left, sign, right }) = operation(node, &["="]) {
        let removal = Mutation::at(Category::Statement, 2, left.start()..right.start(), "");
        let is_pitfall = !code.is_typed() && is_call_of(right, IN_PLACE);
        return is_pitfall.then(|| removal.highlighting(left.start()..sign.end()));
    }
    last_name(node).filter(|name| node.is_any(&CALLS) && lists(COPYING, name.text()))?;
    let owner = receiver(node).or(arguments(node).first().copied()).filter(|&it| is_use(it))?;
    let text = format!("{} = {}", owner.text(), node.text());
    Some(Mutation::replacing(Category::Statement, 2, node, text))
}

/// After one removal, a second index is one less only if it was the greater.
fn shifted_index(code: &Code, first: Node, second: Node) -> Option<Mutation> {
    let [(list, removed), (same_list, index)] = [removal(first)?, removal(second)?];
    let is_other = |it: &Node| it.text() != removed.text() && code.is_number(*it);
    let name = code.uses(index).find(is_other).filter(|_| list.text() == same_list.text())?.text();
    let text = fill(code.idioms.choice, &format!("{name} - 1"), name)
        .replace('#', &format!("{name} > {}", bracketed(removed)));
    Some(Mutation::replacing(Category::Calculation, 4, index, text))
}

/// The list and the index of a statement that removes an item.
fn removal(statement: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    if statement.kind() == "delete_statement" {
        return statement.named_children().next()?.named_children().collect_tuple();
    }
    let call = Some(core(statement))
        .filter(|&it| is_call_of(it, &["pop", "remove", "RemoveAt", "splice"]))?;
    receiver(call).zip(arguments(call).first().copied())
}
