//! Lengths for many takes and few lost piles, as with the squares.
//!
//! Each lost pile tells its rank to all piles above it that can move to it. A pile that has been
//! told is won, and knows its best option. Only the others look through their options.

use std::ops::Range;

use super::rank::Rank;
use crate::error::Interrupt;
use crate::game::convention::Convention;
use crate::interval::{self, Interval};
use crate::machine::memory::{self, OutOfMemory};
use crate::machine::pacer::Pacer;

/// So many piles are told at a time, which fit the cache.
const STRETCH: usize = 1 << 17;

/// Roughly the steps to find the takes from a lost pile into a stretch, and the piles of a range
/// that cost one step.
const SEARCH_STEPS: u64 = 16;
const PILES_PER_STEP: usize = 4;

pub(super) struct FromLostPiles {
    takes: Vec<Interval>,
    lost: Vec<u32>,
}

impl FromLostPiles {
    pub(super) fn new(takes: Vec<Interval>, ranks: &[Rank]) -> Result<Self, OutOfMemory> {
        let lost = (0..).zip(ranks).filter(|(_, rank)| rank.is_lost()).map(|(pile, _)| pile);
        Ok(Self { takes, lost: memory::collect(lost)? })
    }

    /// Extends `ranks` by one stretch, to `end` piles at most.
    pub(super) fn extend(
        &mut self,
        ranks: &mut Vec<Rank>,
        end: usize,
        convention: Convention,
        pacer: &mut Pacer,
    ) -> Result<(), Interrupt> {
        // A stretch is told much before its first pile is done, which must not upset the forecast.
        let start = ranks.len();
        let piles = start..end.min(start + STRETCH.min(1 + start / 8));
        let mut told = memory::filled(Rank::NONE, piles.len())?;
        let largest_take = self.takes.last().map_or(0, |takes| takes.last as usize);
        let too_far = self.lost.partition_point(|&lost| lost as usize + largest_take < start);
        for &lost in &self.lost[too_far..] {
            pacer.spend(self.tell(lost as usize, ranks[lost as usize], &piles, &mut told))?;
        }
        for pile in piles.clone() {
            let mut best = told[pile - start];
            let mut steps = 1;
            if best == Rank::NONE {
                for takes in interval::up_to(&self.takes, pile as u64) {
                    let first = pile.saturating_sub(takes.last as usize);
                    let options = &ranks[first..=pile - takes.first as usize];
                    best =
                        best.min(if let &[only] = options { only } else { Rank::best_of(options) });
                    steps += 1 + (options.len() / PILES_PER_STEP) as u64;
                }
            }
            let rank = best.before(convention);
            if rank.is_lost() {
                memory::push(&mut self.lost, pile as u32)?;
                steps += self.tell(pile, rank, &piles, &mut told);
            }
            ranks.push(rank);
            pacer.done = pile + 1;
            pacer.spend(steps)?;
        }
        Ok(())
    }

    /// Tells the `rank` of the pile `lost` to those of `piles` that can move to it, and returns the steps.
    fn tell(&self, lost: usize, rank: Rank, piles: &Range<usize>, told: &mut [Rank]) -> u64 {
        let fitting = interval::up_to(&self.takes, (piles.end - 1 - lost) as u64);
        let too_small = fitting.partition_point(|takes| lost + (takes.last as usize) < piles.start);
        let mut steps = SEARCH_STEPS;
        for takes in &fitting[too_small..] {
            let first = (lost + takes.first as usize).saturating_sub(piles.start);
            let last = (lost + takes.last as usize).min(piles.end - 1) - piles.start;
            match &mut told[first..=last] {
                [only] => *only = rank.min(*only),
                several => several.iter_mut().for_each(|best| *best = rank.min(*best)),
            }
            steps += 1 + ((last - first) / PILES_PER_STEP) as u64;
        }
        steps
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.takes[..]) + size_of_val(&self.lost[..])
    }
}
