//! What each layout's reader tells the [`Reader`](super::Reader).

use super::note::Note;

pub(crate) enum Step {
    /// It filled the record.
    Record,
    Note(Note),
    End,
}
