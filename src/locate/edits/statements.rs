//! A statement less, another jump, and `if` for `else if`.

use crate::check::Language;
use crate::locate::code::Code;
use crate::locate::code::blocks;
use crate::locate::code::nodes::{self, BLOCKS, CASES, IFS, alternatives};
use crate::locate::edit::{Change, Edit, Kind, portable};
use crate::syntax::Node;

/// So many of a program's fixed messages are tried in a new `else`.
const MOST_MESSAGES: usize = 4;

pub fn add(code: &Code, edits: &mut Vec<Edit>) {
    let is_fixed_message = |it: &&Node| {
        code.is_print(**it) && code.uses(**it).all(|name| code.variables.named(name).is_none())
    };
    let messages = code.actions.iter().filter(is_fixed_message).take(MOST_MESSAGES);
    let messages: Vec<String> = messages.map(|&print| portable(code, print)).collect();
    for &statement in &code.actions {
        if can_go(code, statement) {
            edits.extend(deleted(code, statement));
            edits.extend(other_jumps(code, statement));
        }
        edits.extend(unchained(code, statement));
        edits.extend(messages.iter().filter_map(|message| with_else(code, statement, message, 6)));
    }
    for block in &code.blocks {
        for (index, pair) in block.statements.windows(2).enumerate() {
            edits.extend(chained(code, &block.statements[index..]));
            edits.extend(with_next_as_body(code, pair[0], pair[1]));
        }
    }
}

/// Prints are left to [`super::printing`].
fn deleted(code: &Code, statement: Node) -> Option<Edit> {
    let kind = if is_pause(code, statement) { Kind::Pause } else { Kind::Deletion };
    let oddness = if nodes::is_compound(statement) { 5 } else { 4 };
    (!code.is_print(statement))
        .then(|| Edit::new(kind, oddness, vec![Change::deleting(code, statement)]))
}

/// Whether a statement reads input and does nothing with it, as `input("Press Enter")` does.
fn is_pause(code: &Code, statement: Node) -> bool {
    let is_unused = |name: Node| {
        name.is_name() && code.uses(code.root).filter(|it| it.text() == name.text()).count() == 1
    };
    let core = nodes::core(statement);
    let assignment = nodes::operation(core, &["="]).filter(|it| is_unused(it.left));
    let call = assignment.map_or(core, |it| it.right);
    // `next` may as well be that of a list's iterator.
    nodes::is_call_of(call, nodes::READERS) && !nodes::is_call_of(call, &["next"])
}

fn other_jumps(code: &Code, statement: Node) -> Vec<Edit> {
    let Some(word) = nodes::jump(statement) else { return Vec::new() };
    let jumps = jumps_at(code, statement);
    if !jumps.iter().any(|jump| jump.starts_with(word)) {
        return Vec::new();
    }
    jumps.into_iter().map(|jump| Edit::replacing(Kind::Statement, 3, statement, jump)).collect()
}

/// Whether a compiler would do without the statement.
pub fn can_go(code: &Code, statement: Node) -> bool {
    let is_strict =
        matches!(code.dialect.language, Language::Java | Language::CSharp | Language::Rust);
    let gives_value = |node: Node| nodes::jump(node).is_some() && node.tokens().count() > 2;
    let is_last =
        |node: Node| node.parent().is_some_and(|it| it.named_children().last() == Some(node));
    let mut in_function = statement.ancestors().take_while(|it| !it.is_any(nodes::FUNCTIONS));
    let ends_function = is_last(statement)
        && in_function.all(|it| is_last(it) || !it.parent().is_some_and(|it| it.is_any(BLOCKS)));
    let ends_case = code.dialect.is(Language::CSharp)
        && statement.parent().is_some_and(|it| it.is_any(CASES))
        && is_last(statement);
    let is_value =
        code.dialect.is(Language::Rust) && is_last(statement) && blocks::is_value(statement);
    !(is_strict && ends_function && statement.descendants().any(gives_value)
        || ends_case
        || is_value)
}

