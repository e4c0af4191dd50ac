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

use std::cell::Cell;
use std::ops::Range;

use super::classes::{RegularClasses, TakeCounts};
use super::shifted::{LONGEST_SPAN, ShiftedSet};
use crate::interval::{self, Interval};
use crate::machine::memory::{self, OutOfMemory};
use crate::machine::vector::{self, Isa, TILE_BITS, TILE_WORDS, Tile};

/// A layer goes through the table in *spans* of tiles, of this many at least.
const SHORTEST_SPAN: usize = 8;

/// A span is 1/128 of the tiles already done: a small table stays in the cache even with short
/// spans.
const SPAN_DIVISOR: usize = 128;

/// This many shifts go over all tiles of a span before the next ones, so that what they read
/// stays in the cache.
const SHIFTS_PER_PASS: usize = 48;

/// With fewer shifts a tile than this, looking for residue classes costs more than it can save.
const WORTH_CLASSES: usize = 1500;

/// A *miss* is a span in which a pile of the sum classes stays open, and so costs the whole list of
/// shifts. After this many, finer classes are tried.
const MOST_MISSES: usize = 3;

/// Rough costs for each pile: 40 cycles to record it as a member, one for every 16 layers that pass
/// over it, and one for every 400 shifts. `cargo bench -- kernel` shows the times behind them.
const MEMBER_COST: u64 = 40;
const LAYERS_PER_CYCLE: u64 = 16;
const SHIFTS_PER_CYCLE: u64 = 400;

/// Roughly the steps for a layer to pass over a tile, to record a member, and to strike with a shift.
const TILE_STEPS: u64 = 64;
const MEMBER_STEPS: u64 = 8;
const SHIFT_STEPS: u64 = 2;

/// Roughly the cycles a pile, if no residue classes help. All layers together shift by no more
/// numbers than there are piles, since each pile is a member once.
pub(crate) fn cost(takes: u64, piles: u64, layers: u64) -> u64 {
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
    /// What a member closes in its own word, as bits: itself, and the takes below 64.
    near: u64,
    /// The members found so far.
    members: ShiftedSet,
    classes: Option<RegularClasses>,
    /// The tile at which the classes are next chosen.
    next_review: usize,
    /// The misses since the classes were last chosen.
    misses: usize,
    take_counts: TakeCounts,
    /// The steps since the last call of [`Self::drain_steps`].
    steps: Cell<u64>,
}

