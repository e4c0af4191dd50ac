//! The next few moves of a pile in order, picked from all of them as they come in any order.

use std::ops::Range;

use super::moves::{Group, Move, Rank};
use super::rule::Sink;
use crate::error::Interrupt;
use crate::machine::pacer::Pacer;

/// Roughly the steps to look a pile up in a range, and to put its move on the list.
const LOOKUP_STEPS: u64 = 32;

/// Which moves come first. A move that adds stones counts as taking less than any other. Among
/// those that leave equally many stones, it is always those that leave the fewest piles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    SmallestTake,
    LargestTake,
}

type Key = (u64, Rank);

impl Order {
    fn key(self, made: &Move) -> Key {
        let stones = if self == Self::LargestTake { made.leaves } else { u64::MAX - made.leaves };
        (stones, made.rank())
    }
}

/// Says which moves are being looked for.
pub(crate) trait Wanted {
    /// Whether a move that leaves these `groups` is one. A group may be empty.
    fn has(&self, groups: &[Group]) -> bool;

    /// The least of `piles` that is wanted when it is left alone.
    fn first_in(&mut self, mut piles: Range<u64>) -> Option<u64> {
        piles.find(|&size| self.has(&[Group { size, count: 1 }]))
    }
}

pub(crate) struct EveryMove;

impl Wanted for EveryMove {
    fn has(&self, _: &[Group]) -> bool {
        true
    }
}

/// Wants the moves that leave several piles.
pub(crate) struct Splits;

impl Wanted for Splits {
    fn has(&self, groups: &[Group]) -> bool {
        groups.iter().filter(|group| group.size > 0).map(|group| group.count).sum::<u64>() > 1
    }

    fn first_in(&mut self, _: Range<u64>) -> Option<u64> {
        None
    }
}

pub(super) struct Shortlist<'a> {
    pile: u64,
    order: Order,
    most: usize,
    wanted: &'a mut dyn Wanted,
    kept: Vec<Move>,
    /// The move that the list is to follow.
    after: Option<Move>,
    /// Once the list is full, the key of its last move.
    ceiling: Option<Key>,
}

impl<'a> Shortlist<'a> {
    /// A list for the first `most` moves of `pile` that come `after` another.
    pub(super) fn new(
        pile: u64,
        order: Order,
        after: Option<Move>,
        most: usize,
        wanted: &'a mut dyn Wanted,
    ) -> Self {
        Self { pile, order, most, wanted, kept: Vec::new(), after, ceiling: None }
    }

    pub(super) fn into_moves(mut self) -> Vec<Move> {
        self.trim();
        self.kept
    }

    fn offer(&mut self, groups: &[Group]) {
        let made = Move::leaving(self.pile, groups);
        let key = self.order.key(&made);
        let is_past = self.after.is_some_and(|after| key <= self.order.key(&after));
        if is_past || self.ceiling.is_some_and(|ceiling| key >= ceiling) {
            return;
        }
        self.kept.push(made);
        if self.kept.len() == 2 * self.most {
            self.trim();
            self.ceiling = self.kept.get(self.most - 1).map(|last| self.order.key(last));
        }
    }

    fn trim(&mut self) {
        self.kept.sort_by_cached_key(|made| self.order.key(made));
        self.kept.dedup();
        self.kept.truncate(self.most);
    }
}

impl Sink for Shortlist<'_> {
    /// A range is in order already, so only its first few wanted piles can make the list. One
    /// more is offered, since the first may be the move that the list follows.
    fn range(&mut self, mut piles: Range<u64>, pacer: &mut Pacer) -> Result<(), Interrupt> {
        match (self.order, self.after) {
            (_, None) => {}
            (Order::LargestTake, Some(after)) => piles.start = piles.start.max(after.leaves),
            (Order::SmallestTake, Some(after)) => {
                piles.end = piles.end.min(after.leaves.saturating_add(1))
            }
        }
        for _ in 0..=self.most {
            pacer.spend(LOOKUP_STEPS)?;
            let next = match self.order {
                Order::LargestTake => {
                    self.wanted.first_in(piles.clone()).inspect(|size| piles.start = size + 1)
                }
                Order::SmallestTake => {
                    piles.rfind(|&size| self.wanted.has(&[Group { size, count: 1 }]))
                }
            };
            let Some(size) = next else { break };
            self.offer(&[Group { size, count: 1 }]);
        }
        Ok(())
    }

    fn groups(&mut self, width: usize, groups: &[Group]) -> Result<(), Interrupt> {
        for left in groups.chunks(width) {
            if self.wanted.has(left) {
                self.offer(left);
            }
        }
        Ok(())
    }
}
