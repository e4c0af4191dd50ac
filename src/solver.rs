//! Who wins a position, and by which moves.

use std::fmt;
use std::ops::RangeInclusive;

use crate::error::Error;
use crate::game::Game;
use crate::grundy::{Count, Grundy, Limits, Nimber, Period};
use crate::interval::Interval;

/// What the last move means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Convention {
    /// Whoever cannot move loses.
    #[default]
    Normal,
    /// Whoever cannot move wins.
    Misere,
}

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
}

/// A move in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The pile, counted from 0.
    pub index: usize,
    /// The stones removed.
    pub take: u64,
    /// The stones left in that pile.
    pub leaves: u64,
}

/// Solves positions of one game. It keeps what it has computed, so use one for many positions.
pub struct Solver {
    grundy: Grundy,
}

/// All that the theory needs to know of a position.
#[derive(Clone, Copy)]
struct Sum {
    nim_sum: Nimber,
    /// How many piles have a value of 2 or more.
    large: usize,
    largest_pile: u64,
    convention: Convention,
}

impl Sum {
    /// The nim-sum at which the player to move loses, given how many piles are large.
    /// Subtraction games are tame, so misère play differs only where none is.
    fn losing_sum(self, large: usize) -> Nimber {
        Nimber((self.convention == Convention::Misere && large == 0).into())
    }

    fn wins(self) -> bool {
        self.nim_sum != self.losing_sum(self.large)
    }

    /// The one value that a pile of `value` must be given for the opponent to lose.
    fn target(self, value: Nimber) -> Nimber {
        self.nim_sum ^ value ^ self.losing_sum(self.large - usize::from(value.0 > 1))
    }
}

impl Solver {
    /// The largest pile that a table is built for, unless [`Self::with_max_table`] says otherwise.
    pub const DEFAULT_MAX_TABLE: u64 = 10_000_000;

    /// A solver for `game`. Nothing is computed until it is needed.
    pub fn new(game: Game) -> Self {
        let limits = Limits { max_table: Self::DEFAULT_MAX_TABLE, progress: Box::new(|_, _| {}) };
        Self { grundy: Grundy::new(game, limits) }
    }

    /// Sets the largest pile that a table may be built for, in the search for a period too.
    #[must_use]
    pub fn with_max_table(mut self, pile: u64) -> Self {
        self.grundy.limits.max_table = pile;
        self
    }

    /// Has long work call `report` often, with the piles done and the most piles that it may need.
    #[must_use]
    pub fn with_progress(mut self, report: impl FnMut(u64, u64) + Send + Sync + 'static) -> Self {
        self.grundy.limits.progress = Box::new(report);
        self
    }

    /// The game being solved.
    pub fn game(&self) -> &Game {
        &self.grundy.game
    }

    /// Roughly the bytes held for later positions.
    pub fn memory(&self) -> usize {
        self.grundy.memory()
    }

    /// Whether the values of all piles up to `pile` are proved.
    pub fn is_proved(&self, pile: u64) -> bool {
        self.grundy.is_proved(pile)
    }

    /// The Grundy value of one pile.
    pub fn value(&mut self, pile: u64) -> Result<Nimber, Error> {
        self.grundy.prepare(pile)?;
        Ok(self.grundy.value(pile))
    }

    /// Who wins.
    #[inline]
    pub fn solve(&mut self, piles: &[u64], convention: Convention) -> Result<Outcome, Error> {
        let sum = self.sum(piles, convention)?;
        Ok(Outcome {
            first_player_wins: sum.wins(),
            nim_sum: sum.nim_sum,
            proved: self.is_proved(sum.largest_pile),
        })
    }

    /// One winning move: in the first pile whose value can be lowered to win, the largest such take.
    ///
    /// Only misère play can need a move that raises a value. There is no move in a lost position,
    /// nor where misère play is won by having none.
    pub fn winning_move(
        &mut self,
        piles: &[u64],
        convention: Convention,
    ) -> Result<Option<Move>, Error> {
        let sum = self.sum(piles, convention)?;
        if !sum.wins() {
            return Ok(None);
        }
        for (index, &pile) in piles.iter().enumerate() {
            let value = self.grundy.value(pile);
            if sum.target(value) < value
                && let Some(take) = self.grundy.largest_take(pile, sum.target(value), pile)
            {
                return Ok(Some(Move { index, take, leaves: pile - take }));
            }
        }
        Ok(self.winning_moves(piles, convention)?.next())
    }

    /// Every winning move, by pile and then largest take first. Each is found when it is asked for.
    pub fn winning_moves(
        &mut self,
        piles: &[u64],
        convention: Convention,
    ) -> Result<impl Iterator<Item = Move>, Error> {
        let sum = self.sum(piles, convention)?;
        let (mut index, mut most) = (0, u64::MAX);
        Ok(std::iter::from_fn(move || {
            while sum.wins() {
                let pile = *piles.get(index)?;
                let target = sum.target(self.grundy.value(pile));
                if let Some(take) = self.grundy.largest_take(pile, target, most) {
                    most = take - 1;
                    return Some(Move { index, take, leaves: pile - take });
                }
                (index, most) = (index + 1, u64::MAX);
            }
            None
        }))
    }

    #[inline(always)]
    fn sum(&mut self, piles: &[u64], convention: Convention) -> Result<Sum, Error> {
        let largest_pile = piles.iter().copied().max().unwrap_or(0);
        self.grundy.prepare(largest_pile)?;
        let mut sum = Sum { nim_sum: Nimber(0), large: 0, largest_pile, convention };
        self.grundy.for_each_value(piles, largest_pile, |value| {
            sum.nim_sum = sum.nim_sum ^ value;
            sum.large += usize::from(value.0 > 1);
        });
        Ok(sum)
    }

    /// Each of `piles` with its value, as a stream.
    pub fn values(
        &mut self,
        piles: RangeInclusive<u64>,
    ) -> Result<impl Iterator<Item = (u64, Nimber)>, Error> {
        let piles = self.prepared(piles)?;
        Ok(self.grundy.values(piles))
    }

    /// A bound, not always tight, on the values of the piles up to `pile`.
    pub fn value_bound(&mut self, pile: u64) -> Result<Nimber, Error> {
        self.grundy.prepare(pile)?;
        Ok(self.grundy.ceiling(pile))
    }

    /// Those of `piles` that the first player loses as a position of one pile.
    pub fn losing_piles(
        &mut self,
        piles: RangeInclusive<u64>,
        convention: Convention,
    ) -> Result<impl Iterator<Item = u64>, Error> {
        let piles = self.prepared(piles)?;
        Ok(self.grundy.piles_with(Nimber((convention == Convention::Misere).into()), piles))
    }

    /// The values that occur among `piles`, in rising order, and how often.
    pub fn counts(
        &mut self,
        piles: RangeInclusive<u64>,
    ) -> Result<impl Iterator<Item = Count> + use<>, Error> {
        let piles = self.prepared(piles)?;
        Ok(self.grundy.counts(piles))
    }

    /// The period of the values; `None` if there is none, or no table within the limit proves one.
    pub fn period(&mut self) -> Result<Option<Period>, Error> {
        self.grundy.period()
    }

    fn prepared(&mut self, piles: RangeInclusive<u64>) -> Result<Interval, Error> {
        self.grundy.prepare(*piles.end())?;
        Ok(Interval::new(*piles.start(), *piles.end()))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("game", self.game()).finish_non_exhaustive()
    }
}
