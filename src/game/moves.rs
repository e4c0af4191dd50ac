//! Moves.

use std::cmp::Reverse;
use std::fmt;

/// The most different sizes among the piles that a move leaves.
pub(crate) const MOST_GROUPS: usize = 4;

/// So many piles of one size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Group {
    pub(crate) size: u64,
    pub(crate) count: u64,
}

impl Group {
    /// The nim-sum of all piles of `groups`, given the `value` of one. Equal piles cancel in pairs.
    #[inline]
    pub(crate) fn nim_sum(groups: &[Self], value: impl Fn(u64) -> u64) -> u64 {
        let odd = groups.iter().filter(|group| group.count % 2 == 1);
        odd.fold(0, |sum, group| sum ^ value(group.size))
    }
}

/// A move in a position.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The pile, counted from 0.
    pub index: usize,
    /// The stones removed. It is 0 too if a rule's move adds stones.
    pub take: u64,
    /// The stones left in place of that pile.
    pub leaves: u64,
    /// If the move leaves those stones as two piles, their sizes, the smaller first. A rule may
    /// leave more than two; then this is `None`, and [`Self::piles_left`] has them.
    pub split: Option<[u64; 2]>,
    /// The piles left, in rising order of size, and then empty places. `split` only shows these.
    left: [Group; MOST_GROUPS],
    adds_stones: bool,
}

/// What orders the moves that leave equally many stones.
pub(crate) type Rank = (u64, [(u64, Reverse<u64>); MOST_GROUPS]);

impl Move {
    /// The move in pile 0 that takes `take` of `pile` stones. It splits off `part`, unless that is 0.
    #[inline]
    pub(crate) fn new(pile: u64, take: u64, part: u64) -> Self {
        let leaves = pile - take;
        let smaller = part.min(leaves - part);
        let larger = leaves - smaller;
        let mut left = [Group::default(); MOST_GROUPS];
        if smaller == 0 {
            left[0] = Group { size: larger, count: u64::from(larger > 0) };
        } else if smaller == larger {
            left[0] = Group { size: smaller, count: 2 };
        } else {
            left[0] = Group { size: smaller, count: 1 };
            left[1] = Group { size: larger, count: 1 };
        }
        let split = (smaller > 0).then_some([smaller, larger]);
        Self { index: 0, take, leaves, split, left, adds_stones: false }
    }

    /// The move in pile 0 that leaves `groups` in place of `pile`. Their stones fit 64 bits.
    pub(crate) fn leaving(pile: u64, groups: &[Group]) -> Self {
        let mut left = [Group::default(); MOST_GROUPS];
        let mut stones = 0;
        let mut piles = 0;
        for &Group { size, count } in
            groups.iter().filter(|group| group.size > 0 && group.count > 0)
        {
            // The first place that is free, or that has this size.
            let place =
                left.iter().take_while(|known| known.count > 0 && known.size != size).count();
            left[place] = Group { size, count: left[place].count + count };
            stones += size * count;
            piles += count;
        }
        if piles > 1 {
            left.sort_unstable_by_key(|group| (group.count == 0, group.size));
        }
        Self {
            index: 0,
            take: pile.saturating_sub(stones),
            leaves: stones,
            split: (piles == 2).then(|| [left[0].size, stones - left[0].size]),
            left,
            adds_stones: stones > pile,
        }
    }

    /// The largest take that is still to be tried `after` a move, where each take is one move.
    #[inline]
    pub(crate) fn largest_take_after(pile: u64, after: Option<Self>) -> u64 {
        after.map_or(pile, |after| after.take - 1)
    }

    /// The same move in pile `index`.
    #[inline]
    pub(crate) fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    /// The smaller of two parts, or 0.
    pub(crate) fn part(self) -> u64 {
        self.split.map_or(0, |[smaller, _]| smaller)
    }

    /// The sizes of the piles left, in rising order, each with how many have it.
    pub fn groups(self) -> impl Iterator<Item = (u64, u64)> {
        self.left
            .into_iter()
            .take_while(|group| group.count > 0)
            .map(|group| (group.size, group.count))
    }

    /// The piles that are left in place of the pile, in rising order. None of them is empty.
    pub fn piles_left(self) -> impl Iterator<Item = u64> {
        self.groups().flat_map(|(size, count)| (0..count).map(move |_| size))
    }

    /// Whether the move leaves two or more piles.
    #[inline]
    pub fn splits(self) -> bool {
        self.left[0].size < self.leaves
    }

    /// The nim-sum of the piles left, given the `value` of one.
    pub(crate) fn nim_sum(self, value: impl Fn(u64) -> u64) -> u64 {
        Group::nim_sum(&self.left, value)
    }

    /// How many piles are left.
    pub fn pile_count(self) -> u64 {
        self.left.iter().map(|group| group.count).sum()
    }

    /// Whether the piles left have more stones than the pile had.
    pub fn adds_stones(self) -> bool {
        self.adds_stones
    }

    /// The fewest piles come first, and then their lists are compared.
    pub(crate) fn rank(self) -> Rank {
        (self.pile_count(), self.left.map(|group| (group.size, Reverse(group.count))))
    }

    /// Makes the move in the position that it was found for. The later parts of a split become
    /// new piles, right after the first.
    ///
    /// # Panics
    /// If `piles` has no pile [`Self::index`], or the move leaves more piles than memory can hold.
    pub fn apply(self, piles: &mut Vec<u64>) {
        if self.splits() {
            // Unlike `splice`, this needs no memory besides the room for the new piles.
            piles.remove(self.index);
            piles.extend(self.piles_left());
            piles[self.index..].rotate_right(self.pile_count() as usize);
        } else {
            piles[self.index] = self.leaves;
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Move");
        shown.field("index", &self.index).field("take", &self.take);
        shown.field("leaves", &self.leaves).field("split", &self.split);
        if self.pile_count() > 2 {
            shown.field("sizes_and_counts", &Vec::from_iter(self.groups()));
        }
        shown.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_take_and_a_part_make_the_move_that_leaves_those_piles() {
        for (take, part) in (0..=6).flat_map(|take| (0..=6 - take).map(move |part| (take, part))) {
            let groups = [part, 6 - take - part].map(|size| Group { size, count: 1 });
            assert_eq!(Move::new(6, take, part), Move::leaving(6, &groups));
        }
    }
}
