//! The choice of method for a game, which is made here alone, and one interface to all methods.

use std::path::Path;
use std::sync::Arc;

use super::closed_form::ClosedForm;
use super::count::Count;
use super::guess::Guess;
use super::nimber::Nimber;
use super::period::Period;
use super::prime::{self, PrimeRule, VERIFIED_BOUND};
use super::table::breaking::{self, BreakingTable};
use super::table::rule::RuleTable;
use super::table::subtraction::{Goal, SubtractionTable};
use super::table::tabled::Tabled;
use super::tame::Tameness;
use crate::error::Error;
use crate::game::convention::Convention;
use crate::game::{Formula, Game, Kind, Move, Options, Order, Query, Takes};
use crate::interval::Interval;
use crate::machine::limits::{Limits, Pacer};
use crate::machine::memory;
use crate::machine::vector::Isa;

pub(super) enum Method {
    Closed(ClosedForm, Arc<Takes>),
    Prime(Box<PrimeRule>),
    Subtraction(Box<SubtractionTables>),
    Breaking(Box<Tabled<BreakingTable>>),
    Rule(Box<Tabled<RuleTable>>),
}

pub(super) struct SubtractionTables {
    values: Tabled<SubtractionTable>,
    /// Who wins a single pile, in normal and in misère play. That can be far cheaper to find.
    outcomes: [Tabled<SubtractionTable>; 2],
}

impl SubtractionTables {
    fn new(takes: &Arc<Takes>) -> Self {
        let tabled = |goal| Tabled::new(SubtractionTable::new(Isa::widest(), takes.clone(), goal));
        let outcomes = [0, takes.smallest()].map(|won_below| tabled(Goal::Outcomes { won_below }));
        Self { values: tabled(Goal::Values), outcomes }
    }

    /// The table that says who wins the piles up to `pile`, and the entry that a lost pile has in it.
    #[inline]
    fn for_outcomes(
        &mut self,
        pile: u64,
        convention: Convention,
        limits: &Limits,
    ) -> (&mut Tabled<SubtractionTable>, u64) {
        // A file keeps values, so with one it is those that are worked on.
        match self.values.is_prepared(pile, limits) || self.values.has_file() {
            true => (&mut self.values, convention.losing_value()),
            false => (&mut self.outcomes[convention as usize], 0),
        }
    }
}

/// A game's Grundy function. A pile must be [prepared](Self::prepare) before its value or its moves
/// are asked for; the methods that can fail do that themselves.
pub(crate) struct Grundy {
    pub(crate) game: Game,
    pub(crate) limits: Limits,
    pub(crate) options: Options,
    pub(super) method: Method,
    tameness: Tameness,
}

impl Grundy {
    pub(crate) fn new(game: Game, limits: Limits) -> Self {
        let method = match &game.0 {
            Kind::Subtraction(takes) => match game.formula() {
                Some(formula) => Method::Closed(ClosedForm::new(formula), takes.clone()),
                None if takes.are_the_primes() => Method::Prime(Box::new(PrimeRule::new())),
                None => Method::Subtraction(Box::new(SubtractionTables::new(takes))),
            },
            Kind::Breaking(rules) => {
                let table = BreakingTable::new(Isa::widest(), rules.clone());
                Method::Breaking(Box::new(Tabled::new(table)))
            }
            Kind::Rule(rule) => Method::Rule(Box::new(Tabled::new(RuleTable::new(rule.clone())))),
        };
        let (options, tameness) = (Options::new(game.clone()), Tameness::new(game.may_split()));
        Self { game, limits, options, method, tameness }
    }

    /// [`Game::formula`], without the search that finding it again would take.
    pub(crate) fn formula(&self) -> Option<Formula> {
        if let Method::Closed(form, _) = &self.method { Some(form.formula()) } else { None }
    }

    /// Whether the values decide who wins a position with no pile above `largest`.
    #[inline]
    pub(crate) fn values_decide(
        &mut self,
        largest: u64,
        convention: Convention,
    ) -> Result<bool, Error> {
        let Self { options, limits, tameness, .. } = self;
        match &mut self.method {
            _ if convention == Convention::Normal => Ok(true),
            Method::Closed(..) | Method::Prime(_) | Method::Subtraction(_) => Ok(true),
            Method::Breaking(tabled) => tameness.holds_to(largest, tabled, options, limits),
            Method::Rule(tabled) => tameness.holds_to(largest, tabled, options, limits),
        }
    }

    /// Refuses work that needs the values to decide, unless they do.
    pub(crate) fn require_tame(
        &mut self,
        largest: u64,
        convention: Convention,
    ) -> Result<(), Error> {
        if self.values_decide(largest, convention)? { Ok(()) } else { Err(Error::NotTame) }
    }

