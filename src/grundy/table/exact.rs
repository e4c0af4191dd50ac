//! What each kind of game must supply: its values from pile 0 on, worked out exactly.

use std::time::Duration;

use super::cells::Cells;
use super::proof::Theorem;
use super::stages::SHORT_STAGE;
use crate::error::Interrupt;
use crate::machine::pacer::Pacer;
use crate::machine::threads::Threads;

pub(crate) trait ExactTable {
    /// Whether the table may be grown past the pile that is needed.
    fn looks_ahead(&self) -> bool {
        true
    }

    fn cells(&self) -> &Cells;

    /// Replaces the table's values with those from a file. It may drop the last few.
    fn restore(&mut self, cells: Cells, pacer: &mut Pacer) -> Result<(), Interrupt>;

    /// How long a stage should take, given that the stages so far took the time `worked`.
    fn stage_time(&self, _worked: Duration) -> Duration {
        SHORT_STAGE
    }

    /// Extends the table to `pile` at least. After an interruption it is shorter, but right.
    fn grow(
        &mut self,
        pile: u64,
        threads: &mut Threads,
        pacer: &mut Pacer,
    ) -> Result<(), Interrupt>;

    /// The theorem that can prove a period for the takes that `pile` allows, if there is one.
    fn theorem(&self, pile: u64) -> Option<Theorem>;

    /// Roughly the bytes held.
    fn memory(&self) -> usize;
}
