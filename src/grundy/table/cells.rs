//! Storage for values: a byte a pile until one of them needs more.

use crate::memory::{self, OutOfMemory};

/// Exactly one of the two lists is in use: `wide` once `largest` has outgrown a byte.
#[derive(Default)]
pub(super) struct Cells {
    narrow: Vec<u8>,
    wide: Vec<u32>,
    largest: u32,
}

impl Cells {
    #[inline(always)]
    fn is_wide(&self) -> bool {
        self.largest > u8::MAX.into()
    }

    pub(super) fn len(&self) -> usize {
        self.narrow.len() + self.wide.len()
    }

    pub(super) fn largest(&self) -> u32 {
        self.largest
    }

    pub(super) fn memory(&self) -> usize {
        self.narrow.capacity() + self.wide.capacity() * 4
    }

    #[inline(always)]
    pub(super) fn get(&self, pile: usize) -> u32 {
        if self.is_wide() { self.wide[pile] } else { self.narrow[pile].into() }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, pile: usize, value: u32) -> Result<(), OutOfMemory> {
        if value > u8::MAX.into() && !self.is_wide() {
            self.widen()?;
        }
        self.largest = self.largest.max(value);
        if self.is_wide() {
            self.wide[pile] = value;
        } else {
            self.narrow[pile] = value as u8;
        }
        Ok(())
    }

    #[cold]
    fn widen(&mut self) -> Result<(), OutOfMemory> {
        memory::reserve(&mut self.wide, self.narrow.capacity())?;
        self.wide.extend(std::mem::take(&mut self.narrow).into_iter().map(u32::from));
        Ok(())
    }

    pub(super) fn reserve(&mut self, len: usize) -> Result<(), OutOfMemory> {
        if self.is_wide() {
            memory::reserve(&mut self.wide, len)
        } else {
            memory::reserve(&mut self.narrow, len)
        }
    }

    /// Within what was reserved.
    pub(super) fn resize(&mut self, len: usize) {
        if self.is_wide() { self.wide.resize(len, 0) } else { self.narrow.resize(len, 0) }
    }

    /// Lets `write` at the bytes, while they are in use. It returns the largest value that it met.
    pub(super) fn write_bytes(&mut self, write: impl FnOnce(&mut Vec<u8>) -> u8) {
        self.largest = self.largest.max(write(&mut self.narrow).into());
    }

    /// The piles below `end` that have `value`.
    pub(super) fn piles_of(&self, value: u32, end: usize) -> impl Iterator<Item = usize> {
        let narrow = memchr::memchr_iter(value as u8, self.narrow.get(..end).unwrap_or_default());
        let wide = self.wide.iter().take(end).enumerate();
        narrow
            .take_while(move |_| value <= self.largest)
            .chain(wide.filter_map(move |(pile, &cell)| (cell == value).then_some(pile)))
    }
}
