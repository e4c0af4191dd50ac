//! Crossing off on a wheel of 30: a byte holds the eight numbers in 30 that are coprime to 30.
//!
//! The multiples of a prime p repeat every p bytes. One such *turn* has eight of them: p times each
//! of the [`SPOKES`]. For 7 those are 7, 49, 77, 91, 119, 133, 161 and 203, in the bytes 0, 1, 2, 3,
//! 3, 4, 5 and 6. Which bit each clears depends only on p mod 30, so the loop over a turn is compiled
//! once for each of those eight residues.

use crate::machine::vector::{Isa, TILE_BYTES, TILE_WORDS};

pub(super) const SPOKES: [usize; 8] = [1, 7, 11, 13, 17, 19, 23, 29];

/// The bit for each residue mod 30; 0 for those off the wheel.
const BIT: [u8; 30] = {
    let mut bits = [0; 30];
    let mut spoke = 0;
    while spoke < 8 {
        bits[SPOKES[spoke]] = 1 << spoke;
        spoke += 1;
    }
    bits
};

/// Primes below this hit so often that a ready pattern, applied in vectors, is quicker.
const PATTERNED: usize = 320;

/// Primes below this are crossed off one first-level cache's worth of bytes at a time.
const CACHED: usize = 8 << 10;
const CACHE_BYTES: usize = 32 << 10;

#[derive(Default)]
pub(super) struct Wheel {
    /// A set bit is a number not yet crossed off.
    bytes: Vec<u8>,
    /// Each patterned prime, and where its pattern starts in `patterns`.
    patterned: Vec<(usize, usize)>,
    patterns: Vec<u8>,
    /// The other primes by spoke, so that each list's bit masks are constants.
    primes: [Vec<u32>; 8],
    /// Where each cached prime's next whole turn starts.
    cursors: [Vec<usize>; 8],
}

macro_rules! for_each_spoke {
    ($wheel:ident.$method:ident $arguments:tt) => {
        for_each_spoke!($wheel, $method, $arguments, 0 1 2 3 4 5 6 7)
    };
    ($wheel:ident, $method:ident, $arguments:tt, $($spoke:literal)*) => {
        $($wheel.$method::<$spoke> $arguments;)*
    };
}

impl Wheel {
    /// Primes come in rising order, from 7.
    pub(super) fn add_prime(&mut self, prime: u64) {
        debug_assert!(prime >= 7);
        let prime = prime as usize;
        if prime >= PATTERNED {
            let spoke = BIT[prime % 30].trailing_zeros() as usize;
            self.primes[spoke].push(prime as u32);
            return;
        }
        let start = self.patterns.len();
        self.patterned.push((prime, start));
        self.patterns.resize(start + prime + TILE_BYTES, 0);
        for multiple in SPOKES.map(|spoke| spoke * prime) {
            for byte in self.patterns[start + multiple / 30..].iter_mut().step_by(prime) {
                *byte |= BIT[multiple % 30];
            }
        }
    }

    /// Bytes `first..first + len` of the wheel, with the multiples of primes to `depth` cleared.
    pub(super) fn sift(&mut self, isa: Isa, first: u64, len: usize, depth: u64) -> &[u8] {
        // One byte at least is spare, to take the hits that fall outside.
        self.bytes.resize((len + 1).next_multiple_of(TILE_BYTES), 0);
        for_each_spoke!(self.start_cached(first));
        let mut phases: Vec<usize> =
            self.patterned.iter().map(|&(prime, _)| (first % prime as u64) as usize).collect();
        for start in (0..len).step_by(CACHE_BYTES) {
            let end = (start + CACHE_BYTES).min(len);
            self.lay_patterns(isa, start, end.next_multiple_of(TILE_BYTES), &mut phases);
            for_each_spoke!(self.cross_cached(end));
        }
        for_each_spoke!(self.cross_rest(first, len, depth));

        // The patterns cross off their own primes too.
        for &(prime, _) in &self.patterned {
            if let Some(at) = (prime as u64 / 30).checked_sub(first) {
                self.bytes[at as usize] |= BIT[prime % 30];
            }
        }
        &self.bytes[..len]
    }

