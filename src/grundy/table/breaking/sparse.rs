//! The sparse space of a game (Berlekamp, Conway and Guy, *Winning Ways*, chapter 4).
//!
//! In most games there is a mask under which nearly every value has an odd number of bits. Those
//! values are *common*, and the others *rare*. XOR adds those parities, so a split has a common
//! value only if exactly one of its parts has a rare one. Under the mask 0b110, say, 2 and 5 are
//! common and 2 XOR 5 = 7 is rare. The few piles of rare value thus give every common option.
//!
//! That argument holds for any mask. A poor one only makes more piles rare.

use crate::grundy::table::cells::Cells;
use crate::machine::memory::{self, OutOfMemory};

/// A space is used only if at most one pile in this many is rare.
const RARE_SHARE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Space {
    /// Not 0.
    pub(super) mask: u32,
    /// A splitting take, if the parity of pile + take counts as one more bit under the mask. That
    /// is the parity of the stones to be split, so all splitting takes must have the same parity.
    pub(super) parity_of_take: Option<usize>,
}

impl Space {
    #[inline]
    pub(super) fn is_common(self, pile: usize, value: u32) -> bool {
        let parity = self.parity_of_take.map_or(0, |take| pile + take);
        ((value & self.mask).count_ones() as usize + parity) % 2 == 1
    }

    /// `value` without the mask's lowest bit: under the mask 0b110, 0b1011 becomes 0b101.
    /// Among the common values of a pile that bit follows from the others, so they keep their
    /// order, and their codes have no gaps. The code of an XOR is the XOR of the codes.
    #[inline]
    pub(super) fn code(self, value: u32) -> u32 {
        let below = self.bits_below();
        value & below | value >> 1 & !below
    }

    /// The value that is common for `pile` and has this code.
    #[inline]
    pub(super) fn decode(self, pile: usize, code: u32) -> u32 {
        let below = self.bits_below();
        let without = code & below | (code & !below) << 1;
        if self.is_common(pile, without) { without } else { without | (below + 1) }
    }

    /// The bits below the mask's lowest.
    #[inline]
    fn bits_below(self) -> u32 {
        debug_assert_ne!(self.mask, 0);
        (self.mask - 1) & !self.mask
    }
}

/// For the even piles and for the odd ones, how many have each value. The lengths are a power
/// of two, as [`walsh_hadamard`] needs.
pub(super) struct Census([Vec<i64>; 2]);

impl Census {
    pub(super) fn of(cells: &Cells) -> Result<Self, OutOfMemory> {
        let values = (cells.largest as usize + 1).next_power_of_two();
        let mut counts = [memory::filled(0, values)?, memory::filled(0, values)?];
        (1..cells.len()).for_each(|pile| counts[pile % 2][cells.get(pile) as usize] += 1);
        Ok(Self(counts))
    }

    pub(super) fn frequencies(&self) -> Vec<i64> {
        let [even, odd] = &self.0;
        even.iter().zip(odd).map(|(even, odd)| even + odd).collect()
    }

    /// The space with the fewest rare piles, if they are few enough.
    pub(super) fn best_space(&self, splitting_takes: &[usize]) -> Option<Space> {
        let &take = splitting_takes.first()?;
        let same_parity = splitting_takes.iter().all(|other| other % 2 == take % 2);
        let [even, odd] = self.0.clone().map(walsh_hadamard);
        let piles = even[0] + odd[0];
        // Each space is paired with its excess: its rare piles minus its common ones.
        let spaces = (1..even.len()).flat_map(|index| {
            let space = |parity_of_take| Space { mask: index as u32, parity_of_take };
            let (even, odd) = (even[index], odd[index]);
            let with_parity = if take % 2 == 0 { even - odd } else { odd - even };
            [
                Some((space(None), even + odd)),
                same_parity.then_some((space(Some(take)), with_parity)),
            ]
        });
        let (space, excess) = spaces.flatten().min_by_key(|&(_, excess)| excess)?;
        let rare_piles = (piles + excess) / 2;
        (rare_piles <= piles / RARE_SHARE as i64).then_some(space)
    }
}

/// For each mask, the counts of the values with an even number of bits under it, less the others.
fn walsh_hadamard(mut counts: Vec<i64>) -> Vec<i64> {
    for bit in 0..counts.len().ilog2() {
        for both in counts.chunks_mut(2 << bit) {
            let (clear, set) = both.split_at_mut(1 << bit);
            for (clear, set) in clear.iter_mut().zip(set) {
                (*clear, *set) = (*clear + *set, *clear - *set);
            }
        }
    }
    counts
}
