//! All that has been found out about one game, and is kept from position to position.

use super::misere::search::Search;
use super::misere::tame::Tameness;
use crate::error::Error;
use crate::game::convention::Convention;
use crate::game::{Kind, Move};
use crate::grundy::method::Grundy;
use crate::grundy::period::Period;

pub(super) struct Knowledge {
    pub(super) grundy: Grundy,
    tameness: Tameness,
    search: Search,
}

impl Knowledge {
    pub(super) fn new(grundy: Grundy) -> Self {
        Self { grundy, tameness: Tameness::default(), search: Search::default() }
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

    /// Whether the player to move wins misère play of `piles`, after `made` if that is given.
    pub(super) fn search(&mut self, piles: &[u64], made: Option<Move>) -> Result<bool, Error> {
        self.search.wins(piles, made, &mut self.grundy.options, &mut self.grundy.limits)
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
            self.require_tame(u64::MAX, convention)?;
        }
        self.grundy.outcome_period(convention)
    }

    pub(super) fn memory(&self) -> usize {
        self.grundy.memory() + self.search.memory()
    }
}
