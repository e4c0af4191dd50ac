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
        Interrupt::Rule { pile, cause: self.cause(), counts_up: self == Self::MoreStones }
    }

    /// Whether `cause` is only a limit of our arithmetic, so that the game itself may be sound.
    pub(crate) fn is_our_limit(cause: &str) -> bool {
        let limits = [Self::Overflow, Self::TooManyStones, Self::LongList, Self::HugePile];
        limits.iter().any(|limit| limit.cause() == cause)
    }

    fn cause(self) -> &'static str {
        match self {
            Self::MoreStones => {
                "a move leaves more stones than it started with, so the game might never end"
            }
            Self::Overflow => "a number overflows, so it cannot be worked out exactly",
            Self::TooManyStones => "the sum of the piles that a move leaves overflows 64 bits",
            Self::DivisionByZero => "it divides by 0",
            Self::NegativePower => "it raises a number to a negative power",
            Self::NegativeRoot => "it takes the square root of a negative number",
            Self::EmptyList => "it takes the min or max of nothing",
            Self::HugePile => "that pile is too large for a game given by a rule",
            Self::LongList => "one of its lists is longer than the limit of 10^9 numbers",
        }
    }
}
