//! What is read from a source, above all where a grammar does not know all of it.

use super::*;
use crate::exercise::SourceFile;
use crate::program::parse;
use crate::staging::function_form::FunctionForm;
use crate::text::{capture, regex};

#[test]
fn java_is_started_by_its_main_class() {
    let main = "public static void main(String[] a) {}";
    for (source, file_stem, main_class) in [
        ("import module java.base; public class B {} void main() {}".into(), "Solution", "Solution"),
        (format!("import module java.base; public class A {{ {main} }}"), "A", "A"),
        (format!("package a . b; public record R() {{ enum E {{ X; {main} }} }}"), "R", "a.b.R$E"),
        (format!("class B {{ {main} }} public @Deprecated class A {{ {main} }}"), "A", "A"),
        (format!("class A {{ void main() {{}} }} interface B {{ {main} }}"), "Solution", "B"),
        (format!("public class A {{ A() {{ int x = 1; super(); }} {main} }}"), "A", "A"),
        (format!("public class A {{ int \\u0061b; char c = '\\u007b'; {main} }}"), "A", "A"),
        (format!("public class A {{ String s = \"\"\"\n }} \\\"\"\" \\\n\"\"\"; {main} }}"), "A", "A"),
        (
            "public class A { void main() { switch (o) { case B _, C _ -> {} case a.D(var x) -> {} } } }".into(),
            "A",
            "A",
        ),
    ] {
        let found = java::Structure::of(&source);
        let found = (&*found.file_stem, found.main_class.as_deref());
        assert_eq!(found, (file_stem, Some(main_class)), "{source}");
    }
}

#[test]
fn c_without_an_exit_code_is_noticed() {
    for (source, expected) in [
        ("static void main() {}", true),
        ("main(argc, argv) int argc; char **argv; { return; }", true),
        ("main(int c, char **v) { rep(i, n) { putchar('}'); } return /* */; }", true),
        ("main(int c, char **v) { puts(\"return;\"); return 1; }", false),
        ("a,b;main(c){for(;;)return;}", true),
        ("int main(); void f() { return; } int main() { return 0; }", false),
        ("main() { puts(\"{\"); } f() { return; }", false),
        ("// void main() {}\nint main(void) {}", false),
    ] {
        assert_eq!(native_source::has_no_exit_code(source), expected, "{source}");
    }
}

#[test]
fn a_name_is_found_in_code_and_in_macros() {
    let tree = parse(Language::C, "// f\nchar *s = \"f\";\n#define G g(1)\nmain() { f(); G; }");
    let lines = ["f", "g", "h"].map(|name| native_source::line_with_name(&tree, name));
    assert_eq!(lines, [Some(4), Some(3), None]);
}

#[test]
fn csharp_is_hosted_unless_it_reaches_too_far() {
    for (source, expected) in [
        ("System.Threading.Thread.Sleep(1); var s = \"File\" + Environment.NewLine; // GC", true),
        ("Console.OutputEncoding = Encoding.UTF8;", true),
        ("Console.OutputEncoding = Encoding.Unicode;", false),
        ("var s = $\"{File.Exists(\"a\")}\";", false),
        ("using static System.Environment; Exit(0);", false),
        ("using static System.Console; OpenStandardInput();", false),
        ("class A { ~A() {} }", false),
        ("class A { async void F() {} }", false),
        ("F(async () => 1);", false),
        ("#if DEBUG\nF();\n#else\nGC.Collect();\n#endif", false),
        ("class A {\n#if DEBUG\n#else\n~A() {}\n#endif\n}", false),
        ("unsafe { }", false),
    ] {
        assert_eq!(csharp::hosted_text(source).as_deref(), expected.then_some(source), "{source}");
    }
    let hosted = csharp::hosted_text("global::System.Environment.Exit(0);").unwrap();
    assert_eq!(hosted, "global::Turnwise.Standin.Exit(0);");
}

#[test]
fn a_comment_does_not_keep_python_from_a_worker() {
    assert!(python::suits_worker("print(1) # the binary system"));
    assert!(!python::suits_worker("__import__('subprocess')"));
    assert!(!python::suits_worker("print(f'{os.fork()}')"));
}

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
        ("const { prototype } = Array", false, false),
    ] {
        let tree = parse(Language::JavaScript, source);
        let found =
            (staging::javascript::is_module("a.js", &tree), javascript::suits_worker(&tree));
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

#[test]
fn what_only_windows_has_is_noticed_unless_the_author_has_seen_to_it() {
    let warning = |text: &str| {
        let warning = super::visual_studio::warning("a.c", &parse(Language::C, text))?;
        Some(warning.message.split(" is only").next()?.to_owned())
    };
    assert_eq!(warning("\n#include <Conio.h>").unwrap(), "`conio.h` on line 2 of a.c");
    assert_eq!(warning("int main() { gets_s(a); }").unwrap(), "`gets_s` on line 1 of a.c");
    for text in [
        "// gets_s and <conio.h>",
        "#define gets_s gets\nint main() { gets_s(a); }",
        "#ifdef _WIN32\n#include <windows.h>\n#endif",
    ] {
        assert_eq!(warning(text), None, "{text}");
    }
}

#[test]
fn reading_from_a_keyboard_is_noticed_unless_the_author_has_seen_to_it() {
    for (language, text, start) in [
        (Language::CSharp, "\nSystem.Console.ReadKey();", Some("`Console.ReadKey` on line 2 of a")),
        (Language::CSharp, "F(\"Console.ReadKey\"); // Console.ReadKey()", None),
        (Language::CSharp, "if (!Console.IsInputRedirected) Console.ReadKey();", None),
        (
            Language::Java,
            "class A { Object a = System.console(); }",
            Some("`System.console` on line 1 of a"),
        ),
        (Language::Python, "msvcrt.getch()", Some("`msvcrt.getch` on line 1 of a")),
    ] {
        let files = vec![SourceFile { name: "a".into(), text: text.into() }];
        let warning = keyboard::warning(&Source { language: Some(language), files, cells: 0 });
        assert_eq!(warning.as_ref().and_then(|it| it.message.split(" needs").next()), start);
    }
}
