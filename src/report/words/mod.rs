//! Every sentence and label of a report. Backticks enclose code. Nothing here escapes a user's
//! text: the view does that.

mod condition;
mod failure;
mod localisation;
mod notes;
mod subject;
mod syntax;
mod trace;
mod verdict;
mod warnings;

pub use failure::*;
pub use localisation::*;
pub use notes::*;
pub use syntax::*;
pub use trace::*;
pub use verdict::*;
pub use warnings::*;
