//! `turnwise play`, through real pseudo-terminals.

#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;

mod games;
mod keeping;
mod pty;
mod refusals;
mod replay;
mod terminal;
