//! Tracing.

use crate::language::spec::*;

pub const TRACING: Tracing = Tracing {};
