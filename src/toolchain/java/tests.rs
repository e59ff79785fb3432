use super::structure::Structure;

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
        let found = Structure::of(&source);
        let found = (&*found.file_stem, found.main_class.as_deref());
        assert_eq!(found, (file_stem, Some(main_class)), "{source}");
    }
}
