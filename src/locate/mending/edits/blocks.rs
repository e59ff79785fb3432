//! The braces of blocks. A compiler notices a missing one only at the end of the file, but the
//! indentation tells where it belongs.

use super::brackets::{BRACES, unmatched};
use crate::check::SlipKind;
use crate::locate::mending::broken::{Broken, Gap};
use crate::locate::mending::edit::{Edit, ranked_by_layout};
use crate::locate::mending::tokens::{Token, by_line, indentation, tokens, width};

pub fn edits(file: &Broken) -> Vec<Edit> {
    let lone = unmatched(&file.tokens, BRACES);
    if lone.is_empty() || file.spec.syntax.is_indented() {
        return Vec::new();
    }
    let is_lone = |brace: &str| lone.iter().any(|it| it.text == brace);
    let (mut edits, mut headers, mut previous) = (Vec::new(), Vec::new(), &[][..]);
    for line in by_line(&file.tokens) {
        let mut here = Vec::new();
        for (index, token) in line.iter().enumerate() {
            match token.text {
                "{" => {
                    headers.push(if index == 0 && !previous.is_empty() { previous } else { line })
                }
                "}" => drop(headers.pop()),
                _ => continue,
            }
            let is_doubled = index > 0 && line[index - 1].text == token.text;
            let cost = if is_doubled {
                0
            } else if token.text == "{" {
                2
            } else {
                1
            };
            here.extend(is_lone(token.text).then(|| Edit::removal(file, token, cost)));
        }
        let end = Gap { line, after: line[line.len() - 1], before: None };
        if is_lone("}") {
            here.push(Edit::insertion(end, " {", if end.after.is_any("; { }") { 3 } else { 0 }));
        }
        // It goes on this line, so that the mended program keeps the student's line numbers.
        if let Some(header) = headers.last().filter(|_| is_lone("{")) {
            let kind = SlipKind::OpenBlock { header: code_of(file, header).into() };
            let is_doubled = matches!(header, [.., one, two] if one.text == "{" && two.text == "{");
            let cost = u32::from(!end.after.is_any("; }")) + 2 * u32::from(is_doubled);
            here.push(Edit { kind, ..Edit::insertion(end, " }", cost) });
        }
        let distance = u32::from(file.distance(line[0].line).is_none());
        edits.extend(here.into_iter().map(|edit| edit.at_distance(distance)));
        previous = line;
    }
    // Where the indentation says nothing, a block more often lacks its end than ends early.
    edits.reverse();
    ranked_by_layout(file, edits, |text| misindented_lines(text, &tokens(text, file.rules)))
}

/// Without a `{` at its end, or a `}` at its start.
fn code_of<'t>(file: &Broken<'t>, line: &[Token]) -> &'t str {
    let code = &file.text[line[0].start..line[line.len() - 1].end()];
    Some(code.trim_end_matches('{').trim_start_matches('}').trim())
        .filter(|it| !it.is_empty())
        .unwrap_or(code)
}

/// Labels and continued lines count too, but equally for every edit.
fn misindented_lines(text: &str, tokens: &[Token]) -> usize {
    // For each open block, the indentation of its `{` and of its first line.
    let mut blocks: Vec<(usize, Option<usize>)> = Vec::new();
    let mut faults = 0;
    for line in by_line(tokens).filter(|line| line[0].text != "#") {
        let indent = width(&text[indentation(text, &line[0])]);
        let fits = match blocks.last_mut() {
            None => indent == 0 && line[0].text != "}",
            Some((outer, _)) if line[0].text == "}" => indent == *outer,
            Some((outer, inner)) => indent > *outer && indent == *inner.get_or_insert(indent),
        };
        faults += usize::from(!fits);
        for token in line {
            match token.text {
                "{" => blocks.push((indent, None)),
                "}" => drop(blocks.pop()),
                _ => {}
            }
        }
    }
    faults
}
