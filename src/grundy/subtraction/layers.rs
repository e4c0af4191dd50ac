//! The bit-parallel kernel, for many scattered takes.
//!
//! It finds all piles of value 0, then all of value 1, and so on; each such pass is a *layer*, and
//! the piles that it finds are its *members*. A pile that has no value yet is a member, unless it
//! is a smaller member plus a take. So each layer starts with those piles *open*, and closes the
//! ones in the sumset members + takes, 2048 at a time.
//!
//! A sumset is either set shifted by each number of the other, so the shorter list does the
//! shifting. With the squares and the members 0 and 2:
//!
//! ```text
//! pile             0 1 2 3 4 5 6 7 8 9
//! squares + 0      . x . . x . . . . x
//! squares + 2      . . . x . . x . . .
//! still open                 ^   ^ ^      5 is the next member; 5 + 1 is closed already
//! ```

use std::ops::Range;

use super::classes::{Classes, TakeCounts};
use super::shifted::{LONGEST_SPAN, ShiftedSet};
use crate::interval::{self, Interval};
use crate::memory::{self, OutOfMemory};
use crate::vector::{self, Isa, TILE_BITS, TILE_WORDS, Tile};

/// A layer goes through the table in *spans* of tiles, of this many at least.
const SHORTEST_SPAN: usize = 8;

/// A span is this share of the tiles already done. A small table stays in the cache anyway.
const TILES_PER_SPAN_TILE: usize = 128;

/// Shifts applied to all tiles of a span in turn, so that what they read is still in the cache.
const BATCH: usize = 48;

/// With fewer shifts a tile than this, looking for residue classes costs more than it can save.
const WORTH_CLASSES: usize = 1500;

/// After this many spans have cost a whole list in spite of the classes, finer ones are tried.
const MOST_MISSES: usize = 3;

/// Roughly: the cycles to record a pile as a member; the layers that pass over a pile in one cycle;
/// and the shifts applied in one cycle a pile. `cargo bench -- kernel` shows the times behind them.
const MEMBER_COST: u64 = 40;
const LAYERS_PER_CYCLE: u64 = 16;
const SHIFTS_PER_CYCLE: u64 = 400;

/// Roughly the cycles a pile, if no residue classes help. All layers together shift by no more
/// numbers than there are piles, since each pile is a member once.
pub(super) fn cost(takes: u64, piles: u64, layers: u64) -> u64 {
    let shifts = layers.saturating_mul(takes).min(piles);
    MEMBER_COST + layers / LAYERS_PER_CYCLE + shifts / SHIFTS_PER_CYCLE
}

/// Fills an empty set up to `end` with the rising `numbers`.
fn fill(
    isa: Isa,
    set: &mut ShiftedSet,
    numbers: impl Iterator<Item = usize>,
    end: usize,
) -> Result<(), OutOfMemory> {
    let mut numbers = numbers.peekable();
    (0..end).step_by(TILE_BITS).try_for_each(|first| {
        let mut tile = [0; TILE_WORDS];
        while let Some(number) = numbers.next_if(|&number| number < first + TILE_BITS) {
            tile[(number - first) / 64] |= 1 << (number % 64);
        }
        isa.run(
            #[inline(always)]
            || set.push(&tile),
        )
    })
}

pub(super) struct Layer {
    isa: Isa,
    takes: ShiftedSet,
    /// Bit 0, and the takes below 64.
    near: u64,
    /// The members found so far.
    members: ShiftedSet,
    classes: Option<Classes>,
    /// The tile at which the classes are next chosen.
    next_review: usize,
    /// The spans since then in which a pile of the sum classes stayed open.
    misses: usize,
    take_counts: TakeCounts,
}

impl Layer {
    pub(super) fn new(isa: Isa, intervals: &[Interval], end: usize) -> Result<Self, OutOfMemory> {
        let each_take = || interval::numbers(intervals, end as u64 - 1).map(|take| take as usize);
        // Each of the two sets takes up to a byte a pile.
        if !memory::is_available(2 * end) {
            return Err(OutOfMemory);
        }
        let mut takes = ShiftedSet::new(end, 0xff)?;
        // Few takes may never be shifted by a member from before the span, and then need no more.
        if interval::count(intervals, end as u64 - 1) < (end / TILE_BITS) as u64 {
            takes.map_only(LONGEST_SPAN);
        }
        fill(isa, &mut takes, each_take(), end)?;
        let near = interval::numbers(intervals, 63).fold(1, |near, take| near | 1 << take);
        let members = ShiftedSet::new(end, each_take().fold(0, |all, take| all | 1 << (take % 8)))?;
        let take_counts = TakeCounts::default();
        Ok(Self {
            isa,
            takes,
            near,
            members,
            classes: None,
            next_review: 0,
            misses: 0,
            take_counts,
        })
    }

    /// Starts on the next value, whose members below `start` are known.
    pub(super) fn restart(
        &mut self,
        known: impl Iterator<Item = usize>,
        start: usize,
    ) -> Result<(), OutOfMemory> {
        (self.classes, self.next_review) = (None, 0);
        self.members.clear();
        fill(self.isa, &mut self.members, known, start)
    }

