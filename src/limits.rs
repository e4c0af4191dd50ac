//! What long work may cost, and who hears of it.

use std::time::Instant;

use crate::error::Error;
use crate::memory::OutOfMemory;

pub(crate) struct Limits {
    pub(crate) max_table: u64,
    pub(crate) deadline: Option<Instant>,
    /// Told the piles done and the piles in all.
    pub(crate) progress: Box<dyn FnMut(u64, u64) + Send + Sync>,
}

impl Limits {
    pub(crate) fn new(max_table: u64) -> Self {
        Self { max_table, deadline: None, progress: Box::new(|_, _| {}) }
    }

    #[inline]
    pub(crate) fn check_time(&self) -> Result<(), Error> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Error::TimedOut),
            _ => Ok(()),
        }
    }

    /// Passes on the progress of long work, and says whether it may go on.
    pub(crate) fn report(&mut self, done: u64, total: u64) -> Result<(), Interrupt> {
        (self.progress)(done.min(total), total);
        self.check_time().map_err(|_| Interrupt::TimedOut)
    }
}

/// What a kernel calls often, with the number of piles that have their values.
pub(crate) type Report<'a> = &'a mut dyn FnMut(usize) -> Result<(), Interrupt>;

/// Why a table stopped growing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interrupt {
    OutOfMemory,
    TimedOut,
}

impl Interrupt {
    /// The error for work that was to reach `pile`.
    pub(crate) fn before(self, pile: u64) -> Error {
        match self {
            Self::OutOfMemory => Error::OutOfMemory { pile },
            Self::TimedOut => Error::TimedOut,
        }
    }
}

impl From<OutOfMemory> for Interrupt {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}
