//! Which piles a set of blocks accounts for.

use super::block::Block;
use super::fault::{self, VerifyError};
use crate::interval::Interval;
use crate::machine::memory;

/// Blocks in rising order, none sharing a pile.
#[derive(Default)]
pub(super) struct Cover(Vec<Block>);

impl Cover {
    /// A repeated block counts once. If one of its copies failed, that copy is kept.
    pub(super) fn new(mut blocks: Vec<Block>) -> Result<Self, VerifyError> {
        // For the lists that are made of the blocks, and of the gaps between them.
        memory::ensure(2 * size_of_val(&blocks[..])).map_err(fault::no_memory)?;
        blocks.sort_unstable_by_key(|block| (block.piles, block.failure.is_none()));
        blocks.dedup_by(|next, kept| {
            next == kept || next.piles == kept.piles && kept.failure.is_some()
        });
        match blocks.windows(2).find(|pair| pair[1].piles.first <= pair[0].piles.last) {
            Some([a, b]) if a.piles == b.piles => {
                Err(VerifyError::new(format!("{} is logged twice with different counts", named(a)))
                    .hint("delete both lines, and verify that range again"))
            }
            Some([a, b]) => {
                Err(VerifyError::new(format!("{} partly overlaps {}", named(a), named(b))).hint(
                    "delete one of the two lines, and verify the piles that are then missing",
                ))
            }
            _ => Ok(Self(blocks)),
        }
    }

    pub(super) fn blocks(&self) -> &[Block] {
        &self.0
    }

    /// `piles` cut at the blocks' edges, each part with the block that it lies in, if any.
    pub(super) fn divide(&self, piles: Interval) -> Vec<(Interval, Option<&Block>)> {
        let mut parts = Vec::new();
        let mut next = Some(piles.first);
        for block in &self.0 {
            let shared =
                Interval::new(block.piles.first.max(piles.first), block.piles.last.min(piles.last));
            if shared.first <= shared.last
                && let Some(first) = next
            {
                if first < shared.first {
                    parts.push((Interval::new(first, shared.first - 1), None));
                }
                parts.push((shared, Some(block)));
                next = shared.last.checked_add(1);
            }
        }
        if let Some(first) = next
            && first <= piles.last
        {
            parts.push((Interval::new(first, piles.last), None));
        }
        parts
    }
}

fn named(block: &Block) -> String {
    format!("the block from {} to {}", block.piles.first, block.piles.last)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verify::block::Failure;

    #[test]
    fn copies_of_a_block_must_agree() {
        let block = Block::empty(Interval::new(0, 9));
        let failed = Block { failure: Some(Failure::NoValue { pile: 3 }), ..block.clone() };
        assert_eq!(Cover::new(vec![block.clone(), block.clone()]).unwrap().blocks().len(), 1);
        assert_eq!(Cover::new(vec![block.clone(), failed.clone()]).unwrap().blocks(), [failed]);
        assert!(Cover::new(vec![block.clone(), Block { primes: 1, ..block.clone() }]).is_err());
        assert!(Cover::new(vec![block, Block::empty(Interval::new(9, 12))]).is_err());
    }
}
