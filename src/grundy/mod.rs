//! A pile's Grundy value, by the cheapest exact method for the game.
//!
//! There are three methods: a [formula](closed_form), that of [Prime Nim](prime), and a [table].
//! A rule's pile needs no table if it has few [`reachable`] piles.
//! [`method`] chooses a method. [`moves`], [`ranges`] and [`patterns`] put the solver's other questions to it.
//! Only on request does [`extrapolation`] give values that rest on a guess.

mod closed_form;
pub(crate) mod count;
mod extrapolation;
pub(crate) mod guess;
pub(crate) mod lone;
mod lookup;
pub(crate) mod method;
mod moves;
pub(crate) mod nimber;
mod patterns;
pub(crate) mod period;
pub(crate) mod prime;
mod ranges;
mod reachable;
pub(crate) mod recurrence;
pub(crate) mod table;
#[cfg(test)]
mod tests;
