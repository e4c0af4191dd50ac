//! What a table of a subtraction game records.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Each pile's Grundy value.
    Values,
    /// Only who wins a single pile: 0 if it is lost, 1 if it is won. It is found as a value is, but
    /// with every result above 1 cut down to 1, so the same kernels serve.
    Outcomes {
        /// The piles below this count as won. In misère play they are those with no move.
        won_below: u64,
    },
}

impl Goal {
    /// The entry of `pile`, given the least value that its moves miss.
    #[inline]
    pub(super) fn entry(self, pile: usize, mex: u32) -> u32 {
        match self {
            Self::Values => mex,
            Self::Outcomes { won_below } => (mex > 0 || (pile as u64) < won_below).into(),
        }
    }

    pub(super) fn won_below(self) -> usize {
        match self {
            Self::Values => 0,
            Self::Outcomes { won_below } => won_below.try_into().unwrap_or(usize::MAX),
        }
    }
}
