//! How often each value occurs.

use super::Nimber;

/// How often one value occurs in a range of piles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The value.
    pub value: Nimber,
    /// How many piles of the range have it.
    pub piles: u128,
    /// The first of them.
    pub first_pile: u64,
}

/// Counts for values small enough to index a list: the number of piles, and the first.
#[derive(Default)]
pub(super) struct Tally(Vec<(u128, u64)>);

impl Tally {
    /// Piles come in rising order.
    #[inline(always)]
    pub(super) fn add(&mut self, pile: u64, value: Nimber, copies: u128) {
        let index = value.0 as usize;
        if index >= self.0.len() {
            self.0.resize(index + 1, (0, 0));
        }
        let (piles, first_pile) = &mut self.0[index];
        if *piles == 0 {
            *first_pile = pile;
        }
        *piles += copies;
    }

    pub(super) fn into_counts(self) -> impl Iterator<Item = Count> {
        let counts = (0..).zip(self.0).map(|(value, (piles, first_pile))| Count {
            value: Nimber(value),
            piles,
            first_pile,
        });
        counts.filter(|count| count.piles > 0)
    }
}
