//! Another comparison or operator, and the same ones grouped in another way.

use crate::check::Language;
use crate::locate::code::Code;
use crate::locate::code::nodes::{
    self, ARITHMETIC, ASSIGNMENTS, COMPARISONS, Operation, bracketed,
};
use crate::locate::code::sorts::Sort;
use crate::locate::code::variables::value_of;
use crate::locate::dialect::fill;
use crate::locate::edit::{Change, Edit, Kind};
use crate::syntax::Node;

/// Each sign, with those that it is often typed for, and those that it seldom is.
const SIGNS: &[(&str, &str, &str)] = &[
    ("<", "<=", "> >= == !="),
    ("<=", "<", ">= > == !="),
    (">", ">=", "< <= == !="),
    (">=", ">", "<= < == !="),
    ("==", "!=", "<= >= < >"),
    ("!=", "==", "< > <= >="),
    ("===", "!== ==", "<= >= < >"),
    ("!==", "=== !=", "< > <= >="),
    ("is", "==", ""),
    ("is not", "!=", ""),
    ("+", "-", "*"),
    ("-", "+", "* /"),
    ("*", "", "/ + - **"),
    ("/", "//", "* % - +"),
    ("//", "/", "% * -"),
    ("%", "", "/ // *"),
    ("^", "**", ""),
    ("=", "", "+= -="),
    ("+=", "= -=", "*="),
    ("-=", "+= =", ""),
    ("*=", "", "+= = /="),
    ("/=", "//=", "%= *="),
    ("//=", "/=", "%= *="),
    ("%=", "", "/= //="),
];

pub fn add(code: &Code, edits: &mut Vec<Edit>) {
    for node in code.root.descendants() {
        for operation in nodes::operations(node) {
            other_signs(code, node, operation, edits);
            edits.extend(misused_sign(code, node, operation));
            edits.extend(unchained_comparison(code, node, operation));
        }
        if let Some(operation) = nodes::operation(node, ARITHMETIC) {
            other_calculations(code, node, operation, edits);
        }
        if node.is_any(&["++", "--"]) && !node.is_named() {
            let other = if node.kind() == "++" { "--" } else { "++" };
            edits.push(Edit::replacing(Kind::Operator, 3, node, other));
        }
        if node.is_any(&["pattern_list", "array_pattern", "tuple_pattern"]) {
            let names: Vec<Node> = node.named_children().collect();
            edits.extend(names.windows(2).map(|it| Edit::swapping(Kind::Name, 4, it[0], it[1])));
        }
        edits.extend(transposed(node));
        if let Some(operand) = negated(node) {
            edits.push(Edit::replacing(Kind::Calculation, 3, node, operand.text()));
        }
    }
}

/// `table[j][i]` for `table[i][j]`.
fn transposed(node: Node) -> Option<Edit> {
    let row = node.named_children().next()?;
    let [one, other] = [row, node].map(|it| it.named_children().nth(1));
    let is_table = node.is_any(nodes::SUBSCRIPTS) && row.is_any(nodes::SUBSCRIPTS);
    one.zip(other)
        .filter(|_| is_table)
        .map(|(one, other)| Edit::swapping(Kind::Value, 3, one, other))
}

