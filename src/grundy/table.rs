//! What every table of values offers, whichever kind of game it is for.

use super::cells::Cells;
use super::period::Recurrence;
use crate::game::Reach;
use crate::limits::{Interrupt, Report};

pub(crate) trait Table {
    /// Whether the table may be grown past the pile that is needed.
    const LOOKS_AHEAD: bool = true;

    fn cells(&self) -> &Cells;

    /// Extends the table to `pile` at least. After an interruption it is shorter, but right.
    fn grow(&mut self, pile: u64, report: Report) -> Result<(), Interrupt>;

    /// The reach of the takes that `pile` allows; `None` if no table can prove a period.
    fn reach(&self, pile: u64) -> Option<Reach>;

    /// What must recur among the first `len` piles to prove a period.
    fn recurrence(&self, len: u64, largest_take: u64) -> Recurrence;

    /// Roughly the bytes held.
    fn memory(&self) -> usize;
}
