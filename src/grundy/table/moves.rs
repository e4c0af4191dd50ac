//! Finding a move to a given value, in the games whose moves come in order.
//!
//! Each function gives the first move that gives `pile` the value `target`, or the next one `after`
//! another: by largest take, then fewest piles left, then smallest part.

use super::Table;
use super::subtraction::SubtractionTable;
use crate::game::{Breaking, Move};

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
        let first_take = after.map_or(pile.min(code.largest_take() as u64), |after| after.take);
        // A part of 0 stands for no split.
        let first_part = after.map_or(0, |after| after.part() + 1);
        (0..=first_take).rev().find_map(|take| {
            let rest = pile - take;
            let from = if take == first_take { first_part } else { 0 };
            if from == 0 && code.may_leave_whole(take, rest) && self.value(rest) == target {
                return Some(Move::new(pile, take, 0));
            }
            // Once both parts are past the preperiod, the splits' values repeat with the period.
            let one_lap = self.period_in_use().map_or(u64::MAX, |period| {
                from.max(period.preperiod).max(1).saturating_add(period.period as u64)
            });
            let mut parts = from.max(1)..=code.largest_smaller_part(take, rest).min(one_lap);
            let part = parts.find(|&part| self.value(part) ^ self.value(rest - part) == target)?;
            Some(Move::new(pile, take, part))
        })
    }
}
