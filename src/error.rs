//! Why the solver gave no answer.

use std::fmt;
use std::time::Duration;

use crate::text::problem::Problem;

/// Why the solver gave no answer. It never guesses instead, unless it is asked to.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The pile needs a longer table or a larger search than
    /// [`Solver::with_max_table`](crate::Solver::with_max_table) allows.
    #[error("{}", past_max_table(*pile, *max_table, *obstacle))]
    #[non_exhaustive]
    PastMaxTable {
        /// The pile asked about.
        pile: u64,
        /// The limit in force.
        max_table: u64,
        /// What was tried, and what ended it.
        obstacle: Obstacle,
        /// If a table to that pile would answer, and memory could hold it: a rough forecast of its time.
        table_time: Option<Duration>,
    },
    /// A length needs a longer table or a larger search than the limit allows.
    #[error("{}", length_out_of_reach(*pile, *max_table, *obstacle))]
    #[non_exhaustive]
    LengthOutOfReach {
        /// The largest pile.
        pile: u64,
        /// The limit in force.
        max_table: u64,
        /// What was tried, and what ended it.
        obstacle: Obstacle,
        /// If a table to that pile would answer, and memory could hold it: a rough forecast of its time.
        table_time: Option<Duration>,
    },
    /// Memory cannot hold the table.
    #[error("there is not enough memory for a table up to pile {pile}")]
    #[non_exhaustive]
    OutOfMemory {
        /// The pile that the table was to reach.
        pile: u64,
    },
    /// A period was asked of a game for which no finite table can prove one.
    #[error(
        "this game allows infinitely many take sizes and has no formula, so a period cannot be proved"
    )]
    EndlessTakes,
    /// A period was asked of Grundy's game or of a rule, where no theorem turns a table into a proof.
    #[error("there is no known way to prove a period for this kind of game")]
    NoPeriodTheorem,
    /// Test positions or a period were asked for misère play, and Grundy values do not decide that.
    /// For a period, no quotient does either.
    #[error(
        "this command needs a game whose Grundy values decide misere play, and this game's values do not"
    )]
    NotTame,
    /// A table or a count would take over an hour, by a forecast from its start. A
    /// [deadline](crate::Solver::set_deadline) or a [table file](crate::Solver::with_table_file) lets it run.
    #[error("working out the piles up to {pile} would take too long")]
    #[non_exhaustive]
    TooSlow {
        /// The pile asked about.
        pile: u64,
        /// The time that is still needed; `None` if a single pile has spent the budget, and is not done.
        forecast: Option<Duration>,
        /// With a larger budget, the pile may be answered from those that it reaches.
        may_reach_few: bool,
    },
    /// An answer from a guess was asked for, and the table shows no pattern that would serve.
    #[error(
        "no pattern was found, even in the piles up to {last}, so the winner cannot be guessed"
    )]
    #[non_exhaustive]
    NoPattern {
        /// The last pile that was looked at.
        last: u64,
    },
    /// An answer from a guess was asked for, and the table is too short beside a constant of the game.
    #[error(
        "the game uses the number {constant}, so its pattern may change there; a guess must check all piles up to {needed}"
    )]
    #[non_exhaustive]
    ShortGuess {
        /// That constant.
        constant: u64,
        /// The last pile that a guess must see.
        needed: u64,
    },
    /// A guessed pattern gives a pile a value that does not fit 64 bits.
    #[error("the guessed pattern gives pile {pile} a value outside 0 to 2^64-1")]
    #[non_exhaustive]
    GuessOutOfRange {
        /// The pile asked about.
        pile: u64,
    },
    /// A rule cannot be worked out for some pile up to the one asked about.
    #[error("the rule fails at pile {pile}: {cause}")]
    #[non_exhaustive]
    Rule {
        /// The least such pile; or above a table, one that the pile asked about can reach.
        pile: u64,
        /// What goes wrong there.
        cause: &'static str,
        /// A move makes the pile larger, as in a game that counts up to a target.
        counts_up: bool,
    },
    /// The file of [`Solver::with_table_file`](crate::Solver::with_table_file) cannot be read or written.
    #[error("{problem}")]
    #[non_exhaustive]
    TableFile {
        /// The file's path, what is wrong with it, and what to do.
        problem: Problem,
    },
    /// The deadline of [`Solver::set_deadline`](crate::Solver::set_deadline) passed.
    #[error("the time ran out")]
    TimedOut,
    /// The function of [`Solver::with_stop`](crate::Solver::with_stop) said to stop.
    #[error("the work was stopped")]
    Stopped,
    /// [`Solver::generate`](crate::Solver::generate) was asked for positions too large to hold.
    #[error("there is not enough memory for a position of {piles} piles")]
    #[non_exhaustive]
    TooManyPiles {
        /// The most piles asked for.
        piles: u64,
    },
    /// [`Solver::generate`](crate::Solver::generate) found no position of a kind that is asked for.
    #[error("the tests need positions that the first player {}, but none was found in these ranges", if *won { "wins" } else { "loses" })]
    #[non_exhaustive]
    NoSuchPosition {
        /// Whether the missing kind is the one that the first player wins.
        won: bool,
    },
}

