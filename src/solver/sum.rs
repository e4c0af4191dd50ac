//! The theory of a sum of piles: who wins it, and what a winning move must do.

use crate::game::convention::Convention;
use crate::grundy::nimber::Nimber;

/// The verdict on a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether the player to move wins with perfect play.
    pub first_player_wins: bool,
    /// The XOR of the piles' values.
    pub nim_sum: Nimber,
    /// False only for Prime Nim with a pile above [`VERIFIED_BOUND`](crate::VERIFIED_BOUND).
    pub proved: bool,
    /// Whether [`Self::first_player_wins`] is proved, even if the values are not. It is for every
    /// position of one pile.
    pub winner_proved: bool,
}

/// An [`Outcome`] without the nim-sum, which can cost far more to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the player to move wins with perfect play.
    pub first_player_wins: bool,
    /// As in [`Outcome::proved`].
    pub proved: bool,
    /// As in [`Outcome::winner_proved`].
    pub winner_proved: bool,
}

impl From<Outcome> for Verdict {
    fn from(Outcome { first_player_wins, proved, winner_proved, .. }: Outcome) -> Self {
        Self { first_player_wins, proved, winner_proved }
    }
}

/// All that the theory needs to know of a position. In misère play it holds for tame games only.
#[derive(Clone, Copy)]
pub(super) struct Sum {
    pub(super) nim_sum: Nimber,
    /// How many piles have a value of 2 or more.
    pub(super) large: usize,
    pub(super) convention: Convention,
}

impl Sum {
    /// The sum of no piles.
    pub(super) fn new(convention: Convention) -> Self {
        Self { nim_sum: Nimber(0), large: 0, convention }
    }

    #[inline]
    pub(super) fn plus(self, value: Nimber) -> Self {
        Self { nim_sum: self.nim_sum ^ value, large: self.large + usize::from(value.0 > 1), ..self }
    }

    #[inline]
    pub(super) fn minus(self, value: Nimber) -> Self {
        Self { nim_sum: self.nim_sum ^ value, large: self.large - usize::from(value.0 > 1), ..self }
    }

    /// The one value that another pile must have for the player to move to lose. It cancels the
    /// nim-sum; but in misère play, once no value is above 1, it brings the nim-sum to 1.
    #[inline]
    pub(super) fn losing_complement(self) -> Nimber {
        let losing_sum = if self.large == 0 { self.convention.losing_value() } else { 0 };
        self.nim_sum ^ Nimber(losing_sum)
    }

    #[inline]
    pub(super) fn wins(self) -> bool {
        self.losing_complement() != Nimber(0)
    }

    #[inline]
    pub(super) fn outcome(self, proved: bool) -> Outcome {
        Outcome {
            first_player_wins: self.wins(),
            nim_sum: self.nim_sum,
            proved,
            winner_proved: proved,
        }
    }

    /// Whether the winner stays the same whatever the `doubtful` ones among the values really are.
    /// Of each it is known only whether it is 0, 1 or more.
    pub(super) fn is_decided_without(self, doubtful: impl Iterator<Item = Nimber>) -> bool {
        let mut large = doubtful.filter(|value| value.0 > 1);
        match (large.next(), large.next()) {
            (None, _) => true,
            // The other piles cannot cancel it.
            (Some(value), None) => self.minus(value).nim_sum.0 <= 1,
            (Some(_), Some(_)) => false,
        }
    }
}
