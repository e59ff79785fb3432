//! Programs from Windows often end with `system("pause")` or `getch()`. There, those would print a
//! line or wait for a key, and so fail a program that a judge accepts.

use crate::text::words;

pub const FILE: &str = "no_console.c";
pub const SOURCE: &str = include_str!("../workers/no_console.c");

/// What the compiler must be told, for a program with these files.
pub fn flags(texts: &[String]) -> &'static [&'static str] {
    let mut all_words = texts.iter().flat_map(|text| words(text));
    if cfg!(windows) && all_words.any(|word| ["system", "getch", "_getch"].contains(&word)) {
        &[FILE, "-Wl,--wrap=system,--wrap=getch"]
    } else {
        &[]
    }
}
