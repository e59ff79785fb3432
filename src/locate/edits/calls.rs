//! Another function, other arguments, and a conversion more or less.

use crate::check::Language;
use crate::locate::code::Code;
use crate::locate::code::nodes::{self, ARITHMETIC, BINARIES, CALLS, STRINGS, bracketed};
use crate::locate::code::sorts::Sort;
use crate::locate::code::variables::{Variable, is_use, value_of};
use crate::locate::edit::{Change, Edit, Kind};
use crate::syntax::Node;

/// Parts of the names of methods whose result can stand where their receiver could.
const TIDIERS: &[&str] = &["lower", "upper", "strip", "trim", "reverse", "sort"];

pub fn add(code: &Code, edits: &mut Vec<Edit>) {
    for token in code.root.tokens() {
        mix_ups(code, token, edits);
    }
    for node in code.root.descendants() {
        if node.is_any(CALLS) {
            other_arguments(code, node, edits);
        }
        conversions(code, node, edits);
    }
}

fn mix_ups(code: &Code, token: Node, edits: &mut Vec<Edit>) {
    let is_truth =
        token.text().eq_ignore_ascii_case("true") || token.text().eq_ignore_ascii_case("false");
    let is_keyword = !token.is_named() && !is_truth;
    let is_loop_word =
        token.parent().is_some_and(|it| it.is_any(&["for_in_statement", "range_expression"]));
    let is_endless = token.ancestors().take(3).any(|it| it.is_any(nodes::LOOPS));
    let is_own = code.variables.all.iter().any(|variable| variable.name.text() == token.text());
    if is_keyword && !is_loop_word || is_truth && is_endless || is_own || nodes::is_quoted(token) {
        return;
    }
    let kind = if is_truth {
        Kind::Value
    } else if is_keyword {
        Kind::Operator
    } else {
        Kind::Call
    };
    let groups = code.dialect.mix_ups.iter().map(|group| group.split(' '));
    for group in groups.filter(|group| group.clone().any(|word| word == token.text())) {
        edits.extend(group.map(|other| Edit::replacing(kind, 2, token, other)));
    }
}

