//! Moves.

/// A move in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The pile, counted from 0.
    pub index: usize,
    /// The stones removed.
    pub take: u64,
    /// The stones left of that pile.
    pub leaves: u64,
    /// If the move leaves those stones as two piles, their sizes, the smaller first.
    pub split: Option<[u64; 2]>,
}

impl Move {
    /// Makes the move in the position that it was found for. The second part of a split becomes
    /// a new pile, right after the first.
    ///
    /// # Panics
    /// If `piles` has no pile [`Self::index`].
    pub fn apply(self, piles: &mut Vec<u64>) {
        match self.split {
            None => piles[self.index] = self.leaves,
            Some(parts) => drop(piles.splice(self.index..=self.index, parts)),
        }
    }
}

/// A move within one pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PileMove {
    pub(crate) take: u64,
    /// The smaller part of a split, or 0 if the rest stays whole.
    pub(crate) part: u64,
}

impl PileMove {
    pub(crate) fn taking(take: u64) -> Self {
        Self { take, part: 0 }
    }

    /// The move in a position whose pile `index` has `pile` stones.
    pub(crate) fn at(self, index: usize, pile: u64) -> Move {
        let (take, leaves) = (self.take, pile - self.take);
        Move {
            index,
            take,
            leaves,
            split: (self.part > 0).then(|| [self.part, leaves - self.part]),
        }
    }
}

impl From<Move> for PileMove {
    fn from(made: Move) -> Self {
        Self { take: made.take, part: made.split.map_or(0, |[smaller, _]| smaller) }
    }
}
