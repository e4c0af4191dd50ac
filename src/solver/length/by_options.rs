//! Lengths by the definition: for a rule, or for a few ranges of takes.
//!
//! A long range of options is not gone through. The best rank of each block of piles is kept, and
//! of each block of those blocks, and so on, so that a range is a few blocks of each size.

use std::ops::Range;

use super::rank::Rank;
use crate::error::Interrupt;
use crate::game::convention::Convention;
use crate::game::{Group, Options, Sink};
use crate::interval::Interval;
use crate::machine::memory::{self, OutOfMemory};
use crate::machine::pacer::Pacer;

const BLOCK: usize = 16;

/// Enough for the longest table.
const LEVELS: usize = 7;

/// Roughly the steps that a pile costs besides its options, and the steps of a long range.
const PILE_STEPS: u64 = 4;
const LONG_RANGE_STEPS: usize = 48;

#[derive(Default)]
pub(super) struct ByOptions {
    /// Each level has the best rank of each whole block of the level below.
    levels: [Vec<Rank>; LEVELS],
}

impl ByOptions {
    /// Extends `ranks` to `end` piles, in the game with these `takes`.
    pub(super) fn extend_by_takes(
        &mut self,
        ranks: &mut Vec<Rank>,
        takes: &[Interval],
        end: usize,
        convention: Convention,
        pacer: &mut Pacer,
    ) -> Result<(), Interrupt> {
        self.extend(ranks, end, convention, pacer, |pile, best, pacer| {
            let mut allowed = takes.iter().take_while(|takes| takes.first <= pile);
            allowed.try_for_each(|takes| {
                best.range(pile.saturating_sub(takes.last)..pile - takes.first + 1, pacer)
            })
        })
    }

    /// The same in any game that does not split.
    pub(super) fn extend_by_moves(
        &mut self,
        ranks: &mut Vec<Rank>,
        options: &mut Options,
        end: usize,
        convention: Convention,
        pacer: &mut Pacer,
    ) -> Result<(), Interrupt> {
        self.extend(ranks, end, convention, pacer, |pile, best, pacer| {
            options.feed(pile, pacer, best)
        })
    }

    fn extend(
        &mut self,
        ranks: &mut Vec<Rank>,
        end: usize,
        convention: Convention,
        pacer: &mut Pacer,
        mut feed: impl FnMut(u64, &mut BestOption, &mut Pacer) -> Result<(), Interrupt>,
    ) -> Result<(), Interrupt> {
        self.add_blocks(ranks)?;
        for pile in ranks.len()..end {
            let mut best = BestOption { ranks, levels: &self.levels, rank: Rank::NONE };
            feed(pile as u64, &mut best, pacer)?;
            let rank = best.rank.before(convention);
            ranks.push(rank);
            if ranks.len().is_multiple_of(BLOCK) {
                self.add_blocks(ranks)?;
            }
            pacer.done = pile + 1;
            pacer.spend(PILE_STEPS)?;
        }
        Ok(())
    }

    fn add_blocks(&mut self, ranks: &[Rank]) -> Result<(), OutOfMemory> {
        let mut below = ranks;
        for level in &mut self.levels {
            for block in below[level.len() * BLOCK..].chunks_exact(BLOCK) {
                memory::push(level, Rank::best_of(block))?;
            }
            below = level;
        }
        Ok(())
    }

    pub(super) fn memory(&self) -> usize {
        self.levels.iter().map(|level| size_of_val(&level[..])).sum()
    }
}

/// The best `rank` among the options that it has been given.
struct BestOption<'a> {
    ranks: &'a [Rank],
    levels: &'a [Vec<Rank>; LEVELS],
    rank: Rank,
}

impl BestOption<'_> {
    fn best_in(&self, mut range: Range<usize>) -> Rank {
        let mut level = self.ranks;
        let mut best = Rank::NONE;
        for above in self.levels {
            if range.len() < 2 * BLOCK {
                break;
            }
            let blocks = range.start.div_ceil(BLOCK)..range.end / BLOCK;
            best = best.min(Rank::best_of(&level[range.start..blocks.start * BLOCK]));
            best = best.min(Rank::best_of(&level[blocks.end * BLOCK..range.end]));
            (level, range) = (above, blocks);
        }
        best.min(Rank::best_of(&level[range]))
    }
}

impl Sink for BestOption<'_> {
    #[inline]
    fn range(&mut self, piles: Range<u64>, pacer: &mut Pacer) -> Result<(), Interrupt> {
        let piles = piles.start as usize..piles.end as usize;
        let steps = piles.len().min(LONG_RANGE_STEPS);
        let best = if piles.len() == 1 { self.ranks[piles.start] } else { self.best_in(piles) };
        self.rank = self.rank.min(best);
        pacer.spend(steps as u64)
    }

    fn groups(&mut self, width: usize, groups: &[Group]) -> Result<(), Interrupt> {
        for option in groups.chunks_exact(width) {
            // No move splits, so one group at most has stones.
            let pile: u64 = option.iter().map(|group| group.size * group.count).sum();
            self.rank = self.rank.min(self.ranks[pile as usize]);
        }
        Ok(())
    }
}
