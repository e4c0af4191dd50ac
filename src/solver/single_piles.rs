//! Who wins each pile of a range, as a position of one pile.

use super::judge::Judge;
use super::knowledge::Knowledge;
use super::position::After;
use crate::error::Error;
use crate::game::convention::Convention;
use crate::interval::Interval;
use crate::machine::memory;

/// Under a search, each step adds 1/64 to the piles that are ready.
const SEARCHED_SHARE: u64 = 64;

impl Knowledge {
    /// As in [`Solver::advance`](super::Solver::advance).
    pub(super) fn advance(
        &mut self,
        piles: Interval,
        outcomes: Option<Convention>,
    ) -> Result<u64, Error> {
        let ready = self.grundy.advance(piles, outcomes)?;
        let convention = outcomes.unwrap_or_default();
        if self.values_decide(ready, convention)? {
            return Ok(ready);
        }
        if let Some(table) = &mut self.lone_piles {
            return table.advance(piles, &mut self.grundy.limits);
        }
        let next = ready.min(piles.first.saturating_add(piles.first / SEARCHED_SHARE));
        // Choosing the judge takes the quotient further, if a search will not do.
        Judge::choose(self, &[next], next, convention)?;
        Ok(self.growth.covering(next).map_or(next, |quotient| quotient.last_pile().min(piles.last)))
    }

    pub(super) fn losing_piles(
        &mut self,
        piles: Interval,
        convention: Convention,
    ) -> Result<Box<dyn Iterator<Item = u64> + '_>, Error> {
        let judge = Judge::choose(self, &[piles.last], piles.last, convention)?;
        if judge == Judge::Search {
            return Ok(Box::new(self.search_each(piles)?.into_iter()));
        }
        match (judge, &mut self.lone_piles, self.growth.quotient()) {
            (Judge::LonePile, Some(table), _) => {
                Ok(Box::new(table.losing_piles(piles, &mut self.grundy.limits)?))
            }
            (Judge::Quotient, _, Some(quotient)) => Ok(Box::new(quotient.losing_piles(piles))),
            _ => self.grundy.losing_piles(piles, convention),
        }
    }

    fn search_each(&mut self, piles: Interval) -> Result<Vec<u64>, Error> {
        let mut losing = Vec::new();
        for pile in piles.first..=piles.last {
            let position = [pile];
            let position = After::no_move(&position);
            if !Judge::without_values(self, position)?.wins_without_values(self, position)? {
                memory::push(&mut losing, pile).map_err(|_| Error::OutOfMemory { pile })?;
            }
        }
        Ok(losing)
    }
}