    fn lay_patterns(&mut self, isa: Isa, start: usize, end: usize, phases: &mut [usize]) {
        let steps: Vec<usize> =
            self.patterned.iter().map(|(prime, _)| TILE_BYTES % prime).collect();
        let mut shifts = vec![0; phases.len()];
        for tile in self.bytes[start..end].as_chunks_mut::<TILE_BYTES>().0 {
            for (index, &(prime, pattern)) in self.patterned.iter().enumerate() {
                shifts[index] = (pattern + phases[index]).wrapping_neg();
                let phase = phases[index] + steps[index];
                // This is `phase % prime` without a division: below `prime`, the difference wraps.
                phases[index] = phase.min(phase.wrapping_sub(prime));
            }
            let mut open = [u64::MAX; TILE_WORDS];
            isa.strike(&mut open, &self.patterns, 0, &shifts);
            for (bytes, word) in tile.as_chunks_mut().0.iter_mut().zip(open) {
                *bytes = word.to_le_bytes();
            }
        }
    }

    fn start_cached<const SPOKE: usize>(&mut self, first: u64) {
        let cached = self.primes[SPOKE].iter().map(|&p| p as usize).take_while(|&p| p < CACHED);
        self.cursors[SPOKE].clear();
        self.cursors[SPOKE].extend(cached.map(|p| first_turn(p, first).wrapping_add(p)));
    }

    fn cross_cached<const SPOKE: usize>(&mut self, end: usize) {
        for (&prime, at) in self.primes[SPOKE].iter().zip(&mut self.cursors[SPOKE]) {
            *at = Turn::<SPOKE>::of(prime).cross_whole(&mut self.bytes[..end], *at);
        }
    }

    /// The turns at both edges for every prime, and the whole turns of the uncached ones.
    fn cross_rest<const SPOKE: usize>(&mut self, first: u64, len: usize, depth: u64) {
        let needed = self.primes[SPOKE].iter().take_while(|&&prime| u64::from(prime) <= depth);
        for (index, &prime) in needed.enumerate() {
            let turn = Turn::<SPOKE>::of(prime);
            let start = first_turn(turn.prime, first);
            turn.cross_edge(&mut self.bytes[..=len], start);
            let at = self.cursors[SPOKE].get(index).copied();
            let at = at.unwrap_or(start.wrapping_add(turn.prime));
            if at < len {
                let end = turn.cross_whole(&mut self.bytes[..len], at);
                turn.cross_edge(&mut self.bytes[..=len], end);
            }
        }
    }
}

/// Where the first turn that matters starts, counted from byte `first`. The offset wraps if the
/// turn starts before that byte.
/// Multiples below the prime's square have smaller factors, and the prime itself must stay.
fn first_turn(prime: usize, first: u64) -> usize {
    let prime = prime as u64;
    let turn = (first / prime).max(prime / 30);
    (turn * prime).wrapping_sub(first) as usize
}

struct Turn<const SPOKE: usize> {
    prime: usize,
    offsets: [usize; 8],
}

impl<const SPOKE: usize> Turn<SPOKE> {
    #[inline]
    fn of(prime: u32) -> Self {
        let thirties = (prime / 30) as usize;
        let offsets = SPOKES.map(|spoke| thirties * spoke + SPOKES[SPOKE] * spoke / 30);
        Self { prime: prime as usize, offsets }
    }

    #[inline]
    fn mask(hit: usize) -> u8 {
        !BIT[SPOKES[SPOKE] * SPOKES[hit] % 30]
    }

    /// Crosses off the turns from `at` that fit, and returns where the next one starts.
    #[inline]
    fn cross_whole(&self, bytes: &mut [u8], mut at: usize) -> usize {
        let mut rest = bytes.get_mut(at..).unwrap_or_default();
        while let Some((turn, after)) = rest.split_at_mut_checked(self.prime) {
            for hit in 0..8 {
                turn[self.offsets[hit]] &= Self::mask(hit);
            }
            rest = after;
            at += self.prime;
        }
        at
    }

    /// Crosses off one turn without branches: hits outside land on the last byte, which is spare.
    #[inline]
    fn cross_edge(&self, bytes: &mut [u8], at: usize) {
        let spare = bytes.len() - 1;
        for hit in 0..8 {
            bytes[at.wrapping_add(self.offsets[hit]).min(spare)] &= Self::mask(hit);
        }
    }
}
