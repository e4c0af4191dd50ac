//! A set of numbers, kept both as a bitmap to be shifted and as a list of shifts.
//!
//! Shifting a bitmap by whole bytes is free: just read it from another address. So the bitmap is
//! stored eight times, with copy r moved up by r bits. The set moved up by 19 = 2·8 + 3 is then
//! copy 3, read from 2 bytes earlier. That distance in bytes, copy included, is called a *shift*.

use std::ops::Range;

use crate::machine::memory::{self, OutOfMemory};
use crate::machine::vector::{self, TILE_BITS, TILE_BYTES, TILE_WORDS, Tile};

/// The most tiles in a layer's span, which is also how far below 0 a shifted read may reach.
pub(super) const LONGEST_SPAN: usize = 128;
const MARGIN: usize = LONGEST_SPAN * TILE_BYTES;

/// The shifts by some numbers, in the numbers' rising order.
pub(super) struct ShiftList {
    shifts: Vec<usize>,
    /// The list's length before each tile of numbers, and at the end.
    starts: Vec<usize>,
}

impl ShiftList {
    fn new() -> Self {
        Self { shifts: Vec::new(), starts: vec![0] }
    }

    pub(super) fn all(&self) -> &[usize] {
        &self.shifts
    }

    /// The shifts by the numbers in these tiles.
    #[inline]
    pub(super) fn within(&self, tiles: Range<usize>) -> &[usize] {
        &self.shifts[self.starts[tiles.start]..self.starts[tiles.end]]
    }

    /// How many tiles the list covers.
    pub(super) fn tiles(&self) -> usize {
        self.starts.len() - 1
    }

    /// How many tiles at the start hold nothing.
    pub(super) fn empty_tiles(&self) -> usize {
        self.starts.partition_point(|&start| start == 0) - 1
    }

    /// Appends the shifts of one more tile.
    #[inline]
    pub(super) fn push_tile(
        &mut self,
        shifts: impl Iterator<Item = usize>,
    ) -> Result<(), OutOfMemory> {
        for shift in shifts {
            memory::push(&mut self.shifts, shift)?;
        }
        memory::push(&mut self.starts, self.shifts.len())
    }
}

pub(super) struct ShiftedSet {
    /// The copies of the bitmap, `stride` bytes apart.
    bytes: Vec<u8>,
    stride: usize,
    /// Bit r says whether copy r is kept. Only a kept copy may be read by a shift.
    copies: u64,
    /// The bitmap stops after this many tiles, though the list goes on.
    mapped_tiles: usize,
    pub(super) list: ShiftList,
    /// The last word of the last tile, whose top bits the copies move into the next.
    carry: u64,
}

impl ShiftedSet {
    /// An empty set for the numbers below `end`. Its shifts suit any set with the same `end`.
    pub(super) fn new(end: usize, copies: u64) -> Result<Self, OutOfMemory> {
        debug_assert!(end.is_multiple_of(TILE_BITS));
        // An odd number of cache lines, or the copies would compete for the same cache sets.
        let stride = MARGIN + end / 8 + 64;
        let bytes = memory::untouched(8 * stride)?;
        Ok(Self {
            bytes,
            stride,
            copies,
            mapped_tiles: usize::MAX,
            list: ShiftList::new(),
            carry: 0,
        })
    }

    /// Keeps a bitmap of only the first `tiles` tiles, until [`Self::map_all`].
    pub(super) fn map_only(&mut self, tiles: usize) {
        self.mapped_tiles = tiles;
    }

    /// Completes the bitmap.
    pub(super) fn map_all(&mut self) {
        let unmapped = self.mapped_tiles..self.list.tiles();
        self.mapped_tiles = usize::MAX;
        if unmapped.is_empty() {
            return;
        }
        for &shift in self.list.within(unmapped) {
            let number = self.number(shift);
            for copy in vector::ones(self.copies) {
                self.bytes[copy * self.stride + Self::base(number + copy)] |=
                    1 << ((number + copy) % 8);
            }
        }
    }

    /// Appends the next tile of the bitmap.
    #[inline(always)]
    pub(super) fn push(&mut self, tile: &Tile) -> Result<(), OutOfMemory> {
        let first = self.list.tiles() * TILE_BITS;
        if vector::union(tile) | self.carry != 0 {
            let mut below = [self.carry; TILE_WORDS];
            below[1..].copy_from_slice(&tile[..TILE_WORDS - 1]);
            self.carry = tile[TILE_WORDS - 1];
            let copies = if self.list.tiles() < self.mapped_tiles { self.copies } else { 0 };
            for copy in vector::ones(copies) {
                // Two shifts of `below`, since one by 64 bits would overflow for copy 0.
                let moved = |word: u64, below: u64| word << copy | below >> 1 >> (63 - copy);
                let bytes = &mut self.bytes[copy * self.stride + Self::base(first)..];
                for ((bytes, &word), &below) in
                    bytes.as_chunks_mut().0.iter_mut().zip(tile).zip(&below)
                {
                    *bytes = moved(word, below).to_le_bytes();
                }
                bytes[TILE_BYTES] = moved(0, self.carry) as u8;
            }
            for word in vector::ones(vector::occupied(tile)) {
                for bit in vector::ones(tile[word]) {
                    let shift = self.shift(first + word * 64 + bit);
                    memory::push(&mut self.list.shifts, shift)?;
                }
            }
        }
        self.list.push_tile(std::iter::empty())
    }

    pub(super) fn clear(&mut self) {
        for tile in 0..self.list.tiles() {
            if self.list.within(tile..tile + 1).is_empty() {
                continue;
            }
            for copy in vector::ones(self.copies) {
                let start = copy * self.stride + Self::base(tile * TILE_BITS);
                self.bytes[start..=start + TILE_BYTES].fill(0);
            }
        }
        self.list.shifts.clear();
        self.list.starts.truncate(1);
        self.carry = 0;
    }

    /// The shifts by those numbers of the first `tiles` tiles that `keep` accepts.
    pub(super) fn filtered(
        &self,
        tiles: usize,
        keep: impl Fn(usize) -> bool,
    ) -> Result<ShiftList, OutOfMemory> {
        let mut list = ShiftList::new();
        for tile in 0..tiles {
            let shifts = self.list.within(tile..tile + 1).iter().copied();
            list.push_tile(shifts.filter(|&shift| keep(self.number(shift))))?;
        }
        Ok(list)
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The byte at which the tile from number `first` starts, unshifted.
    #[inline]
    pub(super) fn base(first: usize) -> usize {
        MARGIN + first / 8
    }

    /// What to subtract from a base, wrapping, to see the set moved up by `number`.
    #[inline]
    pub(super) fn shift(&self, number: usize) -> usize {
        (number / 8).wrapping_sub(number % 8 * self.stride)
    }

    /// The inverse of [`Self::shift`].
    #[inline]
    pub(super) fn number(&self, shift: usize) -> usize {
        let lifted = shift.wrapping_add(7 * self.stride);
        lifted % self.stride * 8 + (7 - lifted / self.stride)
    }
}
