//! Games whose values follow a formula.

use super::{Count, Nimber, Period};
use crate::game::{Family, Game};
use crate::interval::{self, Interval};
use crate::sieve::is_prime;

/// G(n) = ⌊(n mod `modulus`) / `band`⌋. Both are wide because the modulus can pass 2^64.
#[derive(Clone, Copy)]
pub(super) struct ClosedForm {
    modulus: u128,
    band: u128,
}

impl ClosedForm {
    pub(super) fn of(game: &Game) -> Option<Self> {
        // The takes 1 to k, and no multiple of k + 1.
        let mut k: u64 = 0;
        while let Some(next) = k.checked_add(1).filter(|&next| game.allows(next)) {
            k = game.run_with(next).map_or(next, |run| run.last);
        }
        if k == u64::MAX || k > 0 && !has_multiple(game, k + 1) {
            return Some(Self { modulus: u128::from(k) + 1, band: 1 });
        }
        // One range, a to b.
        match *game.runs() {
            [Interval { first, last }] if game.is_finite() => {
                Some(Self { modulus: u128::from(first) + u128::from(last), band: first.into() })
            }
            _ => None,
        }
    }

    #[inline]
    pub(super) fn value(self, pile: u64) -> u64 {
        let residue = u64::try_from(self.modulus).map_or(pile, |modulus| pile % modulus);
        if self.band == 1 { residue } else { residue / self.band as u64 }
    }

    pub(super) fn largest_to(self, pile: u64) -> u64 {
        self.value((self.modulus - 1).min(pile.into()) as u64)
    }

    /// `None` for Nim, whose modulus is only the end of the 64-bit piles.
    pub(super) fn period(self, game: &Game) -> Option<Period> {
        let repeats = game.is_finite() || self.modulus <= u64::MAX.into();
        repeats.then_some(Period { preperiod: 0, period: self.modulus })
    }

    /// The residues that have `value`.
    fn residues(self, value: u64) -> std::ops::Range<u128> {
        let start = u128::from(value) * self.band;
        start..(start + self.band).min(self.modulus)
    }

    /// The first pile from `from` on that has `value`.
    pub(super) fn next_with(self, value: u64, from: u64) -> Option<u64> {
        let (residues, from) = (self.residues(value), u128::from(from));
        if residues.is_empty() {
            return None;
        }
        let residue = from % self.modulus;
        let lap = from - residue + if residue < residues.end { 0 } else { self.modulus };
        (lap + residues.start).max(from).try_into().ok()
    }

    /// The largest take up to `most` (itself at most `pile`) that leaves a pile of value `target`.
    pub(super) fn largest_take(
        self,
        game: &Game,
        pile: u64,
        target: u64,
        most: u64,
    ) -> Option<u64> {
        let in_run = |run: &Interval| {
            let leaves = self.next_with(target, pile - run.last.min(most))?;
            pile.checked_sub(leaves).filter(|&take| take >= run.first)
        };
        let listed = interval::up_to(game.runs(), most).iter().rev().find_map(in_run);
        // With the modulus 2^64 the one take that works is small, but may be in any family.
        let Ok(modulus) = u64::try_from(self.modulus) else {
            return listed.or(pile
                .checked_sub(target)
                .filter(|&take| self.band == 1 && take <= most && game.allows(take)));
        };
        let scattered = game.scattered().filter_map(|family| match family {
            Family::Prime => {
                let take = pile.checked_sub(self.next_with(target, pile - most)?)?;
                largest_prime_in_class(take, modulus)
            }
            _ => family
                .terms()
                .take_while(|&take| take <= most)
                .filter(|take| self.value(pile - take) == target)
                .last(),
        });
        scattered.chain(listed).max()
    }

    /// Counts by arithmetic, so the cost is that of the values which occur.
    pub(super) fn counts(self, piles: Interval) -> impl Iterator<Item = Count> {
        let (low, high) = (self.value(piles.first), self.value(piles.last));
        let top = self.largest_to(piles.last);
        let wraps = u128::from(piles.first) / self.modulus != u128::from(piles.last) / self.modulus;
        let values = match wraps {
            false => vec![low..=high],
            true if u128::from(piles.last - piles.first) >= self.modulus || high >= low => {
                vec![0..=top]
            }
            true => vec![0..=high, low..=top],
        };
        values.into_iter().flatten().filter_map(move |value| {
            let residues = self.residues(value);
            let below = |end: u128| {
                end / self.modulus * (residues.end - residues.start)
                    + ((end % self.modulus).clamp(residues.start, residues.end) - residues.start)
            };
            Some(Count {
                value: Nimber(value),
                piles: below(u128::from(piles.last) + 1) - below(piles.first.into()),
                first_pile: self.next_with(value, piles.first)?,
            })
        })
    }
}

/// Whether a take is a multiple of `modulus`, which is not itself a take.
fn has_multiple(game: &Game, modulus: u64) -> bool {
    game.runs().iter().any(|run| run.last - run.last % modulus >= run.first)
        || game.scattered().any(|family| match family {
            Family::Prime => false,
            // A 64-bit modulus has no prime factor more than 63 times.
            Family::Powers(base) => (0..64).fold(modulus, |rest, _| rest / gcd(rest, base)) == 1,
            // Each of the others has a multiple of every number.
            _ => true,
        })
}

/// The largest prime among `from`, `from - modulus`, …
fn largest_prime_in_class(from: u64, modulus: u64) -> Option<u64> {
    // With a common factor only the last can be prime, and the walk down to it might never end.
    let from = if gcd(from, modulus) == 1 { from } else { from % modulus };
    std::iter::successors(Some(from), |take| take.checked_sub(modulus)).find(|&take| is_prime(take))
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
