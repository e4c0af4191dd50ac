//! Which takes a game allows, and its canonical spelling.

mod family;
mod parse;

use std::fmt;

pub(crate) use family::Family;
pub use parse::GameError;

use crate::interval::{self, Interval};
use crate::memory::{self, OutOfMemory};
use crate::sieve::is_prime;
use crate::vector::Isa;

/// A subtraction game: the amounts that a move may take from one pile.
///
/// It is parsed from the spellings of `--game`, and displays in one canonical spelling.
///
/// ```
/// let game: primenim::Game = "3,Squares,1..2".parse()?;
/// assert_eq!(game.to_string(), "square,1..3");
/// assert!(game.allows(49) && !game.allows(5));
/// # Ok::<(), primenim::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    families: Vec<Family>,
    listed: Vec<Interval>,
    /// `listed` and the families that are runs, merged.
    runs: Vec<Interval>,
}

impl Game {
    /// Prime Nim: a move takes a prime.
    pub fn prime() -> Self {
        Self::union(vec![Family::Prime], Vec::new())
    }

    /// Classic Nim: a move takes 1, 2 or 3.
    pub fn classic() -> Self {
        Self::union(vec![Family::Classic], Vec::new())
    }

    /// The game with exactly these takes. There must be one at least, and none may be 0.
    pub fn from_takes(takes: impl IntoIterator<Item = u64>) -> Result<Self, GameError> {
        Self::checked(Vec::new(), takes.into_iter().map(Interval::single).collect())
    }

    fn union(mut families: Vec<Family>, mut listed: Vec<Interval>) -> Self {
        families.sort_unstable();
        families.dedup();
        interval::merge(&mut listed);
        let mut runs = listed.clone();
        runs.extend(families.iter().filter_map(|family| family.as_run()));
        interval::merge(&mut runs);
        Self { families, listed, runs }
    }

    /// Whether a move may take this many stones.
    pub fn allows(&self, take: u64) -> bool {
        self.run_with(take).is_some() || self.scattered().any(|family| family.contains(take))
    }

    /// The smallest take. A pile below it allows no move.
    pub fn smallest_take(&self) -> u64 {
        let scattered = self.scattered().map(|family| family.term(1).unwrap_or(2));
        scattered.chain(self.runs.first().map(|run| run.first)).min().unwrap_or(1)
    }

    /// Whether the takes are exactly the primes, however the game was spelled.
    pub fn is_prime_nim(&self) -> bool {
        self.families == [Family::Prime] && interval::numbers(&self.runs, u64::MAX).all(is_prime)
    }

    /// Whether there are finitely many takes.
    pub(crate) fn is_finite(&self) -> bool {
        self.families.iter().all(|&family| family == Family::Classic)
    }

    /// The takes that are given as runs, merged. The rest are [`Self::scattered`].
    pub(crate) fn runs(&self) -> &[Interval] {
        &self.runs
    }

    pub(crate) fn run_with(&self, take: u64) -> Option<Interval> {
        interval::up_to(&self.runs, take).last().copied().filter(|run| run.contains(take))
    }

    pub(crate) fn scattered(&self) -> impl Iterator<Item = Family> {
        self.families.iter().copied().filter(|family| family.as_run().is_none())
    }

    /// Every take up to `last`, as merged runs.
    pub(crate) fn takes_to(&self, isa: Isa, last: u64) -> Result<Vec<Interval>, OutOfMemory> {
        let cut = |run: &Interval| Interval::new(run.first, run.last.min(last));
        let mut runs: Vec<Interval> = interval::up_to(&self.runs, last).iter().map(cut).collect();
        for family in self.scattered() {
            let mut room = Ok(());
            family.for_each(isa, last, |take| {
                room = room.and_then(|()| memory::push(&mut runs, Interval::single(take)));
            });
            room?;
        }
        interval::merge(&mut runs);
        Ok(runs)
    }

    /// The bytes that the lists of takes hold.
    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.families[..])
            + (self.listed.capacity() + self.runs.capacity()) * size_of::<Interval>()
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut comma = "";
        for family in &self.families {
            write!(f, "{}{family}", std::mem::replace(&mut comma, ","))?;
        }
        for &Interval { first, last } in &self.listed {
            write!(f, "{}{first}", std::mem::replace(&mut comma, ","))?;
            match last - first {
                0 => {}
                1 => write!(f, ",{last}")?,
                _ => write!(f, "..{last}")?,
            }
        }
        Ok(())
    }
}
