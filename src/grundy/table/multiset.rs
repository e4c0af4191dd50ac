//! Values with their multiplicities, and the missing ones in logarithmic time.

use crate::machine::memory::{self, OutOfMemory};

pub(super) struct Multiset {
    counts: Vec<u32>,
    /// A 64-way tree, leaves first. A set bit means that some value in its subtree is missing.
    missing: Vec<Vec<u64>>,
}

impl Multiset {
    /// An empty set for the values below `values`. The last of them must never be inserted, so
    /// that [`Self::next_missing`] always finds one.
    pub(super) fn new(values: usize) -> Result<Self, OutOfMemory> {
        u32::try_from(values).map_err(|_| OutOfMemory)?;
        let mut missing = vec![memory::filled(u64::MAX, values.div_ceil(64))?];
        while let Some(len @ 2..) = missing.last().map(Vec::len) {
            missing.push(memory::filled(u64::MAX, len.div_ceil(64))?);
        }
        Ok(Self { counts: memory::filled(0, values)?, missing })
    }

    #[inline]
    pub(super) fn insert(&mut self, value: u32) {
        let mut index = value as usize;
        self.counts[index] += 1;
        for level in &mut self.missing {
            level[index / 64] &= !(1 << (index % 64));
            index /= 64;
            if level[index] != 0 {
                break;
            }
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, value: u32) {
        let mut index = value as usize;
        self.counts[index] -= 1;
        if self.counts[index] == 0 {
            for level in &mut self.missing {
                level[index / 64] |= 1 << (index % 64);
                index /= 64;
            }
        }
    }

    /// The least missing value from `from` on. It climbs until a word has a bit further on, and
    /// then descends by the lowest bits.
    #[inline]
    pub(super) fn next_missing(&self, from: u32) -> u32 {
        debug_assert!((from as usize) < self.counts.len());
        let mut index = from as usize;
        let mut height = 0;
        loop {
            let further = self.missing[height][index / 64] >> (index % 64);
            if further != 0 {
                index += further.trailing_zeros() as usize;
                break;
            }
            index = index / 64 + 1;
            height += 1;
        }
        let descend =
            |index: usize, level: &Vec<u64>| index * 64 + level[index].trailing_zeros() as usize;
        self.missing[..height].iter().rev().fold(index, descend) as u32
    }
}
