//! When a table is read from its [file](super::file), and when it is added to that.

use std::path::Path;
use std::time::Instant;

use super::Table;
use super::file::TableFile;
use super::stages::SHORT_STAGE;
use crate::error::Error;
use crate::game::Game;
use crate::machine::budget::Budget;
use crate::machine::pacer::Pacer;

/// Fewer new piles than this are not worth a sync of the file, unless they were slow to come.
const WORTH_SAVING: u64 = 1 << 12;

impl Table {
    /// Takes the table from the file at `path`, and from now on adds to that.
    pub(crate) fn keep_in(
        &mut self,
        path: &Path,
        game: &Game,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let (file, cells) = TableFile::open(path, game)?;
        let len = cells.len() as u64;
        if len > self.len() {
            let go_on = &mut |_| budget.check_deadline();
            let restored = self.exact.get_mut().restore(cells, &mut Pacer::new(go_on));
            restored.map_err(|interrupt| interrupt.before(len))?;
        }
        self.file = Some(file);
        self.saved_at = None;
        Ok(())
    }

    pub(crate) fn has_file(&self) -> bool {
        self.file.is_some()
    }

    /// Adds the new piles to the file, if there is one and they are worth it.
    pub(super) fn save(&mut self) -> Result<(), Error> {
        let len = self.len();
        let Some(file) = &mut self.file else { return Ok(()) };
        let are_many = len >= file.piles as u64 + WORTH_SAVING;
        if are_many || self.saved_at.is_none_or(|time| time.elapsed() >= SHORT_STAGE / 2) {
            self.saved_at = Some(Instant::now());
            file.save(self.exact.cells())?;
        }
        Ok(())
    }
}

impl Drop for Table {
    /// Saves the last few piles. They were quick to find, so a failure here loses nothing of note.
    fn drop(&mut self) {
        if let Some(file) = &mut self.file {
            let _ = file.save(self.exact.cells());
        }
    }
}
