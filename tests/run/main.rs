//! `run`, `explain`, `rules` and `gen`, as real processes.

#[path = "../common/mod.rs"]
mod common;

mod dialogue;
mod examples;
mod explain;
mod input;
mod strict;
