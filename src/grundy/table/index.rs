//! A table's piles, sorted by value.

use super::cells::Cells;
use crate::machine::memory::{self, OutOfMemory};

#[derive(Default)]
pub(super) struct Index {
    /// The piles of value 0 in rising order, then those of value 1, and so on.
    piles: Vec<u32>,
    /// Where each value's piles start in that list, and where the last value's end.
    starts: Vec<u32>,
}

impl Index {
    /// A counting sort.
    pub(super) fn of(cells: &Cells) -> Result<Self, OutOfMemory> {
        let len = u32::try_from(cells.len()).map_err(|_| OutOfMemory)?;
        let value = |pile: u32| cells.get(pile as usize) as usize;
        let mut starts = memory::filled(0, cells.largest as usize + 2)?;
        (0..len).for_each(|pile| starts[value(pile)] += 1);
        (1..starts.len()).for_each(|value| starts[value] += starts[value - 1]);
        // Each entry is now its value's end, and falls to its start as the list fills backwards.
        let mut piles = memory::filled(0, cells.len())?;
        for pile in (0..len).rev() {
            starts[value(pile)] -= 1;
            piles[starts[value(pile)] as usize] = pile;
        }
        Ok(Self { piles, starts })
    }

    pub(super) fn len(&self) -> usize {
        self.piles.len()
    }

    /// The piles that have `value`, in rising order.
    pub(super) fn piles_of(&self, value: u64) -> &[u32] {
        let ends =
            usize::try_from(value).ok().and_then(|value| self.starts.get(value..)?.first_chunk());
        ends.map_or(&[], |&[start, end]| &self.piles[start as usize..end as usize])
    }

    /// The first pile from `from` on that has `value`.
    pub(super) fn next_with(&self, value: u64, from: u64) -> Option<u64> {
        let piles = self.piles_of(value);
        let earlier = piles.partition_point(|&pile| u64::from(pile) < from);
        piles.get(earlier).map(|&pile| pile.into())
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.piles[..]) + size_of_val(&self.starts[..])
    }
}
