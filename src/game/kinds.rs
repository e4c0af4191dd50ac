//! A game, of any kind.

use std::fmt;
use std::sync::Arc;
use std::time::Instant;

use super::breaking::Breaking;
use super::error::{Cause, GameError};
use super::rule::Rule;
use super::takes::family::Name;
use super::takes::formula::Formula;
use super::takes::set::{Parts, Takes};
use crate::interval::Interval;
use crate::machine::memory;
use crate::text::quote::quote;

/// What a move may do to one pile. Clones are cheap.
///
/// In a subtraction game a move takes an amount from a fixed set. In a take-and-break game it may
/// also split what is left in two. In a rule, such as `take 1..n/2`, the moves depend on the pile.
/// A game is parsed from the spellings of `--game`, and displays in one canonical spelling.
///
/// ```
/// let game: primenim::Game = "3,Squares,1..2".parse()?;
/// assert_eq!(game.to_string(), "square,1..3");
/// assert!(game.allows(49) && !game.allows(5));
/// assert_eq!("Kayles".parse::<primenim::Game>()?.to_string(), "0.77");
/// # Ok::<(), primenim::GameError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Game(pub(crate) Kind);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Subtraction(Arc<Takes>),
    Breaking(Arc<Breaking>),
    Rule(Arc<Rule>),
}

impl Game {
    /// Prime Nim: a move takes a prime.
    pub fn prime() -> Self {
        Self(Kind::Subtraction(Takes::primes().into()))
    }

    /// Classic Nim: a move takes 1, 2 or 3.
    pub fn classic() -> Self {
        Self(Kind::Subtraction(Takes::named(Name::Classic).into()))
    }

    /// The game with exactly these takes.
    ///
    /// # Errors
    /// If there are none, if one is 0, or if memory cannot hold them.
    pub fn from_takes(takes: impl IntoIterator<Item = u64>) -> Result<Self, GameError> {
        let listed = memory::collect(takes.into_iter().map(Interval::single));
        let listed = listed.map_err(|_| GameError(Cause::Memory))?;
        let given = Parts { families: Vec::new(), listed };
        Self::subtraction(given, Parts::default(), None).map_err(GameError)
    }

    /// The takes of `base`, if there is one, and `more`, as if they had been listed in its spelling.
    pub(crate) fn with_takes(
        base: Option<&Self>,
        more: &[Interval],
        deadline: Option<Instant>,
    ) -> Result<Self, GameError> {
        let join = || {
            let (mut given, excepted) = match base.map(|base| &base.0) {
                None => (Parts::default(), Parts::default()),
                Some(Kind::Subtraction(takes)) => {
                    (takes.given.try_clone()?, takes.excepted.try_clone()?)
                }
                Some(other @ (Kind::Breaking(_) | Kind::Rule(_))) => {
                    return Err(Cause::NotAlone(quote(&Self(other.clone()).to_string())));
                }
            };
            if let Some(Interval { first, last }) =
                more.iter().find(|range| range.first > range.last)
            {
                return Err(Cause::Reversed(quote(&format!("{first}..{last}"))));
            }
            memory::extend(&mut given.listed, more)?;
            Self::subtraction(given, excepted, deadline)
        };
        join().map_err(GameError)
    }

    pub(super) fn subtraction(
        given: Parts,
        excepted: Parts,
        deadline: Option<Instant>,
    ) -> Result<Self, Cause> {
        if given.is_empty() {
            return Err(Cause::Empty);
        }
        if given.listed.iter().chain(&excepted.listed).any(|interval| interval.first == 0) {
            return Err(Cause::Zero);
        }
        let has_exceptions = !excepted.is_empty();
        let takes = Takes::new(given, excepted, deadline)?;
        if takes.first.is_none() {
            return Err(if has_exceptions { Cause::AllExcepted } else { Cause::Empty });
        }
        // Leave room for the game's spelling, which a caller may print, in JSON too.
        memory::ensure(2 * takes.memory())?;
        Ok(Self(Kind::Subtraction(takes.into())))
    }

