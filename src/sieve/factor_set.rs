//! The sets that are defined by a number's prime factors.

use super::factors::prime_factors;
use super::primes::{for_each_prime, is_prime};
use crate::interval::Interval;
use crate::machine::vector::Isa;

/// Numbers that are factored together: their records stay in the second-level cache.
const PIECE: u64 = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FactorSet {
    Prime,
    OddPrime,
    PrimePower,
    Semiprime,
    Composite,
    Squarefree,
}

/// All that the sets need to know of a number's prime factors.
#[derive(Clone, Copy, Default)]
struct FactorCounts {
    with_repeats: u8,
    distinct: u8,
}

impl FactorSet {
    /// Whether the positive `number` is a member.
    pub(crate) fn contains(self, number: u64) -> bool {
        match self {
            Self::Prime => is_prime(number),
            Self::OddPrime => number != 2 && is_prime(number),
            Self::Composite => number > 1 && !is_prime(number),
            Self::PrimePower | Self::Semiprime | Self::Squarefree => {
                let mut factors = prime_factors(number);
                let with_repeats = factors.len() as u8;
                factors.dedup();
                self.admits(number, FactorCounts { with_repeats, distinct: factors.len() as u8 })
            }
        }
    }

    fn admits(self, number: u64, FactorCounts { with_repeats, distinct }: FactorCounts) -> bool {
        match self {
            Self::Prime => with_repeats == 1,
            Self::OddPrime => with_repeats == 1 && number != 2,
            Self::PrimePower => distinct == 1,
            Self::Semiprime => with_repeats == 2,
            Self::Composite => with_repeats > 1,
            Self::Squarefree => with_repeats == distinct,
        }
    }

    /// Calls `visit` with each member among the positive `numbers`, in rising order.
    pub(crate) fn for_each(self, isa: Isa, numbers: Interval, mut visit: impl FnMut(u64)) {
        let Interval { first, last } = numbers;
        match self {
            Self::Prime => for_each_prime(isa, first, last, visit),
            Self::OddPrime => for_each_prime(isa, first.max(3), last, visit),
            Self::PrimePower | Self::Semiprime | Self::Composite | Self::Squarefree => {
                for_each_shape(isa, numbers, |number, counts| {
                    if self.admits(number, counts) {
                        visit(number);
                    }
                });
            }
        }
    }
}

/// Sieves with the powers of the primes up to the square root. Where their product falls short of
/// a number, the rest of it is one more prime.
fn for_each_shape(isa: Isa, numbers: Interval, mut visit: impl FnMut(u64, FactorCounts)) {
    let mut primes = Vec::new();
    for_each_prime(isa, 2, numbers.last.isqrt(), |prime| primes.push(prime));
    for piece in numbers.pieces(PIECE) {
        let mut found = vec![(1, FactorCounts::default()); piece.len() as usize];
        for &prime in &primes {
            let powers = std::iter::successors(Some(prime), |power| power.checked_mul(prime));
            for power in powers.take_while(|&power| power <= piece.last) {
                let start = (piece.first.next_multiple_of(power) - piece.first) as usize;
                for (product, counts) in found.iter_mut().skip(start).step_by(power as usize) {
                    *product *= prime;
                    counts.with_repeats += 1;
                    counts.distinct += u8::from(power == prime);
                }
            }
        }
        for (number, (product, FactorCounts { with_repeats, distinct })) in
            (piece.first..).zip(found)
        {
            let rest = u8::from(product != number);
            visit(
                number,
                FactorCounts { with_repeats: with_repeats + rest, distinct: distinct + rest },
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::FactorSet::*;
    use super::*;

    #[test]
    fn the_sieve_and_the_single_test_agree() {
        for set in [Prime, OddPrime, PrimePower, Semiprime, Composite, Squarefree] {
            for (first, last) in [(1, 1), (1, 3), (1, 70_000), (1_000_000_000, 1_000_003_000)] {
                let mut sieved = Vec::new();
                set.for_each(Isa::widest(), Interval::new(first, last), |n| sieved.push(n));
                assert!((first..=last).filter(|&n| set.contains(n)).eq(sieved), "{set:?} {first}");
            }
        }
    }
}
