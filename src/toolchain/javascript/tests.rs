use super::build;
use crate::language::javascript::function_form::FunctionForm;
use crate::language::{self, Language};
use crate::text::{capture, regex};
use crate::toolchain::parse;

#[test]
fn javascript_modules_and_what_a_worker_cannot_run_are_noticed() {
    for (source, is_module, suits_worker) in [
        ("import fs from 'fs'", true, true),
        ("export function f(a) { if (a { }", true, true),
        ("console.log(import.meta.url)", true, false),
        ("try { const a = await f() } finally {}", true, true),
        ("await (f())", true, true),
        ("import('fs')", false, false),
        ("const f = async () => await g(); a.import = { export: 'eval' }", false, true),
        ("class A { constructor() {} async f() { await 0 } }", false, true),
        ("a.constructor", false, false),
        ("a instanceof Array; a.constructor.name; new this.constructor()", false, true),
        ("Stack.prototype.top = f; Object.prototype.toString.call(a)", false, true),
        ("Object.prototype.size = f", false, false),
        ("const { prototype } = Array", false, false),
    ] {
        let tree = parse(Language::JavaScript, source);
        let found = (language::javascript::is_module("a.js", &tree), build::suits_worker(&tree));
        assert_eq!(found, (is_module, suits_worker), "{source}");
    }
}

#[test]
fn the_function_to_call_is_chosen() {
    for (source, entry) in [
        ("const a = 1, f = (l) => l", Some("f")),
        ("f = function () { return arguments[0] }", Some("f")),
        ("export const f = (l) => l; export { f as g }", Some("f")),
        ("function g(l) { return 'longer' }\nexport default function f(l) {}", Some("f")),
        ("function g(l) { return 'longer' }\nfunction f(l) {}\nexport default f", Some("f")),
        ("(function (l) {})(1)", None),
        ("function f() {}", None),
        ("import a from 'a'; function f(l) {}", None),
    ] {
        let form = FunctionForm::find(&parse(Language::JavaScript, source));
        let found =
            form.as_ref().and_then(|form| capture(regex!(r"entry = \(\) => (\w+)"), &form.called));
        assert_eq!(found, entry, "{source}");
        assert!(
            form.is_none_or(|form| form.script.lines().all(|line| !line.contains("export"))),
            "{source}"
        );
    }
}
