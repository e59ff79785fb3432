//! Why a program cannot be tested through an exercise's interface.

#[derive(Debug, thiserror::Error)]
pub enum Misfit {
    #[error("this exercise has to be solved in {wanted}, and {name} is not a {wanted} file")]
    WrongLanguage { name: String, wanted: &'static str },
    #[error("this exercise needs the program's source file, so it cannot check a command")]
    NoSource,
}
