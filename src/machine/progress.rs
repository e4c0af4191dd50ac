//! What long work tells of itself.

use std::time::Duration;

use crate::error::Work;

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
