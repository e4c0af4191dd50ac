//! How a game's values repeat, by any method: proved, or only guessed.

use super::guess::Guess;
use super::method::{Grundy, Method};
use super::period::Period;
use crate::error::Error;
use crate::game::convention::Convention;
use crate::interval::Interval;
use crate::machine::memory;

impl Grundy {
    pub(crate) fn period(&mut self) -> Result<Option<Period>, Error> {
        let unprovable = self.unprovable();
        match &mut self.method {
            Method::Closed(form, _) => Ok(form.period()),
            Method::Prime(_) => Err(unprovable),
            Method::Table(tables) => tables.values.period(&mut self.limits, unprovable),
        }
    }

    /// The period of who wins a single pile, where the values decide that.
    pub(crate) fn outcome_period(
        &mut self,
        convention: Convention,
    ) -> Result<Option<Period>, Error> {
        let unprovable = self.unprovable();
        let lost = convention.losing_value();
        match &mut self.method {
            Method::Closed(form, _) => Ok(form.period_of(lost)),
            Method::Prime(_) => Err(unprovable),
            Method::Table(tables) => {
                if let Some(outcomes) = tables.outcomes(convention) {
                    return outcomes.period(&mut self.limits, unprovable);
                }
                let period = tables.values.period(&mut self.limits, unprovable)?;
                let is_lost = |pile| tables.values.value(pile) == lost;
                Ok(period.map(|period| period.of_property(is_lost)))
            }
        }
    }

    /// The error if no table can prove a period of this game.
    fn unprovable(&self) -> Error {
        if self.game.is_subtraction() { Error::EndlessTakes } else { Error::NoPeriodTheorem }
    }

    /// Whether the piles from `first` to `last` all have their values from a table's period.
    pub(crate) fn is_beyond_table(&self, first: u64, last: u64) -> bool {
        matches!(&self.method, Method::Table(tables) if tables.values.is_beyond_table(first, last))
    }

    /// A pattern in the values of the piles up to `last`.
    pub(crate) fn guess(&mut self, last: u64) -> Result<Option<Guess>, Error> {
        let max_table = self.limits.max_table;
        if last > max_table {
            return Err(Error::PastMaxTable {
                pile: last,
                max_table,
                finite: false,
                reaches_too_many: false,
                is_hopeless: false,
            });
        }
        let too_large = |_| Error::OutOfMemory { pile: last };
        let mut values = Vec::new();
        memory::reserve(&mut values, (last as usize).saturating_add(1)).map_err(too_large)?;
        values.extend(self.values(Interval::new(0, last))?.map(|(_, value)| value.0));
        self.limits.check_time()?;
        Guess::of(&values).map_err(too_large)
    }
}
