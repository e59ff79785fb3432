//! What mends a program that does not compile.

pub struct Mending {}
