//! Residue classes that spare a layer most of its work.
//!
//! To show that a pile has a value, every smaller member of that value must be ruled out, which is
//! what makes a table quadratic. But with takes like the primes, a value's members keep to a few
//! residue classes. In `prime,4`, value 3 lies in 1 mod 3; and a member in 1 mod 3 plus a take in
//! 1 or 2 mod 3 is never in 1 mod 3 again. Call those members and takes *regular*. Then:
//!
//! - the few irregular members and takes are applied to every pile;
//! - a regular member plus a regular take lies in the *sum classes*, here 0 and 2 mod 3. Only piles
//!   in those need the long lists, and the first few entries close them all.
//!
//! A modulus can be too coarse. Modulo 2 a pile may seem to be a sum, although modulo 3 no regular
//! pair reaches it. Such a pile costs a whole list, and a layer that meets some tries a finer one.
//!
//! All this holds for any choice of regular classes, so a bad choice costs time and never a value.

use super::shifted::{ShiftList, ShiftedSet};
use crate::machine::memory::OutOfMemory;
use crate::machine::vector::{TILE_BITS, TILE_BYTES, Tile};

/// The moduli to try, in turn. No one serves all games: a value of `prime,9` needs a factor of 7.
const MODULI: [usize; 12] = [2, 6, 12, 30, 60, 210, 420, 840, 2310, 2520, 4620, 30030];

/// The classes are chosen from the latest members: this many at most.
const SAMPLE: usize = 1 << 15;

/// A class is *thin*, and so irregular, if it has under 1/8 of the numbers of an average class.
const THIN: usize = 8;

/// With this few irregular members and takes, a larger modulus could gain little.
const FEW_IRREGULAR: usize = 128;

/// The takes counted by residue, for each of the [`MODULI`] that has been tried.
#[derive(Default)]
pub(super) struct TakeCounts([Vec<usize>; MODULI.len()]);

impl TakeCounts {
    fn by_residue(&mut self, index: usize, takes: &ShiftedSet) -> &[usize] {
        if self.0[index].is_empty() {
            self.0[index] = count_by_residue(MODULI[index], numbers(takes, takes.list.all()));
        }
        &self.0[index]
    }
}

fn numbers(set: &ShiftedSet, shifts: &[usize]) -> impl Iterator<Item = usize> {
    shifts.iter().map(|&shift| set.number(shift))
}

fn count_by_residue(modulus: usize, numbers: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut counts = vec![0; modulus];
    numbers.for_each(|number| counts[number % modulus] += 1);
    counts
}

/// Which classes are not thin. A class met only once counts as thin: it hints at others like it
/// that the sample missed.
fn well_filled(counts: &[usize]) -> Vec<bool> {
    let total: usize = counts.iter().sum();
    let occupied = counts.iter().filter(|&&count| count > 0).count();
    let average = total / occupied.max(1);
    counts.iter().map(|&count| count > 1 && count * THIN >= average).collect()
}

/// How many numbers lie outside the `regular` classes.
fn count_irregular(counts: &[usize], regular: &[bool]) -> usize {
    counts.iter().zip(regular).filter(|(_, regular)| !**regular).map(|(count, _)| count).sum()
}

/// For each residue, whether it is regular for members and for takes.
struct Regular {
    members: Vec<bool>,
    takes: Vec<bool>,
}

fn residues(flags: &[bool]) -> Vec<usize> {
    (0..flags.len()).filter(|&residue| flags[residue]).collect()
}

