//! Proving the Prime Nim rule: its values up to a bound, and its [`outcomes`] for every pile.
//!
//! [`check`] shows that the rule is right on a range *if* it is right below. Only unbroken cover
//! from 0 proves a bound, and [`merge`] confirms such cover from the logs of several runs.
//!
//! ```
//! use primenim::verify::{self, Options};
//!
//! let summary = verify::check(0..=1000, &Options::default(), |_, _| {})?;
//! assert!(summary.is_ok());
//! assert_eq!(summary.counts.iter().sum::<u64>(), 1001);
//! # Ok::<(), verify::VerifyError>(())
//! ```

mod block;
mod check;
mod cover;
mod fault;
mod log;
mod outcomes;
mod witness;
mod workers;

use std::fs::File;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

pub use fault::{Fault, VerifyError};
pub use outcomes::{Case, OutcomeProof, outcomes};

use crate::grundy::prime::classes::{CLASSES, Classes};
use crate::interval::Interval;
use crate::machine::memory;
use block::Block;
use cover::Cover;
use fault::FaultCause;
use log::Log;

/// Blocks end before each multiple of this, so that separate runs cut a range alike.
const BLOCK: u64 = 1_000_000_000;

/// How [`check`] runs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The number of threads; by default one for each core. Fewer run if memory is short.
    pub threads: Option<NonZeroUsize>,
    /// A file that gets each finished block. Blocks already in it are not checked again.
    pub log: Option<PathBuf>,
}

/// What a run or a merge established.
#[derive(Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The piles asked for; for a merge, those covered from 0 without a break, if any.
    pub piles: Option<RangeInclusive<u64>>,
    /// How many of the piles that passed have each value, from 0.
    pub counts: Vec<u64>,
    /// How many of the piles that passed are prime: a check on the sieve.
    pub primes: u64,
    /// Failures of the Prime Nim rule, and gaps in the cover.
    pub faults: Vec<Fault>,
    /// The lines of merged logs that could not be trusted, and so covered nothing.
    pub damage: Vec<VerifyError>,
}

impl Summary {
    /// Whether nothing failed, was missing or was damaged.
    pub fn is_ok(&self) -> bool {
        self.faults.is_empty() && self.damage.is_empty()
    }

    fn new(
        piles: Option<Interval>,
        passed: &Block,
        faults: Vec<Fault>,
        damage: Vec<VerifyError>,
    ) -> Self {
        let piles = piles.map(|run| run.first..=run.last);
        Self { piles, counts: passed.counts.to_vec(), primes: passed.primes, faults, damage }
    }
}

/// Checks the Prime Nim rule for every one of `piles`, and stops at the first failure.
///
/// `progress` is told the piles done and the piles to do, leaving out those already logged.
///
/// # Errors
/// If the log cannot be read or written, is damaged or is in use, or if memory is too short for one
/// thread. A failure of the rule is no error, but a [`Fault`] in the summary.
pub fn check(
    piles: RangeInclusive<u64>,
    options: &Options,
    progress: impl FnMut(u64, u64),
) -> Result<Summary, VerifyError> {
    check_rule(&CLASSES, piles.into(), options, progress)
}

fn check_rule(
    classes: &'static Classes,
    piles: Interval,
    options: &Options,
    mut progress: impl FnMut(u64, u64),
) -> Result<Summary, VerifyError> {
    let (mut log, logged) = match &options.log {
        Some(path) => {
            let (log, logged) = Log::open(path)?;
            (Some(log), logged)
        }
        None => (None, Vec::new()),
    };
    let cover = Cover::new(logged)?;
    let mut passed = Block::empty(piles);
    let mut faults = Vec::new();
    let mut pending = Vec::new();
    for (part, block) in cover.divide(piles) {
        match block {
            Some(block) if block.failure.is_some() => faults.extend(Fault::of(block)),
            Some(block) if block.piles == part => passed.absorb(block),
            _ => pending.push(part),
        }
    }

    let total = pending.iter().map(|part| part.len()).fold(0, u64::saturating_add);
    let mut done = 0_u64;
    workers::check_blocks(
        classes,
        pending.iter().flat_map(|part| part.pieces(BLOCK)),
        piles.last,
        options.threads,
        |piles| {
            done = done.saturating_add(piles);
            progress(done, total);
        },
        |block| {
            // A part of a logged block is checked again for its counts. It is not logged, since
            // its piles would then be in the log twice.
            if let Some(log) = &mut log
                && cover.divide(block.piles).iter().all(|(_, logged)| logged.is_none())
            {
                log.append(&block)?;
            }
            match Fault::of(&block) {
                Some(fault) => faults.push(fault),
                None => passed.absorb(&block),
            }
            Ok(block.failure.is_none())
        },
    )?;
    Ok(Summary::new(Some(piles), &passed, faults, Vec::new()))
}

/// Reads the logs and finds how far they cover the piles from 0. A repeated block counts once.
///
/// # Errors
/// If a log cannot be read, or if blocks partly overlap or disagree.
pub fn merge(logs: &[impl AsRef<Path>]) -> Result<Summary, VerifyError> {
    let mut blocks = Vec::new();
    let mut damage = Vec::new();
    for path in logs.iter().map(AsRef::as_ref) {
        let contents = log::read(path, File::open(path).map_err(fault::io_error(path))?)?;
        let all = blocks.len() + contents.blocks.len();
        memory::reserve(&mut blocks, all).map_err(fault::no_memory)?;
        blocks.extend(contents.blocks);
        damage.extend(contents.damage);
    }
    let cover = Cover::new(blocks)?;
    let all = Interval::new(0, cover.blocks().last().map_or(0, |block| block.piles.last));
    let mut covered = None;
    let mut passed = Block::empty(all);
    let mut faults = Vec::new();
    for (part, block) in cover.divide(all) {
        match block {
            None if cover.blocks().is_empty() => faults.push(Fault(FaultCause::Nothing)),
            None => faults.push(Fault(FaultCause::Gap(part))),
            Some(block) => faults.extend(Fault::of(block)),
        }
        if faults.is_empty()
            && let Some(block) = block
        {
            passed.absorb(block);
            covered = Some(Interval::new(0, part.last));
        }
    }
    Ok(Summary::new(covered, &passed, faults, damage))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_is_named_logged_and_never_cover() {
        let mut classes = CLASSES;
        classes[3].exceptions = &classes[3].exceptions[..7];
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        let options = Options { log: Some(path.clone()), threads: None };

        let run =
            check_rule(Box::leak(Box::new(classes)), Interval::new(0, 99_999), &options, |_, _| {});
        let resumed = check(0..=199_999, &options, |_, _| {});
        let merged = merge(&[path]).unwrap();
        assert_eq!((&merged.piles, merged.counts.iter().sum::<u64>()), (&None, 0));
        for summary in [run.unwrap(), resumed.unwrap(), merged] {
            assert!(!summary.is_ok());
            assert!(summary.faults[0].to_string().contains("pile 5566"));
        }
    }
}
