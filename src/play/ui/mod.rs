//! Pieces that screens are drawn from. None knows a game, and each fits any area it is given.

mod column;
mod figures;
pub mod graphemes;
mod lines;
mod plot;
mod print;
pub mod theme;

pub use column::{Column, Need};
pub use figures::figures;
pub use lines::{LONGEST_METER, cells, flow, labelled, meter, spread};
pub use plot::Plot;
pub use print::{lines_of, print};
