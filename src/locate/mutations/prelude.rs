//! What every family of mutations works with.

pub use itertools::{Itertools, iproduct};

pub use super::symptoms::{FailedTest, Symptoms};
pub use crate::language::spec::{Blocks, Pitfall, Scoping, Typing, fill, lists};
pub use crate::language::syntax::{Node, line_at};
pub use crate::locate::code::blocks::{self, InsertionPoint};
pub use crate::locate::code::literal::{self, Fragment};
pub use crate::locate::code::nodes::{self, *};
pub use crate::locate::code::variables::{Variable, is_use, value_of};
pub use crate::locate::code::{Code, value_type::ValueType};
pub use crate::locate::mutation::{Category, Change, Mutation, changed, dedented};
