//! A deleted statement or prompt, another jump, and `if` for `else if`.

use super::prelude::*;

/// This many of a program's fixed messages are tried in a new `else`.
const MOST_MESSAGES: usize = 4;

pub fn add(code: &Code, out: &mut Vec<Mutation>) {
    let is_fixed_message = |it: &&Node| {
        code.is_print(**it) && code.uses(**it).all(|name| code.variables.named(name).is_none())
    };
    let messages = code.actions.iter().filter(is_fixed_message).take(MOST_MESSAGES);
    let messages: Vec<String> = messages.map(|&print| dedented(code, print)).collect();
    for &statement in &code.actions {
        if can_go(code, statement) {
            out.extend(deleted(code, statement));
            out.extend(other_jumps(code, statement));
        }
        out.extend(unchained(code, statement));
        reordered(code, statement, out);
        out.extend(messages.iter().filter_map(|message| with_else(code, statement, message, 6)));
    }
    for block in &code.blocks {
        for (index, pair) in block.statements.windows(2).enumerate() {
            out.extend(chained(code, &block.statements[index..]));
            out.extend(with_next_as_body(code, pair[0], pair[1]));
        }
    }
}

/// A mutation for each statement that prints, and for each prompt.
pub fn print_removals(code: &Code) -> Vec<Mutation> {
    let prints = code.actions.iter().filter(|&&it| code.is_print(it));
    let mut changes: Vec<Change> = prints.map(|&it| Change::deleting(code, it)).collect();
    if let Some((asker, nothing)) = code.idioms.prompt {
        let prompts = code.calls_of(asker).filter_map(|call| arguments(call).first().copied());
        changes.extend(prompts.map(|prompt| Change::new(prompt.range(), nothing)));
    }
    changes.into_iter().map(|change| Mutation::new(Category::Printing, 2, vec![change])).collect()
}

/// Prints are left to [`print_removals`].
fn deleted(code: &Code, statement: Node) -> Option<Mutation> {
    let category = if is_pause(code, statement) { Category::Pause } else { Category::Deletion };
    let cost = if is_compound(statement) { 5 } else { 4 };
    (!code.is_print(statement))
        .then(|| Mutation::new(category, cost, vec![Change::deleting(code, statement)]))
}

/// Whether a statement reads input and does nothing with it, as `input("Press Enter")` does.
fn is_pause(code: &Code, statement: Node) -> bool {
    let is_unused = |it: Node| it.is_name() && code.uses_of(it.text(), code.root).count() == 1;
    let core = core(statement);
    let assignment = nodes::operation(core, &["="]).filter(|it| is_unused(it.left));
    let call = assignment.map_or(core, |it| it.right);
    // `next` could also advance a list's iterator.
    is_call_of(call, &READERS) && !is_call_of(call, &["next"])
}

fn other_jumps(code: &Code, statement: Node) -> Vec<Mutation> {
    let Some(word) = jump(statement) else { return Vec::new() };
    let jumps = jumps_at(code, statement);
    let is_replaceable = jumps.iter().any(|jump| jump.starts_with(word));
    let others = jumps.into_iter().filter(|_| is_replaceable);
    others.map(|other| Mutation::replacing(Category::Statement, 3, statement, other)).collect()
}

/// Whether the program would still compile without the statement.
pub fn can_go(code: &Code, statement: Node) -> bool {
    let is_last = |it: Node| it.parent().and_then(|it| it.named_children().last()) == Some(it);
    if !is_last(statement) {
        return true;
    }
    let mut in_function = statement.ancestors().take_while(|it| !it.is_any(&FUNCTIONS));
    let ends_function = in_function.all(|it| is_last(it) || !it.is_child_of(&BLOCKS));
    let gives_value =
        statement.descendants().any(|it| jump(it).is_some() && it.tokens().count() > 2);
    !(code.semantics.requires_return && ends_function && gives_value
        || code.semantics.forbids_fall_through && statement.is_child_of(&CASES)
        || code.syntax.blocks == Blocks::Expressions && blocks::is_value(statement))
}

/// The jumps that are allowed at `place`.
pub fn jumps_at(code: &Code, place: Node) -> Vec<String> {
    let mut jumps = Vec::new();
    if loop_around(place).is_some() {
        jumps.extend(["break", "continue"]);
    } else if place.ancestors().take(2).any(|it| it.is_any(&CASES)) {
        jumps.push("break");
    }
    let function = function_of(place);
    let part = |name: &str| function?.field(name);
    let result = ["type", "returns", "return_type"].into_iter().find_map(part);
    let is_main = part("declarator").is_some_and(|it| it.text().starts_with("main"));
    match (function, result.map(Node::text)) {
        (None, _) => jumps.extend(code.idioms.exit),
        (_, None | Some("void")) => jumps.push("return"),
        _ if is_main => jumps.push("return 0"),
        _ => {}
    }
    jumps.into_iter().map(|jump| format!("{jump}{}", code.syntax.semicolon())).collect()
}

