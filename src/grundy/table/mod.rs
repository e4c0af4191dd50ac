//! The exact table of values, for any set of takes, grown on demand.

mod cells;
mod layers;
mod masks;
mod shifted;
#[cfg(test)]
pub(crate) mod tests;
mod window;

use crate::game::Game;
use crate::interval::{self, Interval};
use crate::memory::OutOfMemory;
use crate::vector::{Isa, TILE_BITS};
use cells::Cells;

/// A long build goes in stages of this ratio, so that the choice of kernel sees the values so far.
const STAGE_RATIO: usize = 16;

/// Told how many piles have their values.
type Report<'a> = &'a mut dyn FnMut(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kernel {
    /// Few takes and small values.
    Masks,
    /// Few runs of takes, however long.
    Window,
    /// Many scattered takes.
    Layers,
}

pub(crate) struct Table {
    isa: Isa,
    /// Always whole tiles of piles, from pile 0.
    cells: Cells,
    /// The takes below the table's length, at least.
    takes: Vec<Interval>,
}

impl Table {
    pub(crate) fn new(isa: Isa) -> Self {
        Self { isa, cells: Cells::default(), takes: Vec::new() }
    }

    pub(crate) fn len(&self) -> u64 {
        self.cells.len() as u64
    }

    #[inline(always)]
    pub(crate) fn value(&self, pile: u64) -> u64 {
        self.cells.get(pile as usize).into()
    }

    /// No value in the table is larger.
    pub(super) fn largest(&self) -> u64 {
        self.cells.largest().into()
    }

    /// The takes up to `most`, which is below the table's length, the largest first.
    pub(super) fn takes_down_from(&self, most: u64) -> impl Iterator<Item = u64> {
        interval::numbers(&self.takes, most).rev()
    }

    pub(super) fn memory(&self) -> usize {
        self.cells.memory() + self.takes.capacity() * size_of::<Interval>()
    }

    /// Extends the table of `game` to `pile` at least. After a refusal it is shorter but right.
    pub(crate) fn grow(
        &mut self,
        game: &Game,
        pile: u64,
        report: Report,
    ) -> Result<(), OutOfMemory> {
        let last = usize::try_from(pile).map_err(|_| OutOfMemory)? | (TILE_BITS - 1);
        let end = last.checked_add(1).ok_or(OutOfMemory)?;
        if end > self.cells.len() {
            self.cells.reserve(end)?;
            self.takes = game.takes_to(self.isa, last as u64)?;
        }
        while self.cells.len() < end {
            let stages = std::iter::successors(Some(end), |&stage| {
                Some(stage / STAGE_RATIO / TILE_BITS * TILE_BITS)
            });
            let stage = stages.take_while(|&stage| stage > self.cells.len()).last().unwrap_or(end);
            self.extend(self.cheapest_kernel(stage), stage, report)?;
        }
        Ok(())
    }

    /// Extends the table to `end` piles; [`Kernel::Masks`] stops short at a value too large for it.
    fn extend(&mut self, kernel: Kernel, end: usize, report: Report) -> Result<(), OutOfMemory> {
        let start = self.cells.len();
        let (cells, takes) = (&mut self.cells, interval::up_to(&self.takes, end as u64 - 1));
        match kernel {
            Kernel::Masks => {
                masks::extend(self.isa, cells, takes, end, report);
                Ok(())
            }
            Kernel::Window => window::extend(cells, takes, end, report),
            Kernel::Layers => layers::extend(self.isa, cells, takes, end, report),
        }
        .inspect_err(|_| self.cells.resize(start))
    }

    /// Compares rough counts of cycles a pile.
    fn cheapest_kernel(&self, end: usize) -> Kernel {
        let piles = end as u64;
        let (runs, takes) =
            (interval::up_to(&self.takes, piles - 1), count(&self.takes, end) as u64);
        let values = self.largest() + 1;
        let near = count(&self.takes, masks::CHUNK) as u64;
        let masks = if values <= masks::VALUES { near + takes / 6 } else { u64::MAX };
        let window = 12 * runs.len() as u64;
        let layers = 40 + values / 16 + values.saturating_mul(takes).min(piles) / 400;
        match masks.min(window).min(layers) {
            least if least == masks => Kernel::Masks,
            least if least == window => Kernel::Window,
            _ => Kernel::Layers,
        }
    }
}

/// How many of `takes` lie below `end`.
fn count(takes: &[Interval], end: usize) -> usize {
    let last = end as u64 - 1;
    interval::up_to(takes, last)
        .iter()
        .map(|run| (run.last.min(last) - run.first) as usize + 1)
        .sum()
}
