//! What long work tells of itself.

use std::time::Duration;

/// How far some long work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being worked on, and so what the numbers count.
    pub work: Work,
    /// How many are done.
    pub done: u64,
    /// The most that may be needed.
    pub total: u64,
    /// For a table, a forecast of the time that it still needs.
    pub left: Option<Duration>,
}

impl Progress {
    pub(crate) fn new(work: Work, done: u64, total: u64) -> Self {
        Self { work, done: done.min(total), total, left: None }
    }
}

/// A kind of long work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// A table that was asked for, counted in piles.
    Table,
    /// A search for a period, counted in piles.
    Period,
    /// A search of the piles that a rule's pile reaches, counted in steps.
    Reach,
    /// A misère quotient, counted in piles.
    Quotient,
    /// A search of misère play, counted in steps.
    Search,
    /// Work that has no measure. Its numbers are 0.
    Other,
}
