//! A pile's Grundy value, by the cheapest exact method for the game.
//!
//! There are three methods: a [formula](closed_form), that of [Prime Nim](prime), and [`tables`].
//! A rule's pile needs no table if it has few [`reachable`] piles.
//! [`method`] chooses one, and asks it about single piles. [`ranges`] asks it about many.

mod closed_form;
pub(crate) mod count;
mod members;
mod method;
pub(crate) mod nimber;
pub(crate) mod period;
pub(crate) mod prime;
mod ranges;
mod reachable;
pub(crate) mod table;
pub(crate) mod tables;
#[cfg(test)]
mod tests;

pub(crate) use method::Grundy;
