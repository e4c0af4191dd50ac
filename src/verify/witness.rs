//! Finding witnesses: for a pile and a lower value, a pile of that value a prime below it.
//!
//! A small pile m of the value is a witness for m + p, for every prime p. So the bitmap of primes,
//! shifted by m, strikes those piles from a whole tile at once. A few dozen such m leave hardly a pile
//! open, and each that is left gets a search of its own.

use std::ops::Range;

use super::block::Failure;
use crate::grundy::prime::LowPiles;
use crate::grundy::prime::classes::{Classes, VALUES};
use crate::grundy::prime::sweep::{Strip, parity_classes, shift_for};
use crate::interval::Interval;
use crate::machine::vector::{self, Isa, TILE_BYTES};
use crate::sieve::{PrimeBitmap, is_prime};

/// A *member* of a value is a pile that has it. Members below this are tried against the bitmap,
/// and larger ones by a primality test.
pub(super) const DEPTH: u64 = 1 << 18;

/// The most members tried on whole tiles. By then a pile still open is very rare.
const SHIFTS: usize = 512;

/// Consecutive values of one parity, such as 0 to 3, which often stand on piles m, m + 2, m + 4…
/// One prime p then makes those piles witnesses for m + p, m + p + 2…, so one pass serves them all.
struct Chain {
    values: Range<usize>,
    /// The piles m to try on whole tiles, as shifts of the bitmap in bytes.
    shifts: Vec<usize>,
}

impl Chain {
    fn new(classes: &Classes, values: Range<usize>, low: &[u8]) -> Self {
        let starts_chain = |&member: &usize| {
            values
                .clone()
                .zip((member..).step_by(2))
                .all(|(value, pile)| low.get(pile) == Some(&(value as u8)))
        };
        // Only members that shift by whole bytes, so that the bitmap needs no shifted copies.
        let aligned = (16 - classes[values.start].residue as usize..low.len()).step_by(16);
        // A member is useless to a pile with the same residue mod 3 or 5, since 3 or 5 then
        // divides the difference. So the members take turns by their residues mod 15.
        let mut members = Vec::new();
        let mut seen = [0_u32; 15];
        for member in aligned.filter(starts_chain) {
            seen[member % 15] += 1;
            members.push((seen[member % 15], shift_for(member as u64) / 8));
        }
        members.sort_unstable();
        Self { values, shifts: members.into_iter().take(SHIFTS).map(|(_, shift)| shift).collect() }
    }

    /// The piles of `strip`, with a value each, for which these members give no witness.
    #[inline(always)]
    fn misses(&self, isa: Isa, strip: &Strip, primes: &PrimeBitmap, missed: &mut Vec<(u64, u8)>) {
        let by_parity = &strip.by_parity[self.values.clone()];
        // Bit i stands for bit i of the first planes, bit i + 1 of the second, and so on.
        let mut open = by_parity[0].passed;
        for (step, planes) in by_parity.iter().enumerate().skip(1) {
            open.iter_mut().zip(&planes.passed).for_each(|(open, word)| *open |= word >> step);
            open.iter_mut()
                .zip(&planes.passed[1..])
                .for_each(|(open, next)| *open |= next << (64 - step));
        }
        let base = primes.bit_of(strip.first) / 8;
        for (tile, at) in open.as_chunks_mut().0.iter_mut().zip((base..).step_by(TILE_BYTES)) {
            isa.strike(tile, primes.bytes(), at, &self.shifts);
        }
        let any_open = vector::union(&open) != 0;
        for ((step, planes), value) in by_parity.iter().enumerate().zip(self.values.clone()) {
            let mut miss = |bit: usize| {
                if planes.passed.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1) {
                    missed.push((strip.first + 2 * bit as u64 + (1 - planes.parity), value as u8));
                }
            };
            // The first bits were shifted out of the strip.
            (0..step).for_each(&mut miss);
            if any_open {
                vector::for_each_one(&open, |bit| miss(bit + step));
            }
        }
    }
}

