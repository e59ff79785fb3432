//! Copies of a reference that round every half up, or every half down.
//!
//! Python and C print 0.125 as `0.12`, and Java and JavaScript as `0.13`. A copy moves each value
//! very slightly just before it is rounded, which changes the output only where the value is a half.

use std::ops::Range;

use crate::check::Language;
use crate::syntax::{Node, Tree, edited};
use crate::text::regex;

/// A value moves by this much, which covers the error of a sum in another order.
const DISTANCE: f64 = 1e-10;
/// And by this share of itself, so that a large value moves at all: as a `double`, and as a `float`.
const SHARE: f64 = 1e-15;
const SHARE_OF_A_FLOAT: f64 = 1.2e-7;

/// Where a language rounds, and how a value is moved in it.
struct Rules {
    /// Functions that round their arguments.
    functions: &'static [&'static str],
    /// Methods that round what they are called on.
    methods: &'static [&'static str],
    /// What goes before and after a value.
    around: [&'static str; 2],
    /// What goes before and after the program.
    helper: [&'static str; 2],
}

const C_FUNCTIONS: &[&str] = &[
    "printf",
    "fprintf",
    "sprintf",
    "snprintf",
    "format",
    "round",
    "roundf",
    "roundl",
    "lround",
    "llround",
    "rint",
    "lrint",
    "nearbyint",
];

/// In these texts `$D`, `$S` and `$F` stand for the three constants, with the copy's sign. Zero
/// stays where it is, or it would print as `-0.00`.
fn rules(language: Language) -> Rules {
    match language {
        Language::Python => Rules {
            functions: &["round", "format"],
            methods: &[],
            around: ["tw_nudge(", ")"],
            // The reference may have a variable named `type` or `abs`.
            helper: [
                "import builtins as tw\n\
                 def tw_nudge(v):\n    \
                     if tw.type(v) in (tw.tuple, tw.list): return tw.type(v)(tw.map(tw_nudge, v))\n    \
                     if tw.type(v).__name__ not in ('float', 'Decimal', 'Fraction'): return v\n    \
                     return v + tw.type(v)($D + $S * tw.abs(tw.float(v))) if v else tw.abs(v)\n",
                "",
            ],
        },
        Language::JavaScript => Rules {
            functions: &["round"],
            methods: &["toFixed", "toPrecision", "toLocaleString"],
            around: ["(v => typeof v === 'number' && !Object.is(v, 0) ? v + $D + $S * Math.abs(v) : v)(", ")"],
            helper: ["", ""],
        },
        Language::Java => Rules {
            functions: &["printf", "format", "formatted", "round", "rint"],
            methods: &[],
            around: ["TwNudge.of(", ")"],
            helper: [
                "",
                "class TwNudge {
                    static double of(double v) { return v == 0 ? 0 : v + $D + $S * Math.abs(v); }
                    static float of(float v) { return (float) (v + $F * Math.abs(v)); }
                    static Double of(Double v) { return v == null ? v : (Double) of((double) v); }
                    static char of(char v) { return v; }
                    static int of(int v) { return v; }
                    static long of(long v) { return v; }
                    static <T> T of(T v) { return v; }
                }",
            ],
        },
        Language::CSharp => Rules {
            functions: &["Write", "WriteLine", "Format", "AppendFormat", "Round", "ToInt32"],
            methods: &["ToString"],
            around: ["TwNudge.Of(", ")"],
            helper: [
                "",
                "static class TwNudge {
                    public static double Of(double v) => v == 0 ? 0 : v + $D + $S * System.Math.Abs(v);
                    public static float Of(float v) => (float)(v + $F * System.Math.Abs(v));
                    public static decimal Of(decimal v) => v == 0 ? v : v + (decimal)$D;
                    public static T Of<T>(T v) => v;
                }",
            ],
        },
        Language::C => Rules {
            functions: C_FUNCTIONS,
            methods: &[],
            around: ["tw_nudge(", ")"],
            helper: [
                "static double tw_move(double v, double share) {
                    return v == 0 ? 0 : v + $D + share * __builtin_fabs(v);
                }
                #define tw_as(type, v, share) type: tw_move(_Generic((v), type: (v), default: 0), share)
                #define tw_nudge(v) _Generic((v), tw_as(double, v, $S), tw_as(float, v, $F), default: (v))\n",
                "",
            ],
        },
        Language::Cpp => Rules {
            functions: C_FUNCTIONS,
            methods: &[],
            around: ["tw_nudge(", ")"],
            helper: [
                "template <class T> constexpr T &&tw_nudge(T &&v) { return static_cast<T &&>(v); }
                inline double tw_nudge(double v) { return v == 0 ? 0 : v + $D + $S * __builtin_fabs(v); }
                inline long double tw_nudge(long double v) { return tw_nudge((double)v); }
                inline float tw_nudge(float v) { return v + $F * __builtin_fabs(v); }\n",
                "",
            ],
        },
        Language::Rust => Rules {
            functions: &[],
            methods: &[],
            around: ["(", ").tw_nudge()"],
            helper: [
                "",
                "trait TwNudge { fn tw_nudge(self) -> Self; }
                impl TwNudge for f64 {
                    fn tw_nudge(self) -> f64 { if self == 0.0 { 0.0 } else { self + $D + $S * self.abs() } }
                }
                impl TwNudge for f32 { fn tw_nudge(self) -> f32 { self + $F * self.abs() } }",
            ],
        },
    }
}

