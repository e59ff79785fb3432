//! Another function, and other arguments.

use crate::check::Language;
use crate::locate::code::nodes::{self, CALLS, bracketed};
use crate::locate::code::sorts::Sort;
use crate::locate::code::{Code, literal};
use crate::locate::edit::{Change, Edit, Kind};
use crate::syntax::Node;

/// Parts of the names of methods whose result can stand where their receiver could.
const TIDIERS: &[&str] = &["lower", "upper", "strip", "trim", "reverse", "sort"];

pub fn add(code: &Code, edits: &mut Vec<Edit>) {
    for token in code.root.tokens() {
        mix_ups(code, token, edits);
    }
    for call in code.root.descendants().filter(|node| node.is_any(CALLS)) {
        swapped_arguments(code, call, edits);
        edits.extend(unwrapped(code, call));
        edits.extend(known_slips(code, call));
    }
}

fn mix_ups(code: &Code, token: Node, edits: &mut Vec<Edit>) {
    let is_truth = code.dialect.truths.contains(&token.text());
    let is_keyword = !token.is_named() && !is_truth;
    let is_loop_word =
        token.parent().is_some_and(|it| it.is_any(&["for_in_statement", "range_expression"]));
    let is_endless = token.ancestors().take(3).any(|it| it.is_any(nodes::LOOPS));
    let is_own = code.variables.all.iter().any(|variable| variable.name.text() == token.text());
    if is_keyword && !is_loop_word || is_truth && is_endless || is_own || nodes::is_quoted(token) {
        return;
    }
    if is_truth {
        edits
            .extend(code.dialect.truths.map(|other| Edit::replacing(Kind::Value, 2, token, other)));
    }
    let kind = if is_keyword { Kind::Operator } else { Kind::Call };
    let groups = code.dialect.mix_ups.iter().map(|group| group.split(' '));
    for group in groups.filter(|group| group.clone().any(|word| word == token.text())) {
        edits.extend(group.map(|other| Edit::replacing(kind, 2, token, other)));
    }
}

fn swapped_arguments(code: &Code, call: Node, edits: &mut Vec<Edit>) {
    for pair in nodes::arguments(call).windows(2) {
        let [one, other] = [pair[0], pair[1]].map(|argument| code.variables.sort_of(argument));
        let is_positional = pair.iter().all(|argument| argument.kind() != "keyword_argument");
        // A compiler would reject most swaps of values of which nothing is known.
        let is_place =
            pair.iter().all(|it| it.text().starts_with('&') || it.is_any(nodes::SUBSCRIPTS));
        let are_alike = one == other && (one != Sort::Unknown || is_place);
        if is_positional && (are_alike || !code.dialect.is_typed) {
            edits.push(Edit::swapping(Kind::Call, 4, pair[0], pair[1]));
        }
    }
}

fn is_used(call: Node) -> bool {
    call.parent().is_some_and(|parent| parent.kind() != "expression_statement")
}

/// `x` for `f(x)`.
fn unwrapped(code: &Code, call: Node) -> Option<Edit> {
    let [only] = nodes::arguments(call)[..] else { return None };
    let fits =
        !code.dialect.is_typed || code.variables.sort_of(call) == code.variables.sort_of(only);
    (fits && is_used(call) && only.kind() != "keyword_argument")
        .then(|| Edit::replacing(Kind::Call, 5, call, bracketed(nodes::unbracketed(only))))
}

/// What people get wrong with particular functions.
fn known_slips(code: &Code, call: Node) -> Vec<Edit> {
    let Some(name) = nodes::last_name(call) else { return Vec::new() };
    let one_more = |oddness, last: Node, argument: &str| {
        Edit::appending(Kind::Call, oddness, last, format!(", {argument}")).marking(call)
    };
    let is_python = code.dialect.is(Language::Python);
    let has_options = call.text().contains("end") || call.text().contains("sep");
    let is_tidier = TIDIERS.iter().any(|part| name.text().to_lowercase().contains(part));
    match (name.text(), &nodes::arguments(call)[..]) {
        ("scanf", [_, targets @ ..]) => vec![with_addresses(code, targets)],
        ("printf", [format, values @ ..]) => {
            let last = *values.last().unwrap_or(format);
            let lacks_one = literal::holes(*format).len() > values.len();
            let variables = code.variables.visible(last.range().end).filter(|_| lacks_one);
            let additions = variables.map(|variable| one_more(2, last, variable.name.text()));
            additions.chain([without_addresses(values)]).collect()
        }
        ("print", [.., before, last])
            if last.text().starts_with("end") && last.kind() == "keyword_argument" =>
        {
            let change = Change::new(before.range().end..last.range().end, "");
            vec![Edit::new(Kind::Call, 3, vec![change]).marking(*last)]
        }
        ("print", [.., last]) if is_python && !has_options => {
            ["end=\"\"", "end=\" \"", "sep=\"\""].map(|option| one_more(4, *last, option)).into()
        }
        // C# takes a value away with one and a position with the other.
        ("Remove", [position]) if code.variables.sort_of(*position) == Sort::Number => {
            vec![Edit::replacing(Kind::Call, 2, name, "RemoveAt")]
        }
        ("replace", [_, last]) if is_python => vec![one_more(3, *last, "1")],
        ("replace", [_, last]) if code.dialect.is(Language::Rust) => {
            let mut edit = one_more(3, *last, "1");
            edit.changes.push(Change::new(name.range(), "replacen"));
            vec![edit]
        }
        ("splice", [position]) => vec![one_more(2, *position, "1")],
        // A line that `fgets` has read still has its end.
        ("strtok", [_, separators]) if separators.text() == "\" \"" => {
            vec![Edit::replacing(Kind::Text, 2, *separators, "\" \\n\"")]
        }
        (_, []) if is_tidier && is_used(call) => {
            let Some(receiver) = code.text[..name.range().start].trim_end().strip_suffix('.')
            else {
                return Vec::new();
            };
            vec![Edit::new(Kind::Call, 4, vec![Change::new(receiver.len()..call.range().end, "")])]
        }
        _ => Vec::new(),
    }
}

/// `&x` for each `x`.
fn with_addresses(code: &Code, targets: &[Node]) -> Edit {
    let is_plain =
        |it: &&Node| !it.text().starts_with('&') && code.variables.sort_of(**it) != Sort::Array;
    let address = |it: &Node| Change::new(it.range(), format!("&{}", it.text()));
    Edit::new(Kind::Call, 1, targets.iter().filter(is_plain).map(address).collect())
}

/// `x` for each `&x`.
fn without_addresses(values: &[Node]) -> Edit {
    let plain = |it: &Node| Some(Change::new(it.range(), it.text().strip_prefix('&')?));
    Edit::new(Kind::Call, 1, values.iter().filter_map(plain).collect())
}
