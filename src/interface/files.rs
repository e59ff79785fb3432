//! Arguments and files, as parts of a test's text and of its answer.
//!
//! ```text
//! arguments: in.txt "out 1.txt"      all that the program printed
//! file in.txt:                       (ends with an error exit code)
//! | a line of the file               file out 1.txt:
//! |                                  | a line that it wrote
//! standard input                     (deletes the file in.txt)
//! ```
//!
//! On the left is a test, and on the right an answer. Every part of each is optional.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::text::{elide, escape, escape_bytes, is_device};

pub const ARGUMENTS: &str = "arguments:";
/// Which code it is does not count.
pub const ERROR_EXIT: &str = "(ends with an error exit code)";
const DELETES: &str = "(deletes the file ";

/// In bytes. Windows starts no program with much more.
const LONGEST_ARGUMENTS: usize = 30_000;
const LONGEST_NAME: usize = 200;

/// The files in a run's folder, by their paths in it with `/`.
pub type Files = BTreeMap<String, Vec<u8>>;

/// What a run gets besides standard input.
#[derive(Clone, Debug, Default, Hash, Serialize)]
pub struct TestSetup {
    pub arguments: Vec<String>,
    /// Each name is a path that stays inside the run's folder.
    pub files: BTreeMap<String, String>,
    /// The end of the right answer, after what is printed. `None` while that is being found out.
    #[serde(skip)]
    expected: Option<String>,
    /// Whether the right answer has nothing printed.
    #[serde(skip)]
    expects_silence: bool,
}

/// Why no program can be given a test.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadTest {
    #[error("the arguments `{}` have a quote that is not closed, or end in `\\`", shown(.0))]
    OpenQuote(String),
    #[error("the arguments `{}` are too long, or have a null byte", shown(.0))]
    UnusableArguments(String),
    #[error(
        "`{}` cannot be the name of a test's file. Use a name such as `data.txt` or \
         `data/1.txt`, which stays inside the program's folder",
        shown(.0)
    )]
    FileName(String),
    #[error("`{}` cannot be both a file and a folder of a test", shown(.0))]
    FileAndFolder(String),
}

fn shown(text: &str) -> String {
    elide(&escape(text), 60)
}

impl TestSetup {
    /// Splits a test into its set-up and its standard input. Of two files with one name, the
    /// later is kept.
    pub fn split<'t>(test: &'t str, answer: Option<&str>) -> Result<(Self, &'t str), BadTest> {
        let expected = answer.map(|answer| split_answer(answer).1.to_owned());
        let expects_silence = answer.is_some_and(|it| split_answer(it).0.trim().is_empty());
        let mut setup = Self { expected, expects_silence, ..Self::default() };
        let mut rest = test;
        if let Some(line) = take_line(&mut rest, |line| line.strip_prefix(ARGUMENTS)) {
            setup.arguments = split_arguments(line.trim_ascii())?;
        }
        while let Some(name) = take_line(&mut rest, name_in_heading) {
            check_name(name)?;
            let lines = std::iter::from_fn(|| take_line(&mut rest, line_of_file));
            setup.files.insert(name.into(), lines.flat_map(|line| [line, "\n"]).collect());
        }
        let mut folders =
            setup.files.keys().flat_map(|name| name.match_indices('/').map(|(at, _)| &name[..at]));
        match folders.find(|folder| setup.files.contains_key(*folder)) {
            Some(name) => Err(BadTest::FileAndFolder(name.into())),
            None => Ok((setup, rest)),
        }
    }

    /// Whether this file is part of the answer. A scratch file, which the test does not give and
    /// the reference does not write, is not. Nor is a hidden file that a runtime leaves behind.
    pub fn counts(&self, name: &str) -> bool {
        self.files.contains_key(name)
            || match &self.expected {
                Some(expected) => expected.lines().any(|it| name_in_heading(it) == Some(name)),
                None => check_name(name).is_ok() && !name.split('/').any(|it| it.starts_with('.')),
            }
    }

    pub fn expects_error_exit(&self) -> bool {
        self.expected.as_ref().is_some_and(|expected| expected.starts_with(ERROR_EXIT))
    }

    /// The answer of a run that has ended by itself, with `left` in its folder.
    pub fn answer(&self, stdout: &[u8], is_error_exit: bool, left: &Files) -> Vec<u8> {
        let mut effects = if is_error_exit { format!("{ERROR_EXIT}\n") } else { String::new() };
        for (name, bytes) in left.iter().filter(|(name, _)| self.counts(name)) {
            let text = tidy(&escape_bytes(bytes));
            if self.files.get(name).is_none_or(|given| tidy(given) != text) {
                effects += &section(name, &text);
            }
        }
        for name in self.files.keys().filter(|name| !left.contains_key(*name)) {
            effects += &format!("{DELETES}{name})\n");
        }
        // One program gives its error message to `exit`, and another prints it first.
        let is_silent_error = is_error_exit && self.expects_silence && self.expects_error_exit();
        let mut printed = if is_silent_error { String::new() } else { escape_bytes(stdout) };
        // To print a file is not to write it, even in our own form.
        let (before, imitation) = split_answer(printed.trim_ascii_end());
        if imitation.lines().any(|line| name_in_heading(line).is_none()) {
            let lines = imitation.lines().map(|line| format!("(prints) {line}\n"));
            printed = before.to_owned() + &String::from_iter(lines);
        }
        join_answer(&printed, &effects).into_bytes()
    }
}

