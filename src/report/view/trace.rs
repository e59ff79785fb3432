//! The step table.

use super::block::Block;
use super::options::Options;
use crate::check::Report;

pub fn tables(_: &Report, _: &Options) -> Vec<Block> {
    Vec::new()
}
