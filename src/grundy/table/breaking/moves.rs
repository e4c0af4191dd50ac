//! Moves in a take-and-break game.

use crate::game::{Breaking, Move};
use crate::grundy::table::exact::Table;
use crate::grundy::table::tabled::Tabled;

/// The first move that gives `pile` the value `target`, or the next one `after` another.
pub(in crate::grundy) fn move_to(
    rules: &Breaking,
    tabled: &Tabled<impl Table>,
    pile: u64,
    target: u64,
    after: Option<Move>,
) -> Option<Move> {
    if target >= (tabled.largest() + 1).next_power_of_two() {
        return None;
    }
    let (first_take, first_part) = after
        .map_or((pile.min(rules.largest_take() as u64), 0), |after| (after.take, after.part() + 1));
    (0..=first_take).rev().find_map(|take| {
        let (rest, from) = (pile - take, if take == first_take { first_part } else { 0 });
        if from == 0 && rules.may_leave_whole(take, rest) && tabled.value(rest) == target {
            return Some(Move::new(pile, take, 0));
        }
        // Once both parts are past the preperiod, the splits' values repeat with the period.
        let one_lap = tabled.period_in_use().map_or(u64::MAX, |period| {
            from.max(period.preperiod).max(1).saturating_add(period.period as u64)
        });
        let mut parts = from.max(1)..=rules.largest_smaller_part(take, rest).min(one_lap);
        let part = parts.find(|&part| tabled.value(part) ^ tabled.value(rest - part) == target)?;
        Some(Move::new(pile, take, part))
    })
}