fn other_arguments(code: &Code, call: Node, edits: &mut Vec<Edit>) {
    let arguments = nodes::arguments(call);
    for pair in arguments.windows(2) {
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
    let is_used = call.parent().is_some_and(|parent| parent.kind() != "expression_statement");
    if let [only] = arguments[..]
        && is_used
        && only.kind() != "keyword_argument"
        && (!code.dialect.is_typed || code.variables.sort_of(call) == code.variables.sort_of(only))
    {
        edits.push(Edit::replacing(Kind::Call, 5, call, bracketed(nodes::unbracketed(only))));
    }
    let Some(name) = nodes::last_name(call) else { return };
    match (name.text(), &arguments[..]) {
        ("scanf", [_, targets @ ..]) => {
            let plain = targets.iter().filter(|it| {
                !it.text().starts_with('&') && code.variables.sort_of(**it) != Sort::Array
            });
            let changes: Vec<_> =
                plain.map(|it| Change::new(it.range(), format!("&{}", it.text()))).collect();
            edits.push(Edit::new(Kind::Call, 1, changes));
        }
        ("printf", [_, values @ ..]) => {
            if super::formats::holes(arguments[0]).len() > values.len() {
                let end = arguments[values.len()].range().end;
                let added = |variable: &Variable| {
                    Change::new(end..end, format!(", {}", variable.name.text()))
                };
                edits.extend(
                    code.variables
                        .visible(end)
                        .map(|it| Edit::new(Kind::Call, 2, vec![added(it)]).marking(call)),
                );
            }
            let addresses = values.iter().filter(|it| it.text().starts_with('&'));
            edits.push(Edit::new(
                Kind::Call,
                1,
                addresses.map(|it| Change::new(it.range(), &it.text()[1..])).collect(),
            ));
        }
        ("print", [.., before, last])
            if last.text().starts_with("end") && last.kind() == "keyword_argument" =>
        {
            let change = Change::new(before.range().end..last.range().end, "");
            edits.push(Edit::new(Kind::Call, 3, vec![change]).marking(*last));
        }
        ("print", [.., last])
            if code.dialect.is(Language::Python)
                && !call.text().contains("end")
                && !call.text().contains("sep") =>
        {
            for option in ["end=\"\"", "end=\" \"", "sep=\"\""] {
                let change = Change::new(last.range().end..last.range().end, format!(", {option}"));
                edits.push(Edit::new(Kind::Call, 4, vec![change]).marking(call));
            }
        }
        // C# takes a value away with one and a position with the other.
        ("Remove", [position]) if code.variables.sort_of(*position) == Sort::Number => {
            edits.push(Edit::replacing(Kind::Call, 2, name, "RemoveAt"));
        }
        ("replace", [_, last]) if code.dialect.is(Language::Python) => {
            let once = format!("{}, 1", last.text());
            edits.push(Edit::replacing(Kind::Call, 3, *last, once).marking(call));
        }
        ("replace", [_, last]) if code.dialect.is(Language::Rust) => {
            let once = format!("{}, 1", last.text());
            let changes =
                vec![Change::new(name.range(), "replacen"), Change::new(last.range(), once)];
            edits.push(Edit::new(Kind::Call, 3, changes).marking(call));
        }
        // A line that `fgets` has read still has its end.
        ("strtok", [_, separators]) if separators.text() == "\" \"" => {
            edits.push(Edit::replacing(Kind::Text, 2, *separators, "\" \\n\""));
        }
        (method, []) if is_used && TIDIERS.iter().any(|it| method.to_lowercase().contains(it)) => {
            let dot = code.text[..name.range().start].trim_end().strip_suffix('.').map(str::len);
            let change = dot.map(|dot| Change::new(dot..call.range().end, ""));
            edits.push(Edit::new(Kind::Call, 4, change.into_iter().collect()));
        }
        ("splice", [position]) => {
            edits.push(
                Edit::replacing(Kind::Call, 2, *position, format!("{}, 1", position.text()))
                    .marking(call),
            );
        }
        _ => {}
    }
}

fn conversions(code: &Code, node: Node, edits: &mut Vec<Edit>) {
    let Some(parent) = node.parent().filter(|_| node.is_named()) else { return };
    let is_stored = !parent.is_any(BINARIES)
        && !parent.is_any(nodes::LOOPS)
        && !parent.is_any(nodes::MEMBERS)
        && !parent.is_any(nodes::SUBSCRIPTS)
        && value_of(parent) == Some(node);
    let is_calculated = nodes::operation(node, ARITHMETIC).is_some();
    let is_literal = node.is_any(nodes::NUMBERS) || node.is_any(STRINGS);
    let sort = code.variables.sort_of(node);
    let mut wrap = |oddness, pattern: &str| {
        let inner = if pattern.contains("($)") { node.text().to_owned() } else { bracketed(node) };
        edits.push(Edit::replacing(Kind::Value, oddness, node, pattern.replace('$', &inner)));
    };
    // A cast of the first operand decides how a product or a quotient is worked out.
    let leads =
        nodes::operation(parent, &["/", "*"]).is_some_and(|it| it.left == node) && !is_literal;
    let divides = nodes::operation(node, &["/"]).is_some();
    let is_whole = is_calculated && nodes::operation(parent, ARITHMETIC).is_none();
    // C has to be told of a function, and at the start of a `for` it does not even guess.
    let is_known = |pattern: &str| match code.dialect.language {
        Language::C | Language::Cpp if pattern.contains("abs") => {
            let has_header = code.text.contains("math") || code.text.contains("bits/");
            let starts_loop = node.ancestors().any(|it| it.field_name() == "initializer");
            !starts_loop && (has_header || pattern.starts_with("abs"))
        }
        _ => true,
    };
    for pattern in code
        .dialect
        .number_conversions
        .iter()
        .filter(|it| sort.may_be(Sort::Number) && is_known(it))
    {
        let is_cast = pattern.starts_with('(');
        let can_be_negative = pattern.to_lowercase().contains("abs") && node.text().contains('-');
        if is_cast && leads {
            wrap(3, pattern);
        } else if divides && (!is_cast || pattern.starts_with("(int)"))
            || is_whole && can_be_negative
        {
            wrap(4, pattern);
        } else if is_whole && is_stored && pattern.to_lowercase().contains("abs") {
            wrap(5, pattern);
        }
    }
    let is_equated = nodes::operation(parent, &["==", "!=", "===", "!=="]).is_some();
    let is_item =
        node.is_any(nodes::SUBSCRIPTS) || node.is_any(CALLS) && node.text().contains("At(");
    if is_equated
        && (is_item || is_use(node))
        && (sort == Sort::Letter || sort == Sort::Unknown && is_item)
    {
        let conversions = if code.dialect.is_typed {
            code.dialect.letter_conversions
        } else {
            code.dialect.text_conversions
        };
        conversions
            .iter()
            .filter(|it| it.to_lowercase().contains("lower"))
            .for_each(|pattern| wrap(4, pattern));
    }
    let is_printed = parent.is_any(nodes::INTERPOLATIONS)
        || parent.kind().starts_with("argument") && node.ancestors().any(|it| code.is_print(it));
    if is_printed && is_use(node) && matches!(sort, Sort::List | Sort::Array) {
        let is_valid = |pattern: &&&str| {
            !parent.is_any(nodes::INTERPOLATIONS)
                || !code.dialect.is(Language::Python) && !pattern.starts_with('*')
        };
        code.dialect.list_conversions.iter().filter(is_valid).for_each(|pattern| wrap(3, pattern));
    }
    let is_compared = !code.dialect.is_typed && parent.is_any(BINARIES) && is_use(node);
    // A variable that is taken for a number only because of its use may still hold a text.
    let is_guessed =
        is_compared && code.variables.named(node).is_some_and(|it| it.initial.is_none());
    if (sort.may_be(Sort::Text) || is_guessed)
        && !is_literal
        && (is_stored || is_compared)
        && (sort == Sort::Text || !code.dialect.is_typed)
    {
        let count = if is_stored { usize::MAX } else { 1 };
        code.dialect.text_conversions.iter().take(count).for_each(|pattern| wrap(4, pattern));
    }
}
