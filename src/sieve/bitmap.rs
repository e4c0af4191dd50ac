//! A range of the odd numbers, one bit each: the layout in which a shift is a subtraction.

use super::wheel::SPOKES;
use crate::machine::vector::{TILE_BYTES, ones};

/// The numbers in 64 bytes of the wheel, which are exactly 120 bytes of odd numbers.
pub(super) const ROW: u64 = 1920;
const ROW_BYTES: usize = 120;

/// Zeros after the range, so that kernels may read whole tiles past its end.
const PADDING: usize = 5 * TILE_BYTES;

/// The 15 odd numbers that each wheel byte stands for.
const UNROLLED: [u16; 256] = {
    let mut table = [0; 256];
    let mut byte = 1_usize;
    while byte < 256 {
        table[byte] = table[byte & (byte - 1)] | 1 << (SPOKES[byte.trailing_zeros() as usize] / 2);
        byte += 1;
    }
    table
};

/// Bit i is the odd number 2i + 1, counted from the range's origin.
#[derive(Default)]
pub(crate) struct PrimeBitmap {
    /// The even number at which the bytes start; it wraps where the range reaches below 0.
    origin: u64,
    bytes: Vec<u8>,
}

impl PrimeBitmap {
    /// Takes on the wheel's rows from `first_row`, after room for `negatives` numbers below 0.
    pub(super) fn unroll(&mut self, wheel: &[u8], first_row: u64, negatives: u64) {
        // A word more, for readers that round their start down.
        let start = (negatives.div_ceil(128) as usize + 2) * 8;
        let end = start + wheel.len() / 64 * ROW_BYTES;
        self.origin = (first_row * ROW).wrapping_sub(start as u64 * 16);
        self.bytes.resize(end + PADDING, 0);
        self.bytes[..start].fill(0);
        self.bytes[end..].fill(0);

        let spread = |four: &[u8]| {
            four.iter().rev().fold(0, |bits, &byte| bits << 15 | u64::from(UNROLLED[byte as usize]))
        };
        let targets = self.bytes[start..end].as_chunks_mut::<15>().0;
        for (target, eight) in targets.iter_mut().zip(wheel.as_chunks::<8>().0) {
            let (low, high) = (spread(&eight[..4]), spread(&eight[4..]));
            target[..8].copy_from_slice(&(low | high << 60).to_le_bytes());
            target[7..].copy_from_slice(&(low >> 56 | high << 4).to_le_bytes());
        }
        if first_row == 0 {
            // 1 is on the wheel but not prime; 3 and 5 are the other way round.
            self.bytes[start] ^= 0b111;
        }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The bit of `number`, or of the odd number after it.
    #[inline]
    pub(crate) fn bit_of(&self, number: u64) -> usize {
        (number.wrapping_sub(self.origin) / 2) as usize
    }

    /// Whether `number`, which lies in the range, is prime.
    #[inline]
    pub(crate) fn contains(&self, number: u64) -> bool {
        let bit = self.bit_of(number);
        // An even number shares its bit with the next odd one, so `& number` rules it out.
        let is_odd_prime = u64::from(self.bytes[bit / 8] >> (bit % 8)) & number & 1 == 1;
        is_odd_prime | (number == 2)
    }

    #[inline(always)]
    pub(crate) fn count(&self, from: u64, to: u64) -> u64 {
        let odd: u64 = self.words(from, to).map(|(_, word)| u64::from(word.count_ones())).sum();
        odd + u64::from((from..=to).contains(&2))
    }

    pub(super) fn for_each(&self, from: u64, to: u64, mut visit: impl FnMut(u64)) {
        if (from..=to).contains(&2) {
            visit(2);
        }
        for (first, word) in self.words(from, to) {
            ones(word).for_each(|bit| visit(first + 2 * bit as u64));
        }
    }

    /// Clears the odd numbers from `from` to `to` that `keep` refuses.
    pub(crate) fn retain(&mut self, from: u64, to: u64, keep: impl Fn(u64) -> bool) {
        let mut refused = Vec::new();
        self.for_each(from, to, |number| {
            if number != 2 && !keep(number) {
                refused.push(self.bit_of(number));
            }
        });
        for bit in refused {
            self.bytes[bit / 8] &= !(1 << (bit % 8));
        }
    }

    /// Each word that meets `from..=to`, cut to it, with the number of its bit 0.
    #[inline(always)]
    fn words(&self, from: u64, to: u64) -> impl Iterator<Item = (u64, u64)> {
        let start = self.bit_of(from);
        let end = self.bit_of(to) + (to % 2) as usize;
        let words = self.bytes.as_chunks().0;
        (start / 64..=end / 64).map(move |index| {
            let mut word = u64::from_le_bytes(words[index]);
            if index == start / 64 {
                word &= u64::MAX << (start % 64);
            }
            if index == end / 64 {
                word &= !(u64::MAX << (end % 64));
            }
            (self.origin.wrapping_add(index as u64 * 128 + 1), word)
        })
    }
}
