//! Markdown as LaTeX. Whatever a statement holds stays text.

use itertools::Itertools;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub fn from_markdown(markdown: &str) -> String {
    let mut is_in_code = false;
    let mut is_first_cell = true;
    let mut is_in_quotes = false;
    let piece = |event| match event {
        Event::Text(code) if is_in_code => {
            code.lines().map(|it| verbatim(it) + "\\par\n").collect()
        }
        Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
            escape_part(&text, &mut is_in_quotes)
        }
        Event::Code(code) => verbatim(&code),
        // A stray quote, as for inches, must not turn all the later ones round.
        Event::End(TagEnd::Paragraph) => {
            is_in_quotes = false;
            "\n\n".into()
        }
        Event::Start(Tag::CodeBlock(_)) => {
            is_in_code = true;
            "\\begin{flushleft}\n".into()
        }
        Event::End(TagEnd::CodeBlock) => {
            is_in_code = false;
            "\\end{flushleft}\n\n".into()
        }
        Event::Start(Tag::Table(columns)) => {
            format!("\\begin{{tabular}}{{{}}}\n", "l".repeat(columns.len()))
        }
        Event::Start(Tag::TableCell) if !std::mem::take(&mut is_first_cell) => " & ".into(),
        Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
            is_first_cell = true;
            " \\tabularnewline{}\n".into()
        }
        other => markup(&other).into(),
    };
    Parser::new_ext(markdown, Options::ENABLE_TABLES).map(piece).collect()
}

/// Of a link or a picture, only the words are kept.
fn markup(event: &Event) -> &'static str {
    match event {
        Event::Start(Tag::List(None)) => "\\begin{itemize}\n",
        Event::End(TagEnd::List(false)) => "\\end{itemize}\n\n",
        Event::Start(Tag::List(Some(_))) => "\\begin{enumerate}\n",
        Event::End(TagEnd::List(true)) => "\\end{enumerate}\n\n",
        Event::Start(Tag::Item) => "\\item ",
        Event::Start(Tag::Heading { .. }) => "\\subsection*{",
        Event::End(TagEnd::Heading(_)) => "}\n\n",
        Event::Start(Tag::Emphasis) => "\\emph{",
        Event::Start(Tag::Strong) => "\\textbf{",
        Event::End(TagEnd::Emphasis | TagEnd::Strong) => "}",
        Event::End(TagEnd::Table) => "\\end{tabular}\n\n",
        Event::End(TagEnd::HtmlBlock) | Event::Rule => "\n\n",
        Event::End(TagEnd::Item) | Event::SoftBreak | Event::HardBreak => "\n",
        _ => "",
    }
}

/// It is never broken, so that its spaces can be counted.
fn verbatim(line: &str) -> String {
    let code =
        line.split('"').map(escape).join("\\symbol{34}").replace(' ', "~").replace('-', "-{}");
    format!("\\mbox{{\\texttt{{{code}}}}}")
}

pub fn escape(text: &str) -> String {
    escape_part(text, &mut false)
}

fn escape_part(text: &str, is_in_quotes: &mut bool) -> String {
    let piece = |character| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        // After `\item`, it would start a label.
        '[' => "{[}".into(),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '≤' => "$\\le$".into(),
        '≥' => "$\\ge$".into(),
        '≠' => "$\\ne$".into(),
        '"' => {
            *is_in_quotes = !*is_in_quotes;
            if *is_in_quotes { "``" } else { "''" }.into()
        }
        _ => character.to_string(),
    };
    text.chars().map(piece).collect()
}
