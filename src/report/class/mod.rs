//! The results of a whole class.
