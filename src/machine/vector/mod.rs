//! Vector kernels, with the instruction set chosen at run time.
//!
//! One kernel is written by hand: [`Isa::strike`] holds a *tile* of 2048 bits in registers, and
//! clears each bit that is set in any of several tiles of a bitmap. The others are plain loops,
//! which [`Isa::run`] compiles once for each instruction set. Only inlined code is compiled twice,
//! which is why the kernels have `#[inline(always)]`. Outside the kernels, that attribute is only
//! for code that runs for every record, and only if it speeds up `cargo bench -- records`.
//!
//! All of the crate's `unsafe` lives in this module.
#![allow(unsafe_code)]

mod tile;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use tile::{
    TILE_BITS, TILE_BYTES, TILE_WORDS, Tile, for_each_one, occupied, ones, union,
};

/// An instruction set that this processor has. The field is private, so holding one proves it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Isa(Level);

#[derive(Clone, Copy, Debug)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
}

impl Isa {
    /// Every instruction set of this processor, the widest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(Level::Avx2),
            Some(Level::Portable),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    pub(crate) fn widest() -> Self {
        Self::available().next().unwrap_or(Self(Level::Portable))
    }

    /// Runs plain code compiled for this instruction set. Only what is inlined into `work`
    /// benefits, so mark the closure and its hot callees `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self.0 {
            Level::Portable => work(),
            // SAFETY: `available` makes this level only where `has_avx2` holds.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::run_avx2(work) },
        }
    }

    /// Clears from `open` each bit that is set in the tile of `bitmap` at byte `base - shift`
    /// (wrapping), for each of `shifts`. It may stop once no bit is open.
    #[inline]
    pub(crate) fn strike(self, open: &mut Tile, bitmap: &[u8], base: usize, shifts: &[usize]) {
        match self.0 {
            Level::Portable => strike_portable(open, bitmap, base, shifts),
            // SAFETY: `available` makes this level only where `has_avx2` holds.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::strike_avx2(open, bitmap, base, shifts) },
        }
    }
}

#[inline(never)]
fn strike_portable(open: &mut Tile, bitmap: &[u8], base: usize, shifts: &[usize]) {
    for group in shifts.chunks(tile::SHIFTS_PER_LOOK) {
        if union(open) == 0 {
            break;
        }
        for &shift in group {
            let pieces = bitmap[base.wrapping_sub(shift)..][..TILE_BYTES].as_chunks().0;
            for (word, piece) in open.iter_mut().zip(pieces) {
                *word &= !u64::from_le_bytes(*piece);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_back_end_strikes_like_a_loop_over_bits() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in [0, 1, 7, 8, 9, 40, 200] {
            let bitmap: Vec<u8> = (0..2000).map(|_| rng.u8(..) & rng.u8(..) & rng.u8(..)).collect();
            // The first and the last tile of the bitmap are among them.
            let random = std::iter::repeat_with(|| rng.usize(..1744));
            let shifts: Vec<usize> =
                [0, 1744, 1744, 0].into_iter().chain(random).take(count).collect();
            let start: Tile = std::array::from_fn(|_| rng.u64(..));
            let mut expected = start;
            for bit in 0..TILE_BITS {
                if shifts.iter().any(|shift| bitmap[1744 - shift + bit / 8] >> (bit % 8) & 1 == 1) {
                    expected[bit / 64] &= !(1 << (bit % 64));
                }
            }
            for isa in Isa::available() {
                let mut open = start;
                isa.strike(&mut open, &bitmap, 1744, &shifts);
                assert_eq!(open, expected, "{isa:?}");
            }
        }
    }
}
