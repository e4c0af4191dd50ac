//! The named sets of takes, each perhaps moved up or down.

use std::fmt;

use super::scattered::{Polynomial, Scattered, Sequence};
use crate::interval::Interval;
use crate::sieve::FactorSet;

/// The order here is the order in a game's canonical spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::game) enum Name {
    Prime,
    Classic,
    Nim,
    Square,
    Cube,
    Triangular,
    Fibonacci,
    Factorial,
    Powers(u64),
    OddPrime,
    Semiprime,
    Composite,
    Squarefree,
    Odd,
    PrimePower,
    Lucas,
    Pentagonal,
}

/// How a name is written.
pub(in crate::game) struct NamedSet {
    pub(in crate::game) name: Name,
    pub(in crate::game) spelling: &'static str,
    /// What a move takes, in words that go before "stones".
    pub(super) in_words: &'static str,
}

const fn named(name: Name, spelling: &'static str, in_words: &'static str) -> NamedSet {
    NamedSet { name, spelling, in_words }
}

/// Each name but `powers-of-B`.
pub(in crate::game) const NAMES: [NamedSet; 16] = [
    named(Name::Prime, "prime", "a prime number of"),
    named(Name::Classic, "classic", "1, 2 or 3"),
    named(Name::Nim, "nim", "any positive number of"),
    named(Name::Square, "square", "a square number of"),
    named(Name::Cube, "cube", "a cube number of"),
    named(Name::Triangular, "triangular", "a triangular number of"),
    named(Name::Fibonacci, "fibonacci", "a Fibonacci number of"),
    named(Name::Factorial, "factorial", "a factorial number of"),
    named(Name::OddPrime, "odd-prime", "an odd prime number of"),
    named(Name::Semiprime, "semiprime", "a semiprime number of"),
    named(Name::Composite, "composite", "a composite number of"),
    named(Name::Squarefree, "squarefree", "a squarefree number of"),
    named(Name::Odd, "odd", "an odd number of"),
    named(Name::PrimePower, "prime-power", "a prime power of"),
    named(Name::Lucas, "lucas", "a Lucas number of"),
    named(Name::Pentagonal, "pentagonal", "a pentagonal number of"),
];

/// How a named set's members are found.
#[derive(Clone, Copy)]
pub(super) enum Members {
    /// 1 to this.
    UpTo(u64),
    /// Every positive number.
    All,
    /// Each term is the sum of the two before it, from these two.
    Additive(u64, u64),
    Factorials,
    Powers(u64),
    Polynomial(Polynomial),
    Factors(FactorSet),
}

/// A named set, with `offset` added to each member. Only the positive results are takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::game) struct Family {
    pub(in crate::game) name: Name,
    pub(in crate::game) offset: i128,
}

impl Family {
    pub(in crate::game) fn new(name: Name, offset: i128) -> Self {
        Self { name, offset: if name == Name::Nim { offset.max(0) } else { offset } }
    }

    pub(super) fn members(self) -> Members {
        match self.name {
            Name::Classic => Members::UpTo(3),
            Name::Nim => Members::All,
            Name::Fibonacci => Members::Additive(1, 2),
            Name::Lucas => Members::Additive(2, 1),
            Name::Factorial => Members::Factorials,
            Name::Powers(base) => Members::Powers(base),
            Name::Odd => Members::Polynomial(Polynomial([0, 0, 4, -2])),
            Name::Square => Members::Polynomial(Polynomial([0, 2, 0, 0])),
            Name::Cube => Members::Polynomial(Polynomial([2, 0, 0, 0])),
            Name::Triangular => Members::Polynomial(Polynomial([0, 1, 1, 0])),
            Name::Pentagonal => Members::Polynomial(Polynomial([0, 3, -1, 0])),
            Name::Prime => Members::Factors(FactorSet::Prime),
            Name::OddPrime => Members::Factors(FactorSet::OddPrime),
            Name::PrimePower => Members::Factors(FactorSet::PrimePower),
            Name::Semiprime => Members::Factors(FactorSet::Semiprime),
            Name::Composite => Members::Factors(FactorSet::Composite),
            Name::Squarefree => Members::Factors(FactorSet::Squarefree),
        }
    }

    pub(super) fn is_finite(self) -> bool {
        matches!(self.members(), Members::UpTo(_))
    }

    /// Spells out the 64-bit takes, if they are few intervals. Otherwise they are scattered.
    pub(super) fn expand(self) -> Expansion {
        let singles = |terms: &mut dyn Iterator<Item = i128>| {
            let takes = terms.map(|term| term + self.offset).filter(|&take| take > 0);
            let takes = takes.map_while(|take| u64::try_from(take).ok());
            Expansion::Intervals(takes.map(Interval::single).collect())
        };
        let scattered =
            |sequence| Expansion::Scattered(Scattered { sequence, offset: self.offset });
        match self.members() {
            Members::UpTo(last) => singles(&mut (1..=last.into())),
            Members::All => {
                Expansion::Intervals(vec![Interval::new(self.offset as u64 + 1, u64::MAX)])
            }
            Members::Additive(first, second) => {
                let next = |&(a, b): &(i128, i128)| Some((b, a + b));
                let pairs = std::iter::successors(Some((first.into(), second.into())), next);
                singles(&mut pairs.map(|(term, _)| term))
            }
            Members::Factorials => singles(&mut (1..).scan(1, |product, factor| {
                *product *= factor;
                Some(*product)
            })),
            Members::Powers(base) => {
                let next = |power: &i128| power.checked_mul(base.into());
                singles(&mut std::iter::successors(Some(1), next))
            }
            Members::Polynomial(polynomial) => scattered(Sequence::Polynomial(polynomial)),
            Members::Factors(set) => scattered(Sequence::Factors(set)),
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Name::Powers(base) = self.name {
            return write!(f, "powers-of-{base}");
        }
        let spelling =
            NAMES.iter().find(|set| set.name == self.name).map_or("", |set| set.spelling);
        let offset = self.offset;
        if offset == 0 {
            f.write_str(spelling)
        } else if self.name == Name::Nim {
            write!(f, "{}..", offset + 1)
        } else {
            write!(f, "{spelling}{offset:+}")
        }
    }
}

pub(super) enum Expansion {
    Intervals(Vec<Interval>),
    Scattered(Scattered),
}
