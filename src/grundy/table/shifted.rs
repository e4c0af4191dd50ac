//! A set of numbers kept both as a bitmap to be shifted and as lists of shifts.

use std::ops::Range;

use crate::memory::{self, OutOfMemory};
use crate::vector::{self, TILE_BITS, TILE_BYTES, TILE_WORDS, Tile};

/// How far below 0 a shift may reach, in tiles.
pub(super) const SPAN: usize = 8;
const MARGIN: usize = SPAN * TILE_BYTES;

pub(super) struct ShiftedSet {
    /// Eight copies of the bitmap, copy r moved up by r bits, so that any shift is a byte offset.
    bytes: Vec<u8>,
    stride: usize,
    /// Bit r says whether copy r is kept: no shift may need the others.
    copies: u64,
    /// For the even and the odd numbers in rising order, the byte offset that shifts by each.
    shifts: [Vec<usize>; 2],
    /// The lengths of those two lists before each tile, and at the end.
    starts: Vec<[usize; 2]>,
    /// The last word of the last tile.
    carry: u64,
}

impl ShiftedSet {
    /// An empty set for the numbers below `end`, a whole number of tiles.
    pub(super) fn new(end: usize, copies: u64) -> Result<Self, OutOfMemory> {
        // An odd number of cache lines, or the copies would compete for the same cache sets.
        let stride = MARGIN + end / 8 + 64;
        let bytes = memory::filled(0, 8 * stride)?;
        Ok(Self {
            bytes,
            stride,
            copies,
            shifts: Default::default(),
            starts: vec![[0, 0]],
            carry: 0,
        })
    }

    /// Appends the next tile of the bitmap.
    #[inline(always)]
    pub(super) fn push(&mut self, tile: &Tile) -> Result<(), OutOfMemory> {
        let first = (self.starts.len() - 1) * TILE_BITS;
        if vector::union(tile) | self.carry != 0 {
            let mut below = [self.carry; TILE_WORDS];
            below[1..].copy_from_slice(&tile[..TILE_WORDS - 1]);
            self.carry = tile[TILE_WORDS - 1];
            for copy in vector::ones(self.copies) {
                let moved = |word: u64, below: u64| word << copy | below >> 1 >> (63 - copy);
                let bytes =
                    &mut self.bytes[copy * self.stride + Self::base(first)..][..TILE_BYTES + 1];
                for ((bytes, &word), &below) in
                    bytes.as_chunks_mut().0.iter_mut().zip(tile).zip(&below)
                {
                    *bytes = moved(word, below).to_le_bytes();
                }
                bytes[TILE_BYTES] = moved(0, self.carry) as u8;
            }
            for word in vector::ones(vector::occupied(tile)) {
                for number in vector::ones(tile[word]).map(|bit| first + word * 64 + bit) {
                    let shift = self.shift(number);
                    memory::push(&mut self.shifts[number % 2], shift)?;
                }
            }
        }
        memory::push(&mut self.starts, [self.shifts[0].len(), self.shifts[1].len()])
    }

    pub(super) fn clear(&mut self) {
        for (index, _) in self.starts.windows(2).enumerate().filter(|(_, pair)| pair[0] != pair[1])
        {
            for copy in vector::ones(self.copies) {
                self.bytes[copy * self.stride + Self::base(index * TILE_BITS)..][..TILE_BYTES + 1]
                    .fill(0);
            }
        }
        self.shifts.iter_mut().for_each(Vec::clear);
        self.starts.truncate(1);
        self.carry = 0;
    }

    #[inline(always)]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How many tiles at the start hold nothing.
    pub(super) fn empty_tiles(&self) -> usize {
        self.starts.partition_point(|&start| start == [0, 0]) - 1
    }

    /// The byte at which the tile from `first` starts, unshifted.
    #[inline(always)]
    pub(super) fn base(first: usize) -> usize {
        MARGIN + first / 8
    }

    /// What to subtract from a base, wrapping, to see a set of this size moved up by `number`.
    #[inline(always)]
    pub(super) fn shift(&self, number: usize) -> usize {
        (number / 8).wrapping_sub(number % 8 * self.stride)
    }

    /// The shifts by the even and by the odd numbers in these tiles.
    #[inline(always)]
    pub(super) fn shifts(&self, tiles: Range<usize>) -> [&[usize]; 2] {
        let (start, end) = (self.starts[tiles.start], self.starts[tiles.end]);
        [&self.shifts[0][start[0]..end[0]], &self.shifts[1][start[1]..end[1]]]
    }
}
