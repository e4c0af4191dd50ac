//! Guessing and confirming, a *run* of batches at a time.
//!
//! Guessing must go from pile to pile, but confirming only reads the table. So while other threads
//! confirm one run, this one guesses the next, and then helps them. If a batch is not confirmed,
//! every guess from there on is dropped. The table never keeps a value that is not confirmed.
//! Guessing stays on one thread, so the gain from more cores is bounded.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::confirm::{Confirmer, Recent, Verdict};
use super::guess::{BATCH, Guesser, LONGEST_RUN};
use super::sparse::Space;
use crate::grundy::table::cells::{Cell, Cells, with_values};
use crate::machine::memory::OutOfMemory;
use crate::machine::threads::{Threads, with_helpers};
use crate::machine::vector::Isa;

/// A run is 1/8 of the piles confirmed since the last failure, so that a failure wastes little,
/// and most probes that its batches need are known when it starts.
const STREAK_DIVISOR: usize = 8;

/// A run gets one thread for every this many piles.
const PILES_PER_THREAD: usize = 1 << 10;

/// Roughly the most bytes that a thread needs for the probes that it finds in one run.
const THREAD_BYTES: usize = 4 << 20;

pub(super) struct Sparse {
    pub(super) space: Space,
    /// The piles from 1 on that have a rare value.
    pub(super) rare: Vec<usize>,
    /// Made anew when the values outgrow it.
    pub(super) guesser: Guesser,
    pub(super) confirmer: Confirmer,
    pub(super) recent: Recent,
    /// The guesses for the piles after the table.
    pub(super) ahead: Vec<u32>,
    /// How many piles have been confirmed since the last that was not, with this confirmer.
    pub(super) streak: usize,
    /// The steps that the pacer has yet to count. They are the same for any number of threads,
    /// since they leave out what only the other threads would have done and dropped.
    pub(super) steps: usize,
}

impl Sparse {
    /// Appends one run, cut short at the batch that brings the table to `end` piles. False if
    /// the next pile needs a scan.
    pub(super) fn append_run(
        &mut self,
        isa: Isa,
        cells: &mut Cells,
        end: usize,
        threads: &mut Threads,
    ) -> Result<bool, OutOfMemory> {
        let start = cells.len();
        let run = (self.streak / STREAK_DIVISOR).clamp(BATCH, LONGEST_RUN) / BATCH * BATCH;
        let threads = threads.for_work(run / PILES_PER_THREAD, THREAD_BYTES);
        self.guesser.catch_up(cells, 2 * run + self.ahead.len())?;
        let most = run.min((end - start).next_multiple_of(BATCH));
        let (all_confirmed, largest) = with_values!(&mut cells.store, values => {
            let all_confirmed = self.extend(isa, values, most, threads);
            (all_confirmed, values[start..].iter().max().map_or(0, |value| value.index() as u32))
        });
        cells.largest = cells.largest.max(largest);
        self.streak += cells.len() - start;
        if !all_confirmed {
            self.guesser.forget_from(cells.len());
            self.ahead = Vec::new();
            self.streak = 0;
        }
        Ok(all_confirmed)
    }

    /// Appends up to `most` values. False if a guess was not confirmed, or could not be made.
    fn extend<T: Cell + Sync>(
        &mut self,
        isa: Isa,
        values: &mut Vec<T>,
        most: usize,
        threads: usize,
    ) -> bool {
        let Self { guesser, confirmer, recent, ahead, .. } = self;
        let mut guess = |values: &[T], ahead: &mut Vec<u32>| {
            isa.run(
                #[inline(always)]
                || guesser.guess_run(values, ahead, most),
            );
        };
        // A part of a batch shows that the guesser is stuck.
        if ahead.len().is_multiple_of(BATCH) {
            guess(values, ahead);
        }
        let start = values.len();
        let guessed = ahead.len().min(most);
        values.extend(ahead.drain(..guessed).map(T::of));
        values.resize(start + guessed.next_multiple_of(BATCH), T::ZERO);
        let guesser_is_stuck = guessed == 0 || !guessed.is_multiple_of(BATCH);
        isa.run(
            #[inline(always)]
            || recent.copy(values, start),
        );

        // `next_batch` and `confirmed` count from `start`. Confirming a batch relies on the guesses
        // before it, so nothing is kept after the first pile that fails.
        let next_batch = AtomicUsize::new(0);
        let confirmed = AtomicUsize::new(guessed);
        let table = &values[..];
        let confirm = &|verdicts: &mut Vec<(usize, Verdict)>| loop {
            let first = next_batch.fetch_add(BATCH, Relaxed);
            if first >= confirmed.load(Relaxed) {
                break;
            }
            let len = BATCH.min(guessed - first);
            let verdict = isa.run(
                #[inline(always)]
                || confirmer.confirm(table, recent, start, start + first, len),
            );
            if verdict.confirmed < len {
                confirmed.fetch_min(first + verdict.confirmed, Relaxed);
            }
            verdicts.push((first, verdict));
        };
        let mut by_thread = Vec::from_iter(std::iter::repeat_with(Vec::new).take(threads));
        let (own, others) = by_thread.split_at_mut(1);
        with_helpers(others.iter_mut().map(|other| move || confirm(other)), |helpers| {
            if helpers > 0 && !guesser_is_stuck && ahead.is_empty() {
                guess(table, ahead);
            }
            confirm(&mut own[0]);
        });
        let confirmed = confirmed.into_inner();
        values.truncate(start + confirmed);
        let mut verdicts = Vec::from_iter(by_thread.into_iter().flatten());
        verdicts.retain(|&(first, _)| first <= confirmed);
        verdicts.sort_unstable_by_key(|&(first, _)| first);
        self.steps += guessed.div_ceil(BATCH) * self.guesser.steps_per_batch();
        for (_, verdict) in verdicts {
            self.steps += verdict.steps;
            self.confirmer.keep(verdict);
        }
        confirmed == guessed && !guesser_is_stuck
    }
}
