//! How a program is traced.

pub struct Tracing {}
