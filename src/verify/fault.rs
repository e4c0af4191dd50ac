//! What can be wrong: with the Prime Nim rule or its cover, and with a log or a run.

use std::io;
use std::path::Path;

use super::block::{Block, Failure};
use crate::interval::Interval;
use crate::machine::memory::OutOfMemory;
use crate::text::problem::Problem;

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
pub type VerifyError = Problem;

pub(super) fn io_error(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| Problem::new(error.to_string()).at(path.display())
}

pub(super) fn no_memory(_: OutOfMemory) -> Problem {
    "there is not enough memory for the run".into()
}

pub(super) fn damaged(path: &Path, line: u64, cause: String) -> Problem {
    Problem::new(format!("line {line} is damaged: {cause}"))
        .at(path.display())
        .hint("if this file is a verify log, delete that line, and verify its range of piles again")
}
