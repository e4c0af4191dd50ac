//! The theory of a sum of piles: who wins it, and what a winning move must do.

use crate::game::convention::Convention;
use crate::grundy::nimber::Nimber;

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