pub(super) struct Witnesses {
    classes: &'static Classes,
    isa: Isa,
    low: LowPiles,
    chains: Vec<Chain>,
}

impl Witnesses {
    pub(super) fn new(classes: &'static Classes, isa: Isa) -> Self {
        let mut low = LowPiles::new(classes, isa);
        let values = low.values_to(DEPTH - 1);
        let mut start = 0;
        let mut chains = Vec::new();
        for alike in parity_classes(classes).chunk_by(|a, b| a.residue == b.residue) {
            let end = start + alike.len();
            chains.push(Chain::new(classes, start..end, values));
            start = end;
        }
        Self { classes, isa, low, chains }
    }

    /// Finds every witness that the strip's piles need. `primes` reaches [`DEPTH`] below them.
    #[inline(always)]
    pub(super) fn check(&mut self, strip: &Strip, primes: &PrimeBitmap) -> Result<(), Failure> {
        let mut missed = Vec::with_capacity(64);
        for chain in &self.chains {
            chain.misses(self.isa, strip, primes, &mut missed);
        }
        for (pile, value) in missed {
            self.search(pile, value, primes)?;
        }
        for &(pile, own) in &strip.singles {
            if own as usize == VALUES {
                return Err(Failure::NoValue { pile });
            }
            for value in strip.by_parity.len() as u8..own {
                if !self.classes[value as usize].contains(pile) {
                    self.search(pile, value, primes)?;
                }
            }
        }
        Ok(())
    }

    /// Finds a witness of `value` for `pile`, trying every smaller pile of that value if need be.
    fn search(&mut self, pile: u64, value: u8, primes: &PrimeBitmap) -> Result<(), Failure> {
        let a_prime_below = |_: &LowPiles, member: u64| {
            if member < DEPTH { primes.contains(pile - member) } else { is_prime(pile - member) }
        };
        let witness = self.low.find(value, Interval::new(0, pile), a_prime_below);
        if witness.is_some() { Ok(()) } else { Err(Failure::NoWitness { pile, value }) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grundy::prime::LonePile;
    use crate::grundy::prime::classes::CLASSES;
    use crate::grundy::prime::sweep::{REACH, sweep};
    use crate::sieve::Sieve;

    /// With few members most piles are missed; each one passed over must have a real witness.
    #[test]
    fn a_chain_passes_over_only_piles_with_a_witness() {
        let piles = Interval::new(1_000_000_000_077, 1_000_000_040_000);
        let mut rule = LonePile::new(&CLASSES);
        let values: Vec<u8> = (piles.first..=piles.last).map(|pile| rule.value(pile)).collect();
        for isa in Isa::available() {
            let mut sieve = Sieve::new(isa);
            let primes = sieve.bitmap(piles.first, piles.last, DEPTH + REACH);
            for mut chain in Witnesses::new(&CLASSES, isa).chains {
                chain.shifts.truncate(12);
                let mut missed = Vec::new();
                sweep(&CLASSES, primes, piles, |strip| {
                    chain.misses(isa, strip, primes, &mut missed)
                });
                missed.sort_unstable();
                let mut passed_over = 0;
                for (step, value) in (0..).zip(chain.values.clone()) {
                    let class = &CLASSES[value];
                    let members: Vec<u64> = chain
                        .shifts
                        .iter()
                        .map(|&s| 16 * s as u64 - class.residue + 2 * step)
                        .collect();
                    assert!(members.iter().all(|&member| rule.value(member) == value as u8));
                    for (pile, _) in (piles.first..)
                        .zip(&values)
                        .filter(|&(pile, &own)| own > value as u8 && !class.contains(pile))
                    {
                        if missed.binary_search(&(pile, value as u8)).is_err() {
                            assert!(
                                members.iter().any(|member| is_prime(pile - member)),
                                "{pile} {value}"
                            );
                            passed_over += 1;
                        }
                    }
                }
                assert!(passed_over > 0 && missed.len() > 10);
            }
        }
    }
}
