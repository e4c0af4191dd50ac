//! Who wins a position that the values decide, and by which moves.

use super::context::Context;
use super::outcome::Outcome;
use super::position::is_lone;
use super::sum::Sum;
use crate::error::Error;
use crate::game::Move;
use crate::game::convention::Convention;
use crate::grundy::nimber::Nimber;
use crate::machine::memory;

/// Who wins, with no more work than that needs. `values` is a buffer.
#[inline]
pub(super) fn outcome(
    piles: &[u64],
    largest: u64,
    convention: Convention,
    values: &mut Vec<Nimber>,
    context: &mut Context,
) -> Result<Outcome, Error> {
    let proved = context.grundy.is_proved(largest);
    // Who wins one pile can be far cheaper to find than its value.
    if is_lone(piles) {
        let first_player_wins =
            !context.grundy.is_lost(largest, convention, &mut context.budget)?;
        return Ok(Outcome { first_player_wins, proved, winner_proved: true });
    }
    if !proved {
        return Ok(Valued::new(piles, largest, convention, values, context)?.outcome(context));
    }
    // Keeping no list of the values saves a sixth of the time of a huge position.
    let mut sum = Sum::new(convention);
    context
        .grundy
        .for_each_value(piles, largest, &mut context.budget, |value| sum = sum.plus(value))?;
    Ok(Outcome::proved(sum.wins()))
}

/// A position with the values of its piles.
#[derive(Clone, Copy)]
pub(super) struct Valued<'a> {
    pub(super) piles: &'a [u64],
    pub(super) largest: u64,
    pub(super) values: &'a [Nimber],
    pub(super) sum: Sum,
}

impl<'a> Valued<'a> {
    /// `values` is a buffer, to be kept from one position to the next.
    #[inline(always)]
    pub(super) fn new(
        piles: &'a [u64],
        largest: u64,
        convention: Convention,
        values: &'a mut Vec<Nimber>,
        context: &mut Context,
    ) -> Result<Self, Error> {
        values.clear();
        if values.capacity() < piles.len() {
            memory::reserve(values, piles.len())
                .map_err(|_| Error::OutOfMemory { pile: largest })?;
        }
        let mut sum = Sum::new(convention);
        context.grundy.for_each_value(piles, largest, &mut context.budget, |value| {
            sum = sum.plus(value);
            values.push(value);
        })?;
        Ok(Self { piles, largest, values, sum })
    }

    #[inline]
    pub(super) fn outcome(&self, context: &Context) -> Outcome {
        let proved = context.grundy.is_proved(self.largest);
        let winner_proved = proved || self.is_winner_proved(context);
        Outcome { first_player_wins: self.sum.wins(), proved, winner_proved }
    }

    /// Of a pile above the verified bound, it is still proved whether its value is 0, 1 or more.
    /// And in normal play two equal piles cancel, whatever their value is.
    fn is_winner_proved(&self, context: &Context) -> bool {
        let piles = self.piles.iter().copied().zip(self.values.iter().copied());
        // Without the memory to find out, the winner counts as not proved.
        let Ok(mut doubtful) =
            memory::collect(piles.filter(|&(pile, _)| !context.grundy.is_proved(pile)))
        else {
            return false;
        };
        doubtful.sort_unstable();
        let cancels = self.sum.convention == Convention::Normal;
        let left = doubtful.chunk_by(|a, b| cancels && a == b).filter(|equal| equal.len() % 2 == 1);
        self.sum.is_decided_without(left.map(|equal| equal[0].1))
    }

    /// The value that pile `index` must be given for the opponent to lose.
    #[inline]
    fn target(&self, index: usize) -> Nimber {
        self.sum.minus(self.values[index]).losing_complement()
    }

    /// The first winning move in the first pile whose value can be lowered to win.
    #[inline(always)]
    pub(super) fn best_move(&self, context: &mut Context) -> Result<Option<Move>, Error> {
        if !self.sum.wins() {
            return Ok(None);
        }
        // A smaller value can always be reached. Only misère play can need a larger one.
        let to_lower = (0..self.piles.len()).find(|&index| self.target(index) < self.values[index]);
        for index in to_lower.unwrap_or(0)..self.piles.len() {
            if let Some(found) = self.winning_move(index, None, context)? {
                return Ok(Some(found.at(index)));
            }
        }
        Ok(None)
    }

    /// The first winning move in pile `index`, or the next one `after` another.
    #[inline(always)]
    pub(super) fn winning_move(
        &self,
        index: usize,
        after: Option<Move>,
        context: &mut Context,
    ) -> Result<Option<Move>, Error> {
        context.move_to(self.piles[index], self.target(index), after)
    }
}
