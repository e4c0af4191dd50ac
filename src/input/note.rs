//! Remarks on input that was read, but perhaps not as it was meant.

use std::fmt;

/// A remark on input that was read, but perhaps not as it was meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    kind: NoteKind,
    message: String,
}

/// What a [`Note`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoteKind {
    /// A line like `12,345`, read as several piles.
    MaybeOneNumber,
    /// Lines were skipped as titles or comments.
    Skipped,
    /// Lines that look like a contest's counts and piles.
    MaybeCounted,
    /// A row whose id is `Total` or the like.
    MaybeTotal,
    /// A JSON key without a meaning.
    UnknownKey,
    /// `[]` where a batch or a position could stand.
    EmptyBatch,
    /// A file of takes that was read as an OEIS b-file.
    BFile,
    /// A row with more cells or piles than its header has columns.
    ExtraCells,
    /// An id that is not UTF-8, read as Windows-1252.
    Windows1252,
    /// A lone number in the column `game`, which may only number the games.
    MaybeGameNumber,
    /// A column that is read as piles, although its heading suggests something else.
    MaybeNotPiles,
    /// A spelling, such as `4.0`, by which people also mean another game; or a column, such as
    /// `takes`, that seems meant to choose the game and does not.
    MaybeOtherGame,
    /// Which columns are piles, where their headings do not make that plain. It only informs, so
    /// even a strict program should accept the input.
    PileColumns,
}

impl Note {
    pub(super) fn new(kind: NoteKind, message: String) -> Self {
        Self { kind, message }
    }

    /// What the note is about.
    pub fn kind(&self) -> NoteKind {
        self.kind
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
