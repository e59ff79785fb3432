//! Another function, another spelling of its name, and other arguments.

use super::prelude::*;

/// Parts of the names of methods whose result can stand where their receiver could.
const TIDIERS: &[&str] = &["lower", "upper", "strip", "trim", "reverse", "sort"];

/// A shorter name is one letter away from too many others.
const SHORTEST_WITH_A_TYPO: usize = 4;

pub fn add(code: &Code, out: &mut Vec<Mutation>) {
    for token in code.root.tokens() {
        mix_ups(code, token, out);
    }
    for call in code.root.of_kind(&CALLS) {
        swapped_arguments(code, call, out);
        out.extend(unwrapped(code, call));
        out.extend(known_mistakes(code, call));
    }
}

/// For a name such as `Int` or `lenght`, where no compiler checks spelling.
pub fn add_spellings(code: &Code, out: &mut Vec<Mutation>) {
    let own =
        code.root.of_kind(&FUNCTIONS).filter_map(|function| function.field("name")).map(Node::text);
    let known: Vec<&str> = code.idioms.library_names.split_whitespace().chain(own).collect();
    let is_known = |name: &str| known.contains(&name) || code.variables.include(name);
    let names = code.root.tokens().filter(|token| token.is_name() && !code.is_typed());
    let unknown = names.filter(|name| !is_known(name.text())).into_group_map_by(|name| name.text());
    for (written, places) in unknown.into_iter().sorted_by_key(|&(written, _)| written) {
        let is_typo = |meant: &str| {
            meant.len() >= SHORTEST_WITH_A_TYPO && strsim::damerau_levenshtein(written, meant) == 1
        };
        for meant in known.iter().filter(|it| it.eq_ignore_ascii_case(written) || is_typo(it)) {
            let changes = places.iter().map(|place| Change::new(place.range(), *meant)).collect();
            out.push(Mutation::new(Category::Name, 2, changes));
        }
    }
}

fn mix_ups(code: &Code, token: Node, out: &mut Vec<Mutation>) {
    let booleans = code.operators.booleans;
    let is_boolean = booleans.contains(&token.text());
    let is_keyword = !token.is_named() && !is_boolean;
    if is_keyword && !token.is_child_of(&["for_in_statement", "range_expression"])
        || is_boolean && token.ancestors().take(3).any(|it| it.is_any(&LOOPS))
        || code.variables.include(token.text())
        || token.is_child_of(&STRINGS)
    {
        return;
    }
    if is_boolean {
        out.extend(booleans.map(|other| Mutation::replacing(Category::Value, 2, token, other)));
    }
    let category = if is_keyword { Category::Operator } else { Category::Call };
    for group in code.idioms.mix_ups.split(", ").filter(|group| lists(group, token.text())) {
        out.extend(group.split(' ').map(|other| Mutation::replacing(category, 2, token, other)));
    }
}

fn swapped_arguments(code: &Code, call: Node, out: &mut Vec<Mutation>) {
    for pair in arguments(call).windows(2) {
        let [one, other] = [pair[0], pair[1]].map(|argument| code.variables.type_of(argument));
        let is_positional = !pair.iter().any(is_keyword);
        // A compiler would reject most swaps of values of which nothing is known.
        let is_place = pair.iter().all(|it| it.text().starts_with('&') || it.is_any(&SUBSCRIPTS));
        let are_alike = one == other && (one != ValueType::Unknown || is_place);
        if is_positional && (are_alike || !code.is_typed()) {
            out.push(Mutation::swapping(Category::Call, 4, pair[0], pair[1]));
        }
    }
}

fn is_used(call: Node) -> bool {
    !call.is_child_of(&["expression_statement"])
}

fn is_keyword(argument: &Node) -> bool {
    argument.kind() == "keyword_argument"
}

/// `x` for `f(x)`.
fn unwrapped(code: &Code, call: Node) -> Option<Mutation> {
    let [only] = arguments(call)[..] else { return None };
    let fits = !code.is_typed() || code.variables.type_of(call) == code.variables.type_of(only);
    (fits && is_used(call) && !is_keyword(&only))
        .then(|| Mutation::replacing(Category::Call, 5, call, bracketed(unbracketed(only))))
}

