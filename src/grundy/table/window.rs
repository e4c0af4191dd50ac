//! The kernel for long runs of takes. From one pile to the next, each run's window of reachable
//! piles gains one and loses one, so a pile costs two steps a run, whatever their lengths.

use super::cells::Cells;
use super::{Report, count};
use crate::interval::{self, Interval};
use crate::memory::{self, OutOfMemory};
use crate::vector::TILE_BITS;

pub(super) fn extend(
    cells: &mut Cells,
    takes: &[Interval],
    end: usize,
    report: Report,
) -> Result<(), OutOfMemory> {
    let start = cells.len();
    // A value is at most the number of moves.
    let mut reached = Multiset::new(count(takes, end) + 1)?;
    if let Some(pile) = start.checked_sub(1) {
        interval::numbers(takes, pile as u64)
            .for_each(|take| reached.insert(cells.get(pile - take as usize)));
    }
    cells.resize(end);
    for pile in start..end {
        for run in takes.iter().take_while(|run| run.first <= pile as u64) {
            reached.insert(cells.get(pile - run.first as usize));
            if run.last < pile as u64 {
                reached.remove(cells.get(pile - run.last as usize - 1));
            }
        }
        cells.set(pile, reached.mex())?;
        if pile.is_multiple_of(TILE_BITS) {
            report(pile);
        }
    }
    Ok(())
}

/// Values with their multiplicities, and the least missing one in logarithmic time.
struct Multiset {
    counts: Vec<u32>,
    /// A 64-way tree, leaves first. A set bit means that some value below it is missing.
    missing: Vec<Vec<u64>>,
}

impl Multiset {
    fn new(values: usize) -> Result<Self, OutOfMemory> {
        u32::try_from(values).map_err(|_| OutOfMemory)?;
        let mut missing = vec![memory::filled(u64::MAX, values.div_ceil(64))?];
        while let Some(len @ 2..) = missing.last().map(Vec::len) {
            missing.push(vec![u64::MAX; len.div_ceil(64)]);
        }
        Ok(Self { counts: memory::filled(0, values)?, missing })
    }

    fn insert(&mut self, value: u32) {
        let mut index = value as usize;
        self.counts[index] += 1;
        for level in &mut self.missing {
            level[index / 64] &= !(1 << (index % 64));
            index /= 64;
            if level[index] != 0 {
                break;
            }
        }
    }

    fn remove(&mut self, value: u32) {
        let mut index = value as usize;
        self.counts[index] -= 1;
        if self.counts[index] == 0 {
            for level in &mut self.missing {
                level[index / 64] |= 1 << (index % 64);
                index /= 64;
            }
        }
    }

    fn mex(&self) -> u32 {
        self.missing
            .iter()
            .rev()
            .fold(0, |index, level| index * 64 + level[index as usize].trailing_zeros())
    }
}
