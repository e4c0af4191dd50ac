//! A position, as the judges see it.

use super::sum::Sum;
use crate::grundy::nimber::Nimber;

/// A position with the values of its piles.
#[derive(Clone, Copy)]
pub(super) struct Position<'a> {
    pub(super) piles: &'a [u64],
    pub(super) values: &'a [Nimber],
    pub(super) sum: Sum,
}

impl Position<'_> {
    /// The value that pile `index` must be given for the opponent to lose, if values decide.
    #[inline]
    pub(super) fn target(&self, index: usize) -> Nimber {
        self.sum.minus(self.values[index]).losing_complement()
    }
}

/// The largest of `piles`, or 0 if there are none.
#[inline]
pub(super) fn largest(piles: &[u64]) -> u64 {
    piles.iter().copied().max().unwrap_or(0)
}
