//! The choice of method for a game, which is made here alone, and one pile by any method.

use std::sync::Arc;

use super::closed_form::ClosedForm;
use super::nimber::Nimber;
use super::period::Period;
use super::prime::{PrimeRule, VERIFIED_BOUND};
use super::reachable::Reachable;
use super::table::subtraction::Goal;
use super::table::{AnyTable, Table};
use super::tables::{Source, Tables};
use crate::error::Error;
use crate::game::convention::Convention;
use crate::game::{Formula, Game, Kind, Move, Options, Rule, Takes};
use crate::machine::budget::Budget;

/// A game's Grundy function. A pile must be [prepared](Self::prepare) before its value or its moves
/// are asked for; the methods that can fail do that themselves. Each must be given the same limit on tables.
pub(crate) enum Grundy {
    Closed(ClosedForm, Arc<Takes>),
    Prime(Box<PrimeRule>),
    Table(Box<Tables>),
}

impl Grundy {
    pub(crate) fn new(game: &Game) -> Self {
        match (&game.0, game.formula()) {
            (Kind::Subtraction(takes), Some(formula)) => {
                Self::Closed(ClosedForm::new(formula), takes.clone())
            }
            (Kind::Subtraction(takes), _) if takes.are_the_primes() => {
                Self::Prime(PrimeRule::new().into())
            }
            (Kind::Subtraction(takes), _) => {
                let mut tables = Tables::new(AnyTable::of_takes(takes, Goal::Values));
                let of_outcomes =
                    |won_below| AnyTable::of_takes(takes, Goal::Outcomes { won_below });
                tables.outcomes = Some([0, takes.smallest()].map(of_outcomes).map(Table::new));
                Self::Table(tables.into())
            }
            (Kind::Breaking(code), _) => Self::Table(Tables::new(AnyTable::of_code(code)).into()),
            (Kind::Rule(rule), _) => Self::of_rule(rule, 0),
        }
    }

    /// For a rule that never splits a pile: the function whose zeros are the lone piles that are lost
    /// in misère play. It differs only in giving the value 1 to a pile with no move.
    pub(crate) fn of_lone_piles(game: &Game) -> Option<Self> {
        let Kind::Rule(rule) = &game.0 else { return None };
        (!rule.may_split()).then(|| Self::of_rule(rule, 1))
    }

    fn of_rule(rule: &Arc<Rule>, without_moves: u32) -> Self {
        let mut tables = Tables::new(AnyTable::of_rule(rule, without_moves));
        tables.reachable = Some(Reachable::new(rule.clone(), without_moves));
        Self::Table(tables.into())
    }

    /// `None` if the game needs no table.
    #[inline(always)]
    pub(crate) fn tables(&mut self) -> Option<&mut Tables> {
        if let Self::Table(tables) = self { Some(tables) } else { None }
    }

    /// [`Game::formula`], without the search that finding it again would take.
    pub(crate) fn formula(&self) -> Option<Formula> {
        if let Self::Closed(form, _) = self { Some(form.formula()) } else { None }
    }

    /// Does whatever can fail, for all piles up to `pile`.
    #[inline(always)]
    pub(crate) fn prepare(&mut self, pile: u64, budget: &mut Budget) -> Result<(), Error> {
        self.tables().map_or(Ok(()), |tables| tables.values.prepare(pile, budget))
    }

    #[inline]
    pub(crate) fn value(&mut self, pile: u64) -> Nimber {
        Nimber(match self {
            Self::Closed(form, _) => form.value(pile),
            Self::Prime(prime) => prime.value(pile).into(),
            Self::Table(tables) => tables.values.value(pile),
        })
    }

    /// The value of any one pile, prepared or not. For a rule it may be outside the table.
    pub(crate) fn find_value(&mut self, pile: u64, budget: &mut Budget) -> Result<Nimber, Error> {
        let Self::Table(tables) = self else { return Ok(self.value(pile)) };
        Ok(Nimber(tables.source(pile, budget)?.value(pile)))
    }

