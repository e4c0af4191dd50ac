//! The exact table for any set of takes, grown on demand.
//!
//! Three kernels compute the same table, and each is quick for one shape of takes. The table grows
//! in *legs*, each many times longer than the one before, and uses for each leg the kernel that
//! should cost least.

mod goal;
mod layers;
mod masks;
#[cfg(test)]
pub(crate) mod tests;
mod window;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use goal::Goal;

use super::cells::Cells;
use super::exact::ExactTable;
use super::proof::{Evidence, Theorem};
use super::stages::SHORT_STAGE;
use crate::error::Interrupt;
use crate::game::Takes;
use crate::interval::{self, Interval};
use crate::machine::pacer::Pacer;
use crate::machine::threads::Threads;
use crate::machine::vector::{Isa, TILE_BITS};
use layers::{layer, wavefront};
use window::progressions::Division;

/// Each leg makes the table this many times longer, so that the choice of kernel sees the
/// values so far.
const LEG_RATIO: usize = 16;

/// A *gamble* tries the window kernel although its worst case costs more than another kernel.
/// That can pay only if the other costs more than this many cycles a pile.
const WORTH_A_GAMBLE: u64 = 100;

#[derive(Clone, Copy, Debug)]
enum Kernel {
    /// Few takes and small values.
    Masks,
    /// Long ranges of takes. It stops short once it has cost more than `allowance` cycles a pile.
    Window { division: Division, allowance: u64 },
    /// Many scattered takes.
    Layers,
}

pub(crate) struct SubtractionTable {
    isa: Isa,
    set: Arc<Takes>,
    goal: Goal,
    /// Always whole tiles of piles.
    cells: Cells,
    /// All takes below the table's length, and perhaps larger ones.
    takes: Vec<Interval>,
}

impl SubtractionTable {
    pub(crate) fn new(isa: Isa, set: Arc<Takes>, goal: Goal) -> Self {
        Self { isa, set, goal, cells: Cells::new(), takes: Vec::new() }
    }

    /// The table of Prime Nim by the definition, for checking the Prime Nim rule.
    pub(crate) fn of_primes(isa: Isa, goal: Goal) -> Self {
        Self::new(isa, Takes::primes().into(), goal)
    }

    /// The takes up to `most`, the largest first. Those beyond the table's length may be missing.
    pub(crate) fn takes_down_from(&self, most: u64) -> impl Iterator<Item = u64> {
        interval::numbers(&self.takes, most).rev()
    }

    /// Extends the table towards `end` piles. `Masks` stops short at a value too large for it, and
    /// `Window` once its allowance is spent.
    fn extend(
        &mut self,
        kernel: Kernel,
        end: usize,
        threads: &mut Threads,
        pacer: &mut Pacer,
    ) -> Result<(), Interrupt> {
        let start = self.cells.len();
        let run = AssertUnwindSafe(|| self.run(kernel, end, threads, pacer));
        // A kernel that panics leaves piles without their values. They are cut off, or they would
        // be saved to the table file.
        panic::catch_unwind(run).unwrap_or_else(|cause| {
            self.cells.resize(start, 0);
            panic::resume_unwind(cause)
        })
    }

    fn run(
        &mut self,
        kernel: Kernel,
        end: usize,
        threads: &mut Threads,
        pacer: &mut Pacer,
    ) -> Result<(), Interrupt> {
        let start = self.cells.len();
        let cells = &mut self.cells;
        let goal = self.goal;
        let takes = interval::up_to(&self.takes, end as u64 - 1);
        match kernel {
            Kernel::Masks => masks::extend(self.isa, cells, takes, goal, end, pacer),
            Kernel::Window { division, allowance } => {
                let takes = division.apply(takes, end as u64 - 1)?;
                window::extend(cells, &takes, goal, end, allowance, pacer)
            }
            // Until its last layer is done, no pile of the leg can be trusted.
            Kernel::Layers => wavefront::extend(self.isa, cells, takes, goal, end, threads, pacer)
                .inspect_err(|_| self.cells.resize(start, 0)),
        }
    }

