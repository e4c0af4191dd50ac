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
    /// prime (default), classic, 2,5,7, kayles, 'take 1..n/2', ...
    ///
    /// A set of takes: a list such as 2,5,7, a range such as 1..10 or 3.., a name, a name moved as
    /// in prime-1, a union such as prime,1, an exception as in prime,no-2, or @FILE for the amounts
    /// in a file. The names are prime, classic (1, 2 or 3), nim, square, cube, triangular,
    /// fibonacci, factorial, powers-of-B, odd-prime, semiprime, composite, squarefree, odd,
    /// prime-power, lucas and pentagonal.
    ///
    /// Or a game in which a move may split a pile: an octal code such as 0.137, or kayles,
    /// dawsons-chess, dawsons-kayles, officers or grundy.
    ///
    /// Or a rule for a pile of n stones, in quotes: 'take 1..n/2', 'leave n/2, n/3', 'take d for d
    /// in divisors(n) if d < n', or 'take 1..n; leave a and n-a for a in 1..n-1'. A move leaves K
    /// piles of A stones with 'K of A', as in 'leave k of n/k for k in divisors(n)'.
    #[arg(short, long, value_parser = GameParser, hide_possible_values = true)]
    pub game: Option<OsString>,

    /// The game was given without `--game`, as `period` allows.
    #[arg(skip)]
    pub game_is_operand: bool,

    /// The longest table, and the budget of a search
    ///
    /// The default is 10^7. Prime Nim and games with a formula need no table to say who wins. In other games a larger
    /// pile starts a search: for a period, or of the piles that it reaches. So may misere play. By
    /// default a search gives up after a few seconds' worth of steps, and that grows with N.
    #[arg(long, value_name = "N", value_parser = number, help_heading = LIMITS)]
    pub max_table: Option<u64>,

    /// Refuse an answer that is not proved
    ///
    /// Without this, such an answer is given, with a note on standard error.
    #[arg(long, help_heading = LIMITS)]
    pub strict: bool,
}

#[derive(Args)]
pub struct TableFileOption {
    /// Keep the values of --game in this file
    ///
    /// A run reads what is there and adds to it as it works, so a killed run can go on. The
    /// file holds values, which for a set of takes can cost far more than winners alone.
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
    /// Give up on a position, table or game after this long
    ///
    /// In seconds, or with s, m, h or d after the number, which may be a fraction. What runs out of
    /// time is an error, and a batch goes on. For table and generate it is the time of the whole run.
    /// Setting a game up has its own limit of the same length. Without this, a table that would print
    /// nothing for over an hour is refused.
    #[arg(long, value_name = "TIME", value_parser = duration, help_heading = LIMITS)]
    pub timeout: Option<Duration>,
}
