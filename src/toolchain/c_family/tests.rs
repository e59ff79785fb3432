use super::{source, visual_studio};
use crate::language::Language;
use crate::toolchain::parse;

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
        assert_eq!(source::has_no_exit_code(&parse(Language::C, source)), expected, "{source}");
    }
}

#[test]
fn a_name_is_found_in_code_and_in_macros() {
    let tree = parse(Language::C, "// f\nchar *s = \"f\";\n#define G g(1)\nmain() { f(); G; }");
    let lines = ["f", "g", "h"].map(|name| source::line_with_name(&tree, name));
    assert_eq!(lines, [Some(4), Some(3), None]);
}

#[test]
fn what_only_windows_has_is_noticed_unless_the_author_has_seen_to_it() {
    let warning = |text: &str| {
        let warning = visual_studio::warning("a.c", &parse(Language::C, text))?;
        Some(warning.message.split(" exists only").next()?.to_owned())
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
