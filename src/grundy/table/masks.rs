//! The kernel for few takes: the values that a pile can reach, as one-hot bits of a 32-bit mask.

use super::Report;
use super::cells::Cells;
use crate::interval::{self, Interval};
use crate::vector::{Isa, TILE_BITS};

/// The kernel handles the values below this.
pub(super) const VALUES: u64 = u32::BITS as u64;

/// Piles done together. Takes of this size or more look only at earlier chunks, so they vectorise.
pub(super) const CHUNK: usize = 32;

/// The same within a chunk, for the takes from this size on.
const STEP: usize = 4;

/// Extends `cells` to `end`, or to the last whole tile before a value of [`VALUES`].
pub(super) fn extend(isa: Isa, cells: &mut Cells, takes: &[Interval], end: usize, report: Report) {
    let takes: Vec<usize> =
        interval::numbers(takes, end as u64 - 1).map(|take| take as usize).collect();
    let (near, far) = takes.split_at(takes.partition_point(|&take| take < CHUNK));
    cells.write_bytes(|values| {
        let mut largest = 0;
        for start in (values.len()..end).step_by(TILE_BITS) {
            values.resize(start + TILE_BITS, 0);
            largest = largest.max(isa.run(
                #[inline(always)]
                || fill_tile(values, start, near, far),
            ));
            if u64::from(largest) >= VALUES {
                values.truncate(start);
                break;
            }
            report(values.len());
        }
        largest
    });
}

/// Returns the largest value written.
#[inline(always)]
fn fill_tile(values: &mut [u8], start: usize, near: &[usize], far: &[usize]) -> u8 {
    let (tiny, middle) = near.split_at(near.partition_point(|&take| take < STEP));
    let allowed: [u32; STEP] =
        std::array::from_fn(|take| if tiny.contains(&take) { u32::MAX } else { 0 });
    // The one-hot values of the tile and of the chunk before it; piles below 0 have none.
    let mut hot = [0_u32; CHUNK + TILE_BITS];
    for pile in start.saturating_sub(CHUNK)..start {
        hot[CHUNK + pile - start] = one_hot(values[pile]);
    }
    let mut whole = far.partition_point(|&take| take <= start);
    for first in (start..start + TILE_BITS).step_by(CHUNK) {
        whole += far[whole..].iter().take_while(|&&take| take <= first).count();
        let mut reached = gather(values, first, &far[..whole]);
        // Takes that only the later piles of the chunk allow.
        for &take in far[whole..].iter().take_while(|&&take| take < first + CHUNK) {
            for (mask, &value) in reached[take - first..].iter_mut().zip(&*values) {
                *mask |= one_hot(value);
            }
        }
        for (&masks, pile) in reached.as_chunks::<STEP>().0.iter().zip((first..).step_by(STEP)) {
            let at = CHUNK + pile - start;
            let masks = middle.iter().fold(masks, |masks, &take| {
                let below = &hot[at - take..][..STEP];
                std::array::from_fn(|index| masks[index] | below[index])
            });
            settle(masks, &allowed, &mut hot[at - STEP..][..2 * STEP], &mut values[pile..][..STEP]);
        }
    }
    values[start..].iter().copied().max().unwrap_or(0)
}

/// Adds the takes below [`STEP`], one pile after another. The fixed sizes keep it in registers.
#[inline(always)]
fn settle(masks: [u32; STEP], allowed: &[u32; STEP], hot: &mut [u32], values: &mut [u8]) {
    for (index, mut mask) in masks.into_iter().enumerate() {
        // The smallest take last: it waits for the pile just done.
        for take in (1..STEP).rev() {
            mask |= hot[STEP + index - take] & allowed[take];
        }
        hot[STEP + index] = !mask & mask.wrapping_add(1);
        values[index] = mask.trailing_ones() as u8;
    }
}

#[inline(always)]
fn one_hot(value: u8) -> u32 {
    1_u32.wrapping_shl(value.into())
}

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
