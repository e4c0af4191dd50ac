//! What each layout's reader tells the [`Reader`](super::Reader).

use super::note::Note;

pub(super) enum Step {
    /// It filled the record.
    Record,
    /// It filled the record, and nothing after it is to be read.
    LastRecord,
    Note(Note),
    /// The input as a whole is refused from here on.
    Refuse(String),
    End,
}
