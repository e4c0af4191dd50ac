//! The options that several commands share.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};

use super::game::GameParser;
use super::values::{duration, number, threads};

pub const LIMITS: &str = "Limits";

// The game, and what solving it may cost.
#[derive(Args)]
pub struct Common {
    /// prime (default), classic, a list like 2,5,7, or a rule
    ///
    /// Say how many stones a move may take, as a list (2,5,7), a range (1..10, or 3.. for 3 and
    /// more), a name, or @FILE for the numbers in a file. These can be combined: 'prime,1' is any
    /// prime or 1; 'prime,no-2' is any prime but 2; 'prime-1' is one less than a prime. The names
    /// are prime, classic (1, 2 or 3), nim, square, cube, triangular,
    /// fibonacci, factorial, powers-of-B, odd-prime, semiprime, composite, squarefree, odd,
    /// prime-power, lucas and pentagonal.
    ///
    /// Or name a game in which a move may split a pile: an octal code such as 0.137, or kayles,
    /// dawsons-chess, dawsons-kayles, officers or grundy.
    ///
    /// Or write a rule for a pile of n stones, in quotes: 'take 1..n/2', 'leave n/2, n/3', 'take d for d
    /// in divisors(n) if d < n', or 'take 1..n; leave a and n-a for a in 1..n-1'. To leave K
    /// piles of A stones each, write 'K of A', as in 'leave k of n/k for k in divisors(n)'.
    #[arg(short, long, value_parser = GameParser, hide_possible_values = true)]
    pub game: Option<OsString>,

    /// The game was given without `--game`, as `period` allows.
    #[arg(skip)]
    pub game_is_operand: bool,

    /// The largest pile to build a table for [default: 1e7]
    ///
    /// Prime Nim and games with a formula need no table to say who wins. Most others need a table
    /// of all smaller piles. N also limits searches, such as the search for a period that could
    /// solve a larger pile. By default, a search gives up after a few seconds.
    #[arg(long, value_name = "N", value_parser = number, help_heading = LIMITS)]
    pub max_table: Option<u64>,

    /// Refuse an answer that is not proved
    ///
    /// Without this, such an answer is given, and marked as unproved.
    #[arg(long, help_heading = LIMITS)]
    pub strict: bool,
}

#[derive(Args)]
pub struct TableFileOption {
    /// Save the game's Grundy values in this file
    ///
    /// A run reads the file and adds to it as it works, so an interrupted run can be resumed. The
    /// first run may be slower than without a file, since it computes Grundy values even if only
    /// winners are asked for.
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = LIMITS, hide_short_help = true)]
    pub table_file: Option<PathBuf>,
}

#[derive(Args)]
pub struct ThreadsOption {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = threads, help_heading = LIMITS, hide_short_help = true)]
    pub threads: Option<NonZeroUsize>,
}

#[derive(Args)]
pub struct TimeoutOption {
    /// Stop work that takes longer than this
    ///
    /// Write it like 90 (seconds), 1.5m, 2h or 1d. A position that runs out of time is an error,
    /// and a batch goes on with the next. For table and generate, the limit is for the whole run.
    /// By default, work is refused if it would run for over an hour before printing anything.
    /// A --timeout lifts that limit.
    #[arg(long, value_name = "TIME", value_parser = duration, help_heading = LIMITS)]
    pub timeout: Option<Duration>,
}
