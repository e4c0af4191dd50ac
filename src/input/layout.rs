//! The ways in which positions may be arranged.

/// How positions are arranged in the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// JSON if the input starts with `[` or `{`, after any lines of `null`. Otherwise lines,
    /// which end in an error if they look like a contest's file.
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
    Games,
}
