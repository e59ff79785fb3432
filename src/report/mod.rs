//! Turns a check's [`Report`](crate::check::Report) into something to read.
//!
//! [`words`] has every sentence, and [`view`] arranges them into blocks. [`terminal`], the class's
//! pages and the browser only draw those blocks. [`json`] is for programs.

mod diff;
pub mod json;
pub mod narration;
mod source_line;
pub mod span;
pub mod style;
pub mod terminal;
pub mod view;
pub mod words;
