//! How a game's values repeat, by any method: proved, or only guessed.

use super::guess::Guess;
use super::method::{Grundy, Method};
use super::period::Period;
use super::recurrence::Recurrence;
use crate::error::{Error, Obstacle};
use crate::game::convention::Convention;
use crate::interval::Interval;
use crate::machine::memory;
use crate::machine::pacer::Pacer;

impl Grundy {
    pub(crate) fn period(&mut self) -> Result<Option<Period>, Error> {
        let unprovable = self.unprovable();
        let sought = match &mut self.method {
            Method::Closed(form, _) => return Ok(form.period()),
            Method::Prime(_) => return Err(unprovable),
            Method::Table(tables) => tables.values.period(&mut self.budget, unprovable)?,
        };
        self.period_obstacle = sought.err();
        Ok(sought.ok())
    }

    /// The period of who wins a single pile, where the values decide that.
    pub(crate) fn outcome_period(
        &mut self,
        convention: Convention,
    ) -> Result<Option<Period>, Error> {
        let unprovable = self.unprovable();
        let lost = convention.losing_value();
        let tables = match &mut self.method {
            Method::Closed(form, _) => return Ok(form.period_of(lost)),
            Method::Prime(_) => return Err(unprovable),
            Method::Table(tables) => tables,
        };
        let sought = if let Some(outcomes) = tables.outcomes(convention) {
            outcomes.period(&mut self.budget, unprovable)?
        } else {
            let of_values = tables.values.period(&mut self.budget, unprovable)?;
            of_values.map(|period| period.of_property(|pile| tables.values.value(pile) == lost))
        };
        self.period_obstacle = sought.err();
        Ok(sought.ok())
    }

    /// The error if no table can prove a period of this game.
    fn unprovable(&self) -> Error {
        if self.game.is_subtraction() { Error::EndlessTakes } else { Error::NoPeriodTheorem }
    }

    /// Whether the piles from `first` to `last` all have their values from a table's period.
    pub(crate) fn is_beyond_table(&self, first: u64, last: u64) -> bool {
        matches!(&self.method, Method::Table(tables) if tables.values.is_beyond_table(first, last))
    }

    /// An empty list with room for a term for each pile up to `last`, which must be within the limit.
    pub(crate) fn room_for_terms(&self, last: u64) -> Result<Vec<u64>, Error> {
        if last > self.budget.max_table {
            let obstacle = match &self.method {
                Method::Table(tables) => tables.values.too_long(last),
                Method::Closed(..) | Method::Prime(_) => Obstacle::needs_table(last),
            };
            return Err(self.budget.refusal(last, obstacle));
        }
        let mut terms = Vec::new();
        let reserved = memory::reserve(&mut terms, (last as usize).saturating_add(1));
        reserved.map_err(|_| Error::OutOfMemory { pile: last })?;
        Ok(terms)
    }

    fn values_to(&mut self, last: u64) -> Result<Vec<u64>, Error> {
        let mut values = self.room_for_terms(last)?;
        values.extend(self.values(Interval::new(0, last))?.map(|(_, value)| value.0));
        self.budget.check_time()?;
        Ok(values)
    }

    /// A pattern in the values of the piles up to `last`.
    pub(crate) fn guess(&mut self, last: u64) -> Result<Option<Guess>, Error> {
        Guess::of(&self.values_to(last)?).map_err(|_| Error::OutOfMemory { pile: last })
    }

    /// A recurrence in the values of the piles up to `last`.
    pub(crate) fn guess_recurrence(&mut self, last: u64) -> Result<Option<Recurrence>, Error> {
        let values = self.values_to(last)?;
        let found = Recurrence::of(&values, &mut Pacer::new(&mut |_| self.budget.go_on()));
        found.map_err(|interrupt| interrupt.before(last))
    }
}
