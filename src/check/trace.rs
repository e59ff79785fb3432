//! What a program did in one run.

#[derive(Clone, Debug, serde::Serialize)]
pub struct Trace {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EndlessLoop {}