/// The texts of the two copies, or of none if the reference rounds nothing.
pub fn copies(language: Language, tree: &Tree) -> Vec<String> {
    let decimals = regex!(
        r"(?i)float|double|decimal|f32|f64|round|\brint|to(fixed|locale)|\.[0-9#{*]|[%:]l?[fn]"
    );
    let Rules { around: [open, close], helper: [before, after], .. } = rules(language);
    let mut changes = Vec::new();
    for node in tree.root().descendants() {
        for Range { start, end } in rounded_values(language, node, &mut changes) {
            changes.extend([(start..start, open.to_owned()), (end..end, close.to_owned())]);
        }
    }
    if changes.is_empty() || !decimals.is_match(tree.text()) {
        return Vec::new();
    }
    // In Python, nothing may come before these.
    let futures = tree.root().children().filter(|node| node.kind() == "future_import_statement");
    let start = futures.last().map_or(0, |node| node.range().end);
    let end = tree.text().len();
    let helper = |at: usize, text: &str| (at..at, format!("\n{text}"));
    changes.insert(0, helper(start, before));
    changes.push(helper(end, after));
    changes.retain(|(_, text)| text != "\n");
    let copy = |sign: f64| {
        let fill = |(range, text): &(Range<usize>, String)| {
            let constants = [("$D", DISTANCE), ("$S", SHARE), ("$F", SHARE_OF_A_FLOAT)];
            let filled = constants.iter().fold(text.clone(), |text, (name, value)| {
                text.replace(name, &format!("({:e})", sign * value))
            });
            (range.clone(), filled)
        };
        edited(tree.text(), changes.iter().map(fill).collect())
    };
    vec![copy(1.0), copy(-1.0)]
}

/// Whether a printed `value` that has changed `by` so much shows only the nudge itself.
pub fn explains(value: f64, by: f64) -> bool {
    by <= 2.0 * (DISTANCE + SHARE * value.abs())
}

/// The values that `node` itself rounds. It may also add other `changes`.
fn rounded_values(
    language: Language,
    node: Node,
    changes: &mut Vec<(Range<usize>, String)>,
) -> Vec<Range<usize>> {
    let operator = node.field("operator").map(Node::text);
    let left = node.field("left");
    let values = match (language, node.kind()) {
        (Language::Rust, _) => return rounded_in_rust(node, changes),
        (_, "interpolation") => {
            let has_format = node.children().any(|child| child.kind().contains("format"));
            // Python's `{x=:.2f}` prints the expression's text too.
            let is_quoted = node.children().any(|child| child.kind() == "=");
            let value = node.named_children().find(|child| child.kind() != "interpolation_brace");
            value.filter(|_| has_format && !is_quoted).into_iter().collect()
        }
        (Language::Python, _) if operator == Some("%") && left.is_some_and(is_text) => {
            node.field("right").into_iter().collect()
        }
        (Language::Cpp, _) if operator == Some("<<") => {
            // A template has no type of its own, so it cannot be passed on.
            let is_template = |value: &Node| regex!(r"\b(endl|ends|flush)$").is_match(value.text());
            node.field("right").filter(|value| !is_template(value)).into_iter().collect()
        }
        _ => rounded_by_call(&rules(language), node).unwrap_or_default(),
    };
    values.into_iter().filter(|&value| !is_text(value)).map(Node::range).collect()
}

fn is_text(node: Node) -> bool {
    node.kind().contains("string")
}

fn rounded_by_call<'t>(rules: &Rules, call: Node<'t>) -> Option<Vec<Node<'t>>> {
    let arguments = call.field("arguments").filter(|it| it.kind().starts_with("argument"))?;
    // Whoever names a way to round a half means that way.
    if arguments.text().contains("MidpointRounding") {
        return None;
    }
    let name = call.tokens().take_while(|it| it.range().end <= arguments.range().start).last()?;
    if rules.methods.contains(&name.text()) {
        return Some(vec![call.field("function")?.named_children().next()?]);
    }
    let value = |argument: Node<'t>| match argument.kind() {
        "argument" | "keyword_argument" | "list_splat" | "dictionary_splat" | "spread_element" => {
            argument.named_children().last()
        }
        _ => Some(argument),
    };
    rules
        .functions
        .contains(&name.text())
        .then(|| arguments.named_children().filter_map(value).collect())
}

/// A macro's arguments are only tokens, and its format says which of them it rounds.
fn rounded_in_rust(node: Node, changes: &mut Vec<(Range<usize>, String)>) -> Vec<Range<usize>> {
    let end = node.range().end;
    let tokens: Vec<Node> = node.children().collect();
    for pair in tokens.windows(2).filter(|pair| pair[0].text() == "." && pair[1].text() == "round")
    {
        let start = pair[1].range().start;
        changes.push((start..start, "tw_nudge().".into()));
    }
    let format = tokens.iter().position(|token| token.kind() == "string_literal");
    let Some(format) = format.filter(|_| node.kind() == "token_tree") else { return Vec::new() };
    let arguments = tokens[format + 1..tokens.len() - 1].split(|token| token.text() == ",");
    let arguments: Vec<&[Node]> = arguments.filter(|tokens| !tokens.is_empty()).collect();
    let (mut values, mut next) = (Vec::new(), 0);
    for placeholder in regex!(r"\{\{|\{(\w*)(:[^}]*)?\}").captures_iter(tokens[format].text()) {
        let Some(name) = placeholder.get(1).map(|name| name.as_str()) else { continue };
        let position = if name.is_empty() { Some(next) } else { name.parse().ok() };
        next += usize::from(name.is_empty());
        if !placeholder[0].contains('.') {
            continue;
        }
        match position.and_then(|position| arguments.get(position)) {
            Some(value) => values.push(value[0].range().start..value[value.len() - 1].range().end),
            None => {
                let comma = if tokens[tokens.len() - 2].text() == "," { "" } else { "," };
                let named = (end - 1..end - 1, format!("{comma} {name} = {name}.tw_nudge()"));
                if !changes.contains(&named) {
                    changes.push(named);
                }
            }
        }
    }
    values
}
