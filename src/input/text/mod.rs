//! Positions in text.

mod contest;
mod header;
pub(super) mod lines;
mod preamble;
pub(super) mod start;
pub(super) mod title;
