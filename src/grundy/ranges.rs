//! Questions about a range of piles, by any method.

use super::count::Count;
use super::method::{Grundy, Method};
use super::nimber::Nimber;
use super::prime;
use crate::error::{Error, Interrupt};
use crate::game::convention::Convention;
use crate::interval::Interval;

type Stream<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

impl Grundy {
    /// No pile up to `pile` has a larger value.
    pub(crate) fn value_bound(&mut self, pile: u64) -> Result<Nimber, Error> {
        self.prepare(pile)?;
        Ok(Nimber(match &self.method {
            Method::Closed(form, _) => form.largest_to(pile),
            Method::Prime(_) => prime::classes::VALUES as u64 - 1,
            Method::Table(tables) => tables.values.value_bound(pile),
        }))
    }

    pub(crate) fn values(&mut self, piles: Interval) -> Result<Stream<'_, (u64, Nimber)>, Error> {
        self.prepare(piles.last)?;
        let each = piles.first..=piles.last;
        Ok(match &self.method {
            Method::Closed(form, _) => Box::new(each.map(|pile| (pile, Nimber(form.value(pile))))),
            Method::Prime(_) => {
                Box::new(each.zip(prime::stream(piles).map(|value| Nimber(value.into()))))
            }
            Method::Table(tables) => {
                Box::new(each.map(|pile| (pile, Nimber(tables.values.value(pile)))))
            }
        })
    }

    /// Those of `piles` that are [lost](Self::is_lost).
    pub(crate) fn losing_piles(
        &mut self,
        piles: Interval,
        convention: Convention,
    ) -> Result<Stream<'_, u64>, Error> {
        let value = convention.losing_value();
        Ok(match &mut self.method {
            &mut Method::Closed(form, _) => {
                let next =
                    move |from| form.next_with(value, from).filter(|&pile| pile <= piles.last);
                let after = move |pile: &u64| next(pile.checked_add(1)?);
                Box::new(std::iter::successors(next(piles.first), after))
            }
            Method::Prime(_) => Box::new(prime::piles_with(value, piles)),
            Method::Table(tables) => {
                let (table, lost) = tables.for_outcomes(piles.last, convention, &self.budget);
                table.prepare(piles.last, &mut self.budget)?;
                let losing = table.piles_with(lost, piles);
                Box::new(losing.map_err(|_| Error::OutOfMemory { pile: piles.last })?)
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
            Method::Table(tables) => {
                let first = tables.values.first_with(value, piles);
                first.map_err(|_| Error::OutOfMemory { pile: piles.last })
            }
        }
    }

    pub(crate) fn counts(&mut self, piles: Interval) -> Result<Stream<'static, Count>, Error> {
        self.prepare(piles.last)?;
        if piles.first > piles.last {
            return Ok(Box::new(std::iter::empty()));
        }
        let tally = match &self.method {
            Method::Closed(form, _) => return Ok(Box::new(form.counts(piles))),
            Method::Prime(_) => prime::tally(piles, &mut self.budget),
            Method::Table(tables) => tables.values.tally(piles).map_err(Interrupt::from),
        };
        Ok(Box::new(tally.map_err(|interrupt| interrupt.before(piles.last))?.into_counts()))
    }
}
