//! Test positions that catch wrong solutions: a given share are lost, and some are of special shapes.
//!
//! Random positions are mostly won. A lost one is made by drawing all piles but one, and drawing the
//! last from those of the value that it needs. Every choice depends on the seed and on true Grundy
//! values alone, and not on how far a table has grown, so the positions are the same everywhere.

use std::fmt;
use std::ops::RangeInclusive;

use super::context::Context;
use super::random::Random;
use super::sum::Sum;
use crate::error::Error;
use crate::game::convention::Convention;
use crate::grundy::nimber::Nimber;
use crate::interval::Interval;
use crate::machine::memory;

/// A position is drawn up to this many times in the hope of a telling one.
const CHOOSY_TRIES: usize = 12;

/// The ends of the ranges are forced in runs of at least so many positions, and given up after so many.
const SHORTEST_RUN_WITH_ENDS: u64 = 10;
const POSITIONS_FOR_ENDS: u64 = 64;

/// The search for a first position of each kind tries this many small ones.
const CORE_TRIES: usize = 20_000;
const LARGEST_CORE: u64 = 7;

/// What [`Solver::generate`](crate::Solver::generate) is to make.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// How many positions.
    pub count: u64,
    /// The share of them that the first player loses, from 0 to 1. The seed rounds that to whole positions.
    pub lost: f64,
    /// How many piles a position has: one at least.
    pub piles: RangeInclusive<u64>,
    /// How many stones a pile has.
    pub stones: RangeInclusive<u64>,
    /// What the last move means.
    pub convention: Convention,
    /// The same plan and game give the same positions on every machine.
    pub seed: u64,
}

impl Default for Plan {
    fn default() -> Self {
        let convention = Convention::Normal;
        Self { count: 10, lost: 0.5, piles: 1..=5, stones: 1..=100, convention, seed: 0 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// The piles come evenly from the whole range.
    Plain,
    /// They stay below a bound that is drawn on a logarithmic scale. The exceptions to a pattern lie there.
    Small,
    /// No value is above 1, so misère play has the other winner than normal play.
    Flipped,
}

/// What is known of the lost positions, or of the won ones.
#[derive(Default)]
struct Kind {
    /// How many are still to come.
    left: u64,
    /// A small one, for when drawing fails.
    core: Vec<u64>,
    /// How many in five are to be [`Shape::Flipped`].
    flipped_fifths: usize,
}

/// A stream of positions. [`Solver::generate`](crate::Solver::generate) makes it.
pub struct Generator<'a> {
    context: &'a mut Context,
    convention: Convention,
    sizes: Interval,
    stones: Interval,
    random: Random,
    /// The lost and the won positions.
    kinds: [Kind; 2],
    made: u64,
    /// The smallest and largest counts of piles and of stones that have not occurred yet.
    due_sizes: Vec<u64>,
    due_stones: Vec<u64>,
    piles: Vec<u64>,
}

impl<'a> Generator<'a> {
    pub(super) fn new(context: &'a mut Context, plan: &Plan) -> Result<Self, Error> {
        let sizes = Interval::new(1.max(*plan.piles.start()), *plan.piles.end());
        let stones = Interval::from(plan.stones.clone());
        context.grundy.prepare(stones.last, &mut context.budget)?;
        let mut piles = Vec::new();
        memory::reserve(&mut piles, sizes.last.try_into().unwrap_or(usize::MAX))
            .map_err(|_| Error::TooManyPiles { piles: sizes.last })?;
        let mut random = Random(plan.seed);
        let lost = random.share_of(plan.count, plan.lost);
        let ends = |range: Interval| match plan.count {
            ..SHORTEST_RUN_WITH_ENDS => Vec::new(),
            _ => vec![range.first, range.last],
        };
        let mut generator = Self {
            context,
            convention: plan.convention,
            sizes,
            stones,
            random,
            kinds: [lost, plan.count - lost].map(|left| Kind { left, ..Kind::default() }),
            made: 0,
            due_sizes: ends(sizes),
            due_stones: ends(stones),
            piles,
        };
        // A kind must exist if any seed could ask for it, so that no seed is refused by itself.
        let is_wanted = [plan.lost > 0.0, plan.lost < 1.0 || plan.lost.is_nan()];
        for won in [false, true] {
            let kind = usize::from(won);
            if is_wanted[kind] && plan.count > 0 {
                generator.kinds[kind].core =
                    generator.find_core(won)?.ok_or(Error::NoSuchPosition { won })?;
                generator.kinds[kind].flipped_fifths = generator.can_flip(won)?.into();
            }
        }
        // If only one of the two kinds can be flipped, it makes up for the other.
        if is_wanted == [true; 2] && generator.kinds.iter().any(|kind| kind.flipped_fifths == 0) {
            generator.kinds.iter_mut().for_each(|kind| kind.flipped_fifths *= 2);
        }
        Ok(generator)
    }

