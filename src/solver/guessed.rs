//! Who wins a position whose values rest on a guess.

use super::outcome::Outcome;
use super::position::largest;
use crate::error::Error;
use crate::grundy::method::Grundy;
use crate::grundy::nimber::Nimber;
use crate::machine::memory;

/// An answer in normal play that is not proved, and has no move.
/// [`Solver::solve_by_guess`](crate::Solver::solve_by_guess) makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guessed<'a> {
    /// Who wins, if the pattern goes on.
    pub outcome: Outcome,
    /// Each pile's value.
    pub values: &'a [Nimber],
    /// The XOR of those.
    pub nim_sum: Nimber,
}

impl<'a> Guessed<'a> {
    /// `None` if no guess is needed. `values` is a buffer.
    pub(super) fn new(
        piles: &[u64],
        last: u64,
        values: &'a mut Vec<Nimber>,
        grundy: &mut Grundy,
    ) -> Result<Option<Self>, Error> {
        let largest = largest(piles);
        if largest <= last || !grundy.needs_guess()? {
            return Ok(None);
        }
        values.clear();
        memory::reserve(values, piles.len()).map_err(|_| Error::OutOfMemory { pile: largest })?;
        for &pile in piles {
            values.push(grundy.extrapolate(pile, last)?);
        }
        grundy.budget.check_time()?;
        let nim_sum = values.iter().fold(Nimber(0), |sum, &value| sum ^ value);
        let outcome = Outcome {
            first_player_wins: nim_sum != Nimber(0),
            proved: false,
            winner_proved: false,
        };
        Ok(Some(Self { outcome, values, nim_sum }))
    }
}
