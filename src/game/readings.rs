//! A spelling by which people mean two different games.

use std::fmt;
use std::ops::Range;

/// Why a spelling is refused, and what to write for each of its readings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Readings {
    /// What the spelling says, read to the letter.
    doubt: String,
    /// A spelling of that game, which leaves no doubt.
    pub(super) literal: String,
    /// What else may be meant, and its spelling.
    other: Option<(&'static str, String)>,
}

impl Readings {
    pub(super) fn new(doubt: impl Into<String>, literal: impl Into<String>) -> Self {
        Self { doubt: doubt.into(), literal: literal.into(), other: None }
    }

    pub(super) fn or(self, meaning: &'static str, spelling: impl Into<String>) -> Self {
        Self { other: Some((meaning, spelling.into())), ..self }
    }

    /// Turns the readings of one `part` of `text` into those of the whole, ready to paste.
    pub(super) fn within(self, text: &str, part: Range<usize>) -> Self {
        let whole = |piece: String| [&text[..part.start], &piece, &text[part.end..]].concat();
        Self {
            doubt: self.doubt,
            literal: whole(self.literal),
            other: self.other.map(|(meaning, spelling)| (meaning, whole(spelling))),
        }
    }
}

impl fmt::Display for Readings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; if that is meant, write '{}'", self.doubt, self.literal)?;
        match &self.other {
            Some((meaning, spelling)) => write!(f, "; for {meaning}, write '{spelling}'"),
            None => Ok(()),
        }
    }
}
