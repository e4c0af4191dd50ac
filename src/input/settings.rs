//! What the user has told of the input.

use super::pattern::Pattern;
use crate::game::Game;

/// How positions are arranged in the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// JSON if the input starts with `[` or `{`, after any lines of `null`. Otherwise lines, with
    /// notes where they look like more.
    #[default]
    Auto,
    /// One position a line.
    Lines,
    /// JSON values: positions, or arrays of them.
    Json,
    /// One position, over any number of lines.
    Whole,
    /// A count, then that many piles; repeated to the end.
    Counted,
    /// A number of positions, then each as in [`Self::Counted`].
    Tests,
    /// One JSON value a line. A broken line gets its error without a look at the next.
    JsonLines,
    /// No positions, but one game a line: each record has a game and no piles.
    #[doc(hidden)]
    Games,
}

#[derive(Default)]
pub(crate) struct Settings {
    pub(super) layout: Layout,
    /// The first line is no position.
    pub(super) header: bool,
    pub(super) no_titles: bool,
    /// The headings that the user has chosen for the piles, and for the ids.
    pub(super) columns: Vec<String>,
    pub(super) id: Option<String>,
    /// The pattern, and the game to which the takes that it reads are added.
    pub(super) pattern: Option<(Pattern, Option<Game>)>,
}

impl Settings {
    pub(super) fn names_headings(&self) -> bool {
        !self.columns.is_empty() || self.id.is_some()
    }
}
