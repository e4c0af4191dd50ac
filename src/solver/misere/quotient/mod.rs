//! Misère play by the game's *quotient* (Plambeck and Siegel).
//!
//! Two positions are in one *misère class* if no position that is added to both tells them apart. In
//! this folder, "class" always means that. The classes form a [`monoid`], in which some are lost,
//! and a position's class is the product of its piles'.
//!
//! There are two halves. The [`finder`] proposes a monoid, from [`diagrams`] of a few [`generators`],
//! and [`growth`] decides what to try next. A mistake there can only lose an answer.
//!
//! The other half has to be right:
//!
//! - the [`checker`], which proves a monoid, and [`period`], by which it extends that to all piles;
//! - the [`monoid`] and its [`set`]s;
//! - [`Options::feed`](crate::game::Options::feed), which gives the checker each move of a pile;
//! - [`positions`], which reads winners and moves off what has been checked.

mod checker;
mod diagrams;
mod finder;
mod generators;
mod growth;
mod monoid;
mod period;
mod positions;
mod set;
#[cfg(test)]
mod tests;

pub(crate) use growth::Growth;
pub(crate) use monoid::Class;
pub use positions::QuotientSummary;
