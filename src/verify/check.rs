//! Checking the Prime Nim rule on consecutive piles, on one thread.

use super::block::{Block, Failure};
use super::witness::{DEPTH, Witnesses};
use crate::grundy::prime::LonePile;
use crate::grundy::prime::classes::{Classes, LAST_EXCEPTION};
use crate::grundy::prime::sweep::{self, Strip};
use crate::grundy::table::exact::ExactTable;
use crate::grundy::table::subtraction::{Goal, SubtractionTable};
use crate::interval::Interval;
use crate::machine::pacer::Pacer;
use crate::machine::vector::Isa;
use crate::sieve::{PrimeBitmap, Sieve};

/// How far below a segment its primes must reach.
const BEHIND: u64 = DEPTH + sweep::REACH;

/// How many piles at the end of each segment are recomputed without the sieve.
const SAMPLE: u64 = 64;

pub(super) struct Checker {
    classes: &'static Classes,
    isa: Isa,
    witnesses: Witnesses,
}

impl Checker {
    pub(super) fn new(classes: &'static Classes, isa: Isa) -> Self {
        Self { classes, isa, witnesses: Witnesses::new(classes, isa) }
    }

    /// Checks `piles`, which are about one segment of the sieve.
    pub(super) fn check(&mut self, sieve: &mut Sieve, piles: Interval) -> Block {
        self.check_segment(sieve.bitmap(piles.first, piles.last, BEHIND), piles)
    }

    fn check_segment(&mut self, primes: &PrimeBitmap, piles: Interval) -> Block {
        let mut block = Block::empty(piles);
        let classes = self.classes;
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            || {
                block.primes = primes.count(piles.first, piles.last);
                sweep::sweep(
                    classes,
                    primes,
                    piles,
                    #[inline(always)]
                    |strip| {
                        if block.failure.is_none() {
                            block.failure = self.check_strip(strip, primes, &mut block).err();
                        }
                    },
                );
            },
        );
        block
    }

    #[inline(always)]
    fn check_strip(
        &mut self,
        strip: &Strip,
        primes: &PrimeBitmap,
        block: &mut Block,
    ) -> Result<(), Failure> {
        if strip.first <= LAST_EXCEPTION {
            self.compare_with_table(strip)?;
        }
        self.witnesses.check(strip, primes)?;
        let sampled = block.piles.last.saturating_sub(SAMPLE - 1);
        if sampled.saturating_sub(strip.first) < sweep::STRIP_PILES {
            let mut rule = LonePile::new(self.classes);
            let differs = |pile, value| pile >= sampled && rule.value(pile) != value;
            if let Some(pile) = first_where(strip, differs) {
                return Err(Failure::SweepDiffers { pile });
            }
        }
        for (count, planes) in block.counts.iter_mut().zip(&strip.by_parity) {
            *count += planes.count();
        }
        for &(_, value) in &strip.singles {
            block.counts[value as usize] += 1;
        }
        Ok(())
    }

    /// The base of the induction: up to the last exception, values must match an exact table.
    fn compare_with_table(&self, strip: &Strip) -> Result<(), Failure> {
        let mut table = SubtractionTable::of_primes(self.isa, Goal::Values);
        let built = table.grow(
            strip.first + sweep::STRIP_PILES,
            &mut Default::default(),
            &mut Pacer::new(&mut |_| Ok(())),
        );
        let differs = |pile: u64, value: u8| {
            built.is_err() || table.cells().get(pile as usize) != u32::from(value)
        };
        match first_where(strip, differs) {
            Some(pile) => Err(Failure::TableDiffers { pile }),
            None => Ok(()),
        }
    }
}

