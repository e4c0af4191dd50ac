//! Normal and misère play.

/// What the last move means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Convention {
    /// Whoever cannot move loses.
    #[default]
    Normal,
    /// Whoever cannot move wins.
    Misere,
}

impl Convention {
    /// The Grundy value at which a single pile of a tame game is lost.
    #[inline]
    pub(crate) fn losing_value(self) -> u64 {
        (self == Self::Misere).into()
    }
}
