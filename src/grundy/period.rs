//! Proving that a table repeats.

use super::table::cells::Cells;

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

/// The evidence for a period: the table's last `length` values stand earlier in it too, starting
/// at pile `from` or later. Each kind of game has a theorem that says how long they must be.
pub(crate) struct Recurrence {
    pub(crate) length: u64,
    pub(crate) from: u64,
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

    /// Looks for the evidence in the first `len` piles. The nearest copy gives the smallest period.
    pub(super) fn prove(cells: &Cells, len: u64, evidence: Recurrence) -> Option<Self> {
        let start = len.checked_sub(evidence.length).filter(|&start| start > evidence.from)?;
        let width = cells.width();
        let bytes =
            |first: u64, end: u64| &cells.bytes()[first as usize * width..end as usize * width];
        let finder = memchr::memmem::FinderRev::new(bytes(start, len));
        let mut earlier = bytes(evidence.from, len - 1);
        loop {
            let at = finder.rfind(earlier)?;
            if at.is_multiple_of(width) {
                let copy = evidence.from + (at / width) as u64;
                return Some(Self::from_earliest(copy, start - copy, |pile| {
                    cells.get(pile as usize)
                }));
            }
            // That match straddles cells.
            earlier = &earlier[..at + finder.needle().len() - 1];
        }
    }

    /// The period of a property of the values, which repeats with this period and perhaps sooner.
    pub(super) fn of_property(self, property: impl Fn(u64) -> bool) -> Self {
        let (first, period) = (self.preperiod, self.period as u64);
        let repeats_after = |&divisor: &u64| {
            period.is_multiple_of(divisor)
                && (first..first + period - divisor).all(|n| property(n) == property(n + divisor))
        };
        Self::from_earliest(first, (1..period).find(repeats_after).unwrap_or(period), property)
    }

    /// The `period` that holds from `pile` on, traced back as far as it goes.
    fn from_earliest<T: Eq>(pile: u64, period: u64, value: impl Fn(u64) -> T) -> Self {
        let last_break = (0..pile).rev().find(|&pile| value(pile) != value(pile + period));
        Self { preperiod: last_break.map_or(0, |pile| pile + 1), period: period.into() }
    }
}
