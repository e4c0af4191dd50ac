//! What every table of values offers, whichever kind of game it is for.

use std::time::Duration;

use super::cells::Cells;
use super::stages::SHORT_STAGE;
use crate::error::Interrupt;
use crate::game::Reach;
use crate::grundy::period::Recurrence;
use crate::machine::limits::OnProgress;
use crate::machine::threads::Threads;

pub(crate) trait Table {
    /// Whether the table may be grown past the pile that is needed.
    const LOOKS_AHEAD: bool = true;

    fn cells(&self) -> &Cells;

    /// Takes over values from a file, in place of none. It may drop the last few.
    fn restore(&mut self, cells: Cells, report: OnProgress) -> Result<(), Interrupt>;

    /// How long a stage should take, after those so far have `worked` for that long.
    fn stage_time(&self, _worked: Duration) -> Duration {
        SHORT_STAGE
    }

    /// Extends the table to `pile` at least. After an interruption it is shorter, but right.
    fn grow(
        &mut self,
        pile: u64,
        threads: &mut Threads,
        report: OnProgress,
    ) -> Result<(), Interrupt>;

    /// The reach of the takes that `pile` allows; `None` if no table can prove a period.
    fn reach(&self, pile: u64) -> Option<Reach>;

    /// What must recur among the first `len` piles to prove a period.
    fn recurrence(&self, len: u64, largest_take: u64) -> Recurrence;

    /// Roughly the bytes held.
    fn memory(&self) -> usize;
}