    /// Does whatever can fail, for all piles up to `pile`.
    #[inline(always)]
    pub(crate) fn prepare(&mut self, pile: u64) -> Result<(), Error> {
        match &mut self.method {
            Method::Closed(..) | Method::Prime(_) => Ok(()),
            Method::Subtraction(tables) => tables.values.prepare(pile, &mut self.limits),
            Method::Breaking(tabled) => tabled.prepare(pile, &mut self.limits),
            Method::Rule(tabled) => tabled.prepare(pile, &mut self.limits),
        }
    }

    /// Works on the values of `piles`, or on their `outcomes`, and returns the last that is ready.
    pub(crate) fn advance(
        &mut self,
        piles: Interval,
        outcomes: Option<Convention>,
    ) -> Result<u64, Error> {
        let limits = &mut self.limits;
        match (&mut self.method, outcomes) {
            (Method::Closed(..) | Method::Prime(_), _) => Ok(piles.last),
            (Method::Subtraction(tables), None) => tables.values.advance(piles, limits),
            (Method::Subtraction(tables), Some(convention)) => {
                tables.for_outcomes(piles.last, convention, limits).0.advance(piles, limits)
            }
            (Method::Breaking(tabled), _) => tabled.advance(piles, limits),
            (Method::Rule(tabled), _) => tabled.advance(piles, limits),
        }
    }

    /// Keeps the table of values in the file at `path`, if the game needs a table.
    pub(crate) fn keep_in(&mut self, path: &Path) -> Result<(), Error> {
        let (game, limits) = (&self.game, &mut self.limits);
        match &mut self.method {
            Method::Closed(..) | Method::Prime(_) => Ok(()),
            Method::Subtraction(tables) => tables.values.keep_in(path, game, limits),
            Method::Breaking(tabled) => tabled.keep_in(path, game, limits),
            Method::Rule(tabled) => tabled.keep_in(path, game, limits),
        }
    }

    #[inline]
    pub(crate) fn value(&mut self, pile: u64) -> Nimber {
        Nimber(match &mut self.method {
            Method::Closed(form, _) => form.value(pile),
            Method::Prime(rule) => rule.value(pile).into(),
            Method::Subtraction(tables) => tables.values.value(pile),
            Method::Breaking(tabled) => tabled.value(pile),
            Method::Rule(tabled) => tabled.value(pile),
        })
    }

