//! The choice of method for a game, which is made here alone, and the value of a pile by any method.

use std::path::Path;
use std::sync::Arc;

use super::closed_form::ClosedForm;
use super::extrapolation::Extrapolation;
use super::lookup::{Source, Tables};
use super::nimber::Nimber;
use super::prime::{PrimeRule, VERIFIED_BOUND};
use crate::error::{Error, Obstacle};
use crate::game::convention::Convention;
use crate::game::{Formula, Game, Kind, Options, Takes};
use crate::interval::Interval;
use crate::machine::budget::Budget;

pub(super) enum Method {
    Closed(ClosedForm, Arc<Takes>),
    Prime(Box<PrimeRule>),
    Table(Box<Tables>),
}

impl Method {
    fn of(game: &Game) -> Self {
        if let Kind::Subtraction(takes) = &game.0 {
            if let Some(formula) = game.formula() {
                return Self::Closed(ClosedForm::new(formula), takes.clone());
            }
            if takes.are_the_primes() {
                return Self::Prime(Box::new(PrimeRule::new()));
            }
        }
        Self::Table(Box::new(Tables::new(game)))
    }
}

/// A game's Grundy function. A pile must be [prepared](Self::prepare) before its value or its moves
/// are asked for; the methods that can fail do that themselves.
pub(crate) struct Grundy {
    pub(crate) game: Game,
    pub(crate) budget: Budget,
    pub(crate) options: Options,
    pub(super) method: Method,
    /// What ended the latest search for a period, if that found none.
    pub(crate) period_obstacle: Option<Obstacle>,
    pub(super) extrapolation: Option<Extrapolation>,
}

impl Grundy {
    pub(crate) fn new(game: Game, budget: Budget) -> Self {
        Self {
            method: Method::of(&game),
            options: Options::new(game.clone()),
            game,
            budget,
            period_obstacle: None,
            extrapolation: None,
        }
    }

    /// [`Game::formula`], without the search that finding it again would take.
    pub(crate) fn formula(&self) -> Option<Formula> {
        if let Method::Closed(form, _) = &self.method { Some(form.formula()) } else { None }
    }

    /// Does whatever can fail, for all piles up to `pile`.
    #[inline(always)]
    pub(crate) fn prepare(&mut self, pile: u64) -> Result<(), Error> {
        let Method::Table(tables) = &mut self.method else { return Ok(()) };
        tables.values.prepare(pile, &mut self.budget)
    }

    /// Works on the values of `piles`, or only on who wins them under the convention `outcomes`.
    /// Returns the last pile that is ready.
    pub(crate) fn advance(
        &mut self,
        piles: Interval,
        outcomes: Option<Convention>,
    ) -> Result<u64, Error> {
        let Method::Table(tables) = &mut self.method else { return Ok(piles.last) };
        let table = match outcomes {
            Some(convention) => {
                let (table, _) = tables.for_outcomes(piles.last, convention, &self.budget);
                table
            }
            None => &mut tables.values,
        };
        table.advance(piles, &mut self.budget)
    }

    /// Keeps the table of values in the file at `path`, if the game needs a table.
    pub(crate) fn keep_in(&mut self, path: &Path) -> Result<(), Error> {
        self.budget.has_table_file = true;
        let Method::Table(tables) = &mut self.method else { return Ok(()) };
        tables.values.keep_in(path, &self.game, &mut self.budget)
    }

    #[inline]
    pub(crate) fn value(&mut self, pile: u64) -> Nimber {
        Nimber(match &mut self.method {
            Method::Closed(form, _) => form.value(pile),
            Method::Prime(prime) => prime.value(pile).into(),
            Method::Table(tables) => tables.values.value(pile),
        })
    }

    /// The value of any one pile, prepared or not. For a rule it may be outside the table.
    pub(crate) fn find_value(&mut self, pile: u64) -> Result<Nimber, Error> {
        let Method::Table(tables) = &mut self.method else { return Ok(self.value(pile)) };
        Ok(Nimber(tables.source(pile, &mut self.budget)?.value(pile)))
    }

    /// Makes the value of `pile` available. True if those of all smaller piles are too.
    #[inline(always)]
    fn prepare_or_reach(&mut self, pile: u64) -> Result<bool, Error> {
        let Method::Table(tables) = &mut self.method else { return Ok(true) };
        Ok(matches!(tables.source(pile, &mut self.budget)?, Source::Table(_)))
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

        if !self.prepare_or_reach(largest)? {
            return piles.iter().try_for_each(|&pile| self.find_value(pile).map(&mut visit));
        }
        if let Method::Prime(prime) = &mut self.method
            && let Some(values) = prime.kept_for(piles.len(), largest)
        {
            piles.iter().for_each(|&pile| visit(Nimber(values[pile as usize].into())));
            return Ok(());
        }
        for piles in piles.chunks(PILES_PER_TIME_CHECK) {
            self.budget.check_time()?;
            piles.iter().for_each(|&pile| visit(self.value(pile)));
        }
        Ok(())
    }

    /// Whether the player to move loses a position of this one pile, where the values decide.
    #[inline]
    pub(crate) fn is_lost(&mut self, pile: u64, convention: Convention) -> Result<bool, Error> {
        let Method::Table(tables) = &mut self.method else {
            return Ok(self.value(pile).0 == convention.losing_value());
        };
        if convention == Convention::Normal && tables.has_other_source() {
            return Ok(self.find_value(pile)? == Nimber(0));
        }
        let (table, lost) = tables.for_outcomes(pile, convention, &self.budget);
        table.prepare(pile, &mut self.budget)?;
        Ok(table.value(pile) == lost)
    }

    #[inline]
    pub(crate) fn is_proved(&self, pile: u64) -> bool {
        pile <= VERIFIED_BOUND || !matches!(self.method, Method::Prime(_))
    }

    pub(crate) fn memory(&self) -> usize {
        let held = match &self.method {
            Method::Closed(..) => 0,
            Method::Prime(prime) => prime.memory(),
            Method::Table(tables) => tables.memory(),
        };
        self.game.memory() + self.options.memory() + held
    }
}
