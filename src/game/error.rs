//! Why a game was refused.

use std::fmt;

use super::readings::Readings;
use crate::machine::memory::OutOfMemory;
use crate::text::number::Flaw;
use crate::text::problem::{Hint, Problem};
use crate::text::quote::quote;

/// Why a game was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct GameError(pub(super) Cause);

impl GameError {
    /// The hint for a game whose moves add stones.
    pub const COUNTING_UP: &str = "to count up to a target, let the pile be the distance left; see 'Games that count up' in docs/recipes.md";

    /// Whether the game may be sound, but took too long to set up.
    pub fn is_timeout(&self) -> bool {
        self.0 == Cause::TimedOut
    }

    /// Whether the text does spell a game, but may mean another.
    pub(crate) fn has_two_readings(&self) -> bool {
        matches!(self.0, Cause::TwoReadings(_) | Cause::Compound(..))
    }

    /// Whether the text may be any label, such as `Friday night`.
    pub(crate) fn may_be_label(&self) -> bool {
        use Cause::*;
        matches!(self.0, Unknown(_) | Misspelt(..) | Dash(..) | Take(_, Flaw::Malformed))
    }

    /// The cause and the hints, for a game that stands in a file.
    pub fn problem(&self) -> Problem {
        self.0.problem(|hint, spelling| hint.step(format!("write the game as '{spelling}'")))
    }

    /// The same, where `offer` completes each hint that has another spelling of the game.
    pub fn problem_with(&self, offer: impl Fn(Hint, &str) -> Hint) -> Problem {
        self.0.problem(offer)
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problem().fmt(f)
    }
}

/// Unless a variant says otherwise, its strings are quoted pieces of the spelling.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("the game has no takes")]
    Empty,
    #[error(
        "the game has no takes among the amounts that were tried, since its exclusions remove them all"
    )]
    AllExcepted,
    #[error("a take of 0 is not allowed, since play would never end")]
    Zero,
    /// With the take as it was written.
    #[error("the take {} {}", quote(.0), .1)]
    Take(String, Flaw),
    /// With the range that may be meant.
    #[error("{0} is not a number or a range")]
    Dash(String, String),
    #[error("the range {0} has no start")]
    NoStart(String),
    #[error("there is a space between {0} and {1}, so it is unclear where the range ends")]
    SpacedRange(String, String),
    #[error("the range {0} is reversed, so it is empty")]
    Reversed(String),
    #[error("{0} must end in a base of 2 or more, as in powers-of-2")]
    Base(String),
    #[error("{0} must shift the set by a whole number up to 10^9, as in prime-1")]
    Offset(String),
    #[error("a game may have at most {0} shifted sets such as prime-1")]
    TooManyMoved(usize),
    #[error("unknown game {0}")]
    Misspelt(String, &'static str),
    #[error("unknown game {0}")]
    Unknown(String),
    #[error("{0} cannot start a rule, since every move must make the pile smaller")]
    Adds(String),
    #[error("{0} cannot be solved here, since its moves change more than one pile")]
    SeveralPiles(String),
    /// With the rule that is meant.
    #[error("{0} depends on the pile n, so it must be a rule that starts with 'take' or 'leave'")]
    NoVerb(String, String),
    #[error("the rule has nothing after {0}")]
    BareVerb(String),
    #[error("the rule cannot be read at the » in {}: {}", .0, .1.cause)]
    Rule(String, Problem),
    #[error("a rule may have at most {0} characters")]
    LongRule(usize),
    #[error("{0} cannot be part of the game's name")]
    Misere(String),
    #[error("{0} followed by {1} looks like the name of a game that primenim does not know")]
    Compound(String, String),
    #[error("a file of takes, such as {0}, works only as the whole value of --game")]
    File(String),
    #[error("{0} is not a set of takes, so it cannot be combined with other takes")]
    NotAlone(String),
    #[error("{0} is not an octal code, which has up to {1} digits from 0 to 7")]
    Octal(String, usize),
    /// With the code that is meant.
    #[error("{0} looks like an octal code with a decimal comma, since no take starts with 0")]
    DecimalComma(String, String),
    #[error("{}", .0.doubt)]
    TwoReadings(Box<Readings>),
    #[error("there is not enough memory for the game's takes")]
    Memory,
    #[error("the time ran out while the game was being set up")]
    TimedOut,
}

impl Cause {
    fn problem(&self, offer: impl Fn(Hint, &str) -> Hint) -> Problem {
        let problem = Problem::new(self.to_string());
        let hint: Hint = match self {
            Self::TwoReadings(readings) => {
                let on_minus =
                    [GameError::COUNTING_UP, "to remove stones, write the take without a minus"];
                let on_minus = on_minus.into_iter().filter(|_| readings.counts_up).map(Hint::from);
                return problem.with_hints(on_minus).with_hints(readings.hints(offer));
            }
            Self::Rule(_, flaw) => return problem.with_hints(flaw.hints.clone()),
            Self::Take(_, Flaw::Negative) | Self::Adds(_) => GameError::COUNTING_UP.into(),
            Self::Take(take, flaw) => return problem.with_hints(flaw.about(take).hints),
            Self::NoVerb(_, rule) => offer(Hint::to("take those amounts"), rule),
            Self::DecimalComma(_, code) => offer(Hint::to("play the octal game"), code),
            Self::Dash(_, range) => format!("write a range with two dots, as in {range}").into(),
            Self::Misspelt(_, name) => format!("did you mean '{name}'?").into(),
            Self::NoStart(_) | Self::SpacedRange(..) | Self::Reversed(_) => {
                "write a range from low to high and without spaces, as in 1..10, or 3.. for 3 or more".into()
            }
            Self::Zero => "leave out the 0, or start the range at 1".into(),
            Self::Empty | Self::Unknown(_) => {
                "a game is a name such as prime or kayles, takes such as 2,5,7, or a rule such as 'take 1..n/2'".into()
            }
            Self::SeveralPiles(_) => "only games whose moves change one pile work, such as classic, fibonacci or kayles".into(),
            Self::BareVerb(_) => "put the whole rule in quotes, as in -g 'take 1..n/2'".into(),
            Self::Misere(_) => "remove that word, and pass --misere or give the record a \"misere\" field".into(),
            Self::Compound(..) => "to allow the takes of both sets, put a comma between their names".into(),
            Self::TimedOut => "to allow more time, raise --timeout".into(),
            _ => return problem,
        };
        problem.hint(hint)
    }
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
