//! One case of the proof.

/// The even piles with certain residues, and two takes. Each such pile is won by one of the two.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// The pile's residues modulo 3, 5, 7, 11 and so on.
    pub residues: Vec<u64>,
    /// Two primes that are 2 or 6 apart, the smaller first.
    pub takes: [u64; 2],
}
