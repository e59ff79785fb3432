//! A game's rules as a judge's statement, in LaTeX or HTML, so that the rules are written once.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// Markdown: a `#` title, the story, and then `##` sections.
pub struct Statement {
    pub title: &'static str,
    pub story: &'static str,
    sections: Vec<(&'static str, &'static str)>,
}

impl Statement {
    pub fn new(rules: &'static str) -> Self {
        let mut parts =
            rules.split("\n## ").map(|part| part.split_once('\n').unwrap_or((part, "")));
        let (title, story) = parts.next().unwrap_or_default();
        Self { title: title.trim_start_matches("# "), story, sections: parts.collect() }
    }

    pub fn section(&self, heading: &str) -> &'static str {
        let section = self.sections.iter().find(|(own, _)| *own == heading);
        section.expect("every game's rules have the same sections").1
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
    use crate::games::{Exercise, GameId, Message, with_game};

    #[test]
    fn markdown_becomes_latex() {
        let rules = "# A & B\n\nSay \"5%\".\n\n## Limits\n\n- 1 ≤ `a_b`\n\n## Example\n\n    1\n";
        assert_eq!(
            Statement::new(rules).latex(),
            "\\problemname{A \\& B}\n\nSay ``5\\%''.\n\n\\section*{Limits}\n\n\\begin{itemize}\n\
             \\item 1 $\\le$ \\mbox{\\texttt{a\\_b}}\n\\end{itemize}\n\n"
        );
    }

    fn shows_a_published_example<G: Exercise>() -> bool {
        let lines = Statement::new(G::RULES).section("Example").lines();
        let shown = Vec::from_iter(lines.filter_map(|line| line.strip_prefix("    ")));
        let is_shown = |text: String| {
            let mut shown = shown.iter();
            text.lines().all(|line| shown.any(|shown| shown.trim() == line))
        };
        G::examples()
            .iter()
            .any(|game| is_shown(game.to_string()) && is_shown(Message::lines(&G::output(game))))
    }

    #[test]
    fn the_rules_show_a_published_example_and_suit_a_terminal_and_latex() {
        for &game in GameId::all() {
            assert!(with_game!(game, G => shows_a_published_example::<G>()), "{game}");
            let rules = with_game!(game, G => G::RULES);
            assert!(rules.lines().all(|line| line.chars().count() <= 80), "{game}");
            assert!(Statement::new(rules).latex().contains("\\section*{Limits}"), "{game}");
        }
    }
}
