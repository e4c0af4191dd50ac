//! Why a game was refused.

use super::readings::Readings;
use crate::machine::memory::OutOfMemory;
use crate::text::number::Flaw;

/// Why a game was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct GameError(pub(super) Cause);

impl GameError {
    /// Whether the game may be sound, but took too long to set up.
    pub fn is_timeout(&self) -> bool {
        self.0 == Cause::TimedOut
    }

    /// Whether the text does spell a game, but may mean another.
    pub(crate) fn has_two_readings(&self) -> bool {
        matches!(self.0, Cause::TwoReadings(_) | Cause::Compound(..))
    }
}

/// The strings are quoted pieces of the spelling.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("the game has no takes")]
    Empty,
    #[error("the game has no takes: its no- parts except every amount that was tried")]
    AllExcepted,
    #[error("a take of 0 is not allowed, since play would never end")]
    Zero,
    #[error("the take {0} {1}")]
    Take(String, Flaw),
    #[error("{0} is no take; write a range with two dots, as in {1}")]
    Dash(String, String),
    #[error("the range {0} has no start; write it as in 1..10 or 3..")]
    NoStart(String),
    #[error("{0} is followed by a space and {1}; write a range without spaces, as in 1..10")]
    SpacedRange(String, String),
    #[error("the range {0} is reversed, so it is empty")]
    Reversed(String),
    #[error("{0} needs a base of 2 or more and nothing after it, as in powers-of-2")]
    Base(String),
    #[error("{0} must be moved by a whole number up to 10^9, as in prime-1")]
    Offset(String),
    #[error("a game may have {0} moved sets at most")]
    TooManyMoved(usize),
    #[error("unknown game {0}; did you mean '{1}'?")]
    Misspelt(String, &'static str),
    #[error(
        "unknown game {0}; give a name such as prime or kayles, takes such as 2,5,7, or a rule such as 'take 1..n/2'"
    )]
    Unknown(String),
    #[error(
        "{0} is out of scope: its moves change more than one pile, unlike those of classic, fibonacci or kayles"
    )]
    SeveralPiles(String),
    #[error("{0} depends on the pile, so it needs a rule: write {1}")]
    NoVerb(String, String),
    #[error("a rule goes on after {0}; put all of it in quotes, as in -g 'take 1..n/2'")]
    BareVerb(String),
    #[error("the rule cannot be read at the » in {0}: {1}")]
    Rule(String, String),
    #[error("a rule may have {0} characters at most")]
    LongRule(usize),
    #[error("{0} is no part of a game; for misere play use --misere, or a record's 'misere'")]
    Misere(String),
    #[error(
        "{0} beside {1} may name another game, which is not solved here; for the takes of both, put a comma between them"
    )]
    Compound(String, String),
    #[error("{0}: a file of takes can only be the whole of --game on the command line")]
    File(String),
    #[error("{0} is no set of takes, so it cannot be joined with others")]
    NotAlone(String),
    #[error("{0} is no octal code: its digits go from 0 to 7, and there are {1} at most")]
    Octal(String, usize),
    #[error(
        "{0} looks like an octal code with a decimal comma; write {1}, for no take starts with 0"
    )]
    DecimalComma(String, String),
    #[error("{0}")]
    TwoReadings(Box<Readings>),
    #[error("there is not enough memory for the game's takes")]
    Memory,
    #[error("the time ran out while the game was being set up; raise --timeout to allow more")]
    TimedOut,
}

impl From<OutOfMemory> for Cause {
    fn from(_: OutOfMemory) -> Self {
        Self::Memory
    }
}

impl From<Readings> for Cause {
    fn from(readings: Readings) -> Self {
        Self::TwoReadings(readings.into())
    }
}
