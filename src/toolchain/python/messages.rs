//! What a student can be told about a Python program.

/// Completes "install …".
pub const INSTALL: &str = "Python 3.8 or later, so that `python3` (on Windows, `py`) is on PATH";
/// Completes "Read them with …".
pub const READ_A_LINE: &str = "`input()`";

#[derive(Debug, thiserror::Error)]
pub enum BadNotebook {
    #[error("it is not a notebook: {0}")]
    Invalid(#[from] serde_json::Error),
    #[error("the notebook's language is {0}, but Turnwise can only run Python notebooks")]
    OtherLanguage(String),
    #[error(
        "code cell {cell} has `{command}`, which works only in Jupyter. Check the file that this \
         command names instead"
    )]
    FileCommand { cell: usize, command: String },
    #[error("the notebook has no code")]
    NoCode,
}
