//! All that has been found out about one game, and is kept from position to position.

use super::misere::quotient::{Growth, QuotientSummary};
use super::misere::search::Search;
use super::misere::tame::Tameness;
use crate::error::Error;
use crate::game::Kind;
use crate::game::convention::Convention;
use crate::grundy::lone::LonePiles;
use crate::grundy::method::Grundy;
use crate::grundy::period::Period;

pub(super) struct Knowledge {
    pub(super) grundy: Grundy,
    tameness: Tameness,
    pub(super) lone_piles: Option<Box<LonePiles>>,
    pub(super) growth: Growth,
    pub(super) search: Search,
    /// The quotient was quicker than the search, the last time that they took turns.
    pub(super) quotient_goes_first: bool,
}

impl Knowledge {
    pub(super) fn new(grundy: Grundy) -> Self {
        Self {
            lone_piles: LonePiles::of(&grundy.game).map(Box::new),
            grundy,
            tameness: Tameness::default(),
            growth: Growth::default(),
            search: Search::default(),
            quotient_goes_first: false,
        }
    }

    /// Whether the values decide who wins a position with no pile above `largest`.
    #[inline]
    pub(super) fn values_decide(
        &mut self,
        largest: u64,
        convention: Convention,
    ) -> Result<bool, Error> {
        Ok(convention == Convention::Normal || self.tameness.holds_to(largest, &mut self.grundy)?)
    }

    /// Refuses work that needs the values to decide, unless they do.
    pub(super) fn require_tame(
        &mut self,
        largest: u64,
        convention: Convention,
    ) -> Result<(), Error> {
        if self.values_decide(largest, convention)? { Ok(()) } else { Err(Error::NotTame) }
    }

    /// The quotient of an octal game, as far towards a period as it gets.
    pub(super) fn quotient(&mut self) -> Result<QuotientSummary, Error> {
        if !matches!(&self.grundy.game.0, Kind::Breaking(code) if code.is_octal()) {
            return Err(Error::NoPeriodTheorem);
        }
        self.growth.seek_period(&mut self.grundy)?;
        let summary =
            self.growth.quotient().map(|quotient| quotient.summary(self.growth.is_final()));
        Ok(summary.unwrap_or_default())
    }

    /// The period of who wins a single pile.
    pub(super) fn outcome_period(
        &mut self,
        convention: Convention,
    ) -> Result<Option<Period>, Error> {
        let game = &self.grundy.game;
        if convention == Convention::Misere && matches!(game.0, Kind::Breaking(_)) {
            // The piles up to a proved period stand for all.
            if !game.may_split() && self.grundy.period()?.is_none() {
                return Ok(None);
            }
            if !self.values_decide(u64::MAX, convention)? {
                self.growth.seek_period(&mut self.grundy)?;
                let period = self.growth.quotient().and_then(|quotient| quotient.outcome_period());
                return period.map(Some).ok_or(Error::NotTame);
            }
        }
        self.grundy.outcome_period(convention)
    }

    pub(super) fn memory(&self) -> usize {
        let lone_piles = self.lone_piles.as_ref().map_or(0, |table| table.memory());
        self.grundy.memory() + lone_piles + self.growth.memory() + self.search.memory()
    }
}
