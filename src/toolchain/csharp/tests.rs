use super::rewrite::hosted_text;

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
        assert_eq!(hosted_text(source, false).as_deref(), expected.then_some(source), "{source}");
    }
    let hosted = hosted_text("global::System.Environment.Exit(0);", false).unwrap();
    assert_eq!(hosted, "global::Turnwise.Standin.Exit(0);");
}
