//! Lists that are each stored once, and known by a number.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::machine::memory::{self, OutOfMemory};

pub(super) struct Interner<T> {
    /// All lists, one after the other, and where each ends.
    items: Vec<T>,
    ends: Vec<usize>,
    /// Each list's number, with the high half of its hash, so that few lists need comparing.
    numbers: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            ends: Vec::new(),
            numbers: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }
}

impl<T: Copy + Eq + Hash> Interner<T> {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(super) fn get(&self, number: u32) -> &[T] {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.items[start..self.ends[number as usize]]
    }

    /// The number of `list`. A new list gets the next one.
    #[inline(always)]
    pub(super) fn number(&mut self, list: &[T]) -> Result<u32, OutOfMemory> {
        let hash = (self.hasher.hash_one(list) >> 32) as u32;
        // The table reads both ends of a 64-bit hash, so the stored half fills both.
        let widen = |&(_, hash): &(u32, u32)| u64::from(hash) << 32 | u64::from(hash);
        let is_match = |&(number, other): &(u32, u32)| other == hash && self.get(number) == list;
        if let Some(&(number, _)) = self.numbers.find(widen(&(0, hash)), is_match) {
            return Ok(number);
        }
        let entry = (self.len().try_into().map_err(|_| OutOfMemory)?, hash);
        if self.numbers.len() == self.numbers.capacity() {
            memory::ensure(2 * self.numbers.allocation_size())?;
            self.numbers.try_reserve(1, widen).map_err(|_| OutOfMemory)?;
        }
        memory::extend(&mut self.items, list)?;
        memory::push(&mut self.ends, self.items.len())?;
        self.numbers.insert_unique(widen(&entry), entry, widen);
        Ok(entry.0)
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.ends[..]) + self.numbers.allocation_size()
    }
}
