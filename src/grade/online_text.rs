//! A program that was pasted into a platform's text box, and so arrives as a web page.

use html5gum::{Token, Tokenizer};
use regex_lite::Regex;

use crate::language::Language;

/// Each starts on a line of its own.
const BLOCKS: &[&[u8]] = &[b"p", b"div", b"pre", b"li", b"tr", b"h2", b"h3", b"h4", b"h5", b"h6"];
/// Canvas puts the assignment's title and the student's name into an `h1`.
const NOT_TYPED: &[&[u8]] = &[b"title", b"style", b"script", b"h1"];

/// The text, and the extension of a file in its language. `None` if it shows no language.
pub fn program(html: &str) -> Option<(String, &'static str)> {
    let text = typed_text(html);
    let fits = |pattern| Regex::new(pattern).expect("the pattern is valid").is_match(&text);
    let specs = Language::ALL.into_iter().map(Language::spec);
    let spec = specs.filter(|it| fits(it.signature.1)).min_by_key(|it| it.signature.0)?;
    Some((text, spec.extensions[0]))
}

fn typed_text(html: &str) -> String {
    let mut text = String::new();
    let (mut is_typed, mut is_preformatted) = (true, false);
    for Ok(token) in Tokenizer::new(html) {
        let (tag, opens) = match token {
            Token::StartTag(tag) => (tag.name, true),
            Token::EndTag(tag) => (tag.name, false),
            Token::String(words) if is_typed => {
                add_words(&mut text, &String::from_utf8_lossy(&words), is_preformatted);
                continue;
            }
            _ => continue,
        };
        match &tag[..] {
            b"br" => text.push('\n'),
            b"pre" => is_preformatted = opens,
            tag if NOT_TYPED.contains(&tag) => is_typed = !opens,
            _ => {}
        }
        if BLOCKS.contains(&&tag[..]) {
            // Spaces between two blocks are no indentation.
            text.truncate(text.trim_end_matches([' ', '\t']).len());
            text.extend((!is_at_line_start(&text)).then_some('\n'));
        }
    }
    // An editor keeps indentation as spaces that do not break.
    text.replace('\u{a0}', " ").replace('\u{200b}', "").trim_matches('\n').to_owned() + "\n"
}

fn add_words(text: &mut String, words: &str, is_preformatted: bool) {
    // A line end after a tag that has ended the line only lays out the page's own source.
    let is_layout = !is_preformatted && is_at_line_start(text);
    *text += words.strip_prefix('\n').filter(|_| is_layout).unwrap_or(words);
}

fn is_at_line_start(text: &str) -> bool {
    text.is_empty() || text.ends_with('\n')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_editor_gives_back_the_lines_that_were_pasted() {
        let pages = [
            "<p>if a &lt; 1:</p>\n<p>&nbsp; &nbsp; print(&quot;x&quot;)<br></p>",
            "<p dir=ltr>if a &lt; 1:<br />\n    <span>print</span>(\"x\")</p>",
            "<pre><code>if a &lt; 1:\n    print(\"x\")\n</code></pre>",
            "<head><title>T</title></head>\n<h1>T: Name</h1>\n  <div>if a &lt; 1:\n    print(\"x\")</div>",
        ];
        for page in pages {
            assert_eq!(
                program(page),
                Some(("if a < 1:\n    print(\"x\")\n".into(), "py")),
                "{page}"
            );
        }
    }

    #[test]
    fn the_language_is_told_by_what_only_it_has() {
        let ending = |html| program(html).map(|(_, ending)| ending);
        assert_eq!(ending("#include &lt;stdio.h&gt;"), Some("c"));
        assert_eq!(ending("#include &lt;cstdio&gt;"), Some("cpp"));
        assert_eq!(ending("void print() { System.out.print(1); }"), Some("java"));
        assert_eq!(ending("<p>My program is in the file.</p>"), None);
    }
}
