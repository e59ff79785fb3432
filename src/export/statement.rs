//! A game's rules as a judge's statement, in LaTeX or HTML, so that the rules are written once.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// Markdown: a `#` title, the story, and then `##` sections.
pub struct Statement<'a> {
    pub title: &'a str,
    pub story: &'a str,
    sections: Vec<(&'a str, &'a str)>,
}

impl<'a> Statement<'a> {
    pub fn new(rules: &'a str) -> Self {
        let mut parts =
            rules.split("\n## ").map(|part| part.split_once('\n').unwrap_or((part, "")));
        let (title, story) = parts.next().unwrap_or_default();
        Self { title: title.trim_start_matches("# "), story, sections: parts.collect() }
    }

    /// Empty if there is no such section.
    pub fn section(&self, heading: &str) -> &'a str {
        let section = self.sections.iter().find(|(own, _)| *own == heading);
        section.map_or("", |(_, text)| text)
    }

    /// Without the example, since a judge shows the samples itself.
    pub fn latex(&self) -> String {
        let mut text = format!("\\problemname{{{}}}\n\n{}", escape(self.title), latex(self.story));
        for (heading, body) in self.sections.iter().filter(|(heading, _)| *heading != "Example") {
            text += &format!("\\section*{{{}}}\n\n{}", escape(heading), latex(body));
        }
        text
    }

    /// A whole web page, with the example.
    pub fn page(&self) -> String {
        let title = html(&format!("# {}", self.title));
        let mut body = title + &html(self.story);
        for (heading, text) in &self.sections {
            body += &html(&format!("## {heading}\n{text}"));
        }
        format!("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n{body}</html>\n")
    }
}

pub fn html(markdown: &str) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, Parser::new(markdown));
    html
}

fn latex(markdown: &str) -> String {
    let piece = |event| match event {
        Event::Text(text) => escape(&text),
        // A line of output is never broken, so that its spaces can be counted.
        Event::Code(code) => format!("\\mbox{{\\texttt{{{}}}}}", escape(&code)),
        Event::Start(Tag::Paragraph) => String::new(),
        Event::End(TagEnd::Paragraph) => "\n\n".into(),
        Event::Start(Tag::List(None)) => "\\begin{itemize}\n".into(),
        Event::End(TagEnd::List(_)) => "\\end{itemize}\n\n".into(),
        Event::Start(Tag::Item) => "\\item ".into(),
        Event::End(TagEnd::Item) | Event::SoftBreak => "\n".into(),
        other => unreachable!("the rules keep to paragraphs, bullets and code, not {other:?}"),
    };
    Parser::new(markdown).map(piece).collect()
}

fn escape(text: &str) -> String {
    let mut is_in_quotes = false;
    let piece = |character| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '≤' => "$\\le$".into(),
        '"' => {
            is_in_quotes = !is_in_quotes;
            if is_in_quotes { "``" } else { "''" }.into()
        }
        _ => character.to_string(),
    };
    text.chars().map(piece).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exercise::Message;
    use crate::games::GameId;

    #[test]
    fn markdown_becomes_latex() {
        let rules = "# A & B\n\nSay \"5%\".\n\n## Limits\n\n- 1 ≤ `a_b`\n\n## Example\n\n    1\n";
        assert_eq!(
            Statement::new(rules).latex(),
            "\\problemname{A \\& B}\n\nSay ``5\\%''.\n\n\\section*{Limits}\n\n\\begin{itemize}\n\
             \\item 1 $\\le$ \\mbox{\\texttt{a\\_b}}\n\\end{itemize}\n\n"
        );
    }

    fn shows_a_published_example(game: GameId) -> bool {
        let shown = Statement::new(game.rules()).section("Example");
        let is_shown = |text: &str| {
            let mut shown = shown.lines().filter(|line| line.starts_with("    "));
            text.lines().all(|line| shown.any(|shown| shown.trim() == line))
        };
        let examples = game.exercise().examples();
        let outputs = game.exercise().expected(&examples).unwrap().into_iter().flatten();
        let mut both = examples.iter().zip(outputs);
        both.any(|(case, output)| is_shown(case.input()) && is_shown(&Message::lines(&output)))
    }

    #[test]
    fn the_rules_show_a_published_example_and_suit_a_terminal_and_latex() {
        for game in GameId::ALL {
            assert!(shows_a_published_example(game), "{game}");
            let rules = game.rules();
            assert!(rules.lines().all(|line| line.chars().count() <= 80), "{game}");
            assert!(Statement::new(rules).latex().contains("\\section*{Limits}"), "{game}");
        }
    }
}