    /// Calls `visit` with the value of each of `piles`, none of which is above `largest`.
    #[inline(always)]
    pub(crate) fn for_each_value(
        &mut self,
        piles: &[u64],
        largest: u64,
        mut visit: impl FnMut(Nimber),
    ) -> Result<(), Error> {
        /// A huge Prime Nim pile takes microseconds, so this many take milliseconds.
        const PILES_PER_TIME_CHECK: usize = 1024;

        self.prepare(largest)?;
        if let Method::Prime(rule) = &mut self.method
            && let Some(values) = rule.kept_for(piles.len(), largest)
        {
            piles.iter().for_each(|&pile| visit(Nimber(values[pile as usize].into())));
            return Ok(());
        }
        for piles in piles.chunks(PILES_PER_TIME_CHECK) {
            self.limits.check_time()?;
            piles.iter().for_each(|&pile| visit(self.value(pile)));
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn is_proved(&self, pile: u64) -> bool {
        match self.method {
            Method::Prime(_) => pile <= VERIFIED_BOUND,
            Method::Closed(..) | Method::Subtraction(_) | Method::Breaking(_) | Method::Rule(_) => {
                true
            }
        }
    }

    /// The first move that gives `pile` the value `target`, or the next one `after` another.
    /// The order is: largest take, then fewest piles left, then smallest part. Only a rule can fail.
    #[inline(always)]
    pub(crate) fn move_to(
        &mut self,
        pile: u64,
        Nimber(target): Nimber,
        after: Option<Move>,
    ) -> Result<Option<Move>, Error> {
        // In a subtraction game each take is one move.
        let most = || after.map_or(pile, |after| after.take - 1);
        let take = match &mut self.method {
            Method::Closed(form, takes) => form.largest_take(takes, pile, target, most()),
            Method::Prime(rule) => rule.largest_take(pile, target, most()),
            Method::Subtraction(tables) if target > tables.values.largest() => None,
            // Beyond the table, a period vouches that the pile allows no take beyond it either.
            Method::Subtraction(tables) => {
                let mut takes = tables.values.table.takes_down_from(most());
                takes.find(|take| tables.values.value(pile - take) == target)
            }
            Method::Breaking(tabled) => {
                return Ok(breaking::moves::move_to(
                    &tabled.table.rules,
                    tabled,
                    pile,
                    target,
                    after,
                ));
            }
            Method::Rule(_) => {
                return self.next_move(
                    Query { pile, order: Order::LargestTake, value: Some(target) },
                    after,
                );
            }
        };
        Ok(take.map(|take| Move::new(pile, take, 0)))
    }

    /// The first move of `query`, or the next one `after` another, by a pass over all moves.
    pub(crate) fn next_move(
        &mut self,
        query: Query,
        after: Option<Move>,
    ) -> Result<Option<Move>, Error> {
        let is_wanted = |made: &Move| match (&self.method, query.value) {
            (Method::Rule(tabled), Some(value)) => tabled.value_after(*made) == value,
            _ => true,
        };
        self.limits.check_time()?;
        let found = self.options.next(
            query,
            after,
            is_wanted,
            &mut Pacer::new(&mut |_| self.limits.go_on()),
        );
        found.map_err(|interrupt| interrupt.before(query.pile))
    }

    /// The first `most` moves of `pile`, the smallest take first.
    pub(crate) fn first_moves(&mut self, pile: u64, most: usize) -> Result<Vec<Move>, Error> {
        if self.has_quick_moves() {
            return Ok(self.game.moves(&[pile]).take(most).collect());
        }
        let (query, mut moves) =
            (Query { pile, order: Order::SmallestTake, value: None }, Vec::new());
        while moves.len() < most
            && let Some(next) = self.next_move(query, moves.last().copied())?
        {
            moves.push(next);
        }
        Ok(moves)
    }

    /// Whether a move is found without a pass over all moves, which could outlast the deadline.
    #[inline]
    pub(crate) fn has_quick_moves(&self) -> bool {
        !matches!(self.method, Method::Rule(_))
    }

    /// No pile up to `pile` has a larger value.
    pub(crate) fn value_bound(&mut self, pile: u64) -> Result<Nimber, Error> {
        self.prepare(pile)?;
        Ok(Nimber(match &self.method {
            Method::Closed(form, _) => form.largest_to(pile),
            Method::Prime(_) => prime::classes::VALUES as u64 - 1,
            Method::Subtraction(tables) => tables.values.value_bound(pile),
            Method::Breaking(tabled) => tabled.value_bound(pile),
            Method::Rule(tabled) => tabled.value_bound(pile),
        }))
    }

    pub(crate) fn values(&mut self, piles: Interval) -> Result<Stream<'_, (u64, Nimber)>, Error> {
        fn each<'a>(piles: Interval, value: impl Fn(u64) -> u64 + 'a) -> Stream<'a, (u64, Nimber)> {
            Box::new((piles.first..=piles.last).map(move |pile| (pile, Nimber(value(pile)))))
        }
        self.prepare(piles.last)?;
        Ok(match &self.method {
            Method::Closed(form, _) => each(piles, |pile| form.value(pile)),
            Method::Prime(_) => {
                let values = prime::stream(piles).map(|value| Nimber(value.into()));
                Box::new((piles.first..=piles.last).zip(values))
            }
            Method::Subtraction(tables) => each(piles, |pile| tables.values.value(pile)),
            Method::Breaking(tabled) => each(piles, |pile| tabled.value(pile)),
            Method::Rule(tabled) => each(piles, |pile| tabled.value(pile)),
        })
    }

    /// Whether the player to move loses a position of this one pile, where the values decide.
    #[inline]
    pub(crate) fn is_lost(&mut self, pile: u64, convention: Convention) -> Result<bool, Error> {
        if let Method::Subtraction(tables) = &mut self.method {
            let (tabled, lost) = tables.for_outcomes(pile, convention, &self.limits);
            tabled.prepare(pile, &mut self.limits)?;
            return Ok(tabled.value(pile) == lost);
        }
        self.prepare(pile)?;
        Ok(self.value(pile).0 == convention.losing_value())
    }

    /// The same for each of `piles`.
    pub(crate) fn losing_piles(
        &mut self,
        piles: Interval,
        convention: Convention,
    ) -> Result<Stream<'_, u64>, Error> {
        let (value, too_large) =
            (convention.losing_value(), Error::OutOfMemory { pile: piles.last });
        Ok(match &mut self.method {
            &mut Method::Closed(form, _) => {
                let next =
                    move |from| form.next_with(value, from).filter(|&pile| pile <= piles.last);
                Box::new(std::iter::successors(next(piles.first), move |p| next(p.checked_add(1)?)))
            }
            Method::Prime(_) => Box::new(prime::piles_with(value, piles)),
            Method::Subtraction(tables) => {
                let (tabled, lost) = tables.for_outcomes(piles.last, convention, &self.limits);
                tabled.prepare(piles.last, &mut self.limits)?;
                Box::new(tabled.piles_with(lost, piles).map_err(|_| too_large)?)
            }
            Method::Breaking(tabled) => {
                tabled.prepare(piles.last, &mut self.limits)?;
                Box::new(tabled.piles_with(value, piles).map_err(|_| too_large)?)
            }
            Method::Rule(tabled) => {
                tabled.prepare(piles.last, &mut self.limits)?;
                Box::new(tabled.piles_with(value, piles).map_err(|_| too_large)?)
            }
        })
    }

    /// The first of `piles` that has `value`.
    pub(crate) fn first_with(
        &mut self,
        Nimber(value): Nimber,
        piles: Interval,
    ) -> Result<Option<u64>, Error> {
        self.prepare(piles.last)?;
        match &mut self.method {
            Method::Closed(form, _) => {
                Ok(form.next_with(value, piles.first).filter(|&pile| pile <= piles.last))
            }
            Method::Prime(_) => Ok(prime::piles_with(value, piles).next()),
            Method::Subtraction(tables) => tables.values.first_with(value, piles),
            Method::Breaking(tabled) => tabled.first_with(value, piles),
            Method::Rule(tabled) => tabled.first_with(value, piles),
        }
        .map_err(|_| Error::OutOfMemory { pile: piles.last })
    }

    pub(crate) fn counts(&mut self, piles: Interval) -> Result<Stream<'static, Count>, Error> {
        self.prepare(piles.last)?;
        let tally = match &self.method {
            _ if piles.first > piles.last => return Ok(Box::new(std::iter::empty())),
            Method::Closed(form, _) => return Ok(Box::new(form.counts(piles))),
            Method::Prime(_) => prime::tally(piles, &mut self.limits),
            Method::Subtraction(tables) => tables.values.tally(piles).map_err(Into::into),
            Method::Breaking(tabled) => tabled.tally(piles).map_err(Into::into),
            Method::Rule(tabled) => tabled.tally(piles).map_err(Into::into),
        };
        Ok(Box::new(tally.map_err(|interrupt| interrupt.before(piles.last))?.into_counts()))
    }

    pub(crate) fn period(&mut self) -> Result<Option<Period>, Error> {
        let limits = &mut self.limits;
        match &mut self.method {
            Method::Closed(form, _) => Ok(form.period()),
            Method::Prime(_) => Err(Error::EndlessTakes),
            Method::Subtraction(tables) => tables.values.period(limits, Error::EndlessTakes),
            Method::Breaking(tabled) => tabled.period(limits, Error::NoPeriodTheorem),
            Method::Rule(tabled) => tabled.period(limits, Error::NoPeriodTheorem),
        }
    }

    /// The period of who wins a single pile.
    pub(crate) fn outcome_period(
        &mut self,
        convention: Convention,
    ) -> Result<Option<Period>, Error> {
        if convention == Convention::Misere && matches!(self.method, Method::Breaking(_)) {
            // The piles up to a proved period stand for all.
            if !self.game.may_split() && self.period()?.is_none() {
                return Ok(None);
            }
            self.require_tame(u64::MAX, convention)?;
        }
        let (limits, lost) = (&mut self.limits, convention.losing_value());
        match &mut self.method {
            Method::Closed(form, _) => Ok(form.period_of(lost)),
            Method::Prime(_) => Err(Error::EndlessTakes),
            Method::Subtraction(tables) => {
                tables.outcomes[convention as usize].period(limits, Error::EndlessTakes)
            }
            Method::Breaking(tabled) => {
                let period = tabled.period(limits, Error::NoPeriodTheorem)?;
                Ok(period.map(|period| period.of_property(|pile| tabled.value(pile) == lost)))
            }
            Method::Rule(_) => Err(Error::NoPeriodTheorem),
        }
    }

    /// A pattern in the values of the piles up to `last`.
    pub(crate) fn guess(&mut self, last: u64) -> Result<Option<Guess>, Error> {
        let (max_table, too_large) = (self.limits.max_table, |_| Error::OutOfMemory { pile: last });
        if last > max_table {
            return Err(Error::PastMaxTable { pile: last, max_table, finite: false });
        }
        let mut values = Vec::new();
        memory::reserve(&mut values, (last as usize).saturating_add(1)).map_err(too_large)?;
        values.extend(self.values(Interval::new(0, last))?.map(|(_, value)| value.0));
        self.limits.check_time()?;
        Guess::of(&values).map_err(too_large)
    }

    pub(crate) fn memory(&self) -> usize {
        let held = match &self.method {
            Method::Closed(..) => 0,
            Method::Prime(rule) => rule.memory(),
            Method::Subtraction(tables) => {
                tables.outcomes.iter().chain([&tables.values]).map(Tabled::memory).sum()
            }
            Method::Breaking(tabled) => tabled.memory(),
            Method::Rule(tabled) => tabled.memory(),
        };
        self.game.memory() + self.options.memory() + held
    }
}

type Stream<'a, T> = Box<dyn Iterator<Item = T> + 'a>;
