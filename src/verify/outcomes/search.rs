//! The search for the cases.
//!
//! A pair of takes p and p′ wins the pile n once certain numbers n − p − d are known to be
//! composite, where the *offset* d is a small lost pile plus an even number below p′ − p. Each pair
//! keeps the offsets that are still in doubt, as bits. Knowing that n is r modulo q clears each d for
//! which p + d is r modulo q too. A pair with no doubt left closes the case; if there is none, the
//! case is split on the next prime.

use super::case::Case;
use crate::machine::vector::Isa;
use crate::sieve::{for_each_prime, is_prime};

/// A case that the primes up to here do not close is left open.
const LARGEST_MODULUS: u64 = 500;

/// A bound on the search's memory. Each level of the case tree has its own copy of the pairs.
pub(super) const WORKING_BYTES: usize = 48 << 20;

/// The distances between two takes across which the outcome can flip an odd number of times.
const GAPS: [u32; 2] = [2, 6];

#[derive(Clone, Copy)]
struct Pair {
    first: u32,
    gap: u32,
    /// Bit i is set while offset i is in doubt.
    doubts: u64,
}

/// A prime on which cases are split.
struct Modulus {
    prime: u32,
    /// For each residue, the bits of the offsets that have it.
    offsets_by_residue: Vec<u64>,
}

impl Modulus {
    fn new(prime: u64, offsets: &[u64]) -> Self {
        let mut offsets_by_residue = vec![0; prime as usize];
        for (bit, offset) in offsets.iter().enumerate() {
            offsets_by_residue[(offset % prime) as usize] |= 1 << bit;
        }
        Self { prime: prime as u32, offsets_by_residue }
    }

    /// `pair` without the doubts that are cleared once the pile is known to have `residue`.
    fn narrow(&self, pair: Pair, residue: u32) -> Pair {
        // (residue − first) mod prime, written so that it never goes below 0.
        let offset_residue = self.prime - 1 - (pair.first - 1 + self.prime - residue) % self.prime;
        Pair { doubts: pair.doubts & !self.offsets_by_residue[offset_residue as usize], ..pair }
    }
}

/// The cases that takes up to `largest_take` close, given the small even `lost` piles. The list
/// ends before the first case that stays open.
pub(super) fn cases(lost: &[u64], largest_take: u64) -> Vec<Case> {
    // A gap of 2 needs the first `lost.len()` offsets, and a gap of 6 needs them all.
    let offsets: Vec<u64> =
        [0, 2, 4].iter().flat_map(|even| lost.iter().map(move |pile| pile + even)).collect();
    if offsets.len() >= u64::BITS as usize {
        return Vec::new();
    }
    let mut pairs = Vec::new();
    for_each_prime(Isa::widest(), 3, largest_take, |first| {
        for gap in GAPS.into_iter().filter(|&gap| is_prime(first + u64::from(gap))) {
            let doubts = (1 << (lost.len() * gap as usize / 2)) - 1;
            pairs.push(Pair { first: first as u32, gap, doubts });
        }
    });
    let mut moduli = Vec::new();
    for_each_prime(Isa::widest(), 3, LARGEST_MODULUS, |prime| {
        moduli.push(Modulus::new(prime, &offsets));
    });
    let mut cases = Vec::new();
    split(&[], &pairs, &moduli, &mut cases);
    cases
}

/// Splits the case of `residues` on the next of `moduli`, and adds its parts to `cases`.
/// False if one of them stays open.
fn split(residues: &[u64], pairs: &[Pair], moduli: &[Modulus], cases: &mut Vec<Case>) -> bool {
    let Some(modulus) = moduli.get(residues.len()) else { return false };
    (0..modulus.prime).all(|residue| {
        let residues = [residues, &[residue.into()]].concat();
        let narrowed = pairs.iter().map(|&pair| modulus.narrow(pair, residue));
        match narrowed.clone().find(|pair| pair.doubts == 0) {
            Some(Pair { first, gap, .. }) => {
                cases.push(Case { residues, takes: [first, first + gap].map(u64::from) });
                true
            }
            None => split(&residues, &narrowed.collect::<Vec<_>>(), moduli, cases),
        }
    })
}