/// What ended some work short of its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Obstacle {
    /// The last thing that was tried. It is [`Work::Table`] if only a table would do.
    pub work: Work,
    /// What ran out.
    pub limit: Limit,
    /// How far it got: the last pile that a period was sought in, the piles that are known to be
    /// reached, or in misère play the last pile of the quotient.
    pub got_to: u64,
    /// As far as can be told, no higher limit would help.
    pub is_final: bool,
}

/// One part of the budget that [`Solver::with_max_table`](crate::Solver::with_max_table) sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The largest pile of a table.
    Piles,
    /// The work of a search.
    Steps,
    /// The memory of a search.
    Bytes,
}

/// A kind of long work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// A table that was asked for, counted in piles.
    Table,
    /// A search for a period, counted in piles.
    Period,
    /// A search of the piles that a rule's pile reaches, counted in steps.
    Reach,
    /// A misère quotient, counted in piles.
    Quotient,
    /// A search of the game tree, counted in steps.
    Search,
    /// Work that has no measure. Its numbers are 0.
    Other,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let got_to = self.got_to;
        match self.work {
            Work::Period => {
                write!(f, "no repeating pattern (period) was found up to pile {got_to}")
            }
            Work::Reach => {
                f.write_str("it leads to too many other piles to be solved without a table")
            }
            // No quotient is built for a pile that none could reach.
            Work::Quotient | Work::Search if got_to == 0 => f.write_str("a direct search gave up"),
            Work::Quotient | Work::Search => write!(
                f,
                "primenim solved this game only up to pile {got_to}, and a direct search gave up"
            ),
            Work::Table | Work::Other => {
                f.write_str("this game needs a table of all smaller piles")
            }
        }
    }
}

fn past_max_table(pile: u64, max_table: u64, obstacle: Obstacle) -> String {
    match obstacle.work {
        Work::Quotient | Work::Search => {
            format!("misere play with a pile of {pile} is too hard: {obstacle}")
        }
        _ => format!("pile {pile} is above the table limit of {max_table}, and {obstacle}"),
    }
}

fn length_out_of_reach(pile: u64, max_table: u64, obstacle: Obstacle) -> String {
    if obstacle.limit == Limit::Piles {
        return format!(
            "pile {pile} is above the table limit of {max_table}, so its length cannot be worked out"
        );
    }
    format!(
        "the length needs a search of every line of play, and with piles up to {pile} that search gave up"
    )
}

/// Why a table or a search stopped. The caller, who knows what was asked, makes it an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interrupt {
    OutOfMemory,
    TimedOut,
    Stopped,
    Rule {
        pile: u64,
        cause: &'static str,
        counts_up: bool,
    },
    /// The work has used up its allowance.
    Spent(Limit),
    /// A misère quotient has outgrown the finder, whatever the allowance.
    WildQuotient,
}

impl Interrupt {
    /// The error for work that was to reach `pile`.
    pub(crate) fn before(self, pile: u64) -> Error {
        match self {
            Self::OutOfMemory => Error::OutOfMemory { pile },
            Self::TimedOut => Error::TimedOut,
            Self::Stopped => Error::Stopped,
            Self::Rule { pile, cause, counts_up } => Error::Rule { pile, cause, counts_up },
            Self::Spent(_) | Self::WildQuotient => {
                Error::TooSlow { pile, forecast: None, may_reach_few: false }
            }
        }
    }
}
