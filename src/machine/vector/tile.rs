//! Tiles of bits, and loops over their bits.

pub(crate) const TILE_WORDS: usize = 32;
pub(crate) const TILE_BYTES: usize = TILE_WORDS * 8;
pub(crate) const TILE_BITS: usize = TILE_WORDS * 64;

/// As many bits as fit comfortably in the vector registers.
pub(crate) type Tile = [u64; TILE_WORDS];

/// Shifts applied between two looks at whether anything is still open.
pub(super) const SHIFTS_PER_LOOK: usize = 8;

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
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(bit)
    })
}
