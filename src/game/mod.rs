//! Which moves a game allows, and its spellings.

mod breaking;
mod error;
mod family;
mod moves;
mod parse;
mod residues;
mod rules;
mod scattered;
mod takes;
#[cfg(test)]
mod tests;

pub(crate) use breaking::Breaking;
pub use error::GameError;
pub use moves::Move;
pub(crate) use moves::PileMove;
pub(crate) use parse::{Doubt, with_decimal_point};
pub use rules::Game;
pub(crate) use rules::Kind;
pub(crate) use takes::{Reach, Takes};
