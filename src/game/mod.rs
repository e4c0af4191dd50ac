//! Which moves a game allows, and its spellings.

mod breaking;
mod error;
mod family;
mod formula;
mod kinds;
mod moves;
mod names;
mod options;
mod parse;
mod residues;
mod rule;
mod scattered;
mod takes;
#[cfg(test)]
mod tests;

pub(crate) use breaking::Breaking;
pub use error::GameError;
pub use formula::Formula;
pub use kinds::Game;
pub(crate) use kinds::Kind;
pub(crate) use moves::Group;
pub use moves::Move;
pub(crate) use options::{Options, Order, Query};
pub(crate) use parse::{Doubt, with_decimal_point};
pub(crate) use rule::{Lists, Rule, Sink};
pub(crate) use takes::{Reach, Takes};
