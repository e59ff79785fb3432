//! Words for the commands that we print, as the user's shell takes them.

use std::path::Path;

/// Also keeps a path that starts with a dash from being taken for a flag.
pub fn quote_path(path: &Path) -> String {
    let is_like_a_flag = path.to_string_lossy().starts_with('-');
    quote(&Path::new(if is_like_a_flag { "." } else { "" }).join(path).to_string_lossy())
}

pub fn quote(word: &str) -> String {
    if cfg!(windows) {
        quote_for_windows(word)
    } else {
        shlex::try_quote(word).map_or_else(|_| word.into(), Into::into)
    }
}

/// Double quotes are the one form that both cmd and PowerShell take.
fn quote_for_windows(word: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || r"\/:._-".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("\"{}\"", word.replace('"', "\"\""))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_are_quoted_only_where_they_need_it() {
        assert_eq!(quote_for_windows(r"C:\Users\Ива\game.py"), r"C:\Users\Ива\game.py");
        assert_eq!(quote_for_windows(r"C:\My Work\a&b.py"), r#""C:\My Work\a&b.py""#);
    }
}
