//! Proving that the classes of an octal game's piles repeat for ever (Plambeck and Siegel, 2008).
//!
//! Let t be the largest take. If the classes are checked up to pile n, repeat with period d from
//! pile s ≥ 1 on, and n ≥ 2(s + d) + t, then they go on so. For the larger part of any move from a
//! later pile can lose d stones and keep its class, so that pile passes the check as the one d below did.

use super::monoid::Class;
use crate::error::Interrupt;
use crate::grundy::period::Period;
use crate::machine::pacer::Pacer;

/// The least period that the checked `classes` of the piles from 0 prove.
pub(super) fn prove(
    classes: &[Class],
    largest_take: usize,
    pacer: &mut Pacer,
) -> Result<Option<Period>, Interrupt> {
    let last = classes.len() - 1;
    // The most that s + d may be. From there on, each pile must repeat the one d below.
    let repeating = last.saturating_sub(largest_take) / 2;
    for period in 1..repeating {
        let differs = |&pile: &usize| classes[pile] != classes[pile - period];
        let Some(pile) = (repeating..=last).rfind(differs) else {
            let class = |pile| classes[pile as usize];
            return Ok(Some(Period::from_earliest(
                (repeating - period) as u64,
                period as u64,
                class,
            )));
        };
        pacer.spend(1 + (last - pile) as u64 / 4)?;
    }
    Ok(None)
}
