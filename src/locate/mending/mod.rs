//! Mends the syntax of a program that does not compile.
