//! Who wins each single pile of a range.

use std::ops::RangeInclusive;

use primenim::{Convention, Solver};

/// Each of `piles`, and whether the first player wins it as a position of one pile.
pub fn outcomes(
    solver: &mut Solver,
    piles: RangeInclusive<u64>,
    convention: Convention,
) -> Result<impl Iterator<Item = (u64, bool)>, primenim::Error> {
    let mut losing = solver.losing_piles(piles.clone(), convention)?.peekable();
    Ok(piles.map(move |pile| {
        let is_lost = losing.next_if_eq(&pile).is_some();
        (pile, !is_lost)
    }))
}

pub fn letter(is_won: bool) -> u8 {
    if is_won { b'W' } else { b'L' }
}