impl Regular {
    /// Of the choices with a modulus above `too_coarse`, the one that leaves the fewest irregular
    /// members and takes. `None` unless it leaves fewer than `limit`.
    fn choose(
        members: &ShiftedSet,
        takes: &ShiftedSet,
        take_counts: &mut TakeCounts,
        too_coarse: usize,
        mut limit: usize,
    ) -> Option<Self> {
        let all = members.list.all();
        let sample_len = SAMPLE.min(all.len() / 2);
        let sample: Vec<usize> = numbers(members, &all[all.len() - sample_len..]).collect();
        let mut best = None;
        for (index, modulus) in MODULI.into_iter().enumerate() {
            if modulus <= too_coarse {
                continue;
            }
            let counts = count_by_residue(modulus, sample.iter().copied());
            let members = well_filled(&counts);
            let irregular_members =
                count_irregular(&counts, &members) * all.len() / sample.len().max(1);
            let classes = residues(&members);
            // If over half of the classes are regular, every residue is the difference of two of
            // them, so no take is regular.
            if irregular_members >= limit || 2 * classes.len() > modulus {
                continue;
            }
            let counts = take_counts.by_residue(index, takes);
            // A take that leads from one regular class of members to another is irregular.
            let mut regular_takes = well_filled(counts);
            for (done, &from) in classes.iter().enumerate() {
                // Give up early: under a poor modulus, a few classes make most takes irregular.
                if done.is_power_of_two() && count_irregular(counts, &regular_takes) >= limit {
                    break;
                }
                for to in &classes {
                    regular_takes[(modulus + to - from) % modulus] = false;
                }
            }
            let irregular_takes = count_irregular(counts, &regular_takes);
            if irregular_members + irregular_takes < limit {
                limit = irregular_members + irregular_takes;
                best = Some(Self { members, takes: regular_takes });
            }
            if limit <= FEW_IRREGULAR {
                break;
            }
        }
        best
    }
}

/// The classes for one value, and the lists that follow from them.
pub(super) struct RegularClasses {
    regular_members: Vec<bool>,
    pub(super) irregular_members: ShiftList,
    pub(super) irregular_takes: ShiftList,
    /// The sum classes as a bitmap of the piles. It repeats every `modulus` bytes, and has one
    /// tile more than that, so that reading a tile never wraps.
    sums: Vec<u8>,
}

impl RegularClasses {
    /// Classes that suit the members so far, with the takes of the first `tiles` tiles. `None` if
    /// no modulus above `too_coarse` leaves fewer than `limit` irregular members and takes.
    pub(super) fn choose(
        members: &ShiftedSet,
        takes: &ShiftedSet,
        take_counts: &mut TakeCounts,
        tiles: usize,
        too_coarse: usize,
        limit: usize,
    ) -> Result<Option<Self>, OutOfMemory> {
        let Some(regular) = Regular::choose(members, takes, take_counts, too_coarse, limit) else {
            return Ok(None);
        };
        let modulus = regular.members.len();
        let take_classes = residues(&regular.takes);
        let mut is_sum = vec![false; modulus];
        for member in residues(&regular.members) {
            take_classes.iter().for_each(|take| is_sum[(member + take) % modulus] = true);
        }
        let byte =
            |at: usize| (0..8).map(|bit| u8::from(is_sum[(8 * at + bit) % modulus]) << bit).sum();
        Ok(Some(Self {
            sums: (0..modulus + TILE_BYTES).map(byte).collect(),
            irregular_members: members
                .filtered(members.list.tiles(), |m| !regular.members[m % modulus])?,
            irregular_takes: takes.filtered(tiles, |take| !regular.takes[take % modulus])?,
            regular_members: regular.members,
        }))
    }

    pub(super) fn modulus(&self) -> usize {
        self.regular_members.len()
    }

    /// How many members and takes are irregular.
    pub(super) fn irregular(&self) -> usize {
        self.irregular_members.all().len() + self.irregular_takes.all().len()
    }

    /// Takes in the tile that `members` has just gained.
    pub(super) fn add_last_tile(&mut self, members: &ShiftedSet) -> Result<(), OutOfMemory> {
        let tiles = members.list.tiles();
        let regular = &self.regular_members;
        let shifts = members.list.within(tiles - 1..tiles).iter().copied();
        let irregular = shifts.filter(|&shift| !regular[members.number(shift) % regular.len()]);
        self.irregular_members.push_tile(irregular)
    }

    /// The piles of tile `index` that lie in the sum classes.
    #[inline]
    pub(super) fn sums(&self, index: usize) -> Tile {
        let start = index * (TILE_BITS / 8) % self.modulus();
        let words = self.sums[start..][..TILE_BYTES].as_chunks().0;
        std::array::from_fn(|word| u64::from_le_bytes(words[word]))
    }
}