    /// The next position; `None` after the last.
    ///
    /// # Errors
    /// If the deadline passes, or memory cannot hold the index that finds a pile by its value.
    pub fn next_position(&mut self) -> Result<Option<&[u64]>, Error> {
        let [lost, won] = self.kinds.each_ref().map(|kind| kind.left);
        let Some(last) = (lost + won).checked_sub(1) else { return Ok(None) };
        // Each order of the kinds is equally likely.
        let won = self.random.within(Interval::new(0, last)) >= lost;
        let kind = &mut self.kinds[usize::from(won)];
        kind.left -= 1;
        let shape = match self.random.below(5) {
            0 => Shape::Small,
            fifth if fifth <= kind.flipped_fifths => Shape::Flipped,
            _ => Shape::Plain,
        };
        let has_shape = match shape {
            Shape::Flipped => self.draw_flipped_often(won)?,
            _ => self.draw_choosily(won, shape)?,
        };
        if !has_shape && !self.draw_any(won)? {
            self.pad_core(won);
        }
        for index in (1..self.piles.len()).rev() {
            self.piles.swap(index, self.random.below(index + 1));
        }
        self.made += 1;
        let is_due = self.made < POSITIONS_FOR_ENDS;
        self.due_sizes.retain(|&size| is_due && size != self.piles.len() as u64);
        self.due_stones.retain(|stones| is_due && !self.piles.contains(stones));
        Ok(Some(&self.piles))
    }

