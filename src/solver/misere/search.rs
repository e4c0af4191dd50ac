//! Misère play by a search of the game tree, for the games whose values do not decide it.
//!
//! Piles with the same options are interchangeable, so they have one *shape*, and a position is a
//! list of shapes with their counts. Piles with no move are left out. So are pairs of *stars*, the
//! piles whose only option is the empty position. Two stars cancel in misère play too, but other
//! equal piles need not.
//!
//! A position is won as soon as one move is found to lead to a lost one. Most lost positions have a
//! nim-sum of 0 or 1, as in tame games, so those are tried first. That is only an order, and no
//! result rests on it.

use super::interner::Interner;
use crate::error::{Interrupt, Limit, Work};
use crate::game::Options;
use crate::machine::memory;
use crate::machine::pacer::{Allowance, Pacer, Report};
use crate::machine::progress::Progress;
use crate::solver::context::Context;
use crate::solver::position::{After, largest};

/// The first two shapes: the piles with no move, and the stars.
const NO_MOVE: u32 = 0;
const STAR: u32 = 1;

/// The first position. It has no piles, so the player to move wins it.
const EMPTY: u32 = 0;

/// The moves are gone through three times: those to a nim-sum of 0, those to 1, and the others.
const ROUNDS: u32 = 3;

/// Roughly the steps to store an option as a position, to look a position up for each of its
/// groups, and to skip a move. Most of them are spent waiting for memory.
const STEPS_PER_OPTION: u64 = 96;
const STEPS_PER_GROUP: u64 = 32;
const STEPS_PER_SKIP: u64 = 2;

/// What ends a search that has more piles of one shape than it can count.
const TOO_MANY_PILES: Interrupt = Interrupt::Spent(Limit::Bytes);

/// The piles of one shape in a position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ShapeGroup {
    shape: u32,
    count: u32,
}

#[derive(Clone, Copy)]
struct Known {
    nim_sum: u32,
    /// Whether the player to move wins, once that has been found.
    is_won: Option<bool>,
}

/// A position being searched, and its next move: in `group`, one pile moves to its `option`.
#[derive(Clone, Copy, Default)]
struct Frame {
    position: u32,
    round: u32,
    group: usize,
    option: usize,
}

#[derive(Default)]
pub(crate) struct Search {
    /// Each position is its groups, in rising order of shape.
    positions: Interner<ShapeGroup>,
    /// By position.
    known: Vec<Known>,
    /// A shape is the list of the positions that its piles can move to.
    shapes: Interner<u32>,
    shape_values: Vec<u32>,
    shape_of_pile: Vec<u32>,
    /// What the question in hand may cost, and the steps that it has taken.
    allowance: Allowance,
    spent: u64,
}

impl Search {
    /// Starts on a new question. What earlier ones have found is kept, unless it takes too much
    /// memory, and it costs this one nothing. So they can only help it.
    pub(crate) fn start(&mut self, allowance: Allowance) {
        if self.memory() as u64 > allowance.bytes {
            *self = Self::default();
        }
        let bytes = allowance.bytes.saturating_add(self.memory() as u64);
        self.allowance = Allowance { bytes, ..allowance };
        self.spent = 0;
    }

    /// Whether the player to move wins `position`. It gives up after so many `steps`, or at the end
    /// of the question's allowance, but keeps what it has found.
    pub(crate) fn wins(
        &mut self,
        position: After,
        steps: u64,
        context: &mut Context,
    ) -> Result<bool, Interrupt> {
        let Context { options, budget, .. } = context;
        let largest = largest(position.piles);
        if largest > budget.max_table {
            return Err(Interrupt::Spent(Limit::Piles));
        }
        budget.check_deadline()?;
        let Self { allowance, spent, .. } = *self;
        let report = &mut |now: Report| {
            budget.tell(Progress::new(Work::Search, spent + now.steps, allowance.steps))
        };
        let mut pacer = Pacer::new(report).with_allowance(allowance.after(spent).at_most(steps));
        let result = self.solve(largest, position.groups(), options, &mut pacer);
        // Without memory, a position may be half stored.
        if result == Err(Interrupt::OutOfMemory) {
            *self = Self { allowance, ..Self::default() };
        }
        self.spent = spent + pacer.spent();
        result
    }

    fn solve(
        &mut self,
        largest: u64,
        piles: impl Iterator<Item = (u64, u64)>,
        options: &mut Options,
        pacer: &mut Pacer,
    ) -> Result<bool, Interrupt> {
        if self.known.is_empty() {
            self.intern_position(&mut Vec::new())?;
            self.known[EMPTY as usize].is_won = Some(true);
            self.intern_shape(&[])?;
            self.intern_shape(&[EMPTY])?;
        }
        while self.shape_of_pile.len() as u64 <= largest {
            self.shape_next(options, pacer)?;
        }
        let mut groups = Vec::new();
        for group in piles {
            memory::push(&mut groups, self.shaped(group)?)?;
        }
        let position = self.intern_position(&mut groups)?;
        self.search(position, pacer)
    }

    /// So many piles of one size, as a group. Too many for that would outlast any search.
    fn shaped(&self, (pile, count): (u64, u64)) -> Result<ShapeGroup, Interrupt> {
        let shape = self.shape_of_pile[pile as usize];
        let count = if shape == NO_MOVE || shape == STAR { count % 2 } else { count };
        Ok(ShapeGroup { shape, count: count.try_into().map_err(|_| TOO_MANY_PILES)? })
    }

