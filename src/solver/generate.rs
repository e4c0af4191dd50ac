//! Test positions, of which a given number are lost.
//!
//! Random positions are mostly won. A lost one is made by drawing all piles but one, and choosing
//! the last by the value that it needs. Every choice depends on the seed and on true Grundy values
//! alone, never on the method that found them, so that the positions stay the same in every release.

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

/// Draws for one position, before a known one is used instead.
const TRIES: usize = 24;

/// The first half of the tries insist on the extremes still due, and refuse mere equal pairs.
const CHOOSY_TRIES: usize = TRIES / 2;

/// An extreme that this many positions could not take in is given up.
const POSITIONS_FOR_EXTREMES: u64 = 64;

/// The search for a first position of each kind tries this many small ones.
const CORE_TRIES: usize = 20_000;
const LARGEST_CORE: u64 = 7;

/// How many values have a recent pile remembered.
const REMEMBERED: usize = 4096;

/// What [`Solver::generate`](crate::Solver::generate) is to make.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// How many positions the first player wins.
    pub won: u64,
    /// How many positions the first player loses.
    pub lost: u64,
    /// How many piles a position has: one at least.
    pub piles: RangeInclusive<u64>,
    /// How many stones a pile has.
    pub stones: RangeInclusive<u64>,
    /// What the last move means.
    pub convention: Convention,
    /// The same plan and game give the same positions, on every machine and in every release.
    pub seed: u64,
}

impl Default for Plan {
    fn default() -> Self {
        let convention = Convention::Normal;
        Self { won: 5, lost: 5, piles: 1..=5, stones: 1..=100, convention, seed: 0 }
    }
}

