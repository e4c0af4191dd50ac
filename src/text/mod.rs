//! What all readers of the user's text share: numbers, quoting, errors with hints, and "did you mean".

pub(crate) mod number;
pub(crate) mod problem;
pub(crate) mod quote;
pub(crate) mod slip;
