//! Lengths, in the order in which a player prefers to move to them.

use crate::game::convention::Convention;

/// No length that has a rank is greater.
pub(super) const LONGEST: u64 = (1 << 31) - 2;

/// Whether the player to move loses a position of this length.
#[inline]
pub(super) fn is_lost(length: u64, convention: Convention) -> bool {
    length.is_multiple_of(2) == (convention == Convention::Normal)
}

/// The lost positions come first, from the shortest, and then the won ones, from the longest.
/// So the best move is to the option of least rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(u32);

impl Rank {
    /// Stands for the best of no options.
    pub(super) const NONE: Self = Self(u32::MAX);

    /// That of the won position of length 0.
    const LAST: u32 = u32::MAX - 1;

    #[inline]
    pub(super) fn of(length: u32, convention: Convention) -> Self {
        Self(if is_lost(length.into(), convention) { length } else { Self::LAST - length })
    }

    #[inline]
    pub(super) fn is_lost(self) -> bool {
        u64::from(self.0) <= LONGEST
    }

    #[inline]
    pub(super) fn length(self) -> u32 {
        if self.is_lost() { self.0 } else { Self::LAST - self.0 }
    }

    /// The length of a position whose best option has this rank.
    #[inline]
    pub(super) fn length_before(self) -> u32 {
        if self == Self::NONE { 0 } else { self.length() + 1 }
    }

    /// The rank of such a position.
    #[inline]
    pub(super) fn before(self, convention: Convention) -> Self {
        Self::of(self.length_before(), convention)
    }

    #[inline]
    pub(super) fn best_of(ranks: &[Self]) -> Self {
        Self(ranks.iter().fold(u32::MAX, |best, rank| best.min(rank.0)))
    }
}
