//! How often each value occurs.

use super::nimber::Nimber;
use crate::machine::memory::{self, OutOfMemory};

/// How often one value occurs in a range of piles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The value, or the length.
    pub value: Nimber,
    /// How many piles of the range have it.
    pub piles: u128,
    /// The first of them.
    pub first_pile: u64,
}

#[derive(Clone, Copy)]
struct Entry {
    /// Pile 0 and the first pile with a move differ in value, so no value has all 2^64 piles.
    piles: u64,
    first_pile: u64,
}

/// Counts for values that are small enough to index a list.
pub(crate) struct Tally(Vec<Entry>);

impl Tally {
    pub(crate) fn new(largest_value: u64) -> Result<Self, OutOfMemory> {
        memory::filled(
            Entry { piles: 0, first_pile: u64::MAX },
            (largest_value as usize).saturating_add(1),
        )
        .map(Self)
    }

    /// Counts `piles` more of `value`, of which `first_pile` is the least.
    #[inline]
    pub(crate) fn add(&mut self, first_pile: u64, value: usize, piles: u64) {
        let entry = &mut self.0[value];
        entry.piles += piles;
        if first_pile < entry.first_pile {
            entry.first_pile = first_pile;
        }
    }

    pub(crate) fn into_counts(self) -> impl Iterator<Item = Count> {
        let count = |(value, Entry { piles, first_pile })| Count {
            value: Nimber(value),
            piles: u64::into(piles),
            first_pile,
        };
        (0..).zip(self.0).map(count).filter(|count| count.piles > 0)
    }
}