/// What people get wrong with particular functions.
fn known_mistakes(code: &Code, call: Node) -> Vec<Mutation> {
    let Some(name) = last_name(call) else { return Vec::new() };
    let one_more = |cost, last: Node, argument: &str| {
        let text = format!(", {argument}");
        Mutation::appending(Category::Call, cost, last, text).highlighting(call.range())
    };
    let options = code.idioms.print_options;
    let has_options = call.text().contains("end") || call.text().contains("sep");
    let is_tidier = TIDIERS.iter().any(|part| name.text().to_lowercase().contains(part));
    match (name.text(), &arguments(call)[..]) {
        ("scanf", [_, targets @ ..]) => {
            [vec![with_addresses(code, targets)], reordered(targets)].concat()
        }
        ("printf", [format, values @ ..]) => {
            let last = *values.last().unwrap_or(format);
            let lacks_one = literal::holes(*format).len() > values.len();
            let variables = code.variables.visible(last.end()).filter(|_| lacks_one);
            let additions = variables.map(|variable| one_more(2, last, variable.name.text()));
            additions.chain([without_addresses(values)]).collect()
        }
        ("print", [.., before, last]) if last.text().starts_with("end") && is_keyword(last) => {
            let removal = Mutation::at(Category::Call, 3, before.end()..last.end(), "");
            vec![removal.highlighting(last.range())]
        }
        ("print", [.., last]) if !has_options => {
            options.iter().map(|option| one_more(4, *last, option)).collect()
        }
        // `Remove` takes a value, and `RemoveAt` a position.
        ("Remove", [position]) if code.is_number(*position) => {
            vec![Mutation::replacing(Category::Call, 2, name, "RemoveAt")]
        }
        ("replace", [_, last]) => {
            let Some(counted) = code.idioms.counted_replace else { return Vec::new() };
            let mut mutation = one_more(3, *last, "1");
            let renaming = (counted != name.text()).then(|| Change::new(name.range(), counted));
            mutation.changes.extend(renaming);
            vec![mutation]
        }
        ("splice", [position]) => vec![one_more(2, *position, "1")],
        // A line that `fgets` has read still has its end.
        ("strtok", [_, separators]) if separators.text() == "\" \"" => {
            vec![Mutation::replacing(Category::Text, 2, *separators, "\" \\n\"")]
        }
        (_, []) if is_tidier && is_used(call) => {
            let receiver = code.text[..name.start()].trim_end().strip_suffix('.');
            let removal = |it: &str| Mutation::at(Category::Call, 4, it.len()..call.end(), "");
            Vec::from_iter(receiver.map(removal))
        }
        _ => Vec::new(),
    }
}

/// Each of `targets` moved past two or more of the others.
fn reordered(targets: &[Node]) -> Vec<Mutation> {
    let places = iproduct!(0..targets.len(), 0..targets.len());
    let mutation = |(from, to): (usize, usize)| {
        let mut order = targets.to_vec();
        let moved = order.remove(from);
        order.insert(to, moved);
        let pairs = targets.iter().zip(order).filter(|(old, new)| *old != new);
        Mutation::new(
            Category::Call,
            4,
            pairs.map(|(old, new)| Change::new(old.range(), new.text())).collect(),
        )
    };
    places.filter(|(from, to)| from.abs_diff(*to) > 1).map(mutation).collect()
}

/// `&x` for each `x`.
fn with_addresses(code: &Code, targets: &[Node]) -> Mutation {
    let is_array = |it: Node| code.variables.type_of(it) == ValueType::Array;
    let is_plain = |it: &&Node| !it.text().starts_with('&') && !is_array(**it);
    let address = |it: &Node| Change::new(it.range(), format!("&{}", it.text()));
    Mutation::new(Category::Call, 1, targets.iter().filter(is_plain).map(address).collect())
}

/// `x` for each `&x`.
fn without_addresses(values: &[Node]) -> Mutation {
    let plain = |it: &Node| Some(Change::new(it.range(), it.text().strip_prefix('&')?));
    Mutation::new(Category::Call, 1, values.iter().filter_map(plain).collect())
}
