//! Why the solver gave no answer.

/// Why the solver gave no answer. It never guesses instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The pile needs a larger table than [`Solver::with_max_table`](crate::Solver::with_max_table) allows.
    #[error("pile {pile} needs a table past the limit of {max_table}{}", if *finite { ", within which no period is proved" } else { "" })]
    #[non_exhaustive]
    PastMaxTable {
        /// The pile asked about.
        pile: u64,
        /// The limit in force.
        max_table: u64,
        /// Whether the game has finitely many takes, so that a period might have served.
        finite: bool,
    },
    /// Memory cannot hold the table.
    #[error("there is not enough memory for a table to pile {pile}")]
    #[non_exhaustive]
    OutOfMemory {
        /// The pile that the table was to reach.
        pile: u64,
    },
    /// A period was asked of a game for which no finite table can prove one.
    #[error("the game has endless takes and no closed form, so no period can be proved")]
    EndlessTakes,
}
