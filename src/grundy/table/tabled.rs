//! Values from a table, and beyond it from the table's proved period.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use super::cells::{Cell, with_values};
use super::exact::Table;
use super::file::TableFile;
use super::index::Index;
use super::stages::{SHORT_STAGE, Stages};
use crate::error::Error;
use crate::game::{Game, Move, Reach};
use crate::grundy::count::Tally;
use crate::grundy::period::Period;
use crate::interval::Interval;
use crate::machine::limits::Limits;
use crate::machine::memory::{self, OutOfMemory};
use crate::machine::threads::Threads;

/// A search for a period starts with a table to this pile, and doubles it.
const FIRST_SEARCH: u64 = 1 << 10;

/// Fewer new piles than this are not worth a sync of the table's file, unless they were slow to come.
const WORTH_SAVING: u64 = 1 << 12;

/// How far a table is to grow before its caller gets to see it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    AllTheWay,
    OneStage,
}

#[derive(Clone, Copy)]
struct Proof {
    period: Period,
    /// The period holds up to here: the pile before the first take that the proof left out.
    last_pile: u64,
}

pub(crate) struct Tabled<T: Table> {
    pub(crate) table: T,
    proof: Option<Proof>,
    /// For each largest take, the pile to which a period was sought, so that no search is repeated.
    searched: BTreeMap<u64, u64>,
    /// Made only when a pile is sought by its value.
    index: Index,
    stages: Stages,
    /// The file that keeps the table, and when it was last added to.
    file: Option<(TableFile, Option<Instant>)>,
}

impl<T: Table> Tabled<T> {
    pub(crate) fn new(table: T) -> Self {
        let (proof, searched, index, stages, file) = Default::default();
        Self { table, proof, searched, index, stages, file }
    }

    /// Takes the table from the file at `path`, and from now on adds to that.
    pub(crate) fn keep_in(
        &mut self,
        path: &Path,
        game: &Game,
        limits: &mut Limits,
    ) -> Result<(), Error> {
        let (file, cells) = TableFile::open(path, game)?;
        let len = cells.len() as u64;
        if len > self.len() {
            self.table.restore(cells, &mut |_| limits.go_on()).map_err(|why| why.before(len))?;
        }
        self.file = Some((file, None));
        Ok(())
    }

    pub(crate) fn has_file(&self) -> bool {
        self.file.is_some()
    }

    #[inline]
    fn len(&self) -> u64 {
        self.table.cells().len() as u64
    }

    /// Whether the values up to `pile` are available, and within the limit.
    #[inline]
    pub(crate) fn is_prepared(&self, pile: u64, limits: &Limits) -> bool {
        pile <= limits.max_table && pile < self.len() || self.repeats_to(pile)
    }

    #[inline]
    fn repeats_to(&self, pile: u64) -> bool {
        self.proof.is_some_and(|proof| pile <= proof.last_pile)
    }

    /// Whether the piles from `first` to `last` all have their values from the period.
    pub(crate) fn is_beyond_table(&self, first: u64, last: u64) -> bool {
        first >= self.len() && self.repeats_to(last)
    }

    /// Makes the values up to `pile` available, or says why not.
    #[inline]
    pub(crate) fn prepare(&mut self, pile: u64, limits: &mut Limits) -> Result<(), Error> {
        if self.is_prepared(pile, limits) {
            Ok(())
        } else {
            self.extend(pile, Pace::AllTheWay, limits)
        }
    }

    /// Works on the values of `piles` until there are new ones to show, and returns the last that
    /// is ready. An error that comes after some new ones comes again at the next call.
    pub(crate) fn advance(&mut self, piles: Interval, limits: &mut Limits) -> Result<u64, Error> {
        // Nothing is shown of a table that must be refused in the end.
        if piles.last > limits.max_table {
            self.prepare(piles.last, limits)?;
        } else if self.table.reach(piles.last).is_none() && piles.last >= self.len() {
            let missing = (piles.last - self.len()).try_into().unwrap_or(usize::MAX);
            memory::ensure(missing).map_err(|_| Error::OutOfMemory { pile: piles.last })?;
        }
        while self.len() <= piles.first && !self.is_prepared(piles.last, limits) {
            match limits.check_time().and_then(|()| self.extend(piles.last, Pace::OneStage, limits))
            {
                Err(Error::TimedOut | Error::Rule { .. }) if self.len() > piles.first => {}
                result => result?,
            }
        }
        Ok(if self.is_prepared(piles.last, limits) { piles.last } else { self.len() - 1 })
    }

