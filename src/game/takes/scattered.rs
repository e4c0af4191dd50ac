//! The *scattered* sets: those with too many takes to list, such as the primes or the squares.

use crate::interval::Interval;
use crate::machine::vector::Isa;
use crate::sieve::FactorSet;

/// The terms (a·i³ + b·i² + c·i + d) / 2 for i = 1, 2, 3, …, which rise.
#[derive(Clone, Copy)]
pub(super) struct Polynomial(pub(super) [i128; 4]);

impl Polynomial {
    /// Term `index`, or `i128::MAX` if it is beyond that.
    pub(super) fn term(self, index: u64) -> i128 {
        let horner = |sum: i128, next: i128| sum.checked_mul(index.into())?.checked_add(next);
        self.0.into_iter().try_fold(0, horner).map_or(i128::MAX, |twice| twice / 2)
    }

    /// How many terms are at most `bound`, by bisection.
    pub(super) fn count_to(self, bound: i128) -> u64 {
        (0..u64::BITS).rev().fold(0, |count: u64, bit| {
            if self.term(count | 1 << bit) <= bound { count | 1 << bit } else { count }
        })
    }
}

#[derive(Clone, Copy)]
pub(super) enum Sequence {
    Polynomial(Polynomial),
    Factors(FactorSet),
}

/// The terms of `sequence` plus `offset`, where that is positive.
#[derive(Clone, Copy)]
pub(super) struct Scattered {
    pub(super) sequence: Sequence,
    pub(super) offset: i128,
}

impl Scattered {
    /// Whether the positive `take` is one of these.
    pub(super) fn contains(self, take: u64) -> bool {
        let member = i128::from(take) - self.offset;
        if member < 1 {
            return false;
        }
        match self.sequence {
            Sequence::Polynomial(polynomial) => {
                polynomial.count_to(member) > polynomial.count_to(member - 1)
            }
            Sequence::Factors(set) => member.try_into().is_ok_and(|member| set.contains(member)),
        }
    }

    /// The least take from the positive `from` on.
    pub(super) fn next_from(self, from: u64) -> Option<u64> {
        let least = (i128::from(from) - self.offset).max(1);
        let member = match self.sequence {
            Sequence::Polynomial(polynomial) => polynomial.term(polynomial.count_to(least - 1) + 1),
            Sequence::Factors(set) => {
                (least.try_into().ok()?..=u64::MAX).find(|&member| set.contains(member))?.into()
            }
        };
        member.checked_add(self.offset)?.try_into().ok()
    }

    /// Calls `visit` with each take among the positive `amounts`, in rising order.
    pub(super) fn for_each(self, isa: Isa, amounts: Interval, mut visit: impl FnMut(u64)) {
        let first = (i128::from(amounts.first) - self.offset).max(1);
        let last = i128::from(amounts.last) - self.offset;
        if first > last {
            return;
        }
        let mut visit = |member: i128| visit((member + self.offset) as u64);
        match self.sequence {
            Sequence::Polynomial(polynomial) => {
                let indices = polynomial.count_to(first - 1) + 1..=polynomial.count_to(last);
                indices.for_each(|index| visit(polynomial.term(index)));
            }
            Sequence::Factors(set) => {
                let members = Interval::new(first as u64, last as u64);
                set.for_each(isa, members, |member| visit(member.into()));
            }
        }
    }
}