    /// The kernels to try in turn for the piles up to `end`.
    fn kernels(&self, end: usize) -> impl Iterator<Item = Kernel> + use<> {
        let last = end as u64 - 1;
        let takes = interval::up_to(&self.takes, last);
        let values = match self.goal {
            Goal::Values => u64::from(self.cells.largest) + 1,
            Goal::Outcomes { .. } => 1,
        };
        let division = Division::EVERY_RANGE;
        let masks_cost = masks::cost(takes, last, values);
        let window_cost = window::cost(division.count(takes, last));
        let layers_cost = layer::cost(interval::count(takes, last), last, values);
        let cost = masks_cost.min(window_cost).min(layers_cost);
        let cheapest = if cost == masks_cost {
            Kernel::Masks
        } else if cost == window_cost {
            Kernel::Window { division, allowance: u64::MAX }
        } else {
            Kernel::Layers
        };
        // Where a few ranges hold much of the takes, the window may be far quicker than its bound.
        let dominant = if cost > WORTH_A_GAMBLE { Division::dominant(takes, last) } else { None };
        let gamble = dominant.map(|division| Kernel::Window { division, allowance: cost });
        gamble.into_iter().chain([cheapest])
    }
}

impl ExactTable for SubtractionTable {
    #[inline]
    fn cells(&self) -> &Cells {
        &self.cells
    }

    fn restore(&mut self, mut cells: Cells, pacer: &mut Pacer) -> Result<(), Interrupt> {
        let end = cells.len() / TILE_BITS * TILE_BITS;
        cells.resize(end, 0);
        self.takes = self.set.list_to(self.isa, end as u64, &mut || pacer.check())?;
        self.cells = cells;
        Ok(())
    }

    /// Each call of `grow` costs time in proportion to the whole table, so the stages of printing
    /// or saving get longer as the work goes on.
    fn stage_time(&self, worked: Duration) -> Duration {
        let longest = (worked / 4).max(Duration::from_secs(10));
        (3 * worked).clamp(SHORT_STAGE, longest)
    }

    fn grow(
        &mut self,
        pile: u64,
        threads: &mut Threads,
        pacer: &mut Pacer,
    ) -> Result<(), Interrupt> {
        let start = self.cells.len();
        let pile = usize::try_from(pile).map_err(|_| Interrupt::OutOfMemory)?;
        let last_of_tile = pile | (TILE_BITS - 1);
        let end = last_of_tile.checked_add(1).ok_or(Interrupt::OutOfMemory)?;
        if end > start {
            self.cells.reserve(end)?;
            pacer.done = start;
            self.takes = self.set.list_to(self.isa, end as u64 - 1, &mut || pacer.check())?;
        }
        while self.cells.len() < end {
            // The legs are laid out backwards from `end`. The next is the first that adds piles.
            let smaller = |&len: &usize| Some(len / LEG_RATIO / TILE_BITS * TILE_BITS);
            let ends = std::iter::successors(Some(end), smaller);
            let leg_end = ends.take_while(|&len| len > self.cells.len()).last().unwrap_or(end);
            for kernel in self.kernels(leg_end) {
                if self.cells.len() < leg_end {
                    self.extend(kernel, leg_end, threads, pacer)?;
                }
            }
        }
        Ok(())
    }

    /// An entry depends only on the `largest_take` entries before it. So once that many recur, all
    /// that follows them does.
    fn theorem(&self, pile: u64) -> Option<Theorem> {
        let evidence = |_, largest_take| Evidence { length: largest_take, from: 0 };
        self.set.reach(pile).map(|reach| Theorem { reach, evidence })
    }

    fn memory(&self) -> usize {
        self.cells.memory() + self.takes.capacity() * size_of::<Interval>()
    }
}