    /// Before the span from tile `first`: chooses the classes anew if the table has doubled, and
    /// refines them if they have proved too coarse.
    pub(super) fn review_classes(&mut self, first: usize) -> Result<(), OutOfMemory> {
        let shifts = self.members.list.all().len().min(self.takes.list.within(0..first).len());
        let (coarsest, limit) = match &self.classes {
            _ if first >= self.next_review => {
                (self.classes, self.next_review, self.misses) = (None, 2 * first + 1, 0);
                (1, shifts / 2)
            }
            Some(classes) if self.misses == MOST_MISSES => {
                self.misses += 1;
                (classes.modulus(), (classes.irregular() + WORTH_CLASSES).min(shifts / 2))
            }
            _ => return Ok(()),
        };
        let tiles = (self.next_review + SHORTEST_SPAN).min(self.takes.list.tiles());
        let (members, takes, counts) = (&self.members, &self.takes, &mut self.take_counts);
        if shifts >= WORTH_CLASSES
            && let Some(classes) = Classes::choose(members, takes, counts, tiles, coarsest, limit)?
        {
            (self.classes, self.misses) = (Some(classes), 0);
        }
        Ok(())
    }

    /// The tiles in the span from tile `first`. Without classes, each span reads the whole bitmap
    /// below it, so a large table needs long spans to keep that traffic down.
    pub(super) fn span_from(&self, first: usize) -> usize {
        match self.classes {
            Some(_) => SHORTEST_SPAN,
            None => (first / TILES_PER_SPAN_TILE).clamp(SHORTEST_SPAN, LONGEST_SPAN),
        }
    }

    /// Moves the members out of `unsettled`, whose first tile is tile `first` of the table.
    #[inline(always)]
    pub(super) fn settle_span(
        &mut self,
        unsettled: &mut [Tile],
        first: usize,
        mut found: impl FnMut(usize) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        debug_assert!(unsettled.len() <= LONGEST_SPAN && self.members.list.tiles() == first);
        let open = &mut unsettled.to_vec()[..];
        // First the members before the span. A larger take would reach below the first of them.
        let reach = first + unsettled.len() - self.members.list.empty_tiles();
        let members_are_fewer =
            self.members.list.all().len() <= self.takes.list.within(0..reach).len();
        if members_are_fewer || self.classes.is_some() {
            self.takes.map_all();
        }
        self.misses += usize::from(self.close(open, first, 0..reach, 0..first));
        for (index, (open, unsettled)) in open.iter_mut().zip(unsettled).enumerate() {
            // Then those of the span's earlier tiles, and last those of this tile itself.
            self.close(
                std::slice::from_mut(open),
                first + index,
                0..index + 1,
                first..first + index,
            );
            let members = self.settle_tile(open);
            unsettled
                .iter_mut()
                .zip(members)
                .for_each(|(unsettled, members)| *unsettled ^= members);
            for word in vector::ones(vector::occupied(&members)) {
                for bit in vector::ones(members[word]) {
                    found((first + index) * TILE_BITS + word * 64 + bit)?;
                }
            }
            self.members.push(&members)?;
            if let Some(classes) = &mut self.classes {
                classes.add_last_tile(&self.members)?;
            }
        }
        Ok(())
    }

    /// The members of a tile that nothing below it reaches any more. The lowest open pile is one,
    /// and closes those a take above it: at once in its own word, and in the later words afterwards.
    #[inline(always)]
    fn settle_tile(&self, open: &mut Tile) -> Tile {
        let (mut members, mut shifts) = ([0; TILE_WORDS], [0; 64]);
        for word in vector::ones(vector::occupied(open)) {
            let (mut bits, mut count) = (open[word], 0);
            while bits != 0 {
                let bit = bits.trailing_zeros() as usize;
                members[word] |= 1 << bit;
                bits &= !(self.near << bit);
                shifts[count] = self.takes.shift(word * 64 + bit);
                count += 1;
            }
            self.isa.strike(open, self.takes.bytes(), ShiftedSet::base(0), &shifts[..count]);
        }
        members
    }

    /// Closes the piles of `open`, from tile `first` on, that are a member plus a take from the
    /// given tiles of each. It may close other sums of a member and a take too.
    /// Returns whether a pile of the sum classes stayed open.
    #[inline(always)]
    fn close(
        &self,
        open: &mut [Tile],
        first: usize,
        takes: Range<usize>,
        members: Range<usize>,
    ) -> bool {
        let by_takes = (&self.members, self.takes.list.within(takes.clone()));
        let by_members = (&self.takes, self.members.list.within(members.clone()));
        let (set, shifts) =
            if by_takes.1.len() < by_members.1.len() { by_takes } else { by_members };
        let Some(classes) = &self.classes else {
            self.strike(open, first, set, shifts);
            return false;
        };

        self.strike(open, first, &self.members, classes.irregular_takes.within(takes));
        self.strike(open, first, &self.takes, classes.irregular_members.within(members));
        // No regular pair reaches the piles outside the sum classes, so those are set aside.
        debug_assert!(open.len() <= SHORTEST_SPAN);
        let mut aside = [[0; TILE_WORDS]; SHORTEST_SPAN];
        for ((open, aside), index) in open.iter_mut().zip(&mut aside).zip(first..) {
            for ((open, aside), sums) in open.iter_mut().zip(aside).zip(classes.sums(index)) {
                (*open, *aside) = (*open & sums, *open & !sums);
            }
        }
        self.strike(open, first, set, shifts);
        let missed = vector::union(open.as_flattened()) != 0;
        let aside = aside.as_flattened();
        open.as_flattened_mut().iter_mut().zip(aside).for_each(|(open, aside)| *open |= aside);
        missed
    }

    /// Closes what `set` covers under each of `shifts`, and stops once nothing is open.
    #[inline(always)]
    fn strike(&self, open: &mut [Tile], first: usize, set: &ShiftedSet, shifts: &[usize]) {
        for shifts in shifts.chunks(BATCH) {
            if open.iter().all(|tile| vector::union(tile) == 0) {
                break;
            }
            for (tile, index) in open.iter_mut().zip(first..) {
                self.isa.strike(tile, set.bytes(), ShiftedSet::base(index * TILE_BITS), shifts);
            }
        }
    }
}
