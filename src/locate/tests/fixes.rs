//! That one mutation turns a typical mistake into its fix, and which mutations are never made.

use crate::language::Language::{self, C, Java, JavaScript, Python};
use crate::locate::code::Code;
use crate::locate::mutant::Mutant;
use crate::locate::mutations::{self, FailedTest, Symptoms};
use crate::locate::schemata::Schemata;
use crate::toolchain::parse;

/// The mutants that fit into schemata, for a test that calls `f` and wants `expected`, not `12`.
fn mutants(language: Language, source: &str, expected: &str) -> Vec<String> {
    let tree = parse(language, source);
    let code = Code::read(&tree, language.spec()).unwrap();
    let test = FailedTest { input: "f()".into(), expected: expected.into(), actual: "12".into() };
    let all = mutations::all(&code, &Symptoms { failed_tests: vec![test], crash_line: None });
    let schemata = Schemata::new(&code);
    let held = all.into_iter().filter(|it| schemata.can_hold(it));
    held.map(|it| Mutant::new(source).with(&it.tidied(&code)).text).collect()
}

/// In `source`, each `«old|new»` is a part that has to change.
#[track_caller]
fn assert_fixed(language: Language, source: &str, expected: &str) {
    let version = |side: &str| crate::text::regex!("«([^|]*)\\|([^»]*)»").replace_all(source, side);
    let (wrong, right) = (version("$1"), version("$2"));
    assert!(mutants(language, &wrong, expected).contains(&right.to_string()), "no:\n{right}");
}

macro_rules! fixes {
    ($($name:ident: $language:expr, $source:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_fixed($language, $source, "1 2");
        }
    )*};
}

fixes! {
    a_list_for_its_item: Python, "def f(x):\n    a = []\n    a += «x|[x]»\n";
    a_list_for_a_conversion: Python, "def f(x):\n    a = []\n    return a + «list(x)|[x]»\n";
    an_item_for_its_list: JavaScript, "function f(a, x) { a.push(«[x]|x»); }";
    a_range_for_a_count: Python, "def f(a):\n    for i in «len(a)|range(len(a))»:\n        print(i)\n";
    items_for_indexes: Python, "def f(a):\n    for x in «range(len(a))|a»:\n        print(x)\n";
    a_length_for_a_list: Python, "def f(a):\n    for i in range(«a|len(a)»):\n        print(i)\n";
    a_call_for_a_method: Python, "def f(a):\n    return a.copy«|()»\n";
    round_brackets_for_square_ones: Python, "def f(a):\n    a.pop«[0]|(0)»\n";
    a_result_that_is_nothing: Python, "def f(a):\n    «a = |»a.append(1)\n";
    a_result_that_is_dropped: Java, "class A { void f(String s) { «|s = »s.trim(); } }";
    an_array_for_its_item: C, "int g(int a[]) { return 0; }\nint f(int a[], int n) { return g(«a[n]|a»); }";
    a_name_that_is_declared_nowhere: Python, "def f(date, a):\n    return «day|date» in a or «day|date» == 0\n";
    two_typos: Python, "def f(total, count):\n    return «totl|total» / «cont|count»\n";
    an_item_from_nearby: Python, "def f(a, i):\n    b = «0|a[i]»\n    return b + a[i]\n";
    a_test_for_a_boolean: Python, "def f():\n    n = 0\n    return «True|n == 1»\n";
    a_guard_for_a_division: C, "void f(int a, int b) { «a = a / b;|if (b != 0) { a = a / b; }» }";
    a_guard_for_a_new_item: JavaScript, "function f(a, x) { «a.push(x);|if (!(a.includes(x))) { a.push(x); }» }";
    a_skip_in_a_loop: Python, "def f(a, s):\n    for x in a:\n        «|if not (x > 0): continue\n        »s += x\n        print(s)\n";
    an_answer_for_an_empty_list: Python, "def f(a):\n    «|if len(a) == 0: return 0\n    »return a[0]\n";
    two_statements_out_of_a_loop: Python, "def f(a):\n    for x in a:\n        g(x)\n    «    |»g(1)\n    «    |»g(2)\n";
    two_statements_into_an_if: Python, "def f(a):\n    if a:\n        g(a)\n    «|    »g(1)\n    «|    »g(2)\n";
    the_rest_into_an_else: Python, "def f(a):\n    if a:\n        g(a)\n    «|else:\n        »g(1)\n    «|    »g(2)\n";
    the_last_group_after_a_loop: Python, "def f(a):\n    for x in a:\n        if x:\n            g(a)«|\n    g(a)»\n";
    a_stop_once_found: Python, "def f(a):\n    for x in a:\n        y = x«|\n        if y > 0: break»\n    if y > 0:\n        g(y)\n";
    a_special_case_first: C, "void f(int n) { if («n % 3|n % 15») «g(3)|g(15)»; else if («n % 15|n % 3») «g(15)|g(3)»; }";
    products_for_quotients: C, "int f(int a, int b) { return «a / b == 2 / 3|a * 3 == 2 * b»; }";
    a_target_read_too_late: C, "void f(int a, int b, int c) { scanf(\"%d%d%d\", «&a, &b, &c|&c, &a, &b»); }";
    a_space_after_a_value: Java, "class A { void f(int i) { System.out.print(i«| + \" \"»); } }";
}

#[test]
fn both_ends_of_a_format() {
    assert_fixed(C, "void f(int a) { printf(\"«|(»%d«|)»\", a); }", "(12)");
}

#[test]
fn no_clause_repeats_or_contradicts_one_that_is_there() {
    let source = "def f(a, b):\n    if a < b:\n        g(a)\n    if a < b:\n        g(b)\n";
    let mutants = mutants(Python, source, "");
    let has = |clause: &str| mutants.iter().any(|it| it.contains(&format!("if {clause} or a < b")));
    assert!(has("a == b"));
    assert!(!has("a < b") && !has("not (a < b)") && !has("a >= b"));
}

#[test]
fn the_expected_output_changes_no_format_for_reading() {
    let source = "void f(int a) { scanf(\"%d\", &a); printf(\"%d\", a); }";
    let mutants = mutants(C, source, "12!");
    let has = |call: &str| mutants.iter().any(|it| it.contains(&format!("{call}(\"%d!")));
    assert!(has("printf") && !has("scanf"));
}

#[test]
fn a_wider_type_takes_its_format_along_and_keeps_one_that_fits() {
    let source = r#"void f() { float x; scanf("%f", &x); printf("%.2lf", x); }"#;
    let tree = parse(C, source);
    let code = Code::read(&tree, C.spec()).unwrap();
    let all = mutations::all(&code, &Symptoms { failed_tests: Vec::new(), crash_line: None });
    let fixed = r#"void f() { double x; scanf("%lf", &x); printf("%.2lf", x); }"#;
    assert!(all.iter().any(|it| Mutant::new(source).with(it).text == fixed));
}