impl Layer {
    pub(super) fn new(isa: Isa, intervals: &[Interval], end: usize) -> Result<Self, OutOfMemory> {
        let each_take = || interval::numbers(intervals, end as u64 - 1).map(|take| take as usize);
        // Each of the two sets takes up to a byte a pile.
        if !memory::is_available(2 * end) {
            return Err(OutOfMemory);
        }
        let mut takes = ShiftedSet::new(end, 0xff)?;
        // With few takes, the members are usually shifted by the takes, and not the reverse. Then
        // only members within a span shift the takes, so one span of their bitmap is enough.
        if interval::count(intervals, end as u64 - 1) < (end / TILE_BITS) as u64 {
            takes.map_only(LONGEST_SPAN);
        }
        fill(isa, &mut takes, each_take(), end)?;
        let near = interval::numbers(intervals, 63).fold(1, |near, take| near | 1 << take);
        // The members are shifted only by takes, so they need a copy for each take's residue mod 8.
        let copies = each_take().fold(0, |all, take| all | 1 << (take % 8));
        let members = ShiftedSet::new(end, copies)?;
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
            steps: Cell::new(0),
        })
    }

    #[inline(always)]
    fn count(&self, steps_each: u64, times: usize) {
        self.steps.update(|steps| steps + steps_each * times as u64);
    }

    pub(super) fn drain_steps(&mut self) -> u64 {
        self.steps.take()
    }

    /// Starts on the next value, whose members below `start` are known.
    pub(super) fn restart(
        &mut self,
        known: impl Iterator<Item = usize>,
        start: usize,
    ) -> Result<(), OutOfMemory> {
        self.classes = None;
        self.next_review = 0;
        self.members.clear();
        self.count(TILE_STEPS, start / TILE_BITS);
        fill(self.isa, &mut self.members, known, start)
    }

    /// Before the span from tile `first`: chooses the classes anew if the table has doubled, and
    /// refines them if they have proved too coarse.
    pub(super) fn review_classes(&mut self, first: usize) -> Result<(), OutOfMemory> {
        let shifts = self.members.list.all().len().min(self.takes.list.within(0..first).len());
        // A new choice needs a modulus above `too_coarse`, and under `limit` irregular numbers.
        let too_coarse;
        let limit;
        if first >= self.next_review {
            self.classes = None;
            self.next_review = 2 * first + 1;
            self.misses = 0;
            too_coarse = 1;
            limit = shifts / 2;
        } else if let Some(classes) = &self.classes
            && self.misses == MOST_MISSES
        {
            // Step past the mark, so that a search which finds nothing is not repeated.
            self.misses += 1;
            too_coarse = classes.modulus();
            limit = (classes.irregular() + WORTH_CLASSES).min(shifts / 2);
        } else {
            return Ok(());
        }
        let tiles = (self.next_review + SHORTEST_SPAN).min(self.takes.list.tiles());
        let counts = &mut self.take_counts;
        if shifts >= WORTH_CLASSES
            && let Some(classes) = RegularClasses::choose(
                &self.members,
                &self.takes,
                counts,
                tiles,
                too_coarse,
                limit,
            )?
        {
            self.classes = Some(classes);
            self.misses = 0;
        }
        Ok(())
    }

    /// The tiles in the span from tile `first`. Without classes, each span reads the whole bitmap
    /// below it, so a large table needs long spans to keep that traffic down.
    pub(super) fn span_from(&self, first: usize) -> usize {
        match self.classes {
            Some(_) => SHORTEST_SPAN,
            None => (first / SPAN_DIVISOR).clamp(SHORTEST_SPAN, LONGEST_SPAN),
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
        self.count(TILE_STEPS, unsettled.len());
        let open = &mut unsettled.to_vec()[..];
        // First close what the members before the span reach. A take from beyond `take_tiles` is
        // longer than the way from the least member to the span's end.
        let take_tiles = first + unsettled.len() - self.members.list.empty_tiles();
        let members_are_fewer =
            self.members.list.all().len() <= self.takes.list.within(0..take_tiles).len();
        if members_are_fewer || self.classes.is_some() {
            self.takes.map_all();
        }
        let missed = self.close(open, first, 0..take_tiles, 0..first);
        self.misses += usize::from(missed);
        for (index, (open, unsettled)) in open.iter_mut().zip(unsettled).enumerate() {
            // Then what the members in the span's earlier tiles reach, and last this tile's own.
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

    /// The members of a tile, once all that earlier tiles reach is closed. The lowest open pile is
    /// a member, and closes the piles a take above it: at once in its own word, afterwards in the
    /// later words.
    #[inline(always)]
    fn settle_tile(&self, open: &mut Tile) -> Tile {
        let mut members = [0; TILE_WORDS];
        let mut shifts = [0; 64];
        for word in vector::ones(vector::occupied(open)) {
            let mut bits = open[word];
            let mut count = 0;
            while bits != 0 {
                let bit = bits.trailing_zeros() as usize;
                members[word] |= 1 << bit;
                bits &= !(self.near << bit);
                shifts[count] = self.takes.shift(word * 64 + bit);
                count += 1;
            }
            self.isa.strike(open, self.takes.bytes(), ShiftedSet::base(0), &shifts[..count]);
            self.count(MEMBER_STEPS, count);
        }
        members
    }

    /// Closes each pile of `open`, which starts at tile `first`, that is a member from the tiles
    /// `members` plus a take from the tiles `takes`. It may close other such sums too.
    /// Returns whether a pile of the sum classes stayed open.
    #[inline(always)]
    fn close(
        &self,
        open: &mut [Tile],
        first: usize,
        takes: Range<usize>,
        members: Range<usize>,
    ) -> bool {
        let take_shifts = self.takes.list.within(takes.clone());
        let member_shifts = self.members.list.within(members.clone());
        let (set, shifts) = if take_shifts.len() < member_shifts.len() {
            (&self.members, take_shifts)
        } else {
            (&self.takes, member_shifts)
        };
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
                *aside = *open & !sums;
                *open &= sums;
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
        for shifts in shifts.chunks(SHIFTS_PER_PASS) {
            let mut struck = 0;
            for (tile, index) in open.iter_mut().zip(first..) {
                if vector::union(tile) != 0 {
                    self.isa.strike(tile, set.bytes(), ShiftedSet::base(index * TILE_BITS), shifts);
                    struck += shifts.len();
                }
            }
            if struck == 0 {
                break;
            }
            self.count(SHIFT_STEPS, struck);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Kind};
    use crate::grundy::table::exact::ExactTable;
    use crate::grundy::table::subtraction::{Goal, SubtractionTable};
    use crate::machine::pacer::Pacer;

    /// Without this, the tests of the classes would pass if none were ever chosen.
    #[test]
    fn takes_like_the_primes_get_classes() {
        let Kind::Subtraction(takes) = "prime,4".parse::<Game>().unwrap().0 else { panic!() };
        let isa = Isa::widest();
        let start = 19 * TILE_BITS;
        let end = 48 * TILE_BITS;
        let mut table = SubtractionTable::new(isa, takes, Goal::Values);
        table
            .grow(end as u64 - 1, &mut Default::default(), &mut Pacer::new(&mut |_| Ok(())))
            .unwrap();
        let mut layer = Layer::new(isa, &table.takes, end).unwrap();
        layer.restart(table.cells.piles_of(3, 0..start), start).unwrap();
        layer.review_classes(19).unwrap();
        assert!(layer.classes.is_some());
    }
}
