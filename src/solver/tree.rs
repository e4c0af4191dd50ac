//! The positions of a game tree, each stored once, for a search to go through.
//!
//! Piles with the same options are interchangeable, so they have one *shape*, and a position is a
//! list of shapes with their counts. Piles with no move are left out. A search for the winner leaves
//! out pairs of *stars* too, the piles whose only option is the empty position. Two stars cancel in
//! misère play, but other equal piles need not.

use super::context::Context;
use super::interner::Interner;
use crate::error::{Interrupt, Limit, Work};
use crate::game::Options;
use crate::machine::memory;
use crate::machine::pacer::{Allowance, Pacer, Report};
use crate::machine::progress::Progress;

/// The first two shapes: the piles with no move, and the stars.
const NO_MOVE: u32 = 0;
const STAR: u32 = 1;

/// The first position. It has no piles.
const EMPTY: u32 = 0;

/// Roughly the steps to store an option as a position, to look a position up for each of its
/// groups, and to skip a move. Most of them are spent waiting for memory.
const STEPS_PER_OPTION: u64 = 96;
const STEPS_PER_GROUP: u64 = 32;
const STEPS_PER_SKIP: u64 = 2;

/// What ends a search that has more piles of one shape than it can count.
const TOO_MANY_PILES: Interrupt = Interrupt::Spent(Limit::Bytes);

/// What a search finds out about a position.
pub(super) trait Finding: Copy {
    /// That of the position with no piles.
    const OF_EMPTY: Self;
    /// Whether it stays the same when two stars are added.
    const IGNORES_STAR_PAIRS: bool;
}

/// The piles of one shape in a position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ShapeGroup {
    shape: u32,
    count: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Known<F> {
    pub(super) nim_sum: u32,
    pub(super) finding: Option<F>,
}

/// A position being searched, and its next move: in `group`, one pile moves to its `option`.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub(super) position: u32,
    group: usize,
    option: usize,
}

impl Cursor {
    pub(super) fn at_start_of(position: u32) -> Self {
        Self { position, group: 0, option: 0 }
    }

    pub(super) fn step(&mut self) {
        self.option += 1;
    }
}

pub(super) struct Tree<F> {
    /// Each position is its groups, in rising order of shape.
    positions: Interner<ShapeGroup>,
    /// By position.
    pub(super) known: Vec<Known<F>>,
    /// A shape is the list of the positions that its piles can move to.
    shapes: Interner<u32>,
    shape_values: Vec<u32>,
    shape_of_pile: Vec<u32>,
    /// The position that is being put together.
    groups: Vec<ShapeGroup>,
    /// What the question in hand may cost, and the steps that it has taken.
    allowance: Allowance,
    spent: u64,
}

impl<F> Default for Tree<F> {
    fn default() -> Self {
        Self {
            positions: Interner::default(),
            known: Vec::new(),
            shapes: Interner::default(),
            shape_values: Vec::new(),
            shape_of_pile: Vec::new(),
            groups: Vec::new(),
            allowance: Allowance::default(),
            spent: 0,
        }
    }
}

impl<F: Finding> Tree<F> {
    /// Starts on a new question. What earlier ones have found is kept, unless it takes too much
    /// memory, and it costs this one nothing. So they can only help it.
    pub(super) fn start(&mut self, allowance: Allowance) {
        if self.memory() as u64 > allowance.bytes {
            *self = Self::default();
        }
        let bytes = allowance.bytes.saturating_add(self.memory() as u64);
        self.allowance = Allowance { bytes, ..allowance };
        self.spent = 0;
    }

    /// Lets `search` work on the piles up to `largest`. It gives up after so many `steps`, or at the
    /// end of the question's allowance, but keeps what it has found.
    pub(super) fn run<T>(
        &mut self,
        largest: u64,
        steps: u64,
        context: &mut Context,
        search: impl FnOnce(&mut Self, &mut Pacer) -> Result<T, Interrupt>,
    ) -> Result<T, Interrupt> {
        let Context { options, budget, .. } = context;
        if largest > budget.max_table {
            return Err(Interrupt::Spent(Limit::Piles));
        }
        budget.check_deadline()?;
        let Self { allowance, spent, .. } = *self;
        let report = &mut |now: Report| {
            budget.tell(Progress::new(Work::Search, spent + now.steps, allowance.steps))
        };
        let mut pacer = Pacer::new(report).with_allowance(allowance.after(spent).at_most(steps));
        let shaped = self.shape_up_to(largest, options, &mut pacer);
        let result = shaped.and_then(|()| search(self, &mut pacer));
        // Without memory, a position may be half stored.
        if matches!(result, Err(Interrupt::OutOfMemory)) {
            *self = Self { allowance, ..Self::default() };
        }
        self.spent = spent + pacer.spent();
        result
    }

