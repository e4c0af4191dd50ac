//! Positions in text.

mod contest;
pub(super) mod lines;
pub(super) mod preamble;
mod title;
