//! A pile's Grundy value, by the cheapest exact method for the game. The choice is made here alone.

mod closed_form;
mod count;
mod nimber;
mod period;
pub(crate) mod prime;
mod table;
mod tabled;
#[cfg(test)]
mod tests;

pub use count::Count;
pub use nimber::Nimber;
pub use period::Period;
pub(crate) use table::Table;

use crate::error::Error;
use crate::game::Game;
use crate::interval::Interval;
use closed_form::ClosedForm;
use count::Tally;
use prime::{PrimeRule, VERIFIED_BOUND};
use tabled::Tabled;

/// What long work may cost, and who hears of it.
pub(crate) struct Limits {
    pub(crate) max_table: u64,
    /// Told the piles done and the piles in all.
    pub(crate) progress: Box<dyn FnMut(u64, u64) + Send + Sync>,
}

enum Method {
    Closed(ClosedForm),
    Prime(Box<PrimeRule>),
    Tabled(Box<Tabled>),
}

/// A game's Grundy function. Piles must be [prepared](Self::prepare) before they are asked about.
pub(crate) struct Grundy {
    pub(crate) game: Game,
    pub(crate) limits: Limits,
    method: Method,
}

impl Grundy {
    pub(crate) fn new(game: Game, limits: Limits) -> Self {
        let method = match ClosedForm::of(&game) {
            Some(form) => Method::Closed(form),
            None if game.is_prime_nim() => Method::Prime(Box::new(PrimeRule::new())),
            None => Method::Tabled(Box::new(Tabled::new())),
        };
        Self { game, limits, method }
    }

    /// Does whatever can fail, for all piles up to `pile`.
    #[inline]
    pub(crate) fn prepare(&mut self, pile: u64) -> Result<(), Error> {
        match &mut self.method {
            Method::Tabled(tabled) => tabled.prepare(&self.game, pile, &mut self.limits),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    pub(crate) fn value(&mut self, pile: u64) -> Nimber {
        Nimber(match &mut self.method {
            Method::Closed(form) => form.value(pile),
            Method::Prime(rule) => rule.value(pile).into(),
            Method::Tabled(tabled) => tabled.value(pile),
        })
    }

    /// Calls `visit` with the value of each of `piles`, none of which is above `largest`.
    #[inline(always)]
    pub(crate) fn for_each_value(
        &mut self,
        piles: &[u64],
        largest: u64,
        mut visit: impl FnMut(Nimber),
    ) {
        if let Method::Prime(rule) = &mut self.method
            && let Some(values) = rule.kept_for(piles.len(), largest)
        {
            return piles.iter().for_each(|&pile| visit(Nimber(values[pile as usize].into())));
        }
        piles.iter().for_each(|&pile| visit(self.value(pile)));
    }

    pub(crate) fn is_proved(&self, pile: u64) -> bool {
        pile <= VERIFIED_BOUND || !matches!(self.method, Method::Prime(_))
    }

    /// The largest take up to `most` that leaves `pile` with the value `target`.
    #[inline]
    pub(crate) fn largest_take(
        &mut self,
        pile: u64,
        Nimber(target): Nimber,
        most: u64,
    ) -> Option<u64> {
        let most = most.min(pile);
        match &mut self.method {
            Method::Closed(form) => form.largest_take(&self.game, pile, target, most),
            Method::Prime(rule) => rule.largest_take(pile, target, most),
            Method::Tabled(tabled) => tabled.largest_take(pile, target, most),
        }
    }

    /// No pile up to `pile` has a larger value.
    pub(crate) fn ceiling(&self, pile: u64) -> Nimber {
        Nimber(match &self.method {
            Method::Closed(form) => form.largest_to(pile),
            Method::Prime(_) => prime::classes::VALUES as u64 - 1,
            Method::Tabled(tabled) => tabled.largest(),
        })
    }

    pub(crate) fn values(&self, piles: Interval) -> Box<dyn Iterator<Item = (u64, Nimber)> + '_> {
        let each = piles.first..=piles.last;
        match &self.method {
            Method::Closed(form) => Box::new(each.map(|pile| (pile, Nimber(form.value(pile))))),
            Method::Prime(_) => Box::new(each.zip(prime::stream(piles).map(|v| Nimber(v.into())))),
            Method::Tabled(tabled) => Box::new(each.map(|pile| (pile, Nimber(tabled.value(pile))))),
        }
    }

    pub(crate) fn piles_with(
        &self,
        value: Nimber,
        piles: Interval,
    ) -> Box<dyn Iterator<Item = u64> + '_> {
        let Method::Closed(form) = &self.method else {
            return Box::new(
                self.values(piles).filter_map(move |(pile, v)| (v == value).then_some(pile)),
            );
        };
        let next =
            move |from: u64| form.next_with(value.0, from).filter(|&pile| pile <= piles.last);
        Box::new(std::iter::successors(next(piles.first), move |pile| next(pile.checked_add(1)?)))
    }

    pub(crate) fn counts(&mut self, piles: Interval) -> Box<dyn Iterator<Item = Count>> {
        match &self.method {
            _ if piles.first > piles.last => Box::new(std::iter::empty()),
            Method::Closed(form) => Box::new(form.counts(piles)),
            Method::Tabled(tabled) => Box::new(tabled.tally(piles).into_counts()),
            Method::Prime(_) => {
                let mut tally = Tally::default();
                for (pile, value) in (piles.first..=piles.last).zip(prime::stream(piles)) {
                    tally.add(pile, Nimber(value.into()), 1);
                    if pile.is_multiple_of(1 << 20) {
                        (self.limits.progress)(pile - piles.first, piles.last - piles.first);
                    }
                }
                Box::new(tally.into_counts())
            }
        }
    }

    pub(crate) fn period(&mut self) -> Result<Option<Period>, Error> {
        match &mut self.method {
            Method::Closed(form) => Ok(form.period(&self.game)),
            Method::Tabled(tabled) if self.game.is_finite() => {
                tabled.period(&self.game, &mut self.limits)
            }
            _ => Err(Error::EndlessTakes),
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.game.memory()
            + match &self.method {
                Method::Closed(_) => 0,
                Method::Prime(rule) => rule.memory(),
                Method::Tabled(tabled) => tabled.memory(),
            }
    }
}
