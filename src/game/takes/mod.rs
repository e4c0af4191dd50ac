//! Subtraction games: a move takes an amount from a fixed set.

pub(super) mod family;
pub(super) mod formula;
mod residues;
mod scattered;
pub(super) mod set;
