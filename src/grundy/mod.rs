//! A pile's Grundy value, by the cheapest exact method for the game.

mod breaking;
mod cells;
mod closed_form;
pub(crate) mod count;
mod file;
pub(crate) mod guess;
mod index;
pub(crate) mod method;
mod multiset;
pub(crate) mod nimber;
pub(crate) mod period;
pub(crate) mod prime;
mod rule;
mod stages;
pub(crate) mod subtraction;
pub(crate) mod table;
mod tabled;
mod tame;
#[cfg(test)]
mod tests;