    /// Draws a telling position of this `shape`, if possible with some of the ends that are still due.
    fn draw_choosily(&mut self, won: bool, shape: Shape) -> Result<bool, Error> {
        for attempt in 0..CHOOSY_TRIES {
            // Two ends may not go together, so the tries go through each pair of: the first end, the second, and none.
            let due_size = self.due_sizes.get(attempt / 3 % 3).copied();
            let due_pile = self.due_stones.get(attempt % 3).copied();
            let size = due_size.unwrap_or_else(|| self.random.within(self.sizes));
            let mut stones = self.stones;
            if shape == Shape::Small {
                stones.last = self.random.within_by_length(stones);
            }
            if self.draw(won, size, due_pile.as_slice(), stones)?
                && (won || due_size.is_some() || self.is_telling(stones)?)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// How often to draw a position before giving up on it. Small ones are cheap, and get more tries.
    fn tries(&self) -> u64 {
        12 + 1000 / self.sizes.last
    }

    fn draw_any(&mut self, won: bool) -> Result<bool, Error> {
        for _ in 0..self.tries() {
            let size = self.random.within(self.sizes);
            if self.draw(won, size, &[], self.stones)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Draws a position of `size` piles of `stones` that starts with `given`. False if it is not of the kind.
    fn draw(
        &mut self,
        won: bool,
        size: u64,
        given: &[u64],
        stones: Interval,
    ) -> Result<bool, Error> {
        let drawn = (size - u64::from(!won)).max(size.min(given.len() as u64)) as usize;
        self.piles.clear();
        self.piles.extend(given.iter().take(drawn));
        self.piles.resize_with(drawn, || self.random.within(stones));
        let Context { grundy, budget, .. } = self.context;
        budget.check_time()?;
        let mut sum = Sum::new(self.convention);
        let largest = given.iter().fold(stones.last, |largest, &pile| largest.max(pile));
        grundy.for_each_value(&self.piles, largest, budget, |value| sum = sum.plus(value))?;
        let last_value = if drawn < size as usize {
            sum.losing_complement()
        } else if won && !sum.wins() && drawn > given.len() {
            // Won positions may be rare too. Any other value for the last pile makes one.
            let lost_value = self.piles.pop().map_or(Nimber(0), |pile| grundy.value(pile));
            lost_value ^ Nimber(1 + self.random.below(3) as u64)
        } else {
            return Ok(sum.wins() == won);
        };
        let last = self.pile_of(last_value, stones)?;
        self.piles.extend(last);
        Ok(last.is_some())
    }

    /// Draws a position whose piles all have the value 0 or 1. In misère play, it is won if the 1s are even in number.
    fn draw_flipped(&mut self, won: bool) -> Result<bool, Error> {
        /// After so many misses in a row, the value that is needed is not in the range.
        const MOST_MISSES: u32 = 8;

        let size = self.random.within(self.sizes) as usize;
        self.piles.clear();
        let (mut nim_sum, mut misses, mut value) = (0, 0, 0);
        while self.piles.len() < size && misses < MOST_MISSES {
            self.context.budget.check_time()?;
            value = match misses {
                _ if self.piles.len() + 1 == size => nim_sum ^ u64::from(!won),
                0 => self.random.below(2) as u64,
                _ => value ^ 1,
            };
            match self.pile_of(Nimber(value), self.stones)? {
                Some(pile) => {
                    self.piles.push(pile);
                    (nim_sum, misses) = (nim_sum ^ value, 0);
                }
                None => misses += 1,
            }
        }
        Ok(self.piles.len() == size)
    }

    fn draw_flipped_often(&mut self, won: bool) -> Result<bool, Error> {
        for _ in 0..self.tries() {
            if self.draw_flipped(won)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn can_flip(&mut self, won: bool) -> Result<bool, Error> {
        Ok(self.convention == Convention::Misere && self.draw_flipped_often(won)?)
    }

    #[inline]
    fn pile_of(&mut self, value: Nimber, stones: Interval) -> Result<Option<u64>, Error> {
        self.context.grundy.any_with(value, stones, |range| self.random.within(range))
    }

    /// Whether a lost position tests enough, where the number of piles leaves a choice. A lone pile
    /// does not if it is the only lost one, and neither do mere equal pairs.
    fn is_telling(&mut self, stones: Interval) -> Result<bool, Error> {
        Ok(match self.piles[..] {
            [pile] if self.sizes.last > 1 => {
                self.pile_of(Nimber(self.convention.losing_value()), stones)? != Some(pile)
            }
            _ => self.sizes.last <= 2 || !self.is_mere_pairs(),
        })
    }

    /// Whether the piles are all in equal pairs. It sorts them if they may be.
    fn is_mere_pairs(&mut self) -> bool {
        let may_be_pairs = self.piles.len().is_multiple_of(2)
            && self.piles.iter().fold(0, |all, pile| all ^ pile) == 0;
        if !may_be_pairs {
            return false;
        }
        self.piles.sort_unstable();
        self.piles.chunks(2).all(|pair| pair[0] == pair[1])
    }

    /// A position of few piles, which equal pairs can bring to a size that is allowed.
    fn find_core(&mut self, won: bool) -> Result<Option<Vec<u64>>, Error> {
        let Interval { first, last } = self.sizes;
        let fits = |size: &u64| *size <= last && (first < last || size % 2 == last % 2);
        let sizes: Vec<u64> = (1..=LARGEST_CORE).filter(fits).collect();
        if sizes.is_empty() || first > last || self.stones.first > self.stones.last {
            return Ok(None);
        }
        // Piles that chance may never hit: the ends, one of each of the smallest values, and one that
        // cancels the top bit of the first pile's value, as 6 does for 3 in the lost 3, 5, 6 of Nim.
        let first_value = self.context.grundy.value(self.stones.first).0;
        let top_bit = first_value.checked_ilog2().map_or(0, |log| 1 << log);
        let mut landmarks = vec![self.stones.first, self.stones.last];
        for value in [0, 1, 2, top_bit | top_bit << 1] {
            landmarks.extend(self.pile_of(Nimber(value), self.stones)?);
        }
        for _ in 0..CORE_TRIES {
            let size = sizes[self.random.below(sizes.len())];
            let given: Vec<u64> = (0..self.random.below(size as usize + 1))
                .map(|_| landmarks[self.random.below(landmarks.len())])
                .collect();
            if self.draw(won, size, &given, self.stones)? {
                return Ok(Some(self.piles.clone()));
            }
        }
        Ok(None)
    }

    /// Two more copies of one of a position's piles never change who wins it.
    fn pad_core(&mut self, won: bool) {
        let core = &self.kinds[usize::from(won)].core;
        let missing = (self.sizes.first as usize).saturating_sub(core.len()).next_multiple_of(2);
        self.piles.clear();
        self.piles.extend(core.iter().chain(std::iter::repeat_n(&core[0], missing)));
    }
}

impl fmt::Debug for Generator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("made", &self.made).finish_non_exhaustive()
    }
}
