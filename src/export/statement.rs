//! An exercise's rules as a judge's statement, in LaTeX or HTML, so that they are written once.

use std::iter;

use itertools::Itertools;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::latex::{escape, from_markdown as latex};

/// Markdown: a `#` title, the story, and then `##` sections.
pub struct Statement<'a> {
    pub title: &'a str,
    pub story: &'a str,
    sections: Vec<(&'a str, &'a str)>,
}

impl<'a> Statement<'a> {
    pub fn new(rules: &'a str) -> Self {
        // Only a parser can tell a heading from a line of a picture in a fence.
        let headings = Parser::new(rules).into_offset_iter().filter_map(|(event, range)| {
            let is_heading = matches!(event, Event::Start(Tag::Heading { .. }));
            let line_end = range.start.checked_sub(1)?;
            (is_heading && rules.get(line_end..)?.starts_with("\n## ")).then_some(line_end)
        });
        let bounds = iter::once(0).chain(headings).chain([rules.len()]).tuple_windows();
        let parts = bounds.map(|(start, end)| rules[start..end].trim_start_matches("\n## "));
        let mut parts = parts.map(|part| part.split_once('\n').unwrap_or((part, "")));
        let (title, story) = parts.next().unwrap_or_default();
        Self { title: title.trim_start_matches("# "), story, sections: parts.collect() }
    }

    pub fn without(mut self, heading: &str) -> Self {
        self.sections.retain(|(own, _)| *own != heading);
        self
    }

    /// Empty if there is no such section.
    pub fn section(&self, heading: &str) -> &'a str {
        let section = self.sections.iter().find(|(own, _)| *own == heading);
        section.map_or("", |(_, text)| text)
    }

    /// The story, and the sections other than those with these headings.
    pub fn all_but(&self, headings: &[&str]) -> String {
        let others = self.sections.iter().filter(|(heading, _)| !headings.contains(heading));
        others
            .fold(self.story.into(), |all, (heading, text)| format!("{all}\n## {heading}\n{text}"))
    }

    pub fn latex(&self) -> String {
        let mut text = format!("\\problemname{{{}}}\n\n{}", escape(self.title), latex(self.story));
        for (heading, body) in &self.sections {
            text += &format!("\\section*{{{}}}\n\n{}", escape(heading), latex(body));
        }
        text
    }

    /// A whole web page.
    pub fn page(&self) -> String {
        let title = html(&format!("# {}", self.title));
        let mut body = title + &html(self.story);
        for (heading, text) in &self.sections {
            body += &html(&format!("## {heading}\n{text}"));
        }
        format!("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n{body}</html>\n")
    }
}

/// Any HTML in `markdown` stays text, and of a link or a picture only the words are kept.
pub fn html(markdown: &str) -> String {
    let harmless =
        Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
            Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
            Event::Start(Tag::Link { .. } | Tag::Image { .. }) => None,
            Event::End(TagEnd::Link | TagEnd::Image) => None,
            event => Some(event),
        });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, harmless);
    html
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
            Statement::new(rules).without("Example").latex(),
            "\\problemname{A \\& B}\n\nSay ``5\\%''.\n\n\\section*{Limits}\n\n\\begin{itemize}\n\
             \\item 1 $\\le$ \\mbox{\\texttt{a\\_b}}\n\\end{itemize}\n\n"
        );
    }

    #[test]
    fn a_line_of_a_picture_is_no_heading() {
        let picture = "```\n## ## ##\n```\n";
        let rules = format!("# Wall\n\n## Output\n{picture}\n## Limits\nNone.");
        assert_eq!(Statement::new(&rules).sections, [("Output", picture), ("Limits", "None.")]);
    }

    #[test]
    fn quotes_pair_up_across_markup_and_code_keeps_every_character() {
        assert_eq!(
            latex("\"**Yes**\" or `\"a\"  --`"),
            "``\\textbf{Yes}'' or \\mbox{\\texttt{\\symbol{34}a\\symbol{34}~~-{}-{}}}\n\n"
        );
    }

    fn shows_a_published_example(game: GameId) -> bool {
        let rules = game.rules();
        let shown = Statement::new(&rules).section("Example");
        let is_shown = |text: &str| {
            let mut shown = shown.lines().filter(|line| line.starts_with("    "));
            text.lines().all(|line| shown.any(|shown| shown.trim() == line))
        };
        let examples = game.exercise().inputs().examples();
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
            assert!(Statement::new(&rules).latex().contains("\\section*{Limits}"), "{game}");
        }
    }
}