pub fn split_arguments(line: &str) -> Result<Vec<String>, BadTest> {
    if line.len() > LONGEST_ARGUMENTS || line.contains('\0') {
        return Err(BadTest::UnusableArguments(line.into()));
    }
    shlex::split(line).ok_or_else(|| BadTest::OpenQuote(line.into()))
}

/// Fails unless `name` leads to a file inside the folder.
pub fn check_name(name: &str) -> Result<(), BadTest> {
    // Windows drops dots and spaces at the end of a name. This also rules out `..`.
    let is_bad = |part: &str| {
        part.is_empty() || part.ends_with(['.', ' ']) || cfg!(windows) && is_device(part)
    };
    let is_special = |it: char| it.is_control() || r#"\:*?"<>|"#.contains(it);
    match name.len() > LONGEST_NAME || name.contains(is_special) || name.split('/').any(is_bad) {
        true => Err(BadTest::FileName(name.into())),
        false => Ok(()),
    }
}

/// A file, as a test or an answer shows it.
pub fn section(name: &str, text: &str) -> String {
    let quoted = |line: &str| if line.is_empty() { "|\n".into() } else { format!("| {line}\n") };
    heading(name) + "\n" + &String::from_iter(text.lines().map(quoted))
}

pub fn heading(name: &str) -> String {
    format!("file {name}:")
}

/// What was printed, and what else the program did: its error exit and its files.
pub fn split_answer(answer: &str) -> (&str, &str) {
    let (mut start, mut at) = (answer.len(), answer.len());
    for line in answer.split_inclusive('\n').rev() {
        let follows_a_part = at == start;
        at -= line.len();
        let line = line.trim_ascii_end();
        if name_in_heading(line).is_some() || follows_a_part && name_in_deletion(line).is_some() {
            start = at;
        } else if follows_a_part && line == ERROR_EXIT {
            return answer.split_at(at);
        } else if line_of_file(line).is_none() {
            break;
        }
    }
    answer.split_at(start)
}

/// Empty lines at the end of what was printed do not count, whatever follows them.
pub fn join_answer(printed: &str, effects: &str) -> String {
    match printed.trim_ascii_end() {
        _ if effects.is_empty() => printed.into(),
        "" => effects.into(),
        printed => format!("{printed}\n{effects}"),
    }
}

/// An example's output, with the error exit and the files of the reference's answer where it does
/// not state its own.
pub fn completed(output: &str, answer: &str) -> String {
    fn parts(effects: &str) -> (&str, &str) {
        let first = effects.split_inclusive('\n').next().filter(|it| it.starts_with(ERROR_EXIT));
        effects.split_at(first.map_or(0, str::len))
    }
    let output = format!("{}\n", output.trim_ascii_end());
    let (printed, stated) = split_answer(&output);
    let ((exit, files), (its_exit, its_files)) = (parts(stated), parts(split_answer(answer).1));
    let exit = if exit.is_empty() { its_exit } else { exit };
    let files = if files.is_empty() { its_files } else { files };
    join_answer(if printed == "\n" { "" } else { printed }, &format!("{exit}{files}"))
}

/// Without what does not count in any output: the style of line ends, and spaces before them.
/// Python's `csv` module ends a line with `\r\n`, and on Windows often with `\r\r\n`.
fn tidy(text: &str) -> String {
    text.trim_ascii_end().lines().flat_map(|line| [line.trim_ascii_end(), "\n"]).collect()
}

