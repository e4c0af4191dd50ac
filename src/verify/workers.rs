//! Sharing blocks out among threads.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::{Mutex, mpsc};
use std::thread;

use super::block::Block;
use super::check::Checker;
use super::{ErrorCause, VerifyError};
use crate::grundy::prime::classes::Classes;
use crate::interval::Interval;
use crate::sieve::{SEGMENT, Sieve};
use crate::vector::Isa;

/// Checks `blocks`. The threads share each block segment by segment, so all are busy however
/// short the run, and a kill finds few blocks under way.
///
/// `advance` hears of each segment's length, and `finish` of each block; it returns whether to go on.
pub(super) fn check_blocks(
    classes: &'static Classes,
    blocks: impl Iterator<Item = Interval> + Send,
    threads: NonZeroUsize,
    mut advance: impl FnMut(u64),
    mut finish: impl FnMut(Block) -> Result<bool, VerifyError>,
) -> Result<(), VerifyError> {
    let mut segments =
        blocks.flat_map(|block| block.pieces(SEGMENT).map(move |segment| (block, segment)));
    // No more threads than segments.
    let first: Vec<(Interval, Interval)> = segments.by_ref().take(threads.get()).collect();
    let threads = first.len();
    let queue = Mutex::new(first.into_iter().chain(segments));
    let next = || queue.lock().ok()?.next();

    thread::scope(|scope| {
        // Dropping the receiver, on any return, stops the workers.
        let (sender, receiver) = mpsc::channel();
        for _ in 0..threads {
            let sender = sender.clone();
            let work = move || {
                let isa = Isa::widest();
                let (mut checker, mut sieve) = (Checker::new(classes, isa), Sieve::new(isa));
                while let Some((block, segment)) = next()
                    && sender.send((block, checker.check(&mut sieve, segment))).is_ok()
                {
                }
            };
            thread::Builder::new()
                .spawn_scoped(scope, work)
                .map_err(|error| VerifyError(ErrorCause::Thread(error)))?;
        }
        drop(sender);

        let mut under_way: HashMap<Interval, Block> = HashMap::new();
        for (piles, part) in receiver {
            advance(part.piles.last - part.piles.first + 1);
            let mut block = under_way.remove(&piles).unwrap_or_else(|| Block::empty(piles));
            block.absorb(&part);
            if block.failure.is_none() && !block.is_complete() {
                under_way.insert(piles, block);
            } else if !finish(block)? {
                break;
            }
        }
        Ok(())
    })
}
