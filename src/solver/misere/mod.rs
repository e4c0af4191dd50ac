//! Misère play, where the values may not decide who wins.

mod interner;
pub(super) mod search;
pub(super) mod tame;
