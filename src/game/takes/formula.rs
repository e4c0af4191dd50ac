//! The sets of takes whose values follow a formula.

use super::set::Takes;
use crate::interval::Interval;

/// A proved formula for the value of every 64-bit pile: G(n) = ⌊(n mod `modulus`) / `band`⌋.
///
/// ```
/// let formula = primenim::Game::classic().formula().unwrap();
/// assert_eq!((formula.modulus, formula.band), (Some(4), 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Formula {
    /// The period of the values, which can pass 2^64. `None` where they rise for ever, as in Nim.
    pub modulus: Option<u128>,
    /// How many piles in a row have the same value.
    pub band: u64,
}

impl Formula {
    pub(in crate::game) fn of(takes: &Takes) -> Option<Self> {
        let (modulus, band) = match takes.block_without_multiples() {
            Some(k) => (u128::from(k) + 1, 1),
            None => {
                let Interval { first, last } = takes.as_interval()?;
                (u128::from(first) + u128::from(last), first)
            }
        };
        // An endless range is stored as ending with the 64-bit numbers.
        let repeats = takes.is_finite() || modulus <= u64::MAX.into();
        Some(Self { modulus: repeats.then_some(modulus), band })
    }
}