    /// Whether some move takes this many stones. For a rule that cannot be told, and this is true.
    pub fn allows(&self, take: u64) -> bool {
        match &self.0 {
            Kind::Subtraction(takes) => takes.allows(take),
            Kind::Breaking(code) => code.allows(take),
            Kind::Rule(_) => true,
        }
    }

    /// The smallest take, so that a pile below it allows no move. For a rule that cannot be told.
    pub fn smallest_take(&self) -> Option<u64> {
        match &self.0 {
            Kind::Subtraction(takes) => Some(takes.smallest()),
            Kind::Breaking(code) => (0..).find(|&take| code.allows(take)),
            Kind::Rule(_) => None,
        }
    }

    /// Whether the takes are exactly the primes, however the game was spelled.
    pub fn is_prime_nim(&self) -> bool {
        match &self.0 {
            Kind::Subtraction(takes) => takes.are_the_primes(),
            Kind::Breaking(_) | Kind::Rule(_) => false,
        }
    }

    pub(crate) fn is_rule(&self) -> bool {
        matches!(self.0, Kind::Rule(_))
    }

    /// Whether the game is given by a set of takes.
    pub fn is_subtraction(&self) -> bool {
        match &self.0 {
            Kind::Subtraction(_) => true,
            Kind::Breaking(_) | Kind::Rule(_) => false,
        }
    }

    /// The formula for the values, if one is proved. Only a set of takes can have one.
    pub fn formula(&self) -> Option<Formula> {
        match &self.0 {
            Kind::Subtraction(takes) => Formula::of(takes),
            Kind::Breaking(_) | Kind::Rule(_) => None,
        }
    }

    /// The last pile that a [guess](crate::Solver::solve_by_guess) must see at least: ten times the
    /// largest constant in the spelling, near which the game may change.
    pub fn least_guess(&self) -> u64 {
        self.largest_constant().saturating_mul(10)
    }

    /// For an octal code, that is its largest take.
    pub(crate) fn largest_constant(&self) -> u64 {
        match &self.0 {
            Kind::Subtraction(takes) => takes.largest_constant(),
            Kind::Breaking(code) => code.largest_take() as u64,
            Kind::Rule(rule) => rule.largest_constant(),
        }
    }

    /// The largest take, if the game is an octal one. No other that splits has a theorem on periods.
    pub(crate) fn largest_octal_take(&self) -> Option<usize> {
        match &self.0 {
            Kind::Breaking(code) if code.is_octal() => Some(code.largest_take()),
            _ => None,
        }
    }

    /// False if no move can leave several piles. True says only that one might.
    pub(crate) fn may_split(&self) -> bool {
        match &self.0 {
            Kind::Subtraction(_) => false,
            Kind::Breaking(code) => !code.splitting_takes().is_empty(),
            Kind::Rule(rule) => rule.may_split(),
        }
    }

    /// What a move does, in words that follow "A move", as in "takes 1, 2 or 3 stones from one pile".
    pub fn describe(&self) -> String {
        match &self.0 {
            Kind::Subtraction(takes) => match takes.in_words() {
                Some(amount) => format!("takes {amount} stones from one pile"),
                None => format!("takes an amount in {} from one pile", quote(&takes.to_string())),
            },
            Kind::Breaking(code) => code.in_words(),
            Kind::Rule(rule) => {
                format!("changes one pile by the rule '{rule}', where n is the pile's size")
            }
        }
    }

    /// The bytes that the lists of takes hold.
    pub(crate) fn memory(&self) -> usize {
        match &self.0 {
            Kind::Subtraction(takes) => takes.memory(),
            Kind::Breaking(code) => code.largest_take(),
            Kind::Rule(rule) => rule.sets.iter().map(Takes::memory).sum(),
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Subtraction(takes) => takes.fmt(f),
            Kind::Breaking(code) => code.fmt(f),
            Kind::Rule(rule) => rule.fmt(f),
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({self})")
    }
}
