//! Vector kernels, with the instruction set chosen at run time.
//!
//! All of the crate's `unsafe` lives in this module.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) const TILE_WORDS: usize = 32;
pub(crate) const TILE_BYTES: usize = TILE_WORDS * 8;
pub(crate) const TILE_BITS: usize = TILE_WORDS * 64;

/// As many bits as fit comfortably in the vector registers.
pub(crate) type Tile = [u64; TILE_WORDS];

/// Shifts applied between two looks at whether anything is still open.
const SHIFTS_PER_LOOK: usize = 8;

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
    /// (wrapping), for each of `shifts`. It may stop once no bit under `lanes` is open.
    #[inline]
    pub(crate) fn strike(
        self,
        open: &mut Tile,
        lanes: u64,
        bitmap: &[u8],
        base: usize,
        shifts: &[usize],
    ) {
        match self.0 {
            Level::Portable => strike_portable(open, lanes, bitmap, base, shifts),
            // SAFETY: `available` makes this level only where `has_avx2` holds.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::strike_avx2(open, lanes, bitmap, base, shifts) },
        }
    }
}

#[inline(never)]
fn strike_portable(open: &mut Tile, lanes: u64, bitmap: &[u8], base: usize, shifts: &[usize]) {
    for group in shifts.chunks(SHIFTS_PER_LOOK) {
        if union(open) & lanes == 0 {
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

/// The OR of all the words.
#[inline(always)]
pub(crate) fn union(words: &[u64]) -> u64 {
    words.iter().fold(0, |all, word| all | word)
}

/// Bit i says whether word i has any bit set.
#[inline(always)]
pub(crate) fn occupied(tile: &Tile) -> u64 {
    tile.iter().enumerate().fold(0, |all, (index, &word)| all | u64::from(word != 0) << index)
}

/// Calls `visit` with the index of each set bit of some whole tiles, in rising order.
#[inline(always)]
pub(crate) fn for_each_one(words: &[u64], mut visit: impl FnMut(usize)) {
    for (tile, start) in words.as_chunks().0.iter().zip((0..).step_by(TILE_BITS)) {
        for word in ones(occupied(tile)) {
            ones(tile[word]).for_each(|bit| visit(start + word * 64 + bit));
        }
    }
}

/// The indices of a word's set bits, in rising order.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_back_end_covers_like_a_loop_over_bits() {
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
                for lanes in [u64::MAX, 0x5555_5555_5555_5555, 2] {
                    let mut open = start;
                    isa.strike(&mut open, lanes, &bitmap, 1744, &shifts);
                    assert_eq!(open.map(|w| w & lanes), expected.map(|w| w & lanes), "{isa:?}");
                }
            }
        }
    }
}
