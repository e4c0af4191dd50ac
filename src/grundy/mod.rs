//! A pile's Grundy value, by the cheapest exact method for the game.

mod closed_form;
pub(crate) mod count;
pub(crate) mod guess;
pub(crate) mod method;
pub(crate) mod nimber;
pub(crate) mod period;
pub(crate) mod prime;
pub(crate) mod table;
mod tame;
#[cfg(test)]
mod tests;
