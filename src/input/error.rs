//! Why input was refused.

/// Why a record, a number, a pattern or a whole input was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(pub(super) String);
