//! Prime Nim without a table. `docs/mathematics.md` states the Prime Nim rule, and what is proved
//! of it.

pub(crate) mod classes;
mod low;
mod pile;
mod range;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;

pub(crate) use low::LowPiles;
pub(crate) use pile::LonePile;
pub(super) use range::{piles_with, stream, tally};

use crate::interval::Interval;
use crate::machine::vector::Isa;
use classes::{CLASSES, VALUES};

/// Prime Nim's values are proved for every pile up to this one; above it they rest on a conjecture.
///
/// It is the end of the longest run of `primenim verify` from 0, and later releases may raise it.
// To raise it, run `verify` with `data/verified.jsonl` as its log and a larger `--to`. Then update
// this constant, the count of primes in `tests/recorded_run.rs`, and the manual.
pub const VERIFIED_BOUND: u64 = 10_000_000_000_000;

/// Roughly how many piles a sweep settles in the time that the one-pile rule takes for one.
const SWEPT_PER_PILE: u64 = 256;

pub(crate) struct PrimeRule {
    low: LowPiles,
    rule: LonePile,
    /// The work spent on single piles that `low` could have held, counted in swept piles.
    spent: u64,
    /// For each small pile and value, the largest take that leads there; 0 until one is found.
    takes: Vec<[u16; VALUES]>,
}

impl PrimeRule {
    pub(super) fn new() -> Self {
        Self {
            low: LowPiles::new(&CLASSES, Isa::widest()),
            rule: LonePile::new(&CLASSES),
            spent: 0,
            takes: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn value(&mut self, pile: u64) -> u8 {
        match self.kept_for(1, pile) {
            Some(values) => values[pile as usize],
            None => self.rule.value(pile),
        }
    }

    /// The values up to `largest`, or `None` if `count` piles are cheaper one by one. The sweep is
    /// made only once single piles have cost as much as it will. So a lone pile does not pay for a
    /// sweep, and a batch pays about twice the sweep at most.
    #[inline(always)]
    pub(super) fn kept_for(&mut self, count: usize, largest: u64) -> Option<&[u8]> {
        if largest >= self.low.len() {
            if largest >= low::KEPT {
                return None;
            }
            self.spent = self.spent.saturating_add(SWEPT_PER_PILE * count as u64);
            if self.spent <= largest.max(sweep::STRIP_PILES) {
                return None;
            }
        }
        Some(self.low.values_to(largest))
    }

    /// The first of a few `piles` from `draw` that has `value`.
    #[inline]
    pub(super) fn any_with(
        &mut self,
        value: u64,
        piles: Interval,
        mut draw: impl FnMut(Interval) -> u64,
    ) -> Option<u64> {
        /// The common values each belong to about one pile in five.
        const TRIES: usize = 8;

        let value = u8::try_from(value).ok().filter(|&value| usize::from(value) < VALUES)?;
        let mut drawn = std::iter::repeat_with(|| draw(piles)).take(TRIES);
        match self.kept_for(TRIES, piles.last) {
            Some(values) => drawn.find(|&pile| values[pile as usize] == value),
            None => drawn.find(|&pile| self.rule.has_value(pile, value)),
        }
    }

    /// The largest prime up to `most` (itself at most `pile`) that leaves a pile of value `target`.
    #[inline]
    pub(super) fn largest_take(&mut self, pile: u64, target: u64, most: u64) -> Option<u64> {
        debug_assert!(most <= pile);
        // A batch of small piles asks for the same moves again and again. Remembering them saves a
        // tenth of its time.
        let by_target = usize::try_from(pile).ok().and_then(|pile| self.takes.get(pile));
        let known = by_target.and_then(|takes| takes.get(usize::try_from(target).ok()?));
        match known {
            Some(&take) if take > 0 && most == pile => Some(take.into()),
            _ => self.search_and_remember(pile, target, most),
        }
    }

    #[inline(never)]
    fn search_and_remember(&mut self, pile: u64, target: u64, most: u64) -> Option<u64> {
        if most < pile || pile >= self.low.len().min(u16::MAX.into()) || target >= VALUES as u64 {
            return self.search(pile, target, most);
        }
        if self.takes.len() <= pile as usize {
            self.takes.resize(pile as usize + 1, [0; VALUES]);
        }
        let take = self.search(pile, target, most)?;
        self.takes[pile as usize][target as usize] = take as u16;
        Some(take)
    }

    fn search(&mut self, pile: u64, target: u64, most: u64) -> Option<u64> {
        let class = CLASSES.get(usize::try_from(target).ok()?)?;
        let target = target as u8;
        // In both cases, a take above 5 can reach the value only at one of its exceptions.
        if class.contains(pile) || classes::only_small_takes_reach(pile, target) {
            let mut to_exceptions = class.exceptions.iter().filter_map(|&e| pile.checked_sub(e));
            let to_exception = to_exceptions.find(|&take| take <= most && self.low.is_prime(take));
            if let Some(take) = to_exception
                && take > 5
            {
                return Some(take);
            }
            // Any take up to 5 that reaches an exception is among these too.
            return [5, 3, 2]
                .into_iter()
                .find(|&take| take <= most && self.value(pile - take) == target);
        }
        let leaves = Interval::new(pile - most, pile.checked_sub(2)?);
        self.low
            .find(target, leaves, |low, member| low.is_prime(pile - member))
            .map(|member| pile - member)
    }

    pub(super) fn memory(&self) -> usize {
        self.low.memory() + self.takes.capacity() * size_of::<[u16; VALUES]>()
    }
}
