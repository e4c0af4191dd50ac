//! The code of a take-and-break game, where a move may leave two piles in place of one.

use std::fmt;

use super::moves::Move;
use crate::text::quote::either;

/// The bits of an octal digit: what taking that many stones may leave of the pile.
const LEAVES_NOTHING: u8 = 1;
const LEAVES_ONE: u8 = 2;
const LEAVES_TWO: u8 = 4;

/// Each named game, with its code.
pub(super) const NAMES: [(&str, &str); 5] = [
    ("kayles", "0.77"),
    ("dawsons-chess", "0.137"),
    ("dawsons-kayles", "0.07"),
    ("officers", "0.6"),
    ("grundy", "grundy"),
];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Breaking {
    /// The octal digit for each take, from 0. The last is not 0.
    digits: Vec<u8>,
    /// The two parts must differ, as in Grundy's game.
    unequal: bool,
}

impl Breaking {
    pub(super) fn octal(digits: Vec<u8>) -> Self {
        debug_assert!(digits.last().is_some_and(|&last| last != 0));
        Self { digits, unequal: false }
    }

    pub(super) fn grundy() -> Self {
        Self { digits: vec![LEAVES_TWO], unequal: true }
    }

    pub(crate) fn is_octal(&self) -> bool {
        !self.unequal
    }

    pub(crate) fn largest_take(&self) -> usize {
        self.digits.len() - 1
    }

    fn digit(&self, take: u64) -> u8 {
        usize::try_from(take).ok().and_then(|take| self.digits.get(take)).copied().unwrap_or(0)
    }

    pub(super) fn allows(&self, take: u64) -> bool {
        self.digit(take) != 0
    }

    /// Whether taking `take` may leave the other `rest` stones as they are: one pile, or none.
    pub(crate) fn may_leave_whole(&self, take: u64, rest: u64) -> bool {
        let bit = if rest == 0 { LEAVES_NOTHING } else { LEAVES_ONE };
        self.digit(take) & bit != 0
    }

    /// The most stones in the smaller part, if taking `take` splits the other `rest`. The least is
    /// 1, so 0 means that there is no such split.
    pub(crate) fn largest_smaller_part(&self, take: u64, rest: u64) -> u64 {
        let splits = self.digit(take) & LEAVES_TWO != 0;
        if splits { rest.saturating_sub(self.unequal.into()) / 2 } else { 0 }
    }

    /// The moves of `pile`: the smallest take first, then the smallest part.
    pub(super) fn moves(&self, pile: u64) -> impl Iterator<Item = Move> {
        (0..=pile.min(self.largest_take() as u64)).flat_map(move |take| {
            // A part of 0 stands for no split.
            let least = if self.may_leave_whole(take, pile - take) { 0 } else { 1 };
            let parts = least..=self.largest_smaller_part(take, pile - take);
            parts.map(move |part| Move::new(pile, take, part))
        })
    }

    /// The first wanted move of `pile`, or the next one `after` another: by largest take, then
    /// smallest part. A part of 0 stands for no split.
    ///
    /// `is_wanted` sees the two parts. If it `repeats` in each, from a size on and with a period,
    /// then only one lap of the splits is tried.
    pub(crate) fn next_move(
        &self,
        pile: u64,
        after: Option<Move>,
        repeats: Option<(u64, u64)>,
        is_wanted: impl Fn(u64, u64) -> bool,
    ) -> Option<Move> {
        let first_take = after.map_or(pile.min(self.largest_take() as u64), |after| after.take);
        let first_part = after.map_or(0, |after| after.part() + 1);
        (0..=first_take).rev().find_map(|take| {
            let rest = pile - take;
            let from = if take == first_take { first_part } else { 0 };
            if from == 0 && self.may_leave_whole(take, rest) && is_wanted(0, rest) {
                return Some(Move::new(pile, take, 0));
            }
            let end_of_lap = repeats.map_or(u64::MAX, |(preperiod, period)| {
                from.max(preperiod).max(1).saturating_add(period)
            });
            let mut parts = from.max(1)..=self.largest_smaller_part(take, rest).min(end_of_lap);
            let part = parts.find(|&part| is_wanted(part, rest - part))?;
            Some(Move::new(pile, take, part))
        })
    }

    /// The takes that may leave one pile.
    pub(crate) fn shrinking_takes(&self) -> Vec<usize> {
        self.takes_with(LEAVES_ONE)
    }

    /// The takes that may leave two piles.
    pub(crate) fn splitting_takes(&self) -> Vec<usize> {
        self.takes_with(LEAVES_TWO)
    }

    fn takes_with(&self, bit: u8) -> Vec<usize> {
        (0..self.digits.len()).filter(|&take| self.digits[take] & bit != 0).collect()
    }

    /// What a move does, in words that follow "A move".
    pub(super) fn in_words(&self) -> String {
        /// A longer code is not spelled out.
        const MOST_TAKES: usize = 6;

        if self.unequal {
            return "splits one pile into two of different sizes".into();
        }
        let mut takes: Vec<usize> =
            (0..self.digits.len()).filter(|&take| self.digits[take] != 0).collect();
        if takes.len() > MOST_TAKES {
            return "changes one pile as the game's octal code allows".into();
        }
        // Takes with the same digit share a clause, so they are brought together.
        takes.sort_by_key(|&take| self.digits.iter().position(|&digit| digit == self.digits[take]));
        let clause = |alike: &[usize]| {
            let amounts = either(alike);
            match self.digits[alike[0]] {
                _ if alike == [0] => "splits a pile in two".into(),
                1 => format!("takes {amounts} from a pile if that empties it"),
                2 => format!("takes {amounts} from a pile without emptying or splitting it"),
                3 => format!("takes {amounts} from a pile without splitting it"),
                4 => format!("takes {amounts} from a pile and splits the rest in two"),
                5 => format!(
                    "takes {amounts} from a pile, either emptying it or splitting the rest in two"
                ),
                6 => format!(
                    "takes {amounts} from a pile, and leaves the rest as one or two nonempty piles"
                ),
                _ => format!(
                    "takes {amounts} from a pile, with or without splitting the rest in two"
                ),
            }
        };
        let clauses: Vec<String> =
            takes.chunk_by(|&a, &b| self.digits[a] == self.digits[b]).map(clause).collect();
        clauses.join("; or ")
    }
}

impl fmt::Display for Breaking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.unequal {
            return f.write_str("grundy");
        }
        write!(f, "{}.", self.digits[0])?;
        self.digits[1..].iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}
