//! What can go wrong while a rule is worked out.

use crate::error::Interrupt;

/// Why a rule has an error at some pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleFault {
    MoreStones,
    Overflow,
    TooManyStones,
    DivisionByZero,
    NegativePower,
    NegativeRoot,
    EmptyList,
    LongList,
    HugePile,
}

impl RuleFault {
    pub(crate) fn at(self, pile: u64) -> Interrupt {
        Interrupt::Rule { pile, cause: self.cause() }
    }

    fn cause(self) -> &'static str {
        match self {
            Self::MoreStones => {
                "a move would leave more stones than there were, in piles that are not all smaller"
            }
            Self::Overflow => "a number overflows: it is too large to be worked with exactly",
            Self::TooManyStones => "the sum of the piles that a move leaves overflows 64 bits",
            Self::DivisionByZero => "it divides by 0",
            Self::NegativePower => "it raises a number to a negative power",
            Self::NegativeRoot => "it takes the square root of a negative number",
            Self::EmptyList => "it takes the min or max of nothing",
            Self::HugePile => {
                "a rule's piles must be smaller than that, unless they reach few others"
            }
            Self::LongList => "it walks a list of more than the limit of 10^9 members",
        }
    }
}