    fn extend(&mut self, pile: u64, pace: Pace, limits: &mut Limits) -> Result<(), Error> {
        let (max_table, len) = (limits.max_table, self.len());
        // A quarter more than before at least, so that a rising batch grows the table rarely.
        let looks_ahead =
            T::LOOKS_AHEAD && pace == Pace::AllTheWay && self.stages.worked > Duration::ZERO;
        let last = pile.max(if looks_ahead { len + len / 4 } else { 0 }).min(max_table);
        let reach = self.table.reach(pile);
        if let Some(reach) = reach {
            self.seek_period(reach, last, pace, limits)?;
        }
        match self.repeats_to(pile) || pace == Pace::OneStage && self.len() > len {
            true => Ok(()),
            false if pile <= max_table => self.grow(last, last, pace, limits),
            false => Err(Error::PastMaxTable { pile, max_table, finite: reach.is_some() }),
        }
    }

    /// The period of the whole game, if a table within the limits proves one. Where no table
    /// could, the error is `unprovable`.
    pub(crate) fn period(
        &mut self,
        limits: &mut Limits,
        unprovable: Error,
    ) -> Result<Option<Period>, Error> {
        let reach = self.table.reach(u64::MAX).ok_or(unprovable)?;
        self.seek_period(reach, limits.max_table, Pace::AllTheWay, limits)?;
        Ok(self.proof.filter(|proof| proof.last_pile == u64::MAX).map(|proof| proof.period))
    }

    /// The period by which the piles beyond the table have their values.
    pub(crate) fn period_in_use(&self) -> Option<Period> {
        self.proof.map(|proof| proof.period)
    }

    /// Doubles the table, to `last` at most, until it proves a period for the takes within `reach`.
    fn seek_period(
        &mut self,
        reach: Reach,
        last: u64,
        pace: Pace,
        limits: &mut Limits,
    ) -> Result<(), Error> {
        let Reach { largest_take, last_pile } = reach;
        let last = last.min(last_pile);
        let mut searched = self.searched.get(&largest_take).copied().unwrap_or(largest_take);
        while !self.repeats_to(last_pile) && searched < last {
            searched = searched.saturating_mul(2).max(FIRST_SEARCH).min(last);
            self.grow(searched, last, pace, limits)?;
            if self.len() <= searched {
                break;
            }
            let evidence = self.table.recurrence(searched + 1, largest_take);
            if let Some(period) = Period::prove(self.table.cells(), searched + 1, evidence) {
                self.proof = Some(Proof { period, last_pile });
            }
            self.searched.insert(largest_take, searched);
        }
        Ok(())
    }

    /// Grows the table to `pile`, as a step towards `goal`.
    fn grow(&mut self, pile: u64, goal: u64, pace: Pace, limits: &mut Limits) -> Result<(), Error> {
        let mut threads = Threads::new(limits.threads);
        while self.len() <= pile {
            let (len, started, mut end) = (self.len(), Instant::now(), pile);
            if pace == Pace::OneStage || self.has_file() {
                let left = (pile - len).saturating_add(1);
                end = len + (self.stages.next(left, self.table.stage_time(self.stages.worked)) - 1);
            }
            let grown =
                self.table.grow(end, &mut threads, &mut |done| limits.report(done as u64, goal));
            self.stages.record(self.len() - len, started.elapsed());
            self.save()?;
            grown.map_err(|interrupt| interrupt.before(pile))?;
            if pace == Pace::OneStage {
                break;
            }
        }
        Ok(())
    }

    fn save(&mut self) -> Result<(), Error> {
        let len = self.len();
        if let Some((file, saved)) = &mut self.file
            && (len >= file.piles as u64 + WORTH_SAVING
                || saved.is_none_or(|saved| saved.elapsed() >= SHORT_STAGE / 2))
        {
            *saved = Some(Instant::now());
            file.save(self.table.cells())?;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn value(&self, pile: u64) -> u64 {
        let pile = match self.proof {
            Some(proof) if pile >= self.len() => proof.period.reduce(pile),
            _ => pile,
        };
        self.table.cells().get(pile as usize).into()
    }

    /// The value of what `made` leaves.
    pub(crate) fn value_after(&self, made: Move) -> u64 {
        made.groups().fold(0, |sum, (size, count)| sum ^ (self.value(size) * (count % 2)))
    }

    pub(crate) fn largest(&self) -> u64 {
        self.table.cells().largest.into()
    }

    /// The largest value of the piles up to `pile`, however far beyond it the table goes.
    pub(crate) fn value_bound(&self, pile: u64) -> u64 {
        self.tabled((0..=pile).into()).map(|pile| self.value(pile as u64)).max().unwrap_or(0)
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
    pub(crate) fn piles_with(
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
    pub(crate) fn first_with(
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

    pub(crate) fn tally(&self, piles: Interval) -> Result<Tally, OutOfMemory> {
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

    pub(crate) fn memory(&self) -> usize {
        self.table.memory() + self.index.memory()
    }
}

impl<T: Table> Drop for Tabled<T> {
    /// Saves the last few piles. They were quick to find, so a failure here loses nothing of note.
    fn drop(&mut self) {
        if let Some((file, _)) = &mut self.file {
            let _ = file.save(self.table.cells());
        }
    }
}