    /// The number of the position with so many piles of each size. None is larger than in [`Self::run`].
    pub(super) fn position_of(
        &mut self,
        piles: impl Iterator<Item = (u64, u64)>,
    ) -> Result<u32, Interrupt> {
        self.groups.clear();
        for (pile, count) in piles {
            let shape = self.shape_of_pile[pile as usize];
            let count = if Self::cancels_in_pairs(shape) { count % 2 } else { count };
            // Too many for a group would outlast any search.
            let count = count.try_into().map_err(|_| TOO_MANY_PILES)?;
            memory::push(&mut self.groups, ShapeGroup { shape, count })?;
        }
        self.intern_groups()
    }

    /// Moves `cursor` on to the next move whose nim-sum `is_wanted`, unless it is at one, and returns
    /// the position that this leads to. `None` after the last move.
    #[inline]
    pub(super) fn next_option(
        &mut self,
        cursor: &mut Cursor,
        is_wanted: impl Fn(u32) -> bool,
        pacer: &mut Pacer,
    ) -> Result<Option<u32>, Interrupt> {
        let groups = self.positions.get(cursor.position);
        while let Some(&ShapeGroup { shape, .. }) = groups.get(cursor.group) {
            let nim_sum = |position: u32| self.known[position as usize].nim_sum;
            let of_rest = nim_sum(cursor.position) ^ self.shape_values[shape as usize];
            let options = &self.shapes.get(shape)[cursor.option..];
            let skipped =
                options.iter().take_while(|&&option| !is_wanted(of_rest ^ nim_sum(option))).count();
            pacer.spend(STEPS_PER_SKIP * skipped as u64)?;
            if let Some(&option) = options.get(skipped) {
                cursor.option += skipped;
                self.groups.clear();
                memory::extend(&mut self.groups, groups)?;
                self.groups[cursor.group].count -= 1;
                memory::extend(&mut self.groups, self.positions.get(option))?;
                pacer.hold(self.memory())?;
                pacer.spend(STEPS_PER_GROUP * self.groups.len() as u64)?;
                return self.intern_groups().map(Some);
            }
            cursor.group += 1;
            cursor.option = 0;
        }
        Ok(None)
    }

    fn cancels_in_pairs(shape: u32) -> bool {
        shape == NO_MOVE || shape == STAR && F::IGNORES_STAR_PAIRS
    }

    fn shape_up_to(
        &mut self,
        largest: u64,
        options: &mut Options,
        pacer: &mut Pacer,
    ) -> Result<(), Interrupt> {
        if self.known.is_empty() {
            self.position_of(std::iter::empty())?;
            self.known[EMPTY as usize].finding = Some(F::OF_EMPTY);
            self.intern_shape(&[])?;
            self.intern_shape(&[EMPTY])?;
        }
        while self.shape_of_pile.len() as u64 <= largest {
            let mut reached = Vec::new();
            options.for_each(self.shape_of_pile.len() as u64, pacer, &mut |made| {
                Ok(memory::push(&mut reached, self.position_of(made.groups())?)?)
            })?;
            pacer.hold(self.memory())?;
            pacer.spend(STEPS_PER_OPTION * (1 + reached.len() as u64))?;
            reached.sort_unstable();
            reached.dedup();
            let shape = self.intern_shape(&reached)?;
            memory::push(&mut self.shape_of_pile, shape)?;
        }
        Ok(())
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

    /// The number of the position in `groups`, which may be in any order and may repeat.
    fn intern_groups(&mut self) -> Result<u32, Interrupt> {
        let groups = &mut self.groups;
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
            if Self::cancels_in_pairs(group.shape) {
                group.count %= 2;
            }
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
            memory::push(&mut self.known, Known { nim_sum, finding: None })?;
        }
        Ok(position)
    }

    pub(super) fn memory(&self) -> usize {
        let lists = size_of_val(&self.known[..]) + size_of_val(&self.shape_of_pile[..]);
        self.positions.memory() + self.shapes.memory() + lists
    }
}
