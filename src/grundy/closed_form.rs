//! Games whose values follow a formula.

use super::count::Count;
use super::members::Members;
use super::nimber::Nimber;
use super::period::Period;
use crate::game::{Formula, Takes};
use crate::interval::Interval;

/// G(n) = ⌊(n mod `modulus`) / `band`⌋. Both are wide because the modulus can pass 2^64.
#[derive(Clone, Copy)]
pub(crate) struct ClosedForm {
    modulus: u128,
    band: u128,
    /// False for games like Nim, whose values rise for ever: their modulus only marks the end of
    /// the 64-bit piles.
    repeats: bool,
}

impl ClosedForm {
    pub(super) fn new(Formula { modulus, band }: Formula) -> Self {
        let band = u128::from(band);
        let past_all_piles = band + u128::from(u64::MAX);
        Self { modulus: modulus.unwrap_or(past_all_piles), band, repeats: modulus.is_some() }
    }

    pub(super) fn formula(self) -> Formula {
        Formula { modulus: self.repeats.then_some(self.modulus), band: self.band as u64 }
    }

    #[inline]
    pub(super) fn value(self, pile: u64) -> u64 {
        let residue = u64::try_from(self.modulus).map_or(pile, |modulus| pile % modulus);
        if self.band == 1 { residue } else { residue / self.band as u64 }
    }

    pub(super) fn largest_to(self, pile: u64) -> u64 {
        self.value((self.modulus - 1).min(pile.into()) as u64)
    }

    pub(super) fn period(self) -> Option<Period> {
        self.repeats.then_some(Period { preperiod: 0, period: self.modulus })
    }

    /// The period of whether a pile has `value`. Where the values rise for ever, no pile past that
    /// value's band has it, so from there the period is 1.
    pub(super) fn period_of(self, value: u64) -> Option<Period> {
        if self.repeats {
            return self.period();
        }
        let past_band = self.residues(value).end.try_into().ok()?;
        Some(Period { preperiod: past_band, period: 1 })
    }

    /// The residues that have `value`.
    fn residues(self, value: u64) -> std::ops::Range<u128> {
        let start = u128::from(value) * self.band;
        start..(start + self.band).min(self.modulus)
    }

    pub(super) fn members(self, value: u64) -> Band {
        Band { residues: self.residues(value), modulus: self.modulus }
    }

    /// The first pile from `from` on that has `value`.
    pub(super) fn next_with(self, value: u64, from: u64) -> Option<u64> {
        let residues = self.residues(value);
        let from = u128::from(from);
        if residues.is_empty() {
            return None;
        }
        let residue = from % self.modulus;
        let this_lap = from - residue;
        let lap = if residue < residues.end { this_lap } else { this_lap + self.modulus };
        (lap + residues.start).max(from).try_into().ok()
    }

    /// The largest take up to `most` (itself at most `pile`) that leaves a pile of value `target`.
    pub(super) fn largest_take(
        self,
        takes: &Takes,
        pile: u64,
        target: u64,
        most: u64,
    ) -> Option<u64> {
        let largest_to = |most: u64| pile.checked_sub(self.next_with(target, pile - most)?);
        match (takes.as_interval(), u64::try_from(self.modulus)) {
            (Some(Interval { first, last }), _) => {
                largest_to(most.min(last)).filter(|&take| take >= first)
            }
            (None, Ok(modulus)) => takes.largest_in_class(largest_to(most)?, modulus),
            // Every positive 64-bit number is a take.
            (None, Err(_)) => largest_to(most).filter(|&take| take > 0),
        }
    }

    /// Counts by arithmetic, so the cost is that of the values which occur.
    pub(super) fn counts(self, piles: Interval) -> impl Iterator<Item = Count> {
        let (low, high) = (self.value(piles.first), self.value(piles.last));
        let top = self.largest_to(piles.last);
        let wraps = u128::from(piles.first) / self.modulus != u128::from(piles.last) / self.modulus;
        let values = if !wraps {
            vec![low..=high]
        } else if u128::from(piles.last - piles.first) >= self.modulus || high >= low {
            vec![0..=top]
        } else {
            vec![0..=high, low..=top]
        };
        values.into_iter().flatten().filter_map(move |value| {
            let members = self.members(value);
            Some(Count {
                value: Nimber(value),
                piles: members.count_below(u128::from(piles.last) + 1)
                    - members.count_below(piles.first.into()),
                first_pile: self.next_with(value, piles.first)?,
            })
        })
    }
}

/// The piles of one value: a range of residues.
pub(super) struct Band {
    residues: std::ops::Range<u128>,
    modulus: u128,
}

impl Members for Band {
    fn count_below(&self, end: u128) -> u128 {
        let Self { residues, modulus } = self;
        let width = residues.end.saturating_sub(residues.start);
        end / modulus * width + (end % modulus).saturating_sub(residues.start).min(width)
    }

    fn nth(&self, number: u64) -> u64 {
        let (number, width) = (u128::from(number), self.residues.end - self.residues.start);
        (number / width * self.modulus + self.residues.start + number % width) as u64
    }
}
