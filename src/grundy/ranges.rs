//! Questions about a range of piles, by any method.

use super::count::Count;
use super::members::Members;
use super::method::Grundy;
use super::nimber::Nimber;
use super::prime;
use crate::error::Error;
use crate::game::convention::Convention;
use crate::interval::Interval;
use crate::machine::budget::Budget;

type Stream<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

impl Grundy {
    /// Works on the values of `piles`, or only on who wins them under the convention `outcomes`.
    /// Returns the last pile that is ready.
    pub(crate) fn advance(
        &mut self,
        piles: Interval,
        outcomes: Option<Convention>,
        budget: &mut Budget,
    ) -> Result<u64, Error> {
        let Self::Table(tables) = self else { return Ok(piles.last) };
        match outcomes {
            Some(convention) => {
                tables.for_outcomes(piles.last, convention, budget).0.advance(piles, budget)
            }
            None => tables.values.advance(piles, budget),
        }
    }

    /// No pile up to `pile` has a larger value.
    pub(crate) fn value_bound(&mut self, pile: u64, budget: &mut Budget) -> Result<Nimber, Error> {
        self.prepare(pile, budget)?;
        Ok(Nimber(match self {
            Self::Closed(form, _) => form.largest_to(pile),
            Self::Prime(_) => prime::classes::VALUES as u64 - 1,
            Self::Table(tables) => tables.values.value_bound(pile),
        }))
    }

    pub(crate) fn values(
        &mut self,
        piles: Interval,
        budget: &mut Budget,
    ) -> Result<Stream<'_, (u64, Nimber)>, Error> {
        self.prepare(piles.last, budget)?;
        let each = piles.first..=piles.last;
        Ok(match &*self {
            Self::Closed(form, _) => Box::new(each.map(|pile| (pile, Nimber(form.value(pile))))),
            Self::Prime(_) => {
                Box::new(each.zip(prime::stream(piles).map(|value| Nimber(value.into()))))
            }
            Self::Table(tables) => {
                Box::new(each.map(|pile| (pile, Nimber(tables.values.value(pile)))))
            }
        })
    }

    /// Those of `piles` that are [lost](Self::is_lost).
    pub(crate) fn losing_piles(
        &mut self,
        piles: Interval,
        convention: Convention,
        budget: &mut Budget,
    ) -> Result<Stream<'_, u64>, Error> {
        let value = convention.losing_value();
        Ok(match self {
            &mut Self::Closed(form, _) => {
                let next =
                    move |from| form.next_with(value, from).filter(|&pile| pile <= piles.last);
                let after = move |pile: &u64| next(pile.checked_add(1)?);
                Box::new(std::iter::successors(next(piles.first), after))
            }
            Self::Prime(_) => Box::new(prime::piles_with(value, piles)),
            Self::Table(tables) => {
                let (table, lost) = tables.for_outcomes(piles.last, convention, budget);
                table.prepare(piles.last, budget)?;
                let losing = table.piles_with(lost, piles);
                Box::new(losing.map_err(|_| Error::OutOfMemory { pile: piles.last })?)
            }
        })
    }

    /// One of the prepared `piles` that has `value`, each as likely as the others if `draw` is uniform.
    /// Prime Nim's cannot be counted, so a few piles are tried, and a rare value is often missed.
    #[inline]
    pub(crate) fn any_with(
        &mut self,
        Nimber(value): Nimber,
        piles: Interval,
        draw: impl FnMut(Interval) -> u64,
    ) -> Result<Option<u64>, Error> {
        Ok(match self {
            Self::Closed(form, _) => form.members(value).any_of(piles, draw),
            Self::Prime(prime) => prime.any_with(value, piles, draw),
            Self::Table(tables) => {
                let members = tables.values.members(value, piles.last);
                members.map_err(|_| Error::OutOfMemory { pile: piles.last })?.any_of(piles, draw)
            }
        })
    }

    pub(crate) fn counts(
        &mut self,
        piles: Interval,
        budget: &mut Budget,
    ) -> Result<Stream<'static, Count>, Error> {
        self.prepare(piles.last, budget)?;
        if piles.first > piles.last {
            return Ok(Box::new(std::iter::empty()));
        }
        let tally = match self {
            Self::Closed(form, _) => return Ok(Box::new(form.counts(piles))),
            Self::Prime(_) => prime::tally(piles, budget)?,
            Self::Table(tables) => {
                tables.values.tally(piles).map_err(|_| Error::OutOfMemory { pile: piles.last })?
            }
        };
        Ok(Box::new(tally.into_counts()))
    }
}
