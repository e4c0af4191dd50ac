//! The bit-parallel kernel, for dense and sparse sets alike. It finds all piles of value 0, then
//! all of value 1, and so on: a pile still open has the value unless it is a member plus a take.

use std::ops::Range;

use super::Report;
use super::cells::Cells;
use super::shifted::{SPAN, ShiftedSet};
use crate::interval::{self, Interval};
use crate::memory::{self, OutOfMemory};
use crate::vector::{self, Isa, TILE_BITS, TILE_WORDS, Tile};

/// The bits of a word that are even piles, and those that are odd ones.
const LANES: [u64; 2] = [0x5555_5555_5555_5555, 0xaaaa_aaaa_aaaa_aaaa];

/// Shifts applied to all tiles of a span in turn, so that what they read is still in the cache.
const BATCH: usize = 48;

pub(super) fn extend(
    isa: Isa,
    cells: &mut Cells,
    runs: &[Interval],
    end: usize,
    report: Report,
) -> Result<(), OutOfMemory> {
    let start = cells.len();
    let mut layer = Layer::new(isa, runs, end)?;
    let mut unsettled = memory::filled([u64::MAX; TILE_WORDS], (end - start) / TILE_BITS)?;
    cells.resize(end);

    let (mut settled, mut value) = (start, 0);
    while settled < end {
        layer.members.clear();
        push_all(isa, &mut layer.members, cells.piles_of(value, start), start)?;
        for (span, first) in unsettled.chunks_mut(SPAN).zip((start / TILE_BITS..).step_by(SPAN)) {
            isa.run(
                #[inline(always)]
                || {
                    layer.settle_span(span, first, |pile| {
                        settled += 1;
                        cells.set(pile, value)
                    })
                },
            )?;
            report(settled);
        }
        value = value.checked_add(1).ok_or(OutOfMemory)?;
    }
    Ok(())
}

/// Fills an empty set up to `end` with the rising `numbers`.
fn push_all(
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

struct Layer {
    isa: Isa,
    takes: ShiftedSet,
    /// Bit 0, and the takes below 64.
    near: u64,
    /// The piles found so far of the value in hand.
    members: ShiftedSet,
}

impl Layer {
    fn new(isa: Isa, runs: &[Interval], end: usize) -> Result<Self, OutOfMemory> {
        let mut takes = ShiftedSet::new(end, 0xff)?;
        push_all(
            isa,
            &mut takes,
            interval::numbers(runs, end as u64 - 1).map(|take| take as usize),
            end,
        )?;
        let near = interval::numbers(runs, 63).fold(1, |near, take| near | 1 << take);
        let residues =
            interval::numbers(runs, end as u64 - 1).fold(0, |all, take| all | 1 << (take % 8));
        Ok(Self { isa, takes, near, members: ShiftedSet::new(end, residues)? })
    }

    /// Moves the members out of `unsettled`, whose first tile is tile `first` of the table.
    #[inline(always)]
    fn settle_span(
        &mut self,
        unsettled: &mut [Tile],
        first: usize,
        mut found: impl FnMut(usize) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        let mut open = [[0; TILE_WORDS]; SPAN];
        let open = &mut open[..unsettled.len()];
        open.copy_from_slice(unsettled);
        // A larger take would reach below the first member.
        let reach = first + unsettled.len() - self.members.empty_tiles();
        self.strike(open, first, 0..reach, 0..first);
        for (index, (open, unsettled)) in open.iter_mut().zip(unsettled).enumerate() {
            self.strike(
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
        }
        Ok(())
    }

    /// The members of a tile that nothing below it reaches any more: the lowest open pile is one,
    /// and closes those a take above it.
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
            self.isa.strike(
                open,
                u64::MAX,
                self.takes.bytes(),
                ShiftedSet::base(0),
                &shifts[..count],
            );
        }
        members
    }

    /// Closes the piles, from tile `first` on, that are a take plus a member in the given tiles.
    ///
    /// The sum of two sets is either one shifted by each number of the other, so the shorter lists
    /// go first. Splitting by parity lets a long list stop early: with the primes, odd members plus
    /// odd takes soon close every even pile, and could never close an odd one.
    #[inline(always)]
    fn strike(&self, open: &mut [Tile], first: usize, takes: Range<usize>, members: Range<usize>) {
        let lists = [self.takes.shifts(takes), self.members.shifts(members)];
        let shifted = [self.members.bytes(), self.takes.bytes()];
        let mut order = [(0, 0), (0, 1), (1, 0), (1, 1)];
        order.sort_unstable_by_key(|&(side, parity)| lists[side][parity].len());
        let mut used = [[false; 2]; 2];
        for (side, parity) in order {
            used[side][parity] = true;
            let unpaired = (0..2).filter(|&other| !used[1 - side][other]);
            let lanes = unpaired.fold(0, |lanes, other| lanes | LANES[parity ^ other]);
            for shifts in lists[side][parity].chunks(BATCH) {
                if open.iter().all(|tile| vector::union(tile) & lanes == 0) {
                    break;
                }
                for (tile, index) in open.iter_mut().zip(first..) {
                    self.isa.strike(
                        tile,
                        lanes,
                        shifted[side],
                        ShiftedSet::base(index * TILE_BITS),
                        shifts,
                    );
                }
            }
        }
    }
}
