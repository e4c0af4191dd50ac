//! Storage for a table: one, two or four bytes a pile, as its largest value needs.

use std::ops::{BitAnd, BitOr, BitXor, Not, Range};

use crate::machine::memory::{self, OutOfMemory};

/// An unsigned integer that holds one value. Kernels are generic over it.
pub(super) trait Cell:
    bytemuck::Pod
    + Ord
    + Into<u32>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    const ZERO: Self;

    /// `value`, which fits.
    fn of(value: u32) -> Self;

    /// All ones or all zeros, as a vector comparison gives them.
    #[inline]
    fn mask(condition: bool) -> Self {
        if condition { !Self::ZERO } else { Self::ZERO }
    }

    #[inline]
    fn index(self) -> usize {
        self.into() as usize
    }
}

macro_rules! cell {
    ($($type:ty),*) => {$(
        impl Cell for $type {
            const ZERO: Self = 0;

            #[inline]
            fn of(value: u32) -> Self {
                debug_assert!(Self::try_from(value).is_ok());
                value as Self
            }
        }
    )*};
}
cell!(u8, u16, u32);

pub(super) enum Store {
    Bytes(Vec<u8>),
    Shorts(Vec<u16>),
    Words(Vec<u32>),
}

/// Evaluates `$body` with `$values` bound to the list in a [`Store`], whichever width it has.
macro_rules! with_values {
    ($store:expr, $values:ident => $body:expr) => {
        match $store {
            $crate::grundy::table::cells::Store::Bytes($values) => $body,
            $crate::grundy::table::cells::Store::Shorts($values) => $body,
            $crate::grundy::table::cells::Store::Words($values) => $body,
        }
    };
}
pub(super) use with_values;

/// The values of the piles from 0.
pub(crate) struct Cells {
    pub(super) store: Store,
    /// No value is larger. A kernel that writes to the store itself keeps this up.
    pub(super) largest: u32,
}

impl Cells {
    pub(super) fn new() -> Self {
        Self { store: Store::Bytes(Vec::new()), largest: 0 }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        with_values!(&self.store, values => values.len())
    }

    fn capacity(&self) -> usize {
        with_values!(&self.store, values => values.capacity())
    }

    /// The bytes in a cell.
    pub(super) fn width(&self) -> usize {
        match self.store {
            Store::Bytes(_) => 1,
            Store::Shorts(_) => 2,
            Store::Words(_) => 4,
        }
    }

    pub(super) fn memory(&self) -> usize {
        self.capacity() * self.width()
    }

    pub(super) fn bytes(&self) -> &[u8] {
        with_values!(&self.store, values => bytemuck::cast_slice(values))
    }

    #[inline]
    pub(crate) fn get(&self, pile: usize) -> u32 {
        with_values!(&self.store, values => values[pile].index() as u32)
    }

    #[inline]
    pub(super) fn set(&mut self, pile: usize, value: u32) -> Result<(), OutOfMemory> {
        if value > self.largest {
            self.make_room_for(value)?;
        }
        with_values!(&mut self.store, values => values[pile] = Cell::of(value));
        Ok(())
    }

    /// Appends `value`, within what was reserved.
    #[inline]
    pub(super) fn push(&mut self, value: u32) -> Result<(), OutOfMemory> {
        if value > self.largest {
            self.make_room_for(value)?;
        }
        with_values!(&mut self.store, values => values.push(Cell::of(value)));
        Ok(())
    }

    pub(super) fn extend(
        &mut self,
        more: impl ExactSizeIterator<Item = u32> + Clone,
    ) -> Result<(), OutOfMemory> {
        self.reserve_growing(self.len() + more.len())?;
        self.make_room_for(more.clone().fold(self.largest, u32::max))?;
        with_values!(&mut self.store, values => append(values, more));
        Ok(())
    }

    #[cold]
    fn make_room_for(&mut self, value: u32) -> Result<(), OutOfMemory> {
        if value > u16::MAX.into() && self.width() < 4 {
            self.store = Store::Words(self.widened()?);
        } else if value > u8::MAX.into() && self.width() < 2 {
            self.store = Store::Shorts(self.widened()?);
        }
        self.largest = value;
        Ok(())
    }

    fn widened<T: Cell>(&self) -> Result<Vec<T>, OutOfMemory> {
        let mut wide = Vec::new();
        memory::reserve(&mut wide, self.capacity())?;
        wide.extend((0..self.len()).map(|pile| T::of(self.get(pile))));
        Ok(wide)
    }

    pub(super) fn reserve(&mut self, len: usize) -> Result<(), OutOfMemory> {
        with_values!(&mut self.store, values => memory::reserve(values, len))
    }

    /// Like [`Self::reserve`], for a table that grows often: if it must move, it gets an eighth more.
    pub(super) fn reserve_growing(&mut self, len: usize) -> Result<(), OutOfMemory> {
        if len > self.capacity() {
            self.reserve(len.max(self.len() + self.len() / 8))
        } else {
            Ok(())
        }
    }

    /// Cuts the table, or extends it with `value`, within what was reserved.
    pub(super) fn resize(&mut self, len: usize, value: u8) {
        with_values!(&mut self.store, values => values.resize(len, Cell::of(value.into())));
    }

    /// The first of `piles` that has `value`.
    pub(super) fn find(&self, value: u64, piles: Range<usize>) -> Option<usize> {
        let value = u32::try_from(value).ok().filter(|&value| value <= self.largest)?;
        let offset =
            with_values!(&self.store, values => position(&values[piles.clone()], Cell::of(value)));
        Some(piles.start + offset?)
    }

    /// Those of `piles` that have `value`, in rising order.
    pub(super) fn piles_of(
        &self,
        value: u64,
        piles: Range<usize>,
    ) -> Box<dyn Iterator<Item = usize> + '_> {
        if value > self.largest.into() || piles.is_empty() {
            return Box::new(std::iter::empty());
        }
        // The search is for the value's low byte; in wider cells a hit may be another byte.
        let width = self.width();
        let first = piles.start;
        let hits =
            memchr::memchr_iter(value as u8, &self.bytes()[first * width..piles.end * width]);
        let low_byte = if cfg!(target_endian = "big") { width - 1 } else { 0 };
        let low_hits = hits.filter(move |at| at & (width - 1) == low_byte);
        let candidates = low_hits.map(move |at| first + (at >> width.ilog2()));
        Box::new(candidates.filter(move |&pile| self.get(pile) == value as u32))
    }
}

fn append<T: Cell>(values: &mut Vec<T>, more: impl Iterator<Item = u32>) {
    values.extend(more.map(T::of));
}

fn position<T: Cell>(values: &[T], value: T) -> Option<usize> {
    /// A search that cannot stop early is done in vectors, so whole chunks are searched first.
    const CHUNK: usize = 128;

    let has_value =
        |chunk: &[T]| chunk.iter().fold(false, |found, &other| found | (other == value));
    let start = values.chunks(CHUNK).position(has_value)? * CHUNK;
    Some(start + values[start..].iter().position(|&other| other == value)?)
}
