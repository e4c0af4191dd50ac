//! A spelling by which people mean two different games.

use std::ops::Range;

use crate::text::problem::Hint;

/// A longer spelling is too long to show in a hint.
const LONGEST_SHOWN: usize = 2000;

/// Why a spelling is refused, and what to write for each of its readings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Readings {
    /// What the spelling says, read to the letter.
    pub(super) doubt: String,
    /// A spelling of that game, which leaves no doubt.
    pub(super) literal: String,
    /// What that spelling achieves, in words that follow "to".
    goal: &'static str,
    /// The same for the likelier reading, and its spelling.
    pub(super) other: Option<(&'static str, String)>,
    /// The likelier reading is a game that counts up, which no spelling gives.
    pub(super) counts_up: bool,
}

impl Readings {
    pub(super) fn new(
        doubt: impl Into<String>,
        goal: &'static str,
        literal: impl Into<String>,
    ) -> Self {
        Self { doubt: doubt.into(), literal: literal.into(), goal, other: None, counts_up: false }
    }

    pub(super) fn or(self, goal: &'static str, spelling: impl Into<String>) -> Self {
        Self { other: Some((goal, spelling.into())), ..self }
    }

    /// Turns the readings of one `part` of `text` into those of the whole, ready to paste.
    pub(super) fn within(self, text: &str, part: Range<usize>) -> Self {
        let whole = |piece: String| [&text[..part.start], &piece, &text[part.end..]].concat();
        let other = self.other.map(|(goal, spelling)| (goal, whole(spelling)));
        Self { literal: whole(self.literal), other, ..self }
    }

    /// A hint for each reading, which `offer` completes with its spelling.
    pub(super) fn hints(&self, offer: impl Fn(Hint, &str) -> Hint) -> impl Iterator<Item = Hint> {
        let other = self.other.as_ref().map(|(goal, spelling)| (*goal, spelling));
        let both = other.into_iter().chain([(self.goal, &self.literal)]);
        let shown = both.filter(|(_, spelling)| spelling.len() <= LONGEST_SHOWN);
        shown.map(move |(goal, spelling)| offer(Hint::to(goal), spelling))
    }
}
