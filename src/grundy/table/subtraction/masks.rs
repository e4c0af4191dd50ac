//! The kernel for few takes and small values.
//!
//! A value v is kept as the *one-hot* word 1 << v. OR-ing those words over a pile's moves gives the
//! set of values that it reaches, and the lowest clear bit of that mask is its own value: moves to
//! the values 0, 1 and 3 give 0b1011, so the pile has value 2.
//!
//! A take of 32 or more looks only at piles before a chunk of 32, so it is applied to the whole
//! chunk at once, in vectors. The smaller takes go four piles at a time, and the smallest one by one.

use super::goal::Goal;
use crate::error::Interrupt;
use crate::grundy::table::cells::{Cells, Store};
use crate::interval::{self, Interval};
use crate::machine::memory;
use crate::machine::pacer::Pacer;
use crate::machine::vector::{Isa, TILE_BITS};

/// The kernel handles the values below this.
pub(super) const VALUES: u64 = u32::BITS as u64;

/// Piles done together by the *far* takes, which are those of this size or more.
const CHUNK: usize = 32;

/// Piles done together by the *middle* takes, from this size up to the far ones.
const STEP: usize = 4;

/// This many far takes cost one cycle a pile, where each smaller take costs a whole cycle.
/// `cargo bench -- kernel` shows the times from which these costs are estimated.
const FAR_TAKES_PER_CYCLE: u64 = 6;

/// Roughly the cycles that a pile takes whatever its takes, and the cycles of a step.
const PILE_COST: u64 = 6;
const CYCLES_PER_STEP: u64 = 3;

/// Roughly the cycles a pile, for the takes up to `last` and this many values so far.
pub(super) fn cost(takes: &[Interval], last: u64, values: u64) -> u64 {
    if values > VALUES {
        return u64::MAX;
    }
    interval::count(takes, CHUNK as u64 - 1) + interval::count(takes, last) / FAR_TAKES_PER_CYCLE
}

/// Extends `cells` to `end`, or to the last whole tile before a value of [`VALUES`].
pub(super) fn extend(
    isa: Isa,
    cells: &mut Cells,
    takes: &[Interval],
    goal: Goal,
    end: usize,
    pacer: &mut Pacer,
) -> Result<(), Interrupt> {
    let steps_per_tile =
        (PILE_COST + cost(takes, end as u64 - 1, 0)) * TILE_BITS as u64 / CYCLES_PER_STEP;
    let takes =
        memory::collect(interval::numbers(takes, end as u64 - 1).map(|take| take as usize))?;
    let (near, far) = takes.split_at(takes.partition_point(|&take| take < CHUNK));
    let Store::Bytes(values) = &mut cells.store else { return Ok(()) };
    for start in (values.len()..end).step_by(TILE_BITS) {
        values.resize(start + TILE_BITS, 0);
        let largest = isa.run(
            #[inline(always)]
            || fill_tile(values, start, near, far, goal),
        );
        cells.largest = cells.largest.max(largest.into());
        if u64::from(largest) >= VALUES {
            values.truncate(start);
            break;
        }
        pacer.done = values.len();
        pacer.spend(steps_per_tile)?;
    }
    Ok(())
}

/// Returns the largest value written.
#[inline(always)]
fn fill_tile(values: &mut [u8], start: usize, near: &[usize], far: &[usize], goal: Goal) -> u8 {
    debug_assert_eq!(values.len(), start + TILE_BITS);
    // For outcomes, all that counts is whether a move reaches 0.
    let relevant_bits = if goal == Goal::Values { u32::MAX } else { 1 };
    let (tiny, middle) = near.split_at(near.partition_point(|&take| take < STEP));
    // Indexed by take, and 0 where there is no such take, so that `settle` needs no branch.
    let tiny_bits: [u32; STEP] =
        std::array::from_fn(|take| if tiny.contains(&take) { relevant_bits } else { 0 });
    // The one-hot values of the tile and of the chunk before it; piles below 0 have none.
    let mut hot = [0_u32; CHUNK + TILE_BITS];
    for pile in start.saturating_sub(CHUNK)..start {
        hot[CHUNK + pile - start] = one_hot(values[pile]);
    }
    // How many far takes every pile of the chunk allows.
    let mut usable = far.partition_point(|&take| take <= start);
    for first in (start..start + TILE_BITS).step_by(CHUNK) {
        usable += far[usable..].iter().take_while(|&&take| take <= first).count();
        let mut reached = gather(values, first, &far[..usable]);
        // Takes that only the later piles of the chunk allow.
        for &take in far[usable..].iter().take_while(|&&take| take < first + CHUNK) {
            for (mask, &value) in reached[take - first..].iter_mut().zip(&*values) {
                *mask |= one_hot(value);
            }
        }
        // The piles that count as won are treated as if they had a move to 0.
        let won = goal.won_below().saturating_sub(first);
        reached.iter_mut().take(won).for_each(|mask| *mask = 1);
        for (&masks, pile) in reached.as_chunks::<STEP>().0.iter().zip((first..).step_by(STEP)) {
            let at = CHUNK + pile - start;
            let masks = middle.iter().fold(masks, |masks, &take| {
                let below = &hot[at - take..][..STEP];
                std::array::from_fn(|index| masks[index] | below[index])
            });
            let masks = masks.map(|mask| mask & relevant_bits);
            settle(
                masks,
                &tiny_bits,
                &mut hot[at - STEP..][..2 * STEP],
                &mut values[pile..][..STEP],
            );
        }
    }
    values[start..].iter().copied().max().unwrap_or(0)
}

/// Adds the takes below [`STEP`], one pile after another. The fixed sizes keep it in registers.
#[inline(always)]
fn settle(masks: [u32; STEP], tiny_bits: &[u32; STEP], hot: &mut [u32], values: &mut [u8]) {
    for (index, mut mask) in masks.into_iter().enumerate() {
        // The smallest take last: it waits for the pile just done.
        for take in (1..STEP).rev() {
            mask |= hot[STEP + index - take] & tiny_bits[take];
        }
        // Adding 1 carries up to the lowest clear bit: 0b1011 + 1 = 0b1100, which leaves 0b0100.
        hot[STEP + index] = !mask & mask.wrapping_add(1);
        values[index] = mask.trailing_ones() as u8;
    }
}

#[inline]
fn one_hot(value: u8) -> u32 {
    1_u32.wrapping_shl(value.into())
}

/// The values that the piles of the chunk from `first` reach by `takes`, which all of them allow.
#[inline(always)]
fn gather(values: &[u8], first: usize, takes: &[usize]) -> [u32; CHUNK] {
    let mut reached = [0_u32; CHUNK];
    for &take in takes {
        for (mask, &value) in reached.iter_mut().zip(&values[first - take..][..CHUNK]) {
            *mask |= one_hot(value);
        }
    }
    reached
}
