//! A position's piles.

use crate::error::Error;
use crate::game::Move;
use crate::machine::memory;

/// The position of `piles`, once a move has been `made` if there is one.
#[derive(Clone, Copy)]
pub(crate) struct After<'a> {
    pub(crate) piles: &'a [u64],
    pub(crate) made: Option<Move>,
}

impl<'a> After<'a> {
    pub(super) fn no_move(piles: &'a [u64]) -> Self {
        Self { piles, made: None }
    }

    /// Sizes of piles, each with a count. A size may repeat.
    pub(crate) fn groups(self) -> impl Iterator<Item = (u64, u64)> {
        let is_kept =
            move |&(index, _): &(usize, &u64)| self.made.is_none_or(|made| made.index != index);
        let kept = self.piles.iter().enumerate().filter(is_kept).map(|(_, &pile)| (pile, 1));
        kept.chain(self.made.into_iter().flat_map(Move::groups))
    }
}

/// Whether at most one of `piles` has stones. An empty pile has no move in any game.
#[inline]
pub(super) fn is_lone(piles: &[u64]) -> bool {
    piles.iter().filter(|&&pile| pile > 0).nth(1).is_none()
}

/// The largest of `piles`, or 0 if there are none.
#[inline]
pub(super) fn largest(piles: &[u64]) -> u64 {
    piles.iter().copied().max().unwrap_or(0)
}

/// The piles that have stones, `sorted` if their order has no bearing on what is asked.
pub(super) fn telling_piles(piles: &[u64], sorted: bool) -> Result<Vec<u64>, Error> {
    let mut telling = memory::collect(piles.iter().copied().filter(|&pile| pile > 0))
        .map_err(|_| Error::OutOfMemory { pile: largest(piles) })?;
    if sorted {
        telling.sort_unstable();
    }
    Ok(telling)
}
