//! Misère play. [`tame`] says whether the values decide it. If not, the [`judge`] does, by a table of
//! lone piles, a [`quotient`] or a [`search`].

mod judge;
mod quotient;
mod search;
mod single_piles;
mod tame;
#[cfg(test)]
mod tests;

pub(super) use judge::{Judge, Ruling};
pub use quotient::QuotientSummary;
