//! What all readers of the user's text share: numbers, quoting, and "did you mean".

pub(crate) mod number;
pub(crate) mod quote;
pub(crate) mod slip;
