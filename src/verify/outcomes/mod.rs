//! The proof that only five even piles of Prime Nim are lost, with no bound on the pile.
//!
//! A plain table in `lost` finds the small ones. For all larger even piles, `search` finds a tree of
//! cases, each with a winning move. The proof rests on `lost` and `check` alone, which trust nothing
//! of the search. `docs/mathematics.md` has the argument.

mod case;
mod check;
mod lost;
mod search;
#[cfg(test)]
mod tests;

pub use case::Case;

use super::fault::{Fault, FaultCause, VerifyError};
use crate::machine::memory;

/// The search uses takes up to here.
const LARGEST_TAKE: u64 = 2_000_000;

/// A case holds only for piles somewhat above its takes, so the table reaches further than those.
const TABLE_TO: u64 = LARGEST_TAKE + 10_000;

/// What [`outcomes`] established.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OutcomeProof {
    /// The exact table settles the piles up to this one, and the cases settle the larger ones.
    pub table_to: u64,
    /// The even piles of that table that the first player loses.
    pub lost: Vec<u64>,
    /// The cases, in rising order of their residues.
    pub cases: Vec<Case>,
    /// Why the cases prove nothing. Without a fault, no other even pile is lost, however large.
    pub fault: Option<Fault>,
}

/// Proves which even piles of Prime Nim the first player loses. That settles who wins any single pile.
///
/// ```
/// let proof = primenim::verify::outcomes()?;
/// assert_eq!((proof.lost, proof.fault), (vec![0, 10, 34, 100, 310], None));
/// # Ok::<(), primenim::verify::VerifyError>(())
/// ```
///
/// # Errors
/// If memory cannot hold the table or the search.
pub fn outcomes() -> Result<OutcomeProof, VerifyError> {
    memory::ensure(lost::BYTES_PER_PILE * TABLE_TO as usize).map_err(super::fault::no_memory)?;
    let lost = lost::even_lost_piles(TABLE_TO as usize);
    memory::ensure(search::WORKING_BYTES).map_err(super::fault::no_memory)?;
    let cases = search::cases(&lost, LARGEST_TAKE);
    let hole = check::check(&cases, &lost, TABLE_TO).err();
    let fault = hole.map(|hole| Fault(FaultCause::Hole(hole)));
    Ok(OutcomeProof { table_to: TABLE_TO, lost, cases, fault })
}
