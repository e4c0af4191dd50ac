//! Proving that a table repeats.

use super::Table;
use crate::memory::{self, OutOfMemory};

/// A proved period: G(n + `period`) = G(n) for every pile n from `preperiod` on.
/// Both are the smallest possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The first pile of the repeating part.
    pub preperiod: u64,
    /// The length of the repeating part. For a range of huge takes it can pass 2^64.
    pub period: u128,
}

impl Period {
    /// The first pile with the same place in the pattern as `pile`.
    #[inline]
    pub(super) fn reduce(self, pile: u64) -> u64 {
        match pile.checked_sub(self.preperiod) {
            Some(past) => self.preperiod + past % self.period as u64,
            None => pile,
        }
    }

    /// Looks for a proof in the first `len` piles of a game with no take above `reach`.
    ///
    /// A value depends only on the `reach` values before it, so once such a stretch recurs, all
    /// that follows does. The nearest earlier copy of the last stretch gives the smallest period.
    pub(super) fn prove(table: &Table, len: u64, reach: u64) -> Result<Option<Self>, OutOfMemory> {
        if reach >= len {
            return Ok(None);
        }
        // Knuth–Morris–Pratt, reading backwards from the end.
        let from_end = |index: usize| table.value(len - 1 - index as u64);
        let mut borders = memory::filled(0, reach as usize)?;
        let mut matched = 0;
        for index in 1..len as usize {
            let value = from_end(index);
            while matched > 0 && from_end(matched) != value {
                matched = borders[matched - 1];
            }
            matched += usize::from(from_end(matched) == value);
            if matched as u64 == reach {
                let period = index as u64 + 1 - reach;
                let differs = |&pile: &u64| table.value(pile) != table.value(pile + period);
                let preperiod = (0..len - period).rev().find(differs).map_or(0, |pile| pile + 1);
                return Ok(Some(Self { preperiod, period: period.into() }));
            }
            if let Some(border) = borders.get_mut(index) {
                *border = matched;
            }
        }
        Ok(None)
    }
}
