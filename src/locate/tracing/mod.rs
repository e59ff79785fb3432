//! Shows what a program did.
