//! A set of classes, one bit each.

use super::monoid::Class;
use crate::machine::memory::{self, OutOfMemory};

pub(super) struct Set(Vec<u64>);

impl Set {
    /// Those of the classes below `len` for which `has` holds.
    #[inline]
    pub(super) fn of(len: usize, has: impl Fn(usize) -> bool) -> Result<Self, OutOfMemory> {
        let mut words = memory::filled(0, len.div_ceil(64))?;
        for (word, first) in words.iter_mut().zip((0..).step_by(64)) {
            let classes = first..len.min(first + 64);
            *word = classes.fold(0, |word, class| word | u64::from(has(class)) << (class % 64));
        }
        Ok(Self(words))
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let mut words = Vec::new();
        memory::extend(&mut words, &self.0)?;
        Ok(Self(words))
    }

    #[inline]
    pub(super) fn has(&self, class: Class) -> bool {
        self.0[usize::from(class / 64)] >> (class % 64) & 1 == 1
    }

    pub(super) fn unite(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(own, other)| own & other != 0)
    }

    pub(super) fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own & !other == 0)
    }

    /// Roughly the steps of one operation on it.
    pub(super) fn steps(&self) -> u64 {
        1 + self.0.len() as u64 / 4
    }

    pub(super) fn memory(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.0[..])
    }
}
