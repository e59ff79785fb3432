//! A page as an outline of its text, so that a snapshot shows what a reader would see.

use html5gum::{Token, Tokenizer};

/// Each of these starts a line, and indents what it holds.
const BLOCKS: &str = "article dd details dl dt footer h1 h2 h3 h4 header li main ol p pre section \
    summary table title tr ul";
/// What is written around an element within a line.
const MARKS: [(&str, &str, &str); 6] = [
    ("code", "‹", "›"),
    ("i", "_", "_"),
    ("mark", "⟦", "⟧"),
    ("strong", "*", "*"),
    ("td", " | ", ""),
    ("th", " | ", ""),
];
/// The classes that carry meaning, and not only layout.
const CLASSES: [&str; 6] = ["failed", "marked", "passed", "unscored", "warning", "wrong-step"];

pub fn outline(html: &str) -> String {
    let is_block = |name: &str| BLOCKS.split(' ').any(|block| block == name);
    let marks = |name: &str| MARKS.iter().find(|it| it.0 == name).map(|it| (it.1, it.2));
    let (_, body) = html.split_once("</style>").unwrap();
    let body = body.split("<script").next().unwrap();
    let (mut text, mut open) = (String::new(), Vec::new());
    let new_line = |text: &mut String, depth: usize| *text += &format!("\n{}", "  ".repeat(depth));
    for token in Tokenizer::new(body).flatten() {
        match token {
            Token::StartTag(tag) => {
                let name = String::from_utf8_lossy(&tag.name).into_owned();
                if is_block(&name) {
                    new_line(&mut text, open.len());
                    text += &format!("{name}: ");
                    open.push(name.clone());
                }
                for (key, value) in &tag.attributes {
                    let value = String::from_utf8_lossy(value);
                    match &key[..] {
                        b"open" => text += "(open) ",
                        b"class" => {
                            for class in value.split(' ').filter(|it| CLASSES.contains(it)) {
                                text += &format!("({class}) ");
                            }
                        }
                        _ => {}
                    }
                }
                text += marks(&name).unwrap_or_default().0;
            }
            Token::EndTag(tag) => {
                let name = String::from_utf8_lossy(&tag.name);
                text += marks(&name).unwrap_or_default().1;
                if is_block(&name) {
                    assert_eq!(open.pop().as_deref(), Some(&*name));
                    new_line(&mut text, open.len());
                }
            }
            Token::String(words) => {
                let keeps_lines = open.last().is_some_and(|it| it == "pre");
                let is_source = open.last().is_some_and(|it| it == "tr") && text.ends_with('‹');
                for character in String::from_utf8_lossy(&words).chars() {
                    match character {
                        '\n' if keeps_lines => text.push('↵'),
                        ' ' if keeps_lines || is_source => text.push(' '),
                        ' ' | '\n' if text.ends_with([' ', '\n']) => {}
                        '\n' => text.push(' '),
                        _ => text.push(character),
                    }
                }
            }
            _ => {}
        }
    }
    text.lines()
        .map(str::trim_end)
        .filter(|it| !it.is_empty())
        .map(|it| format!("{it}\n"))
        .collect()
}