    /// Calls `visit` with the value of each of `piles`, none of which is above `largest`.
    #[inline(always)]
    pub(crate) fn for_each_value(
        &mut self,
        piles: &[u64],
        largest: u64,
        budget: &mut Budget,
        mut visit: impl FnMut(Nimber),
    ) -> Result<(), Error> {
        /// A huge Prime Nim pile takes microseconds, so this many take milliseconds.
        const PILES_PER_TIME_CHECK: usize = 1024;

        if let Self::Table(tables) = self
            && let Source::Reachable(_) = tables.source(largest, budget)?
        {
            return piles
                .iter()
                .try_for_each(|&pile| self.find_value(pile, budget).map(&mut visit));
        }
        if let Self::Prime(prime) = self
            && let Some(values) = prime.kept_for(piles.len(), largest)
        {
            piles.iter().for_each(|&pile| visit(Nimber(values[pile as usize].into())));
            return Ok(());
        }
        for piles in piles.chunks(PILES_PER_TIME_CHECK) {
            budget.check_time()?;
            piles.iter().for_each(|&pile| visit(self.value(pile)));
        }
        Ok(())
    }

    /// Whether the player to move loses a position of this one pile, where the values decide.
    #[inline]
    pub(crate) fn is_lost(
        &mut self,
        pile: u64,
        convention: Convention,
        budget: &mut Budget,
    ) -> Result<bool, Error> {
        let Some(tables) = self.tables().filter(|tables| tables.outcomes.is_some()) else {
            return Ok(self.find_value(pile, budget)?.0 == convention.losing_value());
        };
        let (table, lost) = tables.for_outcomes(pile, convention, budget);
        table.prepare(pile, budget)?;
        Ok(table.value(pile) == lost)
    }

    /// The first move that gives `pile` the value `target`, or the next one `after` another.
    /// The order is: largest take, then fewest piles left, then smallest part. Only a rule can fail.
    #[inline(always)]
    pub(crate) fn move_to(
        &mut self,
        pile: u64,
        Nimber(target): Nimber,
        after: Option<Move>,
        options: &mut Options,
        budget: &mut Budget,
    ) -> Result<Option<Move>, Error> {
        let most = || Move::largest_take_after(pile, after);
        let take = match self {
            Self::Closed(form, takes) => form.largest_take(takes, pile, target, most()),
            Self::Prime(prime) => prime.largest_take(pile, target, most()),
            Self::Table(tables) => return tables.move_to(pile, target, after, options, budget),
        };
        Ok(take.map(|take| Move::new(pile, take, 0)))
    }

    /// The value that `made` gives `pile`.
    pub(crate) fn value_after(
        &mut self,
        pile: u64,
        made: Move,
        budget: &mut Budget,
    ) -> Result<Nimber, Error> {
        // The other methods are for sets of takes, whose moves leave one pile.
        let Self::Table(tables) = self else { return Ok(self.value(made.leaves)) };
        let source = tables.source(pile, budget)?;
        Ok(Nimber(made.nim_sum(|size| source.value(size))))
    }

    /// The period of the values; or with a convention, that of who wins a single pile by them.
    pub(crate) fn period(
        &mut self,
        outcomes: Option<Convention>,
        budget: &mut Budget,
    ) -> Result<Option<Period>, Error> {
        match (self, outcomes) {
            (Self::Closed(form, _), None) => Ok(form.period()),
            (Self::Closed(form, _), Some(convention)) => {
                Ok(form.period_of(convention.losing_value()))
            }
            (Self::Prime(_), _) => Err(Error::EndlessTakes),
            (Self::Table(tables), _) => tables.period(outcomes, budget),
        }
    }

    #[inline]
    pub(crate) fn is_proved(&self, pile: u64) -> bool {
        pile <= VERIFIED_BOUND || !matches!(self, Self::Prime(_))
    }

    pub(crate) fn memory(&self) -> usize {
        match self {
            Self::Closed(..) => 0,
            Self::Prime(prime) => prime.memory(),
            Self::Table(tables) => tables.memory(),
        }
    }
}
