//! Examples of calls as teachers write them: as doctests, or as the values that a prompt shows.

use crate::interface::transcript::error_name;
use crate::text::regex;

/// An input and an output for each doctest in `text`. Each docstring has one of its own.
pub fn find(text: &str) -> Vec<(String, String)> {
    let docstrings = regex!(r#""""|'''"#).split(text);
    docstrings.map(split).filter(|(input, _)| !input.is_empty()).collect()
}

fn split(doctest: &str) -> (String, String) {
    let (mut input, mut output) = (String::new(), String::new());
    // That of the last prompt, while its output goes on.
    let mut indentation: Option<&str> = None;
    let mut is_in_statement = false;
    for line in doctest.lines().map(str::trim_ascii_end) {
        let text = line.trim_ascii_start();
        let more =
            text.strip_prefix("... ").or(text.strip_prefix("...")).filter(|_| is_in_statement);
        let code = text.strip_prefix(">>> ").or(more);
        is_in_statement = code.is_some();
        if let Some(code) = code {
            indentation = Some(&line[..line.len() - text.len()]);
            input.extend([code, "\n"].into_iter().filter(|_| !code.is_empty()));
        } else if text.is_empty() || text == ">>>" || text.starts_with("```") {
            indentation = None;
        } else if let Some(indentation) = indentation {
            output.extend([line.strip_prefix(indentation).unwrap_or(text), "\n"]);
        }
    }
    (input, output)
}

/// An example's output, with its errors and empty lines as a transcript has them.
pub fn as_in_a_transcript(output: &str) -> String {
    let traceback = regex!(r"(?m)^Traceback \(.*\n(?:[ \t.].*\n)*(?:\w+\.)*|^Uncaught:?\s+");
    let output = traceback.replace_all(output, "raises ");
    let bare_error = regex!(r"(?m)^(\w*(?:Error|Exception))(:|$)");
    bare_error.replace_all(&output, "raises $1$2").replace("<BLANKLINE>", "")
}

/// The kinds of error that an example's output expects.
pub fn error_names(output: &str) -> Vec<String> {
    as_in_a_transcript(output).lines().filter_map(error_name).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_docstring_is_an_example_and_its_prose_is_no_output() {
        let text = "def f(x):\n    \"\"\"Doubles.\n\n    >>> f(1)\n    2\n\n    Or:\n    >>> for x in [1]:\n    \
                    ...     print(' ', f(x))\n      2\n    \"\"\"\n    return 2 * x\n'''\n>>> g()\n'''";
        let examples = [("f(1)\nfor x in [1]:\n    print(' ', f(x))\n", "2\n  2\n"), ("g()\n", "")];
        assert_eq!(find(text), examples.map(|(input, output)| (input.into(), output.into())));
    }

    #[test]
    fn an_error_may_be_written_as_either_prompt_shows_it() {
        for output in [
            "Traceback (most recent call last):\n  ...\nValueError: odd\n",
            "Traceback (most recent call last):\n...\nshop.ValueError: odd\n",
            "Uncaught ValueError: odd\n",
            "ValueError: odd\n",
            "raises ValueError: odd\n",
        ] {
            assert_eq!(as_in_a_transcript(output), "raises ValueError: odd\n");
        }
    }
}
