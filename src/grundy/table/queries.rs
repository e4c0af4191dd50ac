//! Questions about a range of piles. They must have been [prepared](Table::prepare).

use std::ops::Range;

use super::Table;
use super::cells::{Cell, with_values};
use super::index::Index;
use crate::grundy::count::Tally;
use crate::grundy::members::Listed;
use crate::interval::Interval;
use crate::machine::memory::{self, OutOfMemory};

impl Table {
    /// The largest value of the piles up to `pile`, however far beyond it the table goes.
    pub(crate) fn value_bound(&self, pile: u64) -> u64 {
        self.within((0..=pile).into()).map(|pile| self.value(pile as u64)).max().unwrap_or(0)
    }

    /// Those of `piles` that lie in the table.
    fn within(&self, piles: Interval) -> Range<usize> {
        let end = piles.last.saturating_add(1).min(self.len());
        piles.first.min(end) as usize..end as usize
    }

    /// The first period's worth of those of `piles` that lie beyond the table, and the period.
    /// Each of these stands for all its later copies.
    fn first_lap(&self, piles: Interval) -> (impl Iterator<Item = u64>, u64) {
        let period = self.period_in_use().map_or(1, |period| period.period as u64);
        ((piles.first.max(self.len())..=piles.last).take(period as usize), period)
    }

    /// Those of `piles` that have `value`, in rising order.
    pub(crate) fn piles_with(
        &self,
        value: u64,
        piles: Interval,
    ) -> Result<impl Iterator<Item = u64>, OutOfMemory> {
        let (lap, period) = self.first_lap(piles);
        let lap = memory::collect(lap.filter(|&pile| self.value(pile) == value))?;
        let mut index = 0;
        let mut shift = 0_u64;
        let later = std::iter::from_fn(move || {
            if index == lap.len() {
                shift = shift.checked_add(period)?;
                index = 0;
            }
            let pile = lap.get(index)?.checked_add(shift).filter(|&pile| pile <= piles.last)?;
            index += 1;
            Some(pile)
        });
        let in_table = self.exact.cells().piles_of(value, self.within(piles));
        Ok(in_table.map(|pile| pile as u64).chain(later))
    }

    /// The piles that have `value`, for any range up to `last`.
    pub(crate) fn members(&mut self, value: u64, last: u64) -> Result<Listed<'_>, OutOfMemory> {
        if self.index.len() != self.exact.cells().len() {
            self.index = Index::of(self.exact.cells())?;
        }
        let period = self.period_in_use().filter(|_| last >= self.len());
        Ok(Listed::new(self.index.piles_of(value), period))
    }

    pub(crate) fn tally(&self, piles: Interval) -> Result<Tally, OutOfMemory> {
        let mut tally = Tally::new(self.largest())?;
        with_values!(&self.exact.cells().store, values => {
            for (pile, value) in (piles.first..=piles.last).zip(&values[self.within(piles)]) {
                tally.add(pile, value.index(), 1);
            }
        });
        let (lap, period) = self.first_lap(piles);
        for pile in lap {
            tally.add(pile, self.value(pile) as usize, (piles.last - pile) / period + 1);
        }
        Ok(tally)
    }
}
