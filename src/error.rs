//! Why the solver gave no answer.

use crate::machine::memory::OutOfMemory;

/// Why the solver gave no answer. It never guesses instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The pile needs a larger table than [`Solver::with_max_table`](crate::Solver::with_max_table) allows.
    #[error("pile {pile} needs a table past the limit of {max_table}{}", obstacle.in_words())]
    #[non_exhaustive]
    PastMaxTable {
        /// The pile asked about.
        pile: u64,
        /// The limit in force.
        max_table: u64,
        /// What stands in the way of doing without that table.
        obstacle: Obstacle,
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
    /// A period was asked of Grundy's game or of a rule, where no theorem turns a table into a proof.
    #[error("no period is known for this game, and no table could prove one")]
    NoPeriodTheorem,
    /// Test positions or a period were asked for misère play, and Grundy values do not decide that.
    /// For a period, no quotient does either.
    #[error(
        "the values of this game do not say who wins its misere play, as test positions and periods need"
    )]
    NotTame,
    /// Misère play needs a larger search than [`Solver::with_max_table`](crate::Solver::with_max_table) allows.
    #[error(
        "misere play of this game has no quotient that reaches so far, and a search passes the limit of {max_table} positions or moves"
    )]
    #[non_exhaustive]
    PastMaxSearch {
        /// The limit in force.
        max_table: u64,
    },
    /// A rule cannot be worked out for some pile up to the one asked about.
    #[error("the rule fails at pile {pile}: {cause}")]
    #[non_exhaustive]
    Rule {
        /// The least such pile; or above a table, one that the pile asked about can reach.
        pile: u64,
        /// What goes wrong there.
        cause: &'static str,
    },
    /// The file of [`Solver::with_table_file`](crate::Solver::with_table_file) cannot be read or written.
    #[error("{message}")]
    #[non_exhaustive]
    TableFile {
        /// The file's path, and what is wrong.
        message: String,
    },
    /// The deadline of [`Solver::set_deadline`](crate::Solver::set_deadline) passed.
    #[error("the time ran out")]
    TimedOut,
    /// [`Solver::generate`](crate::Solver::generate) was asked for positions too large to hold.
    #[error("there is not enough memory for a position of {piles} piles")]
    #[non_exhaustive]
    TooManyPiles {
        /// The most piles asked for.
        piles: u64,
    },
    /// [`Solver::generate`](crate::Solver::generate) found no position of a kind that is asked for.
    #[error("found no position within these ranges that the first player {}", if *won { "wins" } else { "loses" })]
    #[non_exhaustive]
    NoSuchPosition {
        /// Whether the missing kind is the one that the first player wins.
        won: bool,
    },
}

/// Why a pile that is too large for a table is not answered in another way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// There is no other way.
    NeedsTable,
    /// There is no other way, and the game can have no table so long.
    NeedsImpossibleTable,
    /// A period would serve, but none is proved within the limit.
    NoPeriod,
    /// The game is a rule, and the pile reaches too many others to be answered from those.
    ReachesTooMany,
    /// The same, and as far as can be told they are too many for any limit.
    ReachesCountless,
}

impl Obstacle {
    fn in_words(self) -> &'static str {
        match self {
            Self::NeedsTable | Self::NeedsImpossibleTable => "",
            Self::NoPeriod => ", within which no period is proved",
            Self::ReachesTooMany | Self::ReachesCountless => {
                ", and reaches too many piles, or has too long 'for' lists, to do without one"
            }
        }
    }
}

/// Why a table or a search stopped. The caller, who knows what was asked, makes it an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interrupt {
    OutOfMemory,
    TimedOut,
    Rule {
        pile: u64,
        cause: &'static str,
    },
    PastMaxSearch {
        max_table: u64,
    },
    /// The work has used up what it was allowed. Whoever set the allowance has another plan.
    PastAllowance,
}

impl Interrupt {
    /// The error for work that was to reach `pile`.
    pub(crate) fn before(self, pile: u64) -> Error {
        match self {
            Self::OutOfMemory => Error::OutOfMemory { pile },
            Self::TimedOut | Self::PastAllowance => Error::TimedOut,
            Self::Rule { pile, cause } => Error::Rule { pile, cause },
            Self::PastMaxSearch { max_table } => Error::PastMaxSearch { max_table },
        }
    }
}

impl From<OutOfMemory> for Interrupt {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}
