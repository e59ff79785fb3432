//! Why a program does not compile, as a part of a report.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SyntaxSlip {}
