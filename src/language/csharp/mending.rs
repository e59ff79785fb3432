//! Slips of syntax.

use crate::language::spec::*;

pub const MENDING: Mending = Mending {};
