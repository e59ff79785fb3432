//! A teacher's own exercise, with real folders and real programs, most of them in Python.

#[path = "../common/mod.rs"]
mod common;

mod comparing;
mod desk;
mod faults;
mod grading;
mod handout;
mod judges;
mod levels;
mod locating;
mod saving;
mod verifying;
