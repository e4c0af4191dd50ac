//! The piles of one value, numbered in rising order from 0, so that one can be drawn at random.

use super::period::Period;
use crate::interval::Interval;

pub(crate) trait Members {
    /// How many of the piles are below `end`, which may be 2^64.
    fn count_below(&self, end: u128) -> u128;

    /// The pile that has this number.
    fn nth(&self, number: u64) -> u64;

    /// One of the piles that lie in the range `piles`. `draw` chooses its number.
    fn any_of(&self, piles: Interval, draw: impl FnOnce(Interval) -> u64) -> Option<u64> {
        let first = self.count_below(piles.first.into());
        let end = self.count_below(u128::from(piles.last) + 1);
        (first < end).then(|| self.nth(draw(Interval::new(first as u64, (end - 1) as u64))))
    }
}

/// The piles of one value in a table, and their copies beyond it if it has a period.
pub(crate) struct Listed<'a> {
    /// The piles before the period starts.
    head: &'a [u32],
    /// The piles in the first period.
    lap: &'a [u32],
    period: Option<Period>,
}

impl<'a> Listed<'a> {
    pub(crate) fn new(piles: &'a [u32], period: Option<Period>) -> Self {
        let Some(Period { preperiod, period: length }) = period else {
            return Self { head: piles, lap: &[], period };
        };
        let (head, later) = piles.split_at(below(piles, preperiod.into()));
        Self { head, lap: &later[..below(later, u128::from(preperiod) + length)], period }
    }
}

impl Members for Listed<'_> {
    fn count_below(&self, end: u128) -> u128 {
        let in_head = below(self.head, end) as u128;
        let Some(Period { preperiod, period }) = self.period else { return in_head };
        let laps = end.saturating_sub(preperiod.into()) / period;
        in_head + laps * self.lap.len() as u128 + below(self.lap, end - laps * period) as u128
    }

    fn nth(&self, number: u64) -> u64 {
        match (number.checked_sub(self.head.len() as u64), self.period) {
            (Some(later), Some(Period { period, .. })) => {
                let per_lap = self.lap.len() as u64;
                u64::from(self.lap[(later % per_lap) as usize]) + later / per_lap * period as u64
            }
            _ => self.head[number as usize].into(),
        }
    }
}

fn below(piles: &[u32], end: u128) -> usize {
    let end = u64::try_from(end).unwrap_or(u64::MAX);
    piles.partition_point(|&pile| u64::from(pile) < end)
}