fn first_where(strip: &Strip, mut test: impl FnMut(u64, u8) -> bool) -> Option<u64> {
    let mut found = Vec::new();
    strip.for_each(|pile, value| {
        if test(pile, value) {
            found.push(pile);
        }
    });
    found.into_iter().min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grundy::prime::classes::CLASSES;

    fn check(classes: &'static Classes, isa: Isa, first: u64, last: u64) -> Block {
        Checker::new(classes, isa).check(&mut Sieve::new(isa), Interval::new(first, last))
    }

    fn altered(change: impl FnOnce(&mut Classes)) -> &'static Classes {
        let mut classes = CLASSES;
        change(&mut classes);
        Box::leak(Box::new(classes))
    }

    #[test]
    fn counts_match_the_one_pile_rule_at_any_offset() {
        let mut rule = LonePile::new(&CLASSES);
        for first in [0, 1, 5566, 16_777_139, 1_000_000_000_127, u64::MAX - 20_000] {
            let mut expected = Block::empty(Interval::new(first, first + 20_000));
            for pile in first..=first + 20_000 {
                expected.counts[rule.value(pile) as usize] += 1;
                expected.primes += u64::from(primal::is_prime(pile));
            }
            for isa in Isa::available() {
                assert_eq!(check(&CLASSES, isa, first, first + 20_000), expected, "{isa:?}");
            }
        }
    }

    #[test]
    fn the_table_notices_any_missing_exception() {
        for (value, class) in CLASSES.iter().enumerate() {
            for &pile in class.exceptions {
                let rest: Vec<u64> =
                    class.exceptions.iter().copied().filter(|&e| e != pile).collect();
                let classes = altered(|classes| classes[value].exceptions = rest.leak());
                // A class left with no exception is never blocked by a prime, so it looks back to 0.
                let deep = std::thread::Builder::new().stack_size(1 << 28);
                let block =
                    deep.spawn(|| check(classes, Isa::widest(), 0, 9999)).unwrap().join().unwrap();
                assert_eq!(block.failure, Some(Failure::TableDiffers { pile }));
            }
        }
    }

    /// An exception is exactly a pile without a witness, so the witnesses alone must find it too.
    #[test]
    fn the_witnesses_notice_a_missing_exception() {
        for (value, pile) in [(2, 1574), (3, 5566)] {
            let classes = altered(|classes| {
                classes[value].exceptions = classes[value].exceptions.split_last().unwrap().1;
            });
            for isa in Isa::available() {
                let mut sieve = Sieve::new(isa);
                let primes = sieve.bitmap(0, pile, BEHIND);
                let mut found = Ok(());
                sweep::sweep(classes, primes, Interval::new(0, pile), |strip| {
                    found = Witnesses::new(classes, isa).check(strip, primes);
                });
                assert_eq!(found, Err(Failure::NoWitness { pile, value: value as u8 }));
            }
        }
    }

    #[test]
    fn a_wrong_residue_is_noticed() {
        let classes = altered(|classes| classes[9].residue = 2);
        let failure = check(classes, Isa::widest(), 0, 9999).failure;
        assert!(matches!(failure, Some(Failure::TableDiffers { .. })), "{failure:?}");

        let classes = altered(|classes| classes[11].residue = 1);
        let failure = check(classes, Isa::widest(), 100_000, 200_000).failure;
        assert!(matches!(failure, Some(Failure::NoValue { .. })), "{failure:?}");

        let classes = altered(|classes| classes[8].residue = 0);
        assert!(check(classes, Isa::widest(), 100_000, 200_000).failure.is_some());
    }

    #[test]
    fn a_prime_missing_from_the_bitmap_is_noticed() {
        let without = |prime: u64, piles: Interval| {
            let mut sieve = Sieve::new(Isa::widest());
            let primes = sieve.bitmap(piles.first, piles.last, BEHIND);
            primes.retain(prime, prime, |_| false);
            Checker::new(&CLASSES, Isa::widest()).check_segment(primes, piles)
        };
        // The upper one of twin primes always decides a value.
        let failure = without(103, Interval::new(0, 9999)).failure;
        assert!(matches!(failure, Some(Failure::TableDiffers { .. })), "{failure:?}");

        let failure = without(1_000_039, Interval::new(900_000, 1_000_039 + SAMPLE - 1)).failure;
        assert!(matches!(failure, Some(Failure::SweepDiffers { .. })), "{failure:?}");

        // Away from the table and the sample, it is the count of primes that shows it.
        let piles = Interval::new(900_000, 1_100_000);
        let expected = (piles.first..=piles.last).filter(|&n| primal::is_prime(n)).count() as u64;
        assert_eq!(without(1_000_003, piles).primes, expected - 1);
    }
}
