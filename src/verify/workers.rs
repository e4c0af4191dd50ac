//! Sharing blocks out among threads.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use super::block::Block;
use super::check::Checker;
use super::fault::{self, VerifyError};
use crate::grundy::prime::classes::Classes;
use crate::interval::Interval;
use crate::machine::threads;
use crate::machine::vector::Isa;
use crate::sieve::{SEGMENT, Sieve};

/// Roughly the most bytes that a checker holds beside its sieve: the small piles' values and lists.
const CHECKER_BYTES: usize = 8 << 20;

/// Checks `blocks`, none of which goes past `last`, on as many of `threads` as memory has room for.
/// The threads share each block segment by segment. That keeps them all busy in a short run, and
/// leaves few blocks unfinished if the run is killed.
///
/// `advance` is told the length of each finished segment. `finish` is given each finished block,
/// and returns whether to go on.
pub(super) fn check_blocks(
    classes: &'static Classes,
    blocks: impl Iterator<Item = Interval> + Send,
    last: u64,
    threads: Option<NonZeroUsize>,
    mut advance: impl FnMut(u64),
    mut finish: impl FnMut(Block) -> Result<bool, VerifyError>,
) -> Result<(), VerifyError> {
    let threads = threads::affordable(threads, CHECKER_BYTES + Sieve::working_bytes(last))
        .map_err(fault::no_memory)?;
    let segments =
        blocks.flat_map(|block| block.pieces(SEGMENT).map(move |segment| (block, segment)));
    let new_worker = || {
        let isa = Isa::widest();
        let mut checker = Checker::new(classes, isa);
        let mut sieve = Sieve::new(isa);
        move |(block, segment)| (block, checker.check(&mut sieve, segment))
    };
    let mut under_way: HashMap<Interval, Block> = HashMap::new();
    let mut goes_on = Ok(true);
    threads::share(segments, threads, new_worker, |(piles, part)| {
        advance(part.piles.len());
        let mut block = under_way.remove(&piles).unwrap_or_else(|| Block::empty(piles));
        block.absorb(&part);
        if block.failure.is_none() && !block.is_complete() {
            under_way.insert(piles, block);
        } else {
            goes_on = finish(block);
        }
        matches!(goes_on, Ok(true))
    });
    goes_on.map(drop)
}
