//! The value of any pile by a pattern that was only seen in a table. Nothing here is proved.

use super::guess::Guess;
use super::method::{Grundy, Method};
use super::nimber::Nimber;
use super::recurrence::Recurrence;
use crate::error::Error;

/// What the piles up to `last` have shown. It is kept, since a batch asks again and again.
pub(super) struct Extrapolation {
    last: u64,
    pattern: Option<Pattern>,
}

enum Pattern {
    Period(Guess),
    Recurrence(Recurrence),
}

impl Grundy {
    /// Whether the game has neither a formula nor a period that the budget can prove, and is not Prime Nim.
    pub(crate) fn needs_guess(&mut self) -> Result<bool, Error> {
        if !matches!(self.method, Method::Table(_)) {
            return Ok(false);
        }
        match self.period() {
            Err(Error::EndlessTakes | Error::NoPeriodTheorem) => Ok(true),
            sought => sought.map(|period| period.is_none()),
        }
    }

    /// The value of `pile`: from the table up to `last`, and beyond that from the pattern of that table.
    pub(crate) fn extrapolate(&mut self, pile: u64, last: u64) -> Result<Nimber, Error> {
        if self.extrapolation.as_ref().is_none_or(|known| known.last != last) {
            self.extrapolation = Some(Extrapolation { last, pattern: self.pattern(last)? });
        }
        if pile <= last {
            return Ok(self.value(pile));
        }
        let (smaller, rise) =
            match self.extrapolation.as_ref().and_then(|known| known.pattern.as_ref()) {
                Some(Pattern::Period(guess)) => guess.reduce(pile),
                Some(Pattern::Recurrence(recurrence)) => recurrence.reduce(pile, last),
                None => return Err(Error::NoPattern { last }),
            };
        let value = i128::from(self.value(smaller).0) + rise;
        value.try_into().map(Nimber).map_err(|_| Error::GuessOutOfRange { pile })
    }

    fn pattern(&mut self, last: u64) -> Result<Option<Pattern>, Error> {
        if let Some(guess) = self.guess(last)? {
            return Ok(Some(Pattern::Period(guess)));
        }
        Ok(self.guess_recurrence(last)?.map(Pattern::Recurrence))
    }
}
