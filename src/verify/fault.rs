//! What can be wrong: with the Prime Nim rule or its cover, and with a log or a run.

use std::io;
use std::path::{Path, PathBuf};

use super::block::{Block, Failure};
use crate::interval::Interval;
use crate::machine::memory::OutOfMemory;

/// A pile at which the Prime Nim rule failed, piles that no log covers, or a hole in the proof of
/// the outcomes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Fault(pub(super) FaultCause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum FaultCause {
    #[error("the block from {} to {} failed: {failure}", block.first, block.last)]
    Failed { block: Interval, failure: Failure },
    #[error("gap: no block covers the piles from {} to {}", .0.first, .0.last)]
    Gap(Interval),
    #[error("gap: no block covers pile 0")]
    Nothing,
    #[error(transparent)]
    Hole(Hole),
}

/// Why the cases of `outcomes` are no proof. Each names the residues at which it was found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Hole {
    #[error("the case of the residues {0:?} stays open")]
    Open(Vec<u64>),
    #[error("the case of the residues {0:?} contains another")]
    Overlap(Vec<u64>),
    #[error("the case of the residues {0:?} is unsound: {1}")]
    Unsound(Vec<u64>, &'static str),
}

impl Fault {
    pub(super) fn of(block: &Block) -> Option<Self> {
        block.failure.map(|failure| Self(FaultCause::Failed { block: block.piles, failure }))
    }
}

/// Why a run could not go on, or a log could not be used.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct VerifyError(pub(super) ErrorCause);

#[derive(Debug, thiserror::Error)]
pub(super) enum ErrorCause {
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    #[error("{}: line {} is damaged: {}; if this is a log, delete the line and check its block again", .0.display(), .1, .2)]
    Damaged(PathBuf, u64, String),
    #[error("the blocks from {} to {} and from {} to {} partly overlap", .0.first, .0.last, .1.first, .1.last)]
    Overlap(Interval, Interval),
    #[error("the block from {} to {} is logged twice with different counts", .0.first, .0.last)]
    Conflict(Interval),
    #[error("there is not enough memory for the run")]
    Memory,
}

impl VerifyError {
    pub(super) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self(ErrorCause::Io(path.to_owned(), error))
    }

    pub(super) fn memory(_: OutOfMemory) -> Self {
        Self(ErrorCause::Memory)
    }

    pub(super) fn damaged(path: &Path, line: u64, cause: String) -> Self {
        Self(ErrorCause::Damaged(path.to_owned(), line, cause))
    }
}
