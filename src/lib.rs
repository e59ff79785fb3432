//! The rules of three online-judge games.

mod home;
mod program;
