//! Values from a table, and beyond it from the table's proved period.

use std::collections::BTreeMap;

use super::cells::{Cell, with_values};
use super::count::Tally;
use super::index::Index;
use super::period::Period;
use super::table::Table;
use crate::error::Error;
use crate::game::{Move, Reach};
use crate::interval::Interval;
use crate::limits::Limits;
use crate::memory::{self, OutOfMemory};

/// A search for a period starts with a table to this pile, and doubles it.
const FIRST_SEARCH: u64 = 1 << 10;

#[derive(Clone, Copy)]
struct Proof {
    period: Period,
    /// The period holds up to here: the pile before the first take that the proof left out.
    last_pile: u64,
}

pub(super) struct Tabled<T> {
    pub(super) table: T,
    proof: Option<Proof>,
    /// For each largest take, the pile to which a period was sought, so that no search is repeated.
    searched: BTreeMap<u64, u64>,
    /// Made only when a pile is sought by its value.
    index: Index,
}

impl<T: Table> Tabled<T> {
    pub(super) fn new(table: T) -> Self {
        Self { table, proof: None, searched: BTreeMap::new(), index: Index::default() }
    }

    #[inline]
    fn len(&self) -> u64 {
        self.table.cells().len() as u64
    }

    /// Whether the values up to `pile` are available, and within the limit.
    #[inline]
    pub(super) fn is_prepared(&self, pile: u64, limits: &Limits) -> bool {
        pile <= limits.max_table && pile < self.len() || self.repeats_to(pile)
    }

    #[inline]
    fn repeats_to(&self, pile: u64) -> bool {
        self.proof.is_some_and(|proof| pile <= proof.last_pile)
    }

    /// Whether the piles from `first` to `last` all have their values from the period.
    pub(super) fn is_beyond_table(&self, first: u64, last: u64) -> bool {
        first >= self.len() && self.repeats_to(last)
    }

    /// Makes the values up to `pile` available, or says why not.
    #[inline]
    pub(super) fn prepare(&mut self, pile: u64, limits: &mut Limits) -> Result<(), Error> {
        if self.is_prepared(pile, limits) { Ok(()) } else { self.extend(pile, limits) }
    }

    fn extend(&mut self, pile: u64, limits: &mut Limits) -> Result<(), Error> {
        let max_table = limits.max_table;
        // A quarter more than before at least, so that a rising batch grows the table rarely.
        let ahead = if T::LOOKS_AHEAD { self.len() + self.len() / 4 } else { 0 };
        let last = pile.max(ahead).min(max_table);
        let reach = self.table.reach(pile);
        if let Some(reach) = reach {
            self.seek_period(reach, last, limits)?;
        }
        match self.repeats_to(pile) {
            true => Ok(()),
            false if pile <= max_table => self.grow(last, last, limits),
            false => Err(Error::PastMaxTable { pile, max_table, finite: reach.is_some() }),
        }
    }

    /// The period of the whole game, if a table within the limits proves one. Where no table
    /// could, the error is `unprovable`.
    pub(super) fn period(
        &mut self,
        limits: &mut Limits,
        unprovable: Error,
    ) -> Result<Option<Period>, Error> {
        let reach = self.table.reach(u64::MAX).ok_or(unprovable)?;
        self.seek_period(reach, limits.max_table, limits)?;
        Ok(self.proof.filter(|proof| proof.last_pile == u64::MAX).map(|proof| proof.period))
    }

    /// The period by which the piles beyond the table have their values.
    pub(super) fn period_in_use(&self) -> Option<Period> {
        self.proof.map(|proof| proof.period)
    }

