//! Blanks out the comments and literals of a C-like source, so that patterns see only its code.
//!
//! Every byte keeps its offset. The text may be anything at all: a compiler judges it later.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// Also Java and C++.
    C,
    CSharp,
    JavaScript,
}

/// `text` with spaces for its comments and for what is between its quotes.
pub fn bare(text: &str, syntax: Syntax) -> String {
    let source = text.as_bytes();
    let mut code = source.to_vec();
    // For each open `${` of a template, how many braces are open inside it.
    let mut holes: Vec<usize> = Vec::new();
    let mut at = 0;
    while at < source.len() {
        let rest = &source[at..];
        let is_script = syntax == Syntax::JavaScript;
        let (kept, length) = match rest {
            [b'/', b'/', ..] => (0, until(rest, 2, b"\n", false)),
            [b'#', b'!', ..] if at == 0 => (0, until(rest, 2, b"\n", false)),
            [b'/', b'*', ..] => (0, until(rest, 2, b"*/", false)),
            [b'"', b'"', b'"', ..] if !is_script => {
                (1, until(rest, 3, b"\"\"\"", syntax == Syntax::C))
            }
            [b'@', b'"', ..] if syntax == Syntax::CSharp => (1, verbatim(rest, 2)),
            [b'@', b'$', b'"', ..] if syntax == Syntax::CSharp => (1, verbatim(rest, 3)),
            [b'"' | b'\'', ..] => (1, quoted(rest)),
            [b'/', ..] if is_script && expects_value(&code[..at]) => (1, quoted(rest)),
            [b'`', ..] if is_script => (1, template(rest, &mut holes)),
            [b'}', ..] if holes.last() == Some(&0) => {
                holes.pop();
                (1, template(rest, &mut holes))
            }
            [byte, ..] => {
                match (byte, holes.last_mut()) {
                    (b'{', Some(open)) => *open += 1,
                    (b'}', Some(open)) => *open -= 1,
                    _ => {}
                }
                (1, 1)
            }
            [] => break,
        };
        let piece = &mut code[at..at + length];
        let inside = piece.len().saturating_sub(kept);
        for (index, byte) in piece.iter_mut().enumerate() {
            let is_edge = index < kept || index >= inside;
            // An unclosed literal can end in part of a character.
            if *byte != b'\n' && (!is_edge || length > 1 && !byte.is_ascii()) {
                *byte = b' ';
            }
        }
        at += length;
    }
    String::from_utf8(code).unwrap_or_else(|_| " ".repeat(text.len()))
}

/// For each byte of bare code, how many brackets of any kind are open before it.
pub fn depths(code: &str) -> Vec<u32> {
    let mut open = 0_u32;
    let step = |byte| {
        let before = open;
        match byte {
            b'(' | b'[' | b'{' => open += 1,
            b')' | b']' | b'}' => open = open.saturating_sub(1),
            _ => {}
        }
        before
    };
    code.bytes().chain([b' ']).map(step).collect()
}

/// The offset after the bracket that closes the one at `opening`.
pub fn end_of_bracket(depths: &[u32], opening: usize) -> usize {
    let mut later = opening + 1..depths.len();
    later.find(|&at| depths[at] <= depths[opening]).unwrap_or(depths.len() - 1)
}

/// The number of the first line that has `word` as a whole name.
pub fn line_with_word(code: &str, word: &str) -> Option<usize> {
    let is_between_names = |character: char| !character.is_alphanumeric() && character != '_';
    let index = code.lines().position(|line| line.split(is_between_names).any(|name| name == word));
    index.map(|index| index + 1)
}

/// `text` with each range replaced. Of edits that overlap, the one that starts first is made.
pub fn edited(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let (mut result, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        if range.start >= done {
            result.extend([&text[done..range.start], &replacement]);
            done = range.end;
        }
    }
    result + &text[done..]
}

/// The length up to and with `end`, looking from `from`, or else all of `rest`.
fn until(rest: &[u8], from: usize, end: &[u8], escapes: bool) -> usize {
    let mut at = from;
    while at < rest.len() {
        if rest[at..].starts_with(end) {
            return at + end.len();
        }
        at += if escapes && rest[at] == b'\\' { 2 } else { 1 };
    }
    rest.len()
}

/// The length of a string or a regular expression, which ends with its line at the latest.
fn quoted(rest: &[u8]) -> usize {
    let mut in_class = false;
    let mut at = 1;
    while let Some(&byte) = rest.get(at) {
        match byte {
            b'\\' => at += 1,
            b'[' if rest[0] == b'/' => in_class = true,
            b']' => in_class = false,
            _ if byte == b'\n' || byte == rest[0] && !in_class => return at + 1,
            _ => {}
        }
        at += 1;
    }
    rest.len()
}

/// The length of a C# string in which a quote is written twice.
fn verbatim(rest: &[u8], from: usize) -> usize {
    let mut end = until(rest, from, b"\"", false);
    while rest.get(end) == Some(&b'"') {
        end = until(rest, end + 1, b"\"", false);
    }
    end
}

/// The length of a template's text, up to its end or into its next `${`.
fn template(rest: &[u8], holes: &mut Vec<usize>) -> usize {
    let mut at = 1;
    while at < rest.len() {
        match rest[at..] {
            [b'`', ..] => return at + 1,
            [b'$', b'{', ..] => {
                holes.push(0);
                return at + 2;
            }
            [b'\\', ..] => at += 2,
            _ => at += 1,
        }
    }
    rest.len()
}

/// Whether a slash after this code opens a regular expression, and does not divide.
fn expects_value(before: &[u8]) -> bool {
    match before.trim_ascii_end() {
        [.., b'+', b'+'] | [.., b'-', b'-'] => false,
        code @ [.., last] => b"(,=:[!&|?{};+-*%<>".contains(last) || code.ends_with(b"return"),
        [] => true,
    }
}

#[cfg(test)]
mod tests {
    use proptest::proptest;

    use super::*;

    #[test]
    fn comments_and_literals_are_blanked() {
        for (syntax, text, code) in [
            (Syntax::C, "a /* é { */ b // }\nc", "a            b     \nc"),
            (Syntax::C, r#"f("\"{", '}')"#, r#"f("   ", ' ')"#),
            (Syntax::CSharp, r#"@"\""{" + x"#, r#"@     " + x"#),
            (Syntax::JavaScript, "`{${f({})}'`", "`  {f({})} `"),
            (Syntax::JavaScript, "s.split(/[/'{]/), a / b / c", "s.split(/     /), a / b / c"),
        ] {
            assert_eq!(bare(text, syntax), code);
        }
    }

    proptest! {
        #[test]
        fn offsets_and_lines_are_kept(text in r#"[a-cé/*"'`$@{}\[\]\\#! \n]{0,24}"#) {
            for syntax in [Syntax::C, Syntax::CSharp, Syntax::JavaScript] {
                let code = bare(&text, syntax);
                assert_eq!(code.len(), text.len());
                assert!(code.match_indices('\n').eq(text.match_indices('\n')));
            }
        }
    }
}