/// A stream of positions. [`Solver::generate`](crate::Solver::generate) makes it.
pub struct Generator<'a> {
    context: &'a mut Context,
    convention: Convention,
    sizes: Interval,
    stones: Interval,
    random: Random,
    /// How many lost and won positions are still to come.
    left: [u64; 2],
    made: u64,
    /// The smallest and largest counts of piles and of stones that have not occurred yet.
    due_sizes: Vec<u64>,
    due_stones: Vec<u64>,
    /// By value, modulo their number: a value, and a recent pile that has it if any in range does.
    recent: Vec<Option<(Nimber, Option<u64>)>>,
    /// A small lost and a small won position, for when drawing fails.
    cores: [Vec<u64>; 2],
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
        let mut generator = Self {
            context,
            convention: plan.convention,
            sizes,
            stones,
            random: Random(plan.seed),
            left: [plan.lost, plan.won],
            made: 0,
            due_sizes: vec![sizes.first, sizes.last],
            due_stones: vec![stones.first, stones.last],
            recent: vec![None; REMEMBERED],
            cores: Default::default(),
            piles,
        };
        for won in [false, true] {
            if generator.left[usize::from(won)] > 0 {
                let core = generator.find_core(won)?.ok_or(Error::NoSuchPosition { won })?;
                generator.cores[usize::from(won)] = core;
            }
        }
        Ok(generator)
    }

    /// The next position; `None` after the last.
    ///
    /// # Errors
    /// If the deadline passes, or memory cannot hold the index that finds a pile by its value.
    pub fn next_position(&mut self) -> Result<Option<&[u64]>, Error> {
        let [lost, won] = self.left;
        let Some(last) = lost.saturating_add(won).checked_sub(1) else { return Ok(None) };
        // Each order of the kinds is equally likely.
        let won = self.random.within(Interval::new(0, last)) >= lost;
        self.left[usize::from(won)] -= 1;
        if !self.draw_often(won)? {
            self.pad_core(won);
        }
        for index in (1..self.piles.len()).rev() {
            self.piles.swap(index, self.random.below(index + 1));
        }
        self.made += 1;
        let is_due = self.made < POSITIONS_FOR_EXTREMES;
        self.due_sizes.retain(|&size| is_due && size != self.piles.len() as u64);
        self.due_stones.retain(|stones| is_due && !self.piles.contains(stones));
        Ok(Some(&self.piles))
    }

    fn draw_often(&mut self, won: bool) -> Result<bool, Error> {
        for attempt in 0..TRIES {
            let is_choosy = attempt < CHOOSY_TRIES;
            // Each extreme gets tries of its own, since two of them may not go together.
            let due = |list: &[u64], turn: usize| list.get(turn % 3).copied().filter(|_| is_choosy);
            let size = due(&self.due_sizes, attempt / 4);
            let given = due(&self.due_stones, attempt);
            let size = size.unwrap_or_else(|| self.random.within(self.sizes));
            if self.draw(won, size, given.as_slice())?
                && !(is_choosy && !won && self.is_mere_pairs())
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Draws a position of `size` piles that starts with `given`. False if it is not of the kind.
    fn draw(&mut self, won: bool, size: u64, given: &[u64]) -> Result<bool, Error> {
        let drawn = (size - u64::from(!won)).max(size.min(given.len() as u64)) as usize;
        self.piles.clear();
        self.piles.extend(given.iter().take(drawn));
        self.piles.resize_with(drawn, || self.random.within(self.stones));
        self.context.budget.check_time()?;
        let mut sum = Sum::new(self.convention);
        let mut unvalued = self.piles.iter();
        // The last pile drawn is remembered only afterwards, or it would be its own complement.
        let mut latest: Option<(Nimber, Option<u64>)> = None;
        self.context.grundy.for_each_value(
            &self.piles,
            self.stones.last,
            &mut self.context.budget,
            |value| {
                if let Some((earlier_value, _)) = latest {
                    self.recent[slot(earlier_value)] = latest;
                }
                latest = Some((value, unvalued.next().copied()));
                sum = sum.plus(value);
            },
        )?;
        let needs_complement = drawn < size as usize;
        let complement =
            if needs_complement { self.pile_of(sum.losing_complement())? } else { None };
        if let Some((value, _)) = latest {
            self.recent[slot(value)] = latest;
        }
        self.piles.extend(complement);
        Ok(if needs_complement { complement.is_some() } else { sum.wins() == won })
    }

    /// A pile of `value`: one drawn lately, or else the first after a random one, going round.
    fn pile_of(&mut self, value: Nimber) -> Result<Option<u64>, Error> {
        if let Some((_, pile)) = self.recent[slot(value)].filter(|known| known.0 == value) {
            return Ok(pile);
        }
        let later = Interval::new(self.random.within(self.stones), self.stones.last);
        let pile = match self.context.grundy.first_with(value, later, &mut self.context.budget)? {
            None => self.context.grundy.first_with(value, self.stones, &mut self.context.budget)?,
            found => found,
        };
        self.recent[slot(value)] = Some((value, pile));
        Ok(pile)
    }

    /// Whether the piles are all in equal pairs, which tests little. It sorts them if they may be.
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
        // Piles that chance may never hit: the ends, the first of the smallest values, and one that
        // cancels the top bit of the first pile's value, as 6 does for 3 in the lost 3, 5, 6 of Nim.
        let top_bit = self
            .context
            .grundy
            .value(self.stones.first)
            .0
            .checked_ilog2()
            .map_or(0, |log| 1 << log);
        let mut landmarks = vec![self.stones.first, self.stones.last];
        for value in [0, 1, 2, top_bit | top_bit << 1] {
            landmarks.extend(self.context.grundy.first_with(
                Nimber(value),
                self.stones,
                &mut self.context.budget,
            )?);
        }
        for _ in 0..CORE_TRIES {
            let size = sizes[self.random.below(sizes.len())];
            let given: Vec<u64> = (0..self.random.below(size as usize + 1))
                .map(|_| landmarks[self.random.below(landmarks.len())])
                .collect();
            if self.draw(won, size, &given)? {
                return Ok(Some(self.piles.clone()));
            }
        }
        Ok(None)
    }

    /// Two more copies of one of a position's piles never change who wins it.
    fn pad_core(&mut self, won: bool) {
        let core = &self.cores[usize::from(won)];
        let missing = (self.sizes.first as usize).saturating_sub(core.len()).next_multiple_of(2);
        self.piles.clear();
        self.piles.extend(core.iter().chain(std::iter::repeat_n(&core[0], missing)));
    }
}

fn slot(value: Nimber) -> usize {
    (value.0 % REMEMBERED as u64) as usize
}

impl fmt::Debug for Generator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("made", &self.made).finish_non_exhaustive()
    }
}
