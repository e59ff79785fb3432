//! Another comparison or operator, the same ones grouped differently, and a reversed loop.

use super::prelude::*;

/// Each sign, with those that it is often typed for, and those that it rarely is.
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

pub fn add(code: &Code, out: &mut Vec<Mutation>) {
    for node in code.root.descendants() {
        for operation in operations(node) {
            other_signs(code, node, operation, out);
            out.extend(misused_sign(code, node, operation));
            out.extend(unchained_comparison(code, node, operation));
        }
        if let Some(operation) = nodes::operation(node, ARITHMETIC) {
            other_calculations(code, node, operation, out);
        }
        if node.is_any(&["++", "--"]) && !node.is_named() {
            let other = if node.kind() == "++" { "--" } else { "++" };
            out.push(Mutation::replacing(Category::Operator, 3, node, other));
        }
        if node.is_any(&["pattern_list", "array_pattern", "tuple_pattern"]) {
            let swap = |(one, other)| Mutation::swapping(Category::Name, 4, one, other);
            out.extend(node.named_children().tuple_windows().map(swap));
        }
        out.extend(transposed(node));
        let is_negative = node.kind().contains("unary") && node.text().starts_with('-');
        if let Some(operand) = node.named_children().next().filter(|_| is_negative) {
            out.push(Mutation::replacing(Category::Calculation, 3, node, operand.text()));
        }
    }
}

/// `table[j][i]` for `table[i][j]`.
fn transposed(node: Node) -> Option<Mutation> {
    let is_item = |it: &Node| it.is_any(&SUBSCRIPTS);
    let row = node.named_children().next().filter(|row| is_item(row) && is_item(&node))?;
    let [one, other] = [row, node].map(|it| it.named_children().nth(1));
    Some(Mutation::swapping(Category::Value, 3, one?, other?))
}

/// For a loop such as `for (i = 0; i < n; i++)`, the same one counting the other way.
pub fn reversed_loop(statement: Node) -> Option<Mutation> {
    let test = condition(statement).filter(|_| statement.kind() == "for_statement")?;
    let test = operation(test, ORDERS)?;
    let step = loop_step(statement)?;
    let sign = step.children().find(|child| child.is_any(&["++", "--"]))?;
    let setup = statement.field("initializer").or(statement.field("init"))?;
    let equals = setup.descendants().find(|node| node.kind() == "=")?;
    let first = equals.parent()?.named_children().last()?;
    let last = match test.sign.kind() {
        "<" => format!("{} - 1", bracketed(test.right)),
        ">" => format!("{} + 1", bracketed(test.right)),
        _ => test.right.text().to_owned(),
    };
    let (comparison, other_sign) = if sign.kind() == "++" { (">=", "--") } else { ("<=", "++") };
    let new =
        [(first, &*last), (test.sign, comparison), (test.right, first.text()), (sign, other_sign)];
    let changes = new.map(|(node, text)| Change::new(node.range(), text)).into();
    Some(Mutation::new(Category::Loop, 4, changes).highlighting(setup.start()..step.end()))
}

fn other_signs(code: &Code, node: Node, operation: Operation, out: &mut Vec<Mutation>) {
    let Operation { left, sign, right } = operation;
    let types = [left, right].map(|side| code.variables.type_of(side));
    let are_numbers =
        types.iter().all(|&it| it.may_be(ValueType::Number) || it == ValueType::Character);
    let compares = sign.is_any(COMPARISONS) || sign.kind().starts_with("is");
    let category = if compares { Category::Comparison } else { Category::Operator };
    let suits = |other: &&str| match *other {
        "//" | "//=" | "**" => code.operators.extra.contains(other),
        "=" | "==" | "!=" | "===" | "!==" => true,
        // What can be put in order one way can be in any other, whatever its type seems to be.
        _ if ORDERS.contains(other) && sign.is_any(ORDERS) && node.kind() != "token_tree" => true,
        "+=" => !left.kind().contains("pattern") && (are_numbers || types[0] == ValueType::Text),
        "+" if !code.is_typed() => true,
        _ => are_numbers && !left.kind().contains("pattern"),
    };

    let is_chained = right.is_any(&ASSIGNMENTS) || node.is_child_of(&ASSIGNMENTS);
    let must_stay = node.is_any(&ASSIGNMENTS) && (is_chained || node.field("type").is_some());
    // `x += …` needs an `x` that exists already.
    let signs = SIGNS.iter().find(|(known, ..)| *known == sign.kind());
    if let Some((_, often, seldom)) = signs.filter(|_| !must_stay && !declares(code, node, left)) {
        let usual = if sign.is_any(ORDERS) { 1 } else { 2 };
        for (cost, others) in [(usual, often), (3, seldom)] {
            let others = others.split_whitespace().filter(suits);
            out.extend(others.map(|other| Mutation::replacing(category, cost, sign, other)));
        }
    }
}

/// Whether `node` is the assignment that declares `left`.
fn declares(code: &Code, node: Node, left: Node) -> bool {
    node.is_any(&ASSIGNMENTS) && left.is_name() && code.variables.named(left).is_none()
}