fn is_open_if(statement: Node) -> bool {
    let has_condition = |part: &Node| part.field("condition").is_some();
    core(statement).is_any(&IFS) && alternatives(statement).iter().all(has_condition)
}

/// A last `else` with `body`, for an `if` that has none.
pub fn with_else(code: &Code, statement: Node, body: &str, cost: u8) -> Option<Mutation> {
    let indentation = code.indentation(statement.start());
    let body = body.replace('\n', &format!("\n{indentation}    "));
    let branch = match code.syntax.blocks {
        Blocks::Indented => format!("\n{indentation}else:\n{indentation}    {body}"),
        _ if statement.text().ends_with('}') => format!(" else {{ {body} }}"),
        _ => format!("\n{indentation}else {{ {body} }}"),
    };
    let head = core(statement).children().next().filter(|_| is_open_if(statement))?;
    let text = format!("{}{branch}", statement.text());
    Some(Mutation::replacing(Category::Statement, cost, statement, text).highlighting(head.range()))
}

/// `else if` for the second `if` of `statements`, and for all that follow it in a row.
fn chained(code: &Code, statements: &[Node]) -> Vec<Mutation> {
    let word = code.syntax.else_if();
    let can_chain = |pair: &&[Node]| is_open_if(pair[0]) && core(pair[1]).is_any(&IFS);
    let mut whole = statements[0].text().to_owned();
    let (mut out, mut deletions, mut tidy_changes) = (Vec::new(), Vec::new(), Vec::new());
    for pair in statements.windows(2).take_while(can_chain) {
        let start = pair[1].start();
        tidy_changes.push(Change::new(start..start + "if".len(), word));
        let tidy = Mutation::new(Category::Statement, 2, tidy_changes.clone());
        // As one new statement and some deletions, the changes fit into the schemata.
        whole.extend([&code.text[pair[0].end()..start], word, &pair[1].text()["if".len()..]]);
        deletions.push(Change::deleting(code, pair[1]));
        let changes = [&[Change::new(statements[0].range(), &whole)], &deletions[..]].concat();
        out.push(Mutation { changes, tidy_changes: Some(tidy.changes), ..tidy });
    }
    out
}

/// `if` for each `else if` of a statement.
fn unchained(code: &Code, statement: Node) -> Vec<Mutation> {
    let in_block = code.blocks.iter().any(|block| block.statements.contains(&statement));
    let is_if = in_block && core(statement).is_any(&IFS);
    let mutation = |part: Node| {
        let start = part.start();
        let range = match part.kind() {
            "elif_clause" => start..start + "el".len(),
            _ if part.is_any(&IFS) => code.text[..start].rfind("else")?..start,
            _ => return None,
        };
        Some(Mutation::at(Category::Statement, 3, range, ""))
    };
    alternatives(statement).into_iter().filter(|_| is_if).filter_map(mutation).collect()
}

/// Two branches of an `if` with each other's conditions, or in each other's places.
fn reordered(code: &Code, statement: Node, out: &mut Vec<Mutation>) {
    let in_block = code.blocks.iter().any(|block| block.statements.contains(&statement));
    let parts = [core(statement)].into_iter().chain(alternatives(statement)).filter(|_| in_block);
    let branches = parts.filter_map(|it| condition(it).zip(it.field("consequence"))).collect_vec();
    for (from, pair) in branches.windows(2).enumerate() {
        out.push(Mutation::swapping(Category::Condition, 4, pair[0].0, pair[1].0));
        // A special case never gets its turn after a general one.
        for to in [from, 0].into_iter().dedup() {
            let (old, moved) = (&branches[to..from + 2], pair[1]);
            let changes = old.iter().zip([&moved].into_iter().chain(old)).flat_map(|(old, new)| {
                [(old.0, new.0), (old.1, new.1)]
                    .map(|(old, new)| Change::new(old.range(), new.text()))
            });
            out.push(
                Mutation::new(Category::Order, 4, changes.collect()).highlighting(moved.0.range()),
            );
        }
    }
}

/// For a stray `;` after the head of an `if` or a loop, and for braces that were left out.
fn with_next_as_body(code: &Code, statement: Node, next: Node) -> Option<Mutation> {
    let body = blocks::bodies(statement).pop().filter(|body| body.end() == statement.end())?;
    let body = blocks::bodies(body).pop().filter(|_| body.kind() == "else_clause").unwrap_or(body);
    let is_bare = !body.is_any(&BLOCKS) && body.kind() != "elif_clause";
    if !is_bare || !code.actions.contains(&next) || !can_go(code, next) {
        return None;
    }
    let (cost, text, highlight) = match body.text() {
        ";" => (1, format!(" {}", next.text()), body),
        _ => (3, format!("{{ {} {} }}", dedented(code, body), dedented(code, next)), next),
    };
    let changes = vec![Change::new(body.range(), text), Change::deleting(code, next)];
    Some(Mutation::new(Category::Statement, cost, changes).highlighting(highlight.range()))
}