/// The `x` of `-x`.
fn negated(node: Node<'_>) -> Option<Node<'_>> {
    node.named_children()
        .next()
        .filter(|_| node.kind().contains("unary") && node.text().starts_with('-'))
}

fn other_signs(code: &Code, node: Node, operation: Operation, edits: &mut Vec<Edit>) {
    let Operation { left, sign, right } = operation;
    let sorts = [left, right].map(|side| code.variables.sort_of(side));
    let are_numbers = sorts.iter().all(|sort| sort.may_be(Sort::Number) || *sort == Sort::Letter);
    let compares = sign.is_any(COMPARISONS) || sign.kind().starts_with("is");
    let kind = if compares { Kind::Comparison } else { Kind::Operator };
    let suits = |other: &&str| match *other {
        "//" | "//=" | "**" => code.dialect.is(Language::Python),
        "=" | "==" | "!=" | "===" | "!==" => true,
        "+=" => !left.kind().contains("pattern") && (are_numbers || sorts[0] == Sort::Text),
        "+" if !code.dialect.is_typed => true,
        _ => are_numbers && !left.kind().contains("pattern"),
    };

    let is_chained = node.is_any(ASSIGNMENTS)
        && (right.is_any(ASSIGNMENTS)
            || node.field("type").is_some()
            || node.parent().is_some_and(|it| it.is_any(ASSIGNMENTS)));
    if let Some((_, often, seldom)) = SIGNS.iter().find(|(known, ..)| *known == sign.kind())
        // `x += …` needs an `x`.
&& !declares(code, node, left) && !is_chained
    {
        let usual = if ["<", "<=", ">", ">="].contains(&sign.kind()) { 1 } else { 2 };
        for (oddness, others) in [(usual, often), (3, seldom)] {
            let others = others.split_whitespace().filter(suits);
            edits.extend(others.map(|other| Edit::replacing(kind, oddness, sign, other)));
        }
    }
}

/// Whether `node` is the assignment that brings `left` into being.
fn declares(code: &Code, node: Node, left: Node) -> bool {
    node.is_any(ASSIGNMENTS) && left.is_name() && code.variables.named(left).is_none()
}

/// For a sign that does not do what it was written for, such as `=` in a condition.
fn misused_sign(code: &Code, node: Node, operation: Operation) -> Option<Edit> {
    let Operation { left, sign, right } = operation;
    let is_statement = node.parent().is_some_and(|it| it.kind() == "expression_statement");
    let is_tested = node.ancestors().filter_map(nodes::condition).any(|it| it.contains(node));
    let is_assignable = |side: Node| side.is_name() || side.is_any(nodes::SUBSCRIPTS);
    match sign.kind() {
        "=" if is_tested => Some(Edit::replacing(Kind::Comparison, 1, sign, "==")),
        // `x =+ 1` for `x += 1`.
        "=" if right.range().start == sign.range().end && right.text().starts_with(['+', '-']) => {
            let typed = sign.range().start..sign.range().end + 1;
            let meant = format!("{}=", &right.text()[..1]);
            Some(Edit::new(Kind::Operator, 1, vec![Change::new(typed, meant)]))
        }
        "=" if is_statement && is_assignable(right) && !declares(code, node, left) => {
            let turned = format!("{} = {}", right.text(), left.text());
            (left.text() != right.text()).then(|| Edit::replacing(Kind::Statement, 4, node, turned))
        }
        // As in `cin >> a >> b`.
        ">>" => Some(Edit::swapping(Kind::Name, 3, nodes::operation(left, &[">>"])?.right, right)),
        "==" if is_statement && is_assignable(left) => {
            Some(Edit::replacing(Kind::Operator, 1, sign, "="))
        }
        "==" | "!=" => compared_as_texts(code, node, operation),
        _ => None,
    }
}

/// `a < b < c` compares a truth value with `c`, except in Python.
fn unchained_comparison(code: &Code, node: Node, operation: Operation) -> Option<Edit> {
    let Operation { left, sign, .. } = operation;
    let inner = nodes::operation(left, COMPARISONS).filter(|_| sign.is_any(COMPARISONS))?;
    let repeated = format!(" {} {}", code.dialect.and, inner.right.text());
    Some(Edit::appending(Kind::Comparison, 1, left, repeated).marking(node))
}

/// For languages in which `==` compares addresses.
fn compared_as_texts(code: &Code, node: Node, operation: Operation) -> Option<Edit> {
    // C's `*text` is only the first letter.
    let sides = [operation.left, operation.right].map(|side| {
        side.field("argument").filter(|_| side.text().starts_with('*')).unwrap_or(side)
    });
    let is_text = |side: &Node| match code.variables.sort_of(*side) {
        Sort::Letter => side.is_any(nodes::SUBSCRIPTS) && code.dialect.is(Language::C),
        sort => !matches!(sort, Sort::Number | Sort::Truth),
    };
    let pattern = code.dialect.equal_texts.filter(|_| sides.iter().all(is_text))?;
    let not = if operation.sign.kind() == "!=" { "!" } else { "" };
    let text = not.to_owned() + &fill(pattern, &bracketed(sides[0]), sides[1].text());
    Some(Edit::replacing(Kind::Comparison, 2, node, text).marking(operation.sign))
}

fn other_calculations(code: &Code, node: Node, operation: Operation, edits: &mut Vec<Edit>) {
    let Operation { left, sign, right } = operation;
    let mut add =
        |oddness, text: String| edits.push(Edit::replacing(Kind::Calculation, oddness, node, text));
    let is_number = code.variables.sort_of(node).may_be(Sort::Number);
    let sign = sign.text();
    if sign != "*" && (sign != "+" || !is_number) && (is_number || !code.dialect.is_typed) {
        add(4, format!("{} {sign} {}", bracketed(right), bracketed(left)));
    }
    if !is_number {
        // `"round " + i + 1` joins the 1 to the text.
        if let Some(inner) = nodes::operation(left, &["+"]).filter(|_| right.is_any(nodes::NUMBERS))
        {
            add(
                2,
                format!("{} + ({} {sign} {})", inner.left.text(), inner.right.text(), right.text()),
            );
        }
        return;
    }
    add(if right.text() == "1" { 2 } else { 4 }, left.text().to_owned());
    add(5, right.text().to_owned());
    if node
        .parent()
        .is_some_and(|parent| value_of(parent) == Some(node) && !parent.is_any(nodes::BINARIES))
    {
        add(6, format!("-({})", node.text()));
    }
    if let Some(inner) = nodes::operation(nodes::unbracketed(right), ARITHMETIC) {
        let (middle, last) = (inner.left.text(), inner.right.text());
        add(3, format!("({} {sign} {middle}) {} {last}", left.text(), inner.sign.text()));
    }
    if let Some(inner) = nodes::operation(nodes::unbracketed(left), ARITHMETIC) {
        let (first, middle) = (inner.left.text(), inner.right.text());
        add(3, format!("{first} {} ({middle} {sign} {})", inner.sign.text(), right.text()));
        // `a * c / b` for `a * b / c`.
        if inner.sign.text() != sign && left.is_any(nodes::BINARIES) {
            edits.push(Edit::swapping(Kind::Calculation, 4, inner.right, right));
        }
    }
}
