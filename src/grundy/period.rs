//! The period of a game's values.

/// A proved period: G(n + `period`) = G(n) for every pile n from `preperiod` on.
/// Both are the smallest possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The first pile of the repeating part.
    pub preperiod: u64,
    /// The length of the repeating part. For a range of huge takes it can pass 2^64.
    pub period: u128,
}

impl Period {
    /// The first pile with the same place in the pattern as `pile`.
    #[inline]
    pub(crate) fn reduce(self, pile: u64) -> u64 {
        match pile.checked_sub(self.preperiod) {
            Some(past) => self.preperiod + past % self.period as u64,
            None => pile,
        }
    }

    /// The period of a property of the values, which repeats with this period and perhaps sooner.
    pub(crate) fn of_property(self, property: impl Fn(u64) -> bool) -> Self {
        let first = self.preperiod;
        let period = self.period as u64;
        let repeats_after = |&divisor: &u64| {
            period.is_multiple_of(divisor)
                && (first..first + period - divisor).all(|n| property(n) == property(n + divisor))
        };
        Self::from_earliest(first, (1..period).find(repeats_after).unwrap_or(period), property)
    }

    /// The `period` that holds from `pile` on, traced back as far as it goes.
    pub(crate) fn from_earliest<T: Eq>(pile: u64, period: u64, value: impl Fn(u64) -> T) -> Self {
        let last_break = (0..pile).rev().find(|&pile| value(pile) != value(pile + period));
        Self { preperiod: last_break.map_or(0, |pile| pile + 1), period: period.into() }
    }
}