/// For a sign that does not do what it was written for, such as `=` in a condition.
fn misused_sign(code: &Code, node: Node, operation: Operation) -> Option<Mutation> {
    let Operation { left, sign, right } = operation;
    let is_statement = node.is_child_of(&["expression_statement"]);
    let is_tested = node.ancestors().filter_map(nodes::condition).any(|it| it.contains(node));
    match sign.kind() {
        "=" if is_tested => Some(Mutation::replacing(Category::Comparison, 1, sign, "==")),
        // `x =+ 1` for `x += 1`.
        "=" if right.start() == sign.end() && right.text().starts_with(['+', '-']) => {
            let meant = format!("{}=", &right.text()[..1]);
            Some(Mutation::at(Category::Operator, 1, sign.start()..sign.end() + 1, meant))
        }
        "=" if is_statement && is_variable_or_item(right) && !declares(code, node, left) => {
            let turned = format!("{} = {}", right.text(), left.text());
            let mutation = Mutation::replacing(Category::Statement, 4, node, turned);
            (left.text() != right.text()).then_some(mutation)
        }
        // As in `cin >> a >> b`.
        ">>" => {
            let earlier = nodes::operation(left, &[">>"])?.right;
            Some(Mutation::swapping(Category::Name, 3, earlier, right))
        }
        "==" if is_statement && is_variable_or_item(left) => {
            Some(Mutation::replacing(Category::Operator, 1, sign, "="))
        }
        "in" | "not in" if code.operators.extra.contains(&sign.kind()) => {
            let other = if sign.kind() == "in" { "not in" } else { "in" };
            Some(Mutation::replacing(Category::Comparison, 3, sign, other))
        }
        "==" | "!=" if is_operation(unbracketed(left), &["/"]) => cross_multiplied(node, operation),
        "==" | "!=" => compared_as_texts(code, node, operation),
        _ => None,
    }
}

/// `a * d == c * b` for `a / b == c / d`, which rounds and may divide by zero.
fn cross_multiplied(node: Node, Operation { left, sign, right }: Operation) -> Option<Mutation> {
    let [left, right] = [left, right].map(|side| operation(unbracketed(side), &["/"]));
    let [a, b, c, d] = [left?.left, left?.right, right?.left, right?.right].map(bracketed);
    let text = format!("{a} * {d} {} {c} * {b}", sign.text());
    Some(Mutation::replacing(Category::Comparison, 4, node, text))
}

/// Where comparisons cannot be chained, `a < b < c` compares a boolean with `c`.
fn unchained_comparison(code: &Code, node: Node, operation: Operation) -> Option<Mutation> {
    let Operation { left, sign, .. } = operation;
    let inner = nodes::operation(left, COMPARISONS).filter(|_| sign.is_any(COMPARISONS))?;
    let repeated = format!(" {} {}", code.operators.and, inner.right.text());
    Some(Mutation::appending(Category::Comparison, 1, left, repeated).highlighting(node.range()))
}

/// For languages in which `==` compares addresses.
fn compared_as_texts<'t>(code: &Code, node: Node, operation: Operation<'t>) -> Option<Mutation> {
    let Operation { left, sign, right } = operation;
    // `*text` is only the first letter.
    let whole = |it: Node<'t>| it.field("argument").filter(|_| it.text().starts_with('*'));
    let sides = [left, right].map(|side| whole(side).unwrap_or(side));
    let is_text = |side: &Node| match code.variables.type_of(*side) {
        ValueType::Character => side.is_any(&SUBSCRIPTS) && !code.idioms.has_strings,
        value_type => !matches!(value_type, ValueType::Number | ValueType::Boolean),
    };
    let pattern = code.idioms.equal_texts.filter(|_| sides.iter().all(is_text))?;
    let not = if sign.kind() == "!=" { "!" } else { "" };
    let text = not.to_owned() + &fill(pattern, &bracketed(sides[0]), sides[1].text());
    Some(Mutation::replacing(Category::Comparison, 2, node, text).highlighting(sign.range()))
}

fn other_calculations(code: &Code, node: Node, operation: Operation, out: &mut Vec<Mutation>) {
    let Operation { left, sign, right } = operation;
    let mut add =
        |cost, text: String| out.push(Mutation::replacing(Category::Calculation, cost, node, text));
    let is_number = code.variables.type_of(node).may_be(ValueType::Number);
    let [first, sign, last] = [left, sign, right].map(Node::text);
    if sign != "*" && (sign != "+" || !is_number) && (is_number || !code.is_typed()) {
        add(4, format!("{} {sign} {}", bracketed(right), bracketed(left)));
    }
    if !is_number {
        // `"round " + i + 1` joins the 1 to the text.
        let inner = nodes::operation(left, &["+"]).filter(|_| right.is_any(&NUMBERS));
        if let Some([text, _, number]) = inner.map(Operation::texts) {
            add(2, format!("{text} + ({number} {sign} {last})"));
        }
        return;
    }
    if node.parent().and_then(value_of) == Some(node) && !node.is_child_of(&BINARIES) {
        add(6, format!("-({})", node.text()));
    }
    let [on_left, on_right] = [left, right].map(|it| nodes::operation(unbracketed(it), ARITHMETIC));
    if let Some([middle, inner_sign, last]) = on_right.map(Operation::texts) {
        add(3, format!("({first} {sign} {middle}) {inner_sign} {last}"));
    }
    if let Some(inner) = on_left {
        let [first, inner_sign, middle] = inner.texts();
        add(3, format!("{first} {inner_sign} ({middle} {sign} {last})"));
        // `a * c / b` for `a * b / c`.
        if inner_sign != sign && left.is_any(&BINARIES) {
            out.push(Mutation::swapping(Category::Calculation, 4, inner.right, right));
        }
    }
    let only = |cost, kept| Mutation::replacing(Category::Calculation, cost, node, kept);
    let cost = if last == "1" { 2 } else { 4 };
    out.push(only(cost, first).highlighting(operation.sign.start()..right.end()));
    out.push(only(5, last).highlighting(left.start()..operation.sign.end()));
}
