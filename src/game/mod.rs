//! Which moves a game allows, and its spellings.

mod breaking;
pub(crate) mod convention;
mod error;
mod kinds;
mod legal;
mod moves;
mod names;
mod options;
mod parse;
mod readings;
mod rule;
mod shortlist;
mod takes;
#[cfg(test)]
mod tests;

pub(crate) use breaking::Breaking;
pub use error::GameError;
pub use kinds::Game;
pub(crate) use kinds::Kind;
pub use legal::Moves;
pub(crate) use moves::Group;
pub use moves::Move;
pub(crate) use options::{Options, Query};
pub(crate) use parse::with_decimal_point;
pub(crate) use rule::{Lists, Rule, RuleFault, Sink};
pub(crate) use shortlist::{EveryMove, Order, Splits, Wanted};
pub use takes::formula::Formula;
pub(crate) use takes::set::{Reach, Takes};