/// The jumps that are allowed at `place`.
pub fn jumps_at(code: &Code, place: Node) -> Vec<String> {
    let mut jumps = Vec::new();
    if nodes::loop_around(place).is_some() {
        jumps.extend(["break", "continue"]);
    } else if place.ancestors().take(2).any(|it| it.is_any(CASES)) {
        jumps.push("break");
    }
    let function = nodes::function_of(place);
    let result = function
        .and_then(|it| ["type", "returns", "return_type"].iter().find_map(|name| it.field(name)));
    let is_main = function
        .and_then(|it| it.field("declarator"))
        .is_some_and(|it| it.text().starts_with("main"));
    match (function, result.map(Node::text)) {
        (None, _) if code.dialect.is(Language::Python) => jumps.push("exit()"),
        (None, _) if !code.dialect.is(Language::CSharp) => {}
        (_, None | Some("void")) => jumps.push("return"),
        _ if is_main => jumps.push("return 0"),
        _ => {}
    }
    jumps.into_iter().map(|jump| format!("{jump}{}", code.dialect.semicolon)).collect()
}

fn is_open_if(statement: Node) -> bool {
    let has_condition = |part: &Node| part.field("condition").is_some();
    nodes::core(statement).is_any(IFS) && alternatives(statement).iter().all(has_condition)
}

/// A last `else` with `body`, for an `if` that has none.
pub fn with_else(code: &Code, statement: Node, body: &str, oddness: u8) -> Option<Edit> {
    let indentation = code.indentation(statement.range().start);
    let branch = match code.dialect.language {
        Language::Python => format!("\n{indentation}else:\n{indentation}    {body}"),
        _ if statement.text().ends_with('}') => format!(" else {{ {body} }}"),
        _ => format!("\n{indentation}else {{ {body} }}"),
    };
    let head = nodes::core(statement).children().next().filter(|_| is_open_if(statement))?;
    let text = format!("{}{branch}", statement.text());
    Some(Edit::replacing(Kind::Statement, oddness, statement, text).marking(head))
}

/// `else if` for the second `if` of `statements`, and for all that follow it in a row.
fn chained(code: &Code, statements: &[Node]) -> Vec<Edit> {
    let word = if code.dialect.is(Language::Python) { "elif" } else { "else if" };
    let row = statements
        .windows(2)
        .take_while(|pair| is_open_if(pair[0]) && nodes::core(pair[1]).is_any(IFS));
    let (mut edits, mut marks) = (Vec::new(), Vec::new());
    let (mut whole, mut deletions) = (statements[0].text().to_owned(), Vec::new());
    for pair in row {
        let start = pair[1].range().start;
        marks.push(start..start + "if".len());
        // As one new statement and deletions, the changes can be switched on their own.
        let between = &code.text[pair[0].range().end..start];
        whole.extend([between, word, &pair[1].text()["if".len()..]]);
        deletions.push(Change::deleting(code, pair[1]));
        let changes =
            [vec![Change::new(statements[0].range(), &whole)], deletions.clone()].concat();
        let by_hand = Some(marks.iter().map(|mark| Change::new(mark.clone(), word)).collect());
        edits.push(Edit {
            marks: marks.clone(),
            by_hand,
            ..Edit::new(Kind::Statement, 2, changes)
        });
    }
    edits
}

/// `if` for each `else if` of a statement.
fn unchained(code: &Code, statement: Node) -> Vec<Edit> {
    let in_block = code.blocks.iter().any(|block| block.statements.contains(&statement));
    let parts = alternatives(statement)
        .into_iter()
        .filter(|_| in_block && nodes::core(statement).is_any(IFS));
    let edit = |part: Node| {
        let start = part.range().start;
        let range = match part.kind() {
            "elif_clause" => start..start + "el".len(),
            _ if part.is_any(IFS) => code.text[..start].rfind("else")?..start,
            _ => return None,
        };
        Some(Edit::new(Kind::Statement, 3, vec![Change::new(range, "")]))
    };
    parts.filter_map(edit).collect()
}

/// For a stray `;` after the head of an `if` or a loop, and for braces that were left out.
fn with_next_as_body(code: &Code, statement: Node, next: Node) -> Option<Edit> {
    let body =
        blocks::bodies(statement).pop().filter(|body| body.range().end == statement.range().end)?;
    let body = blocks::bodies(body).pop().filter(|_| body.kind() == "else_clause").unwrap_or(body);
    if body.is_any(BLOCKS)
        || body.kind() == "elif_clause"
        || !code.actions.contains(&next)
        || !can_go(code, next)
    {
        return None;
    }
    let (oddness, text, mark) = match body.text() {
        ";" => (1, format!(" {}", next.text()), body),
        _ => (3, format!("{{ {} {} }}", portable(code, body), portable(code, next)), next),
    };
    let changes = vec![Change::new(body.range(), text), Change::deleting(code, next)];
    Some(Edit::new(Kind::Statement, oddness, changes).marking(mark))
}