    /// Finds the shape of the least pile that has none.
    fn shape_next(&mut self, options: &mut Options, pacer: &mut Pacer) -> Result<(), Interrupt> {
        let mut reached = Vec::new();
        let mut groups = Vec::new();
        options.for_each(self.shape_of_pile.len() as u64, pacer, &mut |made| {
            groups.clear();
            for group in made.groups() {
                groups.push(self.shaped(group)?);
            }
            Ok(memory::push(&mut reached, self.intern_position(&mut groups)?)?)
        })?;
        pacer.hold(self.memory())?;
        pacer.spend(STEPS_PER_OPTION * (1 + reached.len() as u64))?;
        reached.sort_unstable();
        reached.dedup();
        let shape = self.intern_shape(&reached)?;
        Ok(memory::push(&mut self.shape_of_pile, shape)?)
    }

    fn intern_shape(&mut self, options: &[u32]) -> Result<u32, Interrupt> {
        let shape = self.shapes.number(options)?;
        if shape as usize == self.shape_values.len() {
            let mut is_reached = memory::filled(false, options.len() + 1)?;
            for &option in options {
                let value = self.known[option as usize].nim_sum as usize;
                is_reached[value.min(options.len())] = true;
            }
            memory::push(
                &mut self.shape_values,
                is_reached.iter().take_while(|&&seen| seen).count() as u32,
            )?;
        }
        Ok(shape)
    }

    /// The number of the position with these `groups`, which may be in any order and may repeat.
    fn intern_position(&mut self, groups: &mut Vec<ShapeGroup>) -> Result<u32, Interrupt> {
        groups.sort_unstable_by_key(|group| group.shape);
        let mut overflows = false;
        groups.dedup_by(|next, kept| {
            if next.shape != kept.shape {
                return false;
            }
            overflows |= kept.count.checked_add(next.count).is_none();
            kept.count = kept.count.wrapping_add(next.count);
            true
        });
        groups.retain_mut(|group| {
            group.count = if group.shape == STAR { group.count % 2 } else { group.count };
            group.shape != NO_MOVE && group.count > 0
        });
        if overflows {
            return Err(TOO_MANY_PILES);
        }
        let position = self.positions.number(groups)?;
        if position as usize == self.known.len() {
            let value =
                |group: &ShapeGroup| self.shape_values[group.shape as usize] * (group.count % 2);
            let nim_sum = groups.iter().fold(0, |sum, group| sum ^ value(group));
            memory::push(&mut self.known, Known { nim_sum, is_won: None })?;
        }
        Ok(position)
    }

    /// A depth-first search. It keeps its own stack, since a game may last for millions of moves.
    fn search(&mut self, root: u32, pacer: &mut Pacer) -> Result<bool, Interrupt> {
        let mut stack = vec![Frame { position: root, ..Frame::default() }];
        let mut groups = Vec::new();
        while let Some(frame) = stack.last_mut() {
            let position = frame.position as usize;
            if self.known[position].is_won.is_some() {
                stack.pop();
                continue;
            }
            let Some(option) = self.next_option(frame, pacer)? else {
                self.known[position].is_won = Some(false);
                continue;
            };
            groups.clear();
            memory::extend(&mut groups, self.positions.get(frame.position))?;
            groups[frame.group].count -= 1;
            memory::extend(&mut groups, self.positions.get(option))?;
            pacer.hold(self.memory())?;
            pacer.spend(STEPS_PER_GROUP * groups.len() as u64)?;
            let after = self.intern_position(&mut groups)?;
            match self.known[after as usize].is_won {
                Some(true) => frame.option += 1,
                Some(false) => self.known[position].is_won = Some(true),
                // This move comes up again once that position is known.
                None => memory::push(&mut stack, Frame { position: after, ..Frame::default() })?,
            }
        }
        Ok(self.known[root as usize].is_won == Some(true))
    }

    /// Moves `frame` on to the next move to try, unless it is at one, and returns that option.
    /// Each round skips the moves that belong to another. `None` after the last round.
    fn next_option(&self, frame: &mut Frame, pacer: &mut Pacer) -> Result<Option<u32>, Interrupt> {
        let groups = self.positions.get(frame.position);
        while frame.round < ROUNDS {
            while let Some(&ShapeGroup { shape, .. }) = groups.get(frame.group) {
                let rest_nim_sum =
                    self.known[frame.position as usize].nim_sum ^ self.shape_values[shape as usize];
                let round = |&option: &u32| {
                    (rest_nim_sum ^ self.known[option as usize].nim_sum).min(ROUNDS - 1)
                };
                let options = &self.shapes.get(shape)[frame.option..];
                let skipped =
                    options.iter().take_while(|option| round(option) != frame.round).count();
                pacer.spend(STEPS_PER_SKIP * skipped as u64)?;
                if let Some(&option) = options.get(skipped) {
                    frame.option += skipped;
                    return Ok(Some(option));
                }
                frame.group += 1;
                frame.option = 0;
            }
            frame.round += 1;
            frame.group = 0;
        }
        Ok(None)
    }

    pub(crate) fn memory(&self) -> usize {
        let lists = size_of_val(&self.known[..]) + size_of_val(&self.shape_of_pile[..]);
        self.positions.memory() + self.shapes.memory() + lists
    }
}
