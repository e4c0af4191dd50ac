//! Misère play. [`tame`] says whether the values decide it. If not, a [`quotient`] or a [`search`] does,
//! as the [judge](super::judge) chooses.

mod interner;
pub(super) mod quotient;
pub(super) mod search;
pub(super) mod tame;
#[cfg(test)]
mod tests;
