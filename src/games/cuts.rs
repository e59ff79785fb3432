//! Helpers for making smaller games.

use std::iter;
use std::ops::Range;

/// Stretches to cut out of `length` items: all, then halves, quarters and so on, last first.
pub fn cuts(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widths =
        iter::successors(Some(length.max(1)), |&width| (width > 1).then(|| width.div_ceil(2)));
    widths.flat_map(move |width| {
        (0..length).step_by(width).rev().map(move |start| start..length.min(start + width))
    })
}

/// A copy of `original` after `change`.
pub fn changed<T: Clone>(original: &T, change: impl FnOnce(&mut T)) -> T {
    let mut copy = original.clone();
    change(&mut copy);
    copy
}
