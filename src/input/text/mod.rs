//! Positions in text.

mod layout_hint;
pub(super) mod lines;
pub(super) mod preamble;
pub(super) mod titles;
