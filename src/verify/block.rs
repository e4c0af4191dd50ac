//! What a check of consecutive piles found.

use serde::{Deserialize, Serialize};

use crate::grundy::prime::classes::VALUES;
use crate::interval::Interval;

/// A pile at which the Prime Nim rule does not hold up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case", tag = "cause")]
pub(super) enum Failure {
    #[error("pile {pile} has no witness for value {value}")]
    NoWitness { pile: u64, value: u8 },
    #[error("pile {pile} fits none of the rule's values")]
    NoValue { pile: u64 },
    #[error("the rule and the exact table differ at pile {pile}")]
    TableDiffers { pile: u64 },
    #[error("the sweep and the one-pile rule differ at pile {pile}")]
    SweepDiffers { pile: u64 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Block {
    pub(super) piles: Interval,
    /// How many piles have each value.
    pub(super) counts: [u64; VALUES],
    /// How many of the piles are prime, by the sieve: a figure that other programs can confirm.
    pub(super) primes: u64,
    /// With a failure, the counts mean nothing.
    pub(super) failure: Option<Failure>,
}

impl Block {
    pub(super) fn empty(piles: Interval) -> Self {
        Self { piles, counts: [0; VALUES], primes: 0, failure: None }
    }

    /// Adds the findings for a part of this block.
    pub(super) fn absorb(&mut self, part: &Self) {
        for (count, more) in self.counts.iter_mut().zip(part.counts) {
            *count = count.saturating_add(more);
        }
        self.primes = self.primes.saturating_add(part.primes);
        self.failure = self.failure.or(part.failure);
    }

    /// Whether every pile has been counted, and no more.
    pub(super) fn is_complete(&self) -> bool {
        let counted: u128 = self.counts.iter().map(|&count| u128::from(count)).sum();
        self.piles.first <= self.piles.last
            && counted == u128::from(self.piles.last - self.piles.first) + 1
    }
}
