//! Finding a move to a given value.
//!
//! For the games whose moves come in order, a function gives the first move that gives `pile` the
//! value `target`, or the next one `after` another: by largest take, then fewest piles left, then
//! smallest part. A rule goes through its moves itself, and [`ToValue`] picks from them.

use std::ops::Range;

use super::Table;
use super::index::Index;
use super::subtraction::SubtractionTable;
use crate::game::{Breaking, Group, Move, Wanted};

/// Making the index takes about as long as this many scans of the table.
const SCANS_PER_INDEX: u64 = 32;

/// Wants the moves that lead to `target`.
pub(crate) struct ToValue<'a> {
    pub(crate) table: &'a mut Table,
    pub(crate) target: u64,
}

impl Wanted for ToValue<'_> {
    fn has(&self, groups: &[Group]) -> bool {
        Group::nim_sum(groups, |size| self.table.value(size)) == self.target
    }

    /// The piles that are newer than the index are scanned. Once that has cost as much as a new
    /// index, one is made. So a lone position needs none, and a batch pays little for each.
    fn first_in(&mut self, piles: Range<u64>) -> Option<u64> {
        let table = &mut *self.table;
        if table.scanned > SCANS_PER_INDEX * table.len() {
            table.scanned = 0;
            table.index = Index::default();
            // Without the memory for an index, the scans go on.
            table.index = Index::of(table.exact.cells()).unwrap_or_default();
        }
        if let Some(pile) = table.index.next_with(self.target, piles.start) {
            return Some(pile).filter(|&pile| pile < piles.end);
        }
        let end = piles.end as usize;
        let start = table.index.len().max(piles.start as usize).min(end);
        let found = table.exact.cells().find(self.target, start..end);
        table.scanned += (found.unwrap_or(end) - start) as u64;
        found.map(|pile| pile as u64)
    }
}

impl Table {
    #[inline]
    pub(crate) fn take_to(
        &self,
        exact: &SubtractionTable,
        pile: u64,
        target: u64,
        after: Option<Move>,
    ) -> Option<Move> {
        if target > self.largest() {
            return None;
        }
        // A period is used only for piles below the next larger take, so the table's takes are all
        // of them.
        let mut takes = exact.takes_down_from(Move::largest_take_after(pile, after));
        let take = takes.find(|take| self.value(pile - take) == target)?;
        Some(Move::new(pile, take, 0))
    }

    pub(crate) fn break_to(
        &self,
        code: &Breaking,
        pile: u64,
        target: u64,
        after: Option<Move>,
    ) -> Option<Move> {
        // No XOR of values reaches the next power of two.
        if target >= (self.largest() + 1).next_power_of_two() {
            return None;
        }
        let is_wanted = |part, other_part| self.value(part) ^ self.value(other_part) == target;
        let repeats = self.period_in_use().map(|period| (period.preperiod, period.period as u64));
        code.next_move(pile, after, repeats, is_wanted)
    }
}
