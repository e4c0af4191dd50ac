//! Spotting a pattern in a table, without a proof.

use crate::machine::memory::{self, OutOfMemory};

/// A pattern that was seen, but not proved: G(n + `period`) = G(n) + `saltus` for the piles n from
/// `preperiod` on, as far as the table went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guess {
    /// The first pile of the pattern.
    pub preperiod: u64,
    /// The length of the pattern.
    pub period: u64,
    /// How much the values rise with each period.
    pub saltus: u64,
}

/// A pattern must start in the first 1/4 of the table, and then occur 4 times.
const REPEATS: usize = 4;

impl Guess {
    /// The shortest pattern in `values`, which are those of the piles from 0.
    ///
    /// The values rise evenly with a period exactly if their differences repeat with it. Only the
    /// shortest period is tried: any other that repeats enough is a multiple of it (Fine and Wilf).
    pub(crate) fn of(values: &[u64]) -> Result<Option<Self>, OutOfMemory> {
        if values.len() < 2 {
            return Ok(None);
        }
        let last = values.len() - 1;
        let start = last / REPEATS;
        let difference = |pile: usize| values[pile + 1].wrapping_sub(values[pile]);
        // As in Knuth, Morris and Pratt: for each prefix of the differences, its longest proper
        // prefix that is also its suffix.
        let mut borders = memory::filled(0_usize, last - start)?;
        for end in 1..borders.len() {
            let mut border = borders[end - 1];
            while border > 0 && difference(start + border) != difference(start + end) {
                border = borders[border - 1];
            }
            borders[end] =
                border + usize::from(difference(start + border) == difference(start + end));
        }
        let period = borders.len() - borders[borders.len() - 1];
        let Some(saltus) = values[start + period].checked_sub(values[start]) else {
            return Ok(None);
        };
        let breaks =
            |&pile: &usize| values[pile + period].checked_sub(values[pile]) != Some(saltus);
        let preperiod = (0..start).rfind(breaks).map_or(0, |pile| pile + 1);
        let guess = Self { preperiod: preperiod as u64, period: period as u64, saltus };
        Ok((REPEATS * period <= values.len() - preperiod).then_some(guess))
    }

    /// For a `pile` from the preperiod on: its place in the first period, and how much higher its value is.
    pub(super) fn reduce(self, pile: u64) -> (u64, i128) {
        let past = pile - self.preperiod;
        // A table's values have 32 bits, so this does not overflow.
        let rise = i128::from(past / self.period) * i128::from(self.saltus);
        (self.preperiod + past % self.period, rise)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn naive(values: &[u64]) -> Option<Guess> {
        let last = values.len() - 1;
        let from = |period: usize, first: usize| {
            let saltus = values[last].checked_sub(values[last - period])?;
            let holds =
                (first..=last - period).all(|pile| values[pile] + saltus == values[pile + period]);
            (holds && first + 4 * period <= values.len()).then_some(Guess {
                preperiod: first as u64,
                period: period as u64,
                saltus,
            })
        };
        (1..=last).find_map(|period| (0..=last / 4).find_map(|first| from(period, first)))
    }

    #[test]
    fn agrees_with_a_naive_search_and_sees_a_late_break() {
        let mut rng = fastrand::Rng::with_seed(18);
        let mut found = 0;
        for _ in 0..4000 {
            let start = rng.usize(..25);
            let period = rng.usize(1..20);
            let saltus = rng.i64(-1..3);
            let mut values: Vec<u64> = (0..start + period).map(|_| rng.u64(100..103)).collect();
            while values.len() < 80 {
                values.push(values[values.len() - period].saturating_add_signed(saltus));
            }
            values.truncate(rng.usize(1..=80));
            let guess = Guess::of(&values).unwrap();
            assert_eq!(guess, naive(&values), "{values:?}");
            if guess.is_some() {
                found += 1;
                let late = values.len() - rng.usize(1..3);
                values[late] += 1000;
                assert_eq!(Guess::of(&values), Ok(None), "{values:?}");
            }
        }
        assert!(found > 300, "{found}");
    }
}
