//! The [layers](super::layer) of one leg, on one thread or several.
//!
//! A layer needs to know only which piles the previous layer has settled. So it can follow that one
//! through the table, a span behind. Each thread takes the next layer that has not been started.
//!
//! Each thread needs up to 2 bytes for each pile of the table. It also needs 8 bytes for each take,
//! and 8 for each member of its layer.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::layer::Layer;
use crate::error::Interrupt;
use crate::grundy::table::cells::Cells;
use crate::grundy::table::subtraction::goal::Goal;
use crate::interval::Interval;
use crate::machine::memory::{self, OutOfMemory};
use crate::machine::pacer::Pacer;
use crate::machine::threads::{OnPanic, Threads, with_helpers};
use crate::machine::vector::{Isa, TILE_BITS, TILE_WORDS, Tile};

/// A leg gets one thread for every this many piles.
const PILES_PER_THREAD: usize = 1 << 16;

/// Roughly the bytes a pile that each thread's layer holds.
const BYTES_PER_PILE: usize = 4;

/// What the layers share.
struct Board<'a> {
    cells: &'a mut Cells,
    /// The piles of the leg that have no value yet.
    unsettled: Vec<Tile>,
    /// How many piles of the table need no more work.
    settled: usize,
    /// The steps that the threads have taken, and that the pacer has yet to count.
    steps: u64,
    /// For each layer that has been started, its *front*: the first tile that it has not done.
    fronts: Vec<usize>,
    /// How many threads are waiting for a front to move.
    waiting: usize,
    failure: Option<Interrupt>,
    /// A thread has panicked, so its front will never move again.
    panicked: bool,
}

/// The work on the piles from `start` to just before `end`.
struct Leg<'a> {
    isa: Isa,
    goal: Goal,
    start: usize,
    end: usize,
    board: Mutex<Board<'a>>,
    changed: Condvar,
}

pub(crate) fn extend(
    isa: Isa,
    cells: &mut Cells,
    takes: &[Interval],
    goal: Goal,
    end: usize,
    threads: &mut Threads,
    pacer: &mut Pacer,
) -> Result<(), Interrupt> {
    let start = cells.len();
    pacer.done = start;
    pacer.check()?;
    pacer.leg = Some(start as u64..end as u64);
    // Outcomes have only the layer of value 0, and every pile that it leaves is won.
    let default_entry = u8::from(goal != Goal::Values);
    cells.largest = cells.largest.max(default_entry.into());
    cells.resize(end, default_entry);
    let mut unsettled = memory::filled([u64::MAX; TILE_WORDS], (end - start) / TILE_BITS)?;
    let already_won = goal.won_below().clamp(start, end) - start;
    for bit in 0..already_won {
        unsettled.as_flattened_mut()[bit / 64] &= !(1 << (bit % 64));
    }
    let useful_threads = if goal == Goal::Values { (end - start) / PILES_PER_THREAD } else { 1 };
    let threads = threads.for_work(useful_threads, BYTES_PER_PILE * end);
    let board = Board {
        cells,
        unsettled,
        settled: start,
        steps: 0,
        fronts: Vec::new(),
        waiting: 0,
        failure: None,
        panicked: false,
    };
    let leg = Leg { isa, goal, start, end, board: Mutex::new(board), changed: Condvar::new() };

    let own = Layer::new(isa, takes, end)?;
    // A helper that finds no memory for its layer leaves the work to the others.
    let help = || {
        if let Ok(layer) = Layer::new(isa, takes, end) {
            leg.work(layer, None);
        }
    };
    with_helpers(std::iter::repeat_n(help, threads - 1), |_| leg.work(own, Some(pacer)));
    let Board { failure, steps, .. } = *leg.lock();
    if let Some(failure) = failure {
        return Err(failure);
    }
    // With all steps counted, whether the leg fits its allowance does not depend on the threads.
    pacer.done = end;
    pacer.spend(steps)?;
    pacer.check()?;
    pacer.leg = None;
    Ok(())
}

impl<'a> Leg<'a> {
    fn lock(&self) -> MutexGuard<'_, Board<'a>> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does layer after layer, until all piles are settled or some thread has failed. One thread
    /// has the `pacer`, and counts the steps of all.
    fn work(&self, mut layer: Layer, mut pacer: Option<&mut Pacer>) {
        let _wake_others = OnPanic(|| {
            self.lock().panicked = true;
            self.changed.notify_all();
        });
        let mut result = Ok(true);
        while result == Ok(true) {
            result = self.next_layer(&mut layer, pacer.as_deref_mut());
        }
        if let Err(failure) = result {
            self.fail(failure);
        }
    }

    fn fail(&self, failure: Interrupt) {
        self.lock().failure.get_or_insert(failure);
        self.changed.notify_all();
    }

    /// Does the next layer that no thread has started. False if none was left, or if another thread
    /// has panicked.
    fn next_layer(
        &self,
        layer: &mut Layer,
        mut pacer: Option<&mut Pacer>,
    ) -> Result<bool, Interrupt> {
        let (first_tile, end_tile) = (self.start / TILE_BITS, self.end / TILE_BITS);
        let mut board = self.lock();
        let index = board.fronts.len();
        if board.settled == self.end {
            return Ok(false);
        }
        let value = u32::try_from(index).map_err(|_| OutOfMemory)?;
        memory::push(&mut board.fronts, first_tile)?;
        let mut members = memory::collect(board.cells.piles_of(value.into(), 0..self.start))?;
        drop(board);
        layer.restart(members.drain(..), self.start)?;

        let mut first = first_tile;
        while first < end_tile {
            layer.review_classes(first)?;
            let end = end_tile.min(first + layer.span_from(first));
            let tiles = first - first_tile..end - first_tile;
            let board = self.wait_for_previous_layer(index, end)?;
            if board.panicked {
                return Ok(false);
            }
            let mut span = board.unsettled[tiles.clone()].to_vec();
            drop(board);
            let found = |pile| memory::push(&mut members, pile);
            self.isa.run(
                #[inline(always)]
                || layer.settle_span(&mut span, first, found),
            )?;

            let mut board = self.lock();
            board.unsettled[tiles].copy_from_slice(&span);
            board.settled = if self.goal == Goal::Values {
                board.settled + members.len()
            } else {
                end * TILE_BITS
            };
            members.drain(..).try_for_each(|pile| board.cells.set(pile, value))?;
            board.fronts[index] = end;
            let settled = board.settled;
            board.steps += layer.drain_steps();
            let steps = if pacer.is_some() { std::mem::take(&mut board.steps) } else { 0 };
            let is_awaited = board.waiting > 0;
            drop(board);
            if is_awaited {
                self.changed.notify_all();
            }
            if let Some(pacer) = &mut pacer {
                pacer.done = settled;
                pacer.spend(steps)?;
            }
            first = end;
        }
        Ok(true)
    }

    /// Waits until the layer before layer `index` is done up to the tile `end`, or until some
    /// thread has failed or panicked.
    fn wait_for_previous_layer(
        &self,
        index: usize,
        end: usize,
    ) -> Result<MutexGuard<'_, Board<'a>>, Interrupt> {
        let mut board = self.lock();
        board.waiting += 1;
        let is_behind = |board: &mut Board| {
            let is_stopped = board.failure.is_some() || board.panicked;
            !is_stopped && index > 0 && board.fronts[index - 1] < end
        };
        board = self.changed.wait_while(board, is_behind).unwrap_or_else(PoisonError::into_inner);
        board.waiting -= 1;
        match board.failure {
            Some(failure) => Err(failure),
            None => Ok(board),
        }
    }
}