    /// Doubles the table, to `last` at most, until it proves a period for the takes within `reach`.
    fn seek_period(&mut self, reach: Reach, last: u64, limits: &mut Limits) -> Result<(), Error> {
        let Reach { largest_take, last_pile } = reach;
        let last = last.min(last_pile);
        let mut searched = self.searched.get(&largest_take).copied().unwrap_or(largest_take);
        while !self.repeats_to(last_pile) && searched < last {
            searched = searched.saturating_mul(2).max(FIRST_SEARCH).min(last);
            self.grow(searched, last, limits)?;
            let evidence = self.table.recurrence(searched + 1, largest_take);
            if let Some(period) = Period::prove(self.table.cells(), searched + 1, evidence) {
                self.proof = Some(Proof { period, last_pile });
            }
            self.searched.insert(largest_take, searched);
        }
        Ok(())
    }

    /// Grows the table to `pile`, as a step towards `goal`.
    fn grow(&mut self, pile: u64, goal: u64, limits: &mut Limits) -> Result<(), Error> {
        let mut report = |done: usize| limits.report(done as u64, goal);
        self.table.grow(pile, &mut report).map_err(|interrupt| interrupt.before(pile))
    }

    #[inline]
    pub(super) fn value(&self, pile: u64) -> u64 {
        let pile = match self.proof {
            Some(proof) if pile >= self.len() => proof.period.reduce(pile),
            _ => pile,
        };
        self.table.cells().get(pile as usize).into()
    }

    /// The value of what `made` leaves.
    pub(super) fn value_after(&self, made: Move) -> u64 {
        made.groups().fold(0, |sum, (size, count)| sum ^ (self.value(size) * (count % 2)))
    }

    pub(super) fn largest(&self) -> u64 {
        self.table.cells().largest.into()
    }

    /// Those of `piles` that lie in the table.
    fn tabled(&self, piles: Interval) -> std::ops::Range<usize> {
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
    pub(super) fn piles_with(
        &self,
        value: u64,
        piles: Interval,
    ) -> Result<impl Iterator<Item = u64>, OutOfMemory> {
        let (lap, period) = self.first_lap(piles);
        let lap = memory::collect(lap.filter(|&pile| self.value(pile) == value))?;
        let (mut index, mut shift) = (0, 0_u64);
        let later = std::iter::from_fn(move || {
            if index == lap.len() {
                (index, shift) = (0, shift.checked_add(period)?);
            }
            let pile = lap.get(index)?.checked_add(shift).filter(|&pile| pile <= piles.last)?;
            index += 1;
            Some(pile)
        });
        let tabled = self.table.cells().piles_of(value, self.tabled(piles));
        Ok(tabled.map(|pile| pile as u64).chain(later))
    }

    /// The first of `piles` that has `value`, without a scan.
    pub(super) fn first_with(
        &mut self,
        value: u64,
        piles: Interval,
    ) -> Result<Option<u64>, OutOfMemory> {
        if self.index.len() != self.table.cells().len() {
            self.index = Index::of(self.table.cells())?;
        }
        let beyond = || {
            let (period, from) = (self.period_in_use()?, piles.first.max(self.len()));
            let (place, length) = (period.reduce(from), period.period as u64);
            let in_first_lap = |from: u64| {
                self.index.next_with(value, from).filter(|&pile| pile < period.preperiod + length)
            };
            let next = in_first_lap(place).or(in_first_lap(period.preperiod).map(|p| p + length))?;
            from.checked_add(next - place)
        };
        let first = self.index.next_with(value, piles.first).or_else(beyond);
        Ok(first.filter(|&pile| pile <= piles.last))
    }

    pub(super) fn tally(&self, piles: Interval) -> Result<Tally, OutOfMemory> {
        let (mut tally, tabled) = (Tally::new(self.largest())?, self.tabled(piles));
        with_values!(&self.table.cells().store, values => {
            for (pile, value) in (piles.first..=piles.last).zip(&values[tabled]) {
                tally.add(pile, value.index(), 1);
            }
        });
        let (lap, period) = self.first_lap(piles);
        for pile in lap {
            tally.add(pile, self.value(pile) as usize, (piles.last - pile) / period + 1);
        }
        Ok(tally)
    }

    pub(super) fn memory(&self) -> usize {
        self.table.memory() + self.index.memory()
    }
}
