//! The Grundy table.

pub(super) mod breaking;
pub(super) mod cells;
pub(crate) mod exact;
mod file;
mod index;
mod multiset;
pub(super) mod rule;
mod stages;
pub(crate) mod subtraction;
pub(super) mod tabled;
