//! The named sets of takes.

use std::fmt;

use crate::interval::Interval;
use crate::sieve::{for_each_prime, is_prime};
use crate::vector::Isa;

/// The order here is the order in a game's canonical spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Family {
    Prime,
    Classic,
    Nim,
    Square,
    Cube,
    Triangular,
    Fibonacci,
    Factorial,
    Powers(u64),
}

impl Family {
    pub(super) const NAMED: [(&'static str, Self); 8] = [
        ("prime", Self::Prime),
        ("classic", Self::Classic),
        ("nim", Self::Nim),
        ("square", Self::Square),
        ("cube", Self::Cube),
        ("triangular", Self::Triangular),
        ("fibonacci", Self::Fibonacci),
        ("factorial", Self::Factorial),
    ];

    /// The takes, where they are one run.
    pub(super) fn as_run(self) -> Option<Interval> {
        match self {
            Self::Classic => Some(Interval::new(1, 3)),
            Self::Nim => Some(Interval::new(1, u64::MAX)),
            _ => None,
        }
    }

    /// Term `index`, from 1, of a rising sequence; `None` past 64 bits, and for the other families.
    pub(crate) fn term(self, index: u64) -> Option<u64> {
        match self {
            Self::Prime | Self::Classic | Self::Nim => None,
            Self::Square => index.checked_pow(2),
            Self::Cube => index.checked_pow(3),
            Self::Triangular => (u128::from(index) * (u128::from(index) + 1) / 2).try_into().ok(),
            Self::Fibonacci => {
                let step = |(a, b): (u64, u64), _| Some((b, a.checked_add(b)?));
                (0..index).try_fold((0, 1), step).map(|(_, term)| term)
            }
            Self::Factorial => (1..=index).try_fold(1, u64::checked_mul),
            Self::Powers(base) => base.checked_pow((index - 1).try_into().ok()?),
        }
    }

    pub(crate) fn terms(self) -> impl Iterator<Item = u64> {
        (1..).map_while(move |index| self.term(index))
    }

    pub(super) fn contains(self, take: u64) -> bool {
        if self == Self::Prime {
            return is_prime(take);
        }
        // Bisect for the last term up to `take`; no 64-bit term has an index of 2^33.
        let index = (0..33).rev().fold(0, |index: u64, bit| {
            let next = index | 1 << bit;
            if self.term(next).is_some_and(|term| term <= take) { next } else { index }
        });
        index > 0 && self.term(index) == Some(take)
    }

    pub(super) fn for_each(self, isa: Isa, last: u64, visit: impl FnMut(u64)) {
        match self {
            Self::Prime => for_each_prime(isa, 0, last, visit),
            _ => self.terms().take_while(|&term| term <= last).for_each(visit),
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Powers(base) = self {
            return write!(f, "powers-of-{base}");
        }
        let named = Self::NAMED.iter().find(|(_, family)| family == self);
        f.write_str(named.map_or("", |(name, _)| name))
    }
}
