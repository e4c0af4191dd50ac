//! Misère play by the game's *quotient* (Plambeck and Siegel).
//!
//! Two positions are in one *misère class* if no position that is added to both tells them apart. In
//! this folder, "class" always means that. The classes form a [`monoid`], in which some are lost,
//! and a position's class is the product of its piles'.
//!
//! There are two halves. The [`finder`] proposes a monoid, from [`diagrams`] of a few [`generators`].
//! The [`checker`] proves it, and [`period`] extends that to all piles. Only these two, the monoid
//! and its [`set`]s have to be right. [`growth`] runs both halves, and [`positions`] reads the answers off.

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
