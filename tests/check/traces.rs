//! Step tables, endless loops and the values at a crash.
