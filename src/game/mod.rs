//! Which moves a game allows, and its spellings.

mod breaking;
mod error;
mod family;
mod kinds;
mod moves;
mod names;
mod options;
mod parse;
mod residues;
mod scattered;
mod takes;
#[cfg(test)]
mod tests;

pub(crate) use breaking::Breaking;
pub use error::GameError;
pub use kinds::Game;
pub(crate) use kinds::Kind;
pub use moves::Move;
pub(crate) use moves::PileMove;
pub(crate) use parse::{Doubt, with_decimal_point};
pub(crate) use takes::{Reach, Takes};
