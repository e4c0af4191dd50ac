//! How the takes meet the residue classes of a modulus. The closed form n mod q needs this twice:
//! to prove that no take is a multiple of q, and to find the largest take in a given class.

use super::family::{Family, Members};
use super::scattered::{Scattered, Sequence};
use super::set::Takes;
use crate::interval::{self, Interval};
use crate::sieve::{FactorSet, gcd, prime_factors};

/// A sequence is followed through its cycle of residues only for a modulus up to this.
const LARGEST_CYCLED_MODULUS: u64 = 1 << 16;

impl Takes {
    /// The k for which 1 to k are takes and it is proved that no multiple of k + 1 is.
    pub(super) fn block_without_multiples(&self) -> Option<u64> {
        if !self.excepted_scattered.is_empty() {
            return None;
        }
        let k = self.block()?;
        let Some(modulus) = k.checked_add(1) else { return Some(k) };
        let misses = |interval: &Interval| interval.last - interval.last % modulus < interval.first;
        let avoids = |family: &Family| family.avoids_multiples(modulus, |take| self.allows(take));
        // With a cap and nothing scattered, the intervals are all the takes that there are.
        let listed_only = self.scattered.is_empty() && self.cap().is_some();
        if k == 0 || !self.intervals.iter().all(misses) {
            return None;
        }
        let is_proved = listed_only || self.given.families.iter().all(avoids);
        is_proved.then_some(k)
    }

    /// The largest take among `top`, `top - modulus`, and so on down, where `modulus` is one more
    /// than the [block without multiples](Self::block_without_multiples).
    pub(crate) fn largest_in_class(&self, top: u64, modulus: u64) -> Option<u64> {
        let largest_to =
            |most: u64| top.checked_sub((top - most).checked_next_multiple_of(modulus)?);
        let listed = interval::up_to(&self.intervals, top).iter().rev().find_map(|interval| {
            largest_to(interval.last.min(top)).filter(|&take| take >= interval.first)
        });
        let scattered = self.scattered.iter().filter_map(|family| {
            let mut take = family.largest_in_class(top, modulus)?;
            while let Some(excepted) = interval::find(&self.excepted_intervals, take) {
                take = family.largest_in_class(largest_to(excepted.first - 1)?, modulus)?;
            }
            Some(take)
        });
        scattered.chain(listed).max()
    }
}

impl Family {
    /// Whether it is proved that no take of this family, of any size, is a multiple of `modulus`.
    /// An amount that `is_allowed` refuses is no take. False means only that no proof was found.
    fn avoids_multiples(self, modulus: u64, is_allowed: impl Fn(u64) -> bool) -> bool {
        // The members in this class are those that the offset moves onto multiples.
        let residue = (-self.offset).rem_euclid(modulus.into()) as u64;
        let is_no_take =
            |member: u64| !u64::try_from(i128::from(member) + self.offset).is_ok_and(&is_allowed);
        let can_cycle = modulus <= LARGEST_CYCLED_MODULUS;
        match self.members() {
            Members::UpTo(last) => (1..=last).filter(|m| m % modulus == residue).all(is_no_take),
            Members::All | Members::Factorials => false,
            // Some power is a multiple exactly when the base has every prime of the modulus.
            Members::Powers(base) => {
                let mut rest = modulus;
                loop {
                    let common = gcd(rest, base);
                    if common <= 1 {
                        return rest != 1;
                    }
                    rest /= common;
                }
            }
            // Modulo q such a sequence repeats within 6q terms.
            Members::Additive(first, second) => {
                let next = |&(a, b): &(u64, u64)| Some((b, (a + b) % modulus));
                let pairs = std::iter::successors(Some((first % modulus, second % modulus)), next);
                can_cycle && pairs.take(6 * modulus as usize).all(|(term, _)| term != residue)
            }
            // The division by 2 makes the cycle 2q terms long.
            Members::Polynomial(polynomial) => {
                let misses = |index| polynomial.term(index) % i128::from(modulus) != residue.into();
                can_cycle && (1..=2 * modulus).all(misses)
            }
            Members::Factors(set) => {
                // Moved down, the set has 64-bit takes whose members are too large to test.
                if self.offset < 0 {
                    return false;
                }
                match ClassMembers::of(set, residue, modulus) {
                    ClassMembers::AtMost(member) => !set.contains(member) || is_no_take(member),
                    ClassMembers::PowersOf(_) | ClassMembers::Dense => false,
                }
            }
        }
    }
}

impl Scattered {
    /// The largest take among `top`, `top - modulus`, and so on down. It is for a family that
    /// [avoids the multiples](Family::avoids_multiples) of `modulus`.
    fn largest_in_class(self, top: u64, modulus: u64) -> Option<u64> {
        // The search is among the members of the set before it is moved.
        let top = i128::from(top) - self.offset;
        if top <= 0 {
            return None;
        }
        let in_class = |member: &i128| (top - member) % i128::from(modulus) == 0;
        let member = match self.sequence {
            Sequence::Polynomial(polynomial) => {
                let indices = (1..=polynomial.count_to(top)).rev().take(2 * modulus as usize);
                indices.map(|index| polynomial.term(index)).find(in_class)?
            }
            Sequence::Factors(set) => {
                let top = u64::try_from(top).ok()?;
                let fits = |&m: &u64| 0 < m && m <= top && in_class(&m.into()) && set.contains(m);
                let largest = match ClassMembers::of(set, top % modulus, modulus) {
                    ClassMembers::AtMost(member) => Some(member).filter(fits),
                    ClassMembers::PowersOf(prime) => {
                        let next = |power: &u64| power.checked_mul(prime);
                        std::iter::successors(Some(prime), next).filter(fits).last()
                    }
                    ClassMembers::Dense => {
                        std::iter::successors(Some(top), |m| m.checked_sub(modulus)).find(fits)
                    }
                };
                i128::from(largest?)
            }
        };
        u64::try_from(member + self.offset).ok().filter(|&take| take > 0)
    }
}

/// The members that a set has in one residue class.
enum ClassMembers {
    /// None but, perhaps, this one.
    AtMost(u64),
    PowersOf(u64),
    /// So many that a walk down the class soon meets one.
    Dense,
}

impl ClassMembers {
    /// Every number of the class is a multiple of gcd(`residue`, `modulus`), and those factors may
    /// leave no room for others. In the class 2 mod 6, say, only 2 can be prime.
    fn of(set: FactorSet, residue: u64, modulus: u64) -> Self {
        let common = gcd(residue, modulus);
        let factors = prime_factors(common);
        let at_most_if = |full: bool| if full { Self::AtMost(common) } else { Self::Dense };
        match set {
            FactorSet::Prime | FactorSet::OddPrime => at_most_if(!factors.is_empty()),
            FactorSet::Semiprime => at_most_if(factors.len() >= 2),
            FactorSet::Squarefree => at_most_if(factors.windows(2).any(|pair| pair[0] == pair[1])),
            FactorSet::Composite => Self::Dense,
            FactorSet::PrimePower => match factors[..] {
                [] => Self::Dense,
                [first, .., last] if first != last => Self::AtMost(common),
                [prime, ..] => Self::PowersOf(prime),
            },
        }
    }
}
