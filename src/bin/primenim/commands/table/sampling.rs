//! The piles that a plot is drawn from: all of them, or a sample of a very long range.

use std::ops::RangeInclusive;
use std::time::Instant;

use primenim::Error;

use crate::commands::clock::until;
use crate::output::plot::{Axis, Plot};

/// A plot of more piles than this is drawn from a sample.
const MOST_PLOTTED: u64 = 100_000_000;
const SAMPLES_PER_COLUMN: u64 = 1024;

/// Is given a pile and its value, or its length.
type Visit<'a> = &'a mut dyn FnMut(u64, u64) -> Result<(), Error>;

/// The plot of `piles`. `for_each` goes through any range of them.
pub fn plot(
    piles: RangeInclusive<u64>,
    deadline: Option<Instant>,
    mut for_each: impl FnMut(RangeInclusive<u64>, Visit) -> Result<(), Error>,
) -> Result<Plot, Error> {
    let columns = Axis::of_piles(&piles);
    let is_sample = piles.end() - piles.start() > MOST_PLOTTED;
    let mut for_each_plotted = |visit: &mut dyn FnMut(u64, u64)| {
        let mut in_time = until(deadline, std::iter::repeat(()));
        let mut visit = |pile, term| in_time.next().transpose().map(|_| visit(pile, term));
        if is_sample {
            sample(columns).try_for_each(|pile| for_each(pile..=pile, &mut visit))
        } else {
            for_each(piles.clone(), &mut visit)
        }
    };
    // Once for the range of the values, and again to count them into cells.
    let mut least = u64::MAX;
    let mut most = 0;
    for_each_plotted(&mut |_, value| {
        least = least.min(value);
        most = most.max(value);
    })?;
    let mut plot = Plot::new(columns, &(least..=most), is_sample);
    for_each_plotted(&mut |pile, value| plot.add(pile, value))?;
    Ok(plot)
}

/// Some piles of each column. Equal steps could keep to one residue class, so they are scrambled.
fn sample(columns: Axis) -> impl Iterator<Item = u64> {
    columns.cells().flat_map(|piles| {
        let first = *piles.start();
        let size = piles.end() - piles.start() + 1;
        (0..SAMPLES_PER_COLUMN)
            .map(move |index| first + scrambled(first.wrapping_add(index)) % size)
    })
}

fn scrambled(seed: u64) -> u64 {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

    let mixed = seed.wrapping_mul(GOLDEN);
    (mixed ^ mixed >> 32).wrapping_mul(GOLDEN) >> 1
}
