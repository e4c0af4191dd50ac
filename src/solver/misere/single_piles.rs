//! Who wins each pile of a range as a position of one pile, and the period of that.

use super::judge::Judge;
use super::quotient::QuotientSummary;
use crate::error::Error;
use crate::game::Kind;
use crate::game::convention::Convention;
use crate::grundy::period::Period;
use crate::interval::Interval;
use crate::machine::memory;
use crate::solver::context::Context;
use crate::solver::outcome::Method;

/// Under a search, each step adds 1/64 to the piles that are ready.
const SEARCHED_SHARE: u64 = 64;

impl Judge {
    /// Does a stage of the work on `piles`, and returns the last that is ready. The values are ready
    /// up to `with_values`.
    pub(crate) fn advance(
        &mut self,
        piles: Interval,
        with_values: u64,
        context: &mut Context,
    ) -> Result<u64, Error> {
        if let Some(table) = &mut self.lone_piles {
            return table.advance(piles, None, &mut context.budget);
        }
        let next = with_values.min(piles.first.saturating_add(piles.first / SEARCHED_SHARE));
        // A ruling takes the quotient further, if a search will not do.
        self.rule(&[next], context)?;
        Ok(self.growth.covering(next).map_or(next, |quotient| quotient.last_pile().min(piles.last)))
    }

    /// Those of `piles` that are lost alone, whether the values decide that or not.
    pub(crate) fn losing_piles<'a>(
        &'a mut self,
        piles: Interval,
        convention: Convention,
        context: &'a mut Context,
    ) -> Result<Box<dyn Iterator<Item = u64> + 'a>, Error> {
        if !self.is_needed(piles.last, convention, context)? {
            return context.grundy.losing_piles(piles, convention, &mut context.budget);
        }
        if self.lone_piles.is_none() && self.rule(&[piles.last], context)?.method == Method::Search
        {
            return Ok(Box::new(self.search_each(piles, context)?.into_iter()));
        }
        if let Some(table) = &mut self.lone_piles {
            return table.losing_piles(piles, Convention::Normal, &mut context.budget);
        }
        let quotient = self.growth.quotient().into_iter();
        Ok(Box::new(quotient.flat_map(move |quotient| quotient.losing_piles(piles))))
    }

    fn search_each(&mut self, piles: Interval, context: &mut Context) -> Result<Vec<u64>, Error> {
        let mut losing = Vec::new();
        for pile in piles.first..=piles.last {
            if !self.rule(&[pile], context)?.wins {
                memory::push(&mut losing, pile).map_err(|_| Error::OutOfMemory { pile })?;
            }
        }
        Ok(losing)
    }

    /// The quotient of an octal game, as far towards a period as it gets.
    pub(crate) fn quotient(&mut self, context: &mut Context) -> Result<QuotientSummary, Error> {
        context.game.largest_octal_take().ok_or(Error::NoPeriodTheorem)?;
        self.growth.seek_period(context)?;
        let summary =
            self.growth.quotient().map(|quotient| quotient.summary(self.growth.is_final()));
        Ok(summary.unwrap_or_default())
    }

    /// The period of who wins a single pile in misère play.
    pub(crate) fn outcome_period(
        &mut self,
        context: &mut Context,
    ) -> Result<Option<Period>, Error> {
        if matches!(context.game.0, Kind::Breaking(_)) {
            // The piles up to a proved period stand for all.
            if !context.game.may_split()
                && context.grundy.period(None, &mut context.budget)?.is_none()
            {
                return Ok(None);
            }
            if self.is_needed(u64::MAX, Convention::Misere, context)? {
                self.growth.seek_period(context)?;
                let period = self.growth.quotient().and_then(|quotient| quotient.outcome_period());
                return period.map(Some).ok_or(Error::NotTame);
            }
        }
        context.grundy.period(Some(Convention::Misere), &mut context.budget)
    }
}
