//! Values from a table, and beyond it from the table's proved period.

use super::{Limits, Nimber, Period, Table, Tally};
use crate::error::Error;
use crate::game::Game;
use crate::interval::{self, Interval};
use crate::vector::Isa;

pub(super) struct Tabled {
    table: Table,
    /// A period, and the last pile it holds for: the one before any take too large for a table.
    period: Option<(Period, u64)>,
    /// The largest take and the length of the last search for a period, so that none is repeated.
    searched: (u64, u64),
}

impl Tabled {
    pub(super) fn new() -> Self {
        Self { table: Table::new(Isa::widest()), period: None, searched: (0, 0) }
    }

    /// Makes the values up to `pile` available, or says why not.
    #[inline]
    pub(super) fn prepare(
        &mut self,
        game: &Game,
        pile: u64,
        limits: &mut Limits,
    ) -> Result<(), Error> {
        let tabled = pile <= limits.max_table && pile < self.table.len();
        if tabled || self.repeats_to(pile) { Ok(()) } else { self.extend(game, pile, limits) }
    }

    fn repeats_to(&self, pile: u64) -> bool {
        self.period.is_some_and(|(_, last)| pile <= last)
    }

    fn extend(&mut self, game: &Game, pile: u64, limits: &mut Limits) -> Result<(), Error> {
        let max_table = limits.max_table;
        // A quarter more than before at least, so that a rising batch grows the table rarely.
        let last = pile.max(self.table.len() + self.table.len() / 4).min(max_table);
        if game.is_finite() {
            self.seek_period(game, pile, last, limits)?;
            if self.repeats_to(pile) {
                return Ok(());
            }
        }
        if pile > max_table {
            return Err(Error::PastMaxTable { pile, max_table, finite: game.is_finite() });
        }
        self.grow(game, last, last, limits)
    }

    /// The period of a game with finitely many takes, if a table within the limits proves one.
    pub(super) fn period(
        &mut self,
        game: &Game,
        limits: &mut Limits,
    ) -> Result<Option<Period>, Error> {
        self.seek_period(game, u64::MAX, limits.max_table, limits)?;
        Ok(self.period.filter(|&(_, last)| last == u64::MAX).map(|(period, _)| period))
    }

    /// Doubles the table, to `last` at most, until it proves a period that holds up to `pile`.
    fn seek_period(
        &mut self,
        game: &Game,
        pile: u64,
        last: u64,
        limits: &mut Limits,
    ) -> Result<(), Error> {
        // Takes above the pile play no part in its value.
        let usable = interval::up_to(game.runs(), pile);
        let reach = usable.last().map_or(1, |run| run.last);
        let holds_to = game.runs().get(usable.len()).map_or(u64::MAX, |run| run.first - 1);
        let last = last.min(holds_to);
        if self.searched.0 != reach {
            self.searched = (reach, reach);
        }
        while !self.repeats_to(pile) && self.searched.1 < last {
            let end = self.searched.1.saturating_mul(2).max(1 << 10).min(last);
            self.grow(game, end, last, limits)?;
            let period = Period::prove(&self.table, end + 1, reach)
                .map_err(|_| Error::OutOfMemory { pile: end })?;
            self.period = period.map(|period| (period, holds_to)).or(self.period);
            self.searched.1 = end;
        }
        Ok(())
    }

    fn grow(
        &mut self,
        game: &Game,
        pile: u64,
        goal: u64,
        limits: &mut Limits,
    ) -> Result<(), Error> {
        let mut report = |done: usize| (limits.progress)((done as u64).min(goal), goal);
        self.table.grow(game, pile, &mut report).map_err(|_| Error::OutOfMemory { pile })
    }

    #[inline]
    pub(super) fn value(&self, pile: u64) -> u64 {
        match self.period {
            Some((period, _)) if pile >= self.table.len() => self.table.value(period.reduce(pile)),
            _ => self.table.value(pile),
        }
    }

    pub(super) fn largest(&self) -> u64 {
        self.table.largest()
    }

    /// The largest take up to `most` (itself at most `pile`) that leaves a pile of value `target`.
    pub(super) fn largest_take(&self, pile: u64, target: u64, most: u64) -> Option<u64> {
        if target > self.largest() {
            return None;
        }
        // Beyond the table, a period vouches that the pile allows no take beyond it either.
        self.table.takes_down_from(most).find(|take| self.value(pile - take) == target)
    }

    pub(super) fn tally(&self, piles: Interval) -> Tally {
        let mut tally = Tally::default();
        let tabled = piles.first..piles.last.saturating_add(1).min(self.table.len());
        tabled.for_each(|pile| tally.add(pile, Nimber(self.table.value(pile)), 1));
        // Each pile of one period stands for all its later copies.
        if let Some((Period { period, .. }, _)) = self.period {
            for pile in (piles.first.max(self.table.len())..=piles.last).take(period as usize) {
                tally.add(
                    pile,
                    Nimber(self.value(pile)),
                    u128::from(piles.last - pile) / period + 1,
                );
            }
        }
        tally
    }

    pub(super) fn memory(&self) -> usize {
        self.table.memory()
    }
}
