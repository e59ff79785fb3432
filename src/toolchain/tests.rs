use std::path::Path;

use super::common::Error;
use super::list::of;
use crate::language::{Language, SourceFile};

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
        let files = [SourceFile { name: "a".into(), text: text.into() }];
        let warning = of(language).keyboard_warning(&files);
        assert_eq!(warning.as_ref().and_then(|it| it.message.split(" needs").next()), start);
    }
}

#[test]
fn the_error_for_an_unknown_language_lists_an_ending_of_each_known_one() {
    let message = Error::UnknownLanguage("a".into()).to_string();
    let endings = message.split([' ', ',']).map(|ending| format!("a{ending}"));
    let listed: Vec<_> = endings.filter_map(|name| Language::of_path(Path::new(&name))).collect();
    assert_eq!(listed, Language::ALL);
}
