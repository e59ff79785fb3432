//! Why a program does not compile, and how it does once that is mended.

use itertools::Itertools;

use crate::check::{Report, SlipKind, SyntaxSlip};
use crate::text::{count, elide, list};

pub const MENDING: &str = "This change makes the program compile:";
pub const MOVED_LINES: &str = "The line numbers below are those after the change.";
const RIVAL: &str = "Another change compiles too, so make sure that this is what you meant.";
const MOST_LISTED_LINES: usize = 8;

pub fn syntax_slip(SyntaxSlip { kind, also_on, has_rival }: &SyntaxSlip) -> String {
    let others = match also_on.len() {
        0 => None,
        1 => Some(format!("line {}", also_on[0])),
        2..=MOST_LISTED_LINES => {
            Some(format!("lines {}", list(&also_on.iter().map(usize::to_string).collect_vec())))
        }
        more => Some(format!("{more} more lines")),
    };
    let others = others.map(|lines| match kind {
        SlipKind::Indentation { .. } => format!("Move {lines} by the same amount."),
        _ => format!("Do the same on {lines}."),
    });
    [Some(slip(kind)), others, has_rival.then(|| RIVAL.into())].into_iter().flatten().join(" ")
}

fn slip(kind: &SlipKind) -> String {
    match kind {
        SlipKind::Missing { text, before } => {
            let place = match before {
                Some(next) => format!("here, before {}", code(next)),
                None => "at the end of this line".into(),
            };
            format!("A {} is missing {place}.", noun(text))
        }
        SlipKind::OpenBlock { header } => format!(
            "A `}}` is missing after this line, to close the block that starts with {}.",
            code(header)
        ),
        SlipKind::Stray(text) => format!("This {} does not belong here. Remove it.", noun(text)),
        SlipKind::MixedUp { found, meant } => {
            let why = match (&**found, &**meant) {
                ("=", "==") => " One `=` stores a value, and two compare.",
                _ => "",
            };
            format!("Write {} here, not {}.{why}", code(meant.trim()), code(found))
        }
        SlipKind::Misspelt { found, meant } => {
            let is_case = found.to_lowercase() == meant.to_lowercase();
            let why = if is_case { " Capital and small letters are not the same." } else { "" };
            format!("{} looks misspelt. Write {}.{why}", code(found), code(meant))
        }
        SlipKind::TwoSpellings { found, other } => format!(
            "This name is {} here, but {} elsewhere in the file. Spell it the same way everywhere.",
            code(found),
            code(other)
        ),
        SlipKind::LookAlike { found, meant } => {
            let cause = "It often comes from copying code out of a document or a web page.";
            match meant {
                None => format!("There is an invisible character here. Remove it. {cause}"),
                Some(' ') => format!("This is not an ordinary space. Type it again. {cause}"),
                Some(meant) => format!(
                    "`{found}` only looks like `{meant}`. Type each marked character again. {cause}"
                ),
            }
        }
        SlipKind::SingleQuotes => {
            "Put this text in double quotes. Single quotes are for one character.".into()
        }
        SlipKind::NoBrackets(word) => format!("Put what follows `{word}` between `(` and `)`."),
        SlipKind::Indentation { found, meant } => match [found, meant].map(|it| white_space(it)) {
            [found, meant] if meant.is_empty() => {
                format!("This line must not be indented. Remove the {found} at its start.")
            }
            [found, meant] if found.is_empty() => {
                format!("This line must be indented. Start it with {meant}.")
            }
            [found, meant] => {
                format!(
                    "The indentation of this line is wrong. Start it with {meant}, not {found}."
                )
            }
        },
        SlipKind::TabsAndSpaces => {
            "This line is indented with a tab, and other lines with spaces. Use only spaces.".into()
        }
        SlipKind::NoImport { name, line } => {
            format!("To use `{name}`, add the line `{line}` near the top of the file.")
        }
    }
}

/// It follows `a` or `this`.
fn noun(text: &str) -> String {
    match text {
        " " => "space".into(),
        "`" => "backtick".into(),
        _ => code(text),
    }
}

/// A backtick of the student's would end the code early.
fn code(text: &str) -> String {
    match text.split('`').next().unwrap_or_default() {
        "" => "a backtick".into(),
        start if start.len() < text.len() => format!("`{}…`", elide(start, 40)),
        whole => format!("`{}`", elide(whole, 40)),
    }
}

fn white_space(indent: &str) -> String {
    let counted = |(character, name)| match indent.matches(character).count() {
        0 => None,
        number => Some(count(number, name)),
    };
    list(&[('\t', "tab"), (' ', "space")].into_iter().filter_map(counted).collect_vec())
}

/// `mended` is the check of the program without its `slips`, if there was one.
pub fn when_mended(slips: usize, mended: Option<&Report>) -> String {
    let lead = if slips == 1 { "With this mended" } else { "With these mended" };
    let Some(mended) = mended else { return format!("{lead}, the program compiles.") };
    let (test, unchecked) = (mended.nouns().test, mended.unchecked.run);
    match (mended.cases.run - unchecked, unchecked) {
        _ if !mended.failures.is_empty() => {
            format!("{lead}, the program compiles, but it is not right yet.")
        }
        (0, _) => format!("{lead}, the program runs, but the right output is not known."),
        (1, 0) => format!("{lead}, the {test} passes."),
        (2, 0) => format!("{lead}, both {test}s pass."),
        (compared, 0) => format!("{lead}, all {} pass.", count(compared, test)),
        (compared, _) => format!(
            "{lead}, the output is right in the {} where it could be checked.",
            count(compared, test)
        ),
    }
}

/// `cause` completes "because …".
pub fn mended_not_run(cause: &str) -> String {
    format!(
        "The mended program was not tested, because {cause}. Here no sandbox protects your files, \
         so Turnwise runs a changed program only if it knows that all its code is safe."
    )
}

pub fn more_once_mended(failures: usize) -> String {
    let problems = count(failures, "more problem");
    format!("Not shown: {problems}. Make the program compile, then check again.")
}
