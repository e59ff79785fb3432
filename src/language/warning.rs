//! Something about a program that is worth saying, but is no failure.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub id: &'static str,
    pub message: String,
}

impl Warning {
    pub fn new(id: &'static str, message: impl Into<String>) -> Self {
        Self { id, message: message.into() }
    }
}