/// Takes the first line off `text`, if `read` finds something in it.
fn take_line<'t>(text: &mut &'t str, read: fn(&str) -> Option<&str>) -> Option<&'t str> {
    let (line, rest) = text.split_once('\n').unwrap_or((text, ""));
    read(line).inspect(|_| *text = rest)
}

pub fn name_in_heading(line: &str) -> Option<&str> {
    line.strip_prefix("file ")?.strip_suffix(':')
}

pub fn name_in_deletion(line: &str) -> Option<&str> {
    line.strip_prefix(DELETES)?.strip_suffix(')')
}

pub fn line_of_file(line: &str) -> Option<&str> {
    if line == "|" { Some("") } else { line.strip_prefix("| ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(test: &str, right: Option<&str>, stdout: &str, left: &[(&str, &str)]) -> String {
        let left = left.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        let (setup, _) = TestSetup::split(test, right).unwrap();
        String::from_utf8(setup.answer(stdout.as_bytes(), false, &left)).unwrap()
    }

    #[test]
    fn a_test_has_arguments_then_files_then_standard_input() {
        let test = "arguments: a \"b c\" '' $HOME *\nfile a:\n|  x\n|\n| | y\nfile d/b:\n1\n| 2\n";
        let (setup, input) = TestSetup::split(test, None).unwrap();
        assert_eq!(setup.arguments, ["a", "b c", "", "$HOME", "*"]);
        assert_eq!(format!("{:?}", setup.files), r#"{"a": " x\n\n| y\n", "d/b": ""}"#);
        assert_eq!(input, "1\n| 2\n");
        assert_eq!(TestSetup::split("1\narguments: a\n", None).unwrap().1, "1\narguments: a\n");
    }

    #[test]
    fn a_name_that_could_leave_the_folder_is_refused() {
        for name in ["", "/a", "../a", "a/../../b", "a/", "./a", r"..\a", "C:a", ".. /a", "a\0"] {
            let error = TestSetup::split(&section(name, "x"), None).unwrap_err();
            assert_eq!(error, BadTest::FileName(name.into()));
        }
        let error = |test| TestSetup::split(test, None).unwrap_err();
        assert_eq!(error("file a/b:\nfile a:\n"), BadTest::FileAndFolder("a".into()));
        assert_eq!(error("arguments: it's\n"), BadTest::OpenQuote("it's".into()));
    }

    #[test]
    fn an_answer_has_the_files_that_count_and_have_changed() {
        let test = "file in:\n| a\nfile old:\n";
        let left = [("in", "a\r\n"), ("out", "1 \r\r\n\r\n2"), ("tmp", ""), (".cache/x", "")];
        let right = "done\nfile out:\n| 1\n|\n| 2\n(deletes the file old)\n";
        assert_eq!(answer(test, Some(right), "done\n\n", &left), right);
        let all = right.replace("(del", "file tmp:\n(del");
        assert_eq!(answer(test, None, "done", &left), all);
        assert_eq!(answer(test, Some(""), "", &[("in", ""), ("old", "")]), "file in:\n");
    }

    #[test]
    fn printing_a_file_does_not_pass_for_writing_it() {
        let right = "file out:\n| 1\n";
        assert_eq!(answer("", Some(right), right, &[]), "(prints) file out:\n(prints) | 1\n");
        for printed in ["file a:\ntext\n", "| a | b |\n"] {
            assert_eq!(answer("", None, printed, &[]), printed);
        }
    }

    #[test]
    fn an_error_message_may_be_printed_where_the_reference_prints_none() {
        let (silent, loud) = (format!("{ERROR_EXIT}\n"), format!("Usage\n{ERROR_EXIT}\n"));
        let printing =
            |right| TestSetup::split("", Some(right)).unwrap().0.answer(b"No", true, &Files::new());
        assert_eq!(printing(&silent), silent.as_bytes());
        assert_eq!(printing(&loud), format!("No\n{ERROR_EXIT}\n").as_bytes());
    }

    #[test]
    fn an_example_takes_what_it_leaves_out_from_the_reference() {
        let answer = format!("| a |\n{ERROR_EXIT}\nfile out:\n| 1\n");
        assert_eq!(completed("| a |", &answer), answer);
        assert_eq!(completed("file out:\n| 2", &answer), format!("{ERROR_EXIT}\nfile out:\n| 2\n"));
        assert_eq!(completed("", ""), "");
    }
}
