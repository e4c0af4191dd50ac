//! The arguments of the subcommands.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};
use primenim::Game;

use super::common::{Common, TableFileOption, ThreadsOption, TimeoutOption};
use super::game::GameParser;
use super::values::{number, pile, positive, positive_range, range, share};

#[derive(Args)]
#[command(
    allow_missing_positional = true,
    after_long_help = "\
Examples:
  primenim table 100
  primenim table -g square --format losing 1e4
  primenim table -g grundy --format svg 1e5 > grundy.svg
  primenim table --format grid --width 30 1e12-599 1e12"
)]
pub struct Table {
    /// The first pile [default: 0]
    #[arg(value_parser = pile)]
    pub from: Option<u64>,

    /// The last pile
    #[arg(value_parser = pile)]
    pub to: u64,

    #[command(flatten)]
    pub common: Common,

    #[command(flatten)]
    pub timeout: TimeoutOption,

    #[command(flatten)]
    pub table_file: TableFileOption,

    #[command(flatten)]
    pub threads: ThreadsOption,

    /// What to print [default: bfile]
    #[arg(long)]
    pub format: Option<TableFormat>,

    /// The same as --format json
    #[arg(long)]
    pub json: bool,

    /// Print the length of a perfect game from each pile
    #[arg(long, conflicts_with = "table_file")]
    pub length: bool,

    /// Whoever makes the last move loses
    ///
    /// It works with the formats losing, winning and outcomes, and with --length.
    #[arg(long)]
    pub misere: bool,

    /// Values in each row of --format grid [default: 20]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub width: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TableFormat {
    /// A pile and its value on each line, as in an OEIS b-file
    Bfile,
    /// The same under the header pile,value
    Csv,
    /// One JSON object on each line
    Json,
    /// The piles that the first player loses
    Losing,
    /// The piles that the first player wins
    Winning,
    /// One line, with W or L for each pile
    Outcomes,
    /// Each value, how many piles have it, and the first such pile
    Counts,
    /// Rows of values, with a dot for 0
    Grid,
    /// A plot of value against pile
    Svg,
}

#[derive(Args)]
#[command(after_long_help = "\
Examples:
  primenim period 2,5,7
  primenim period kayles --values --json
  primenim period kayles --misere
  primenim period 'take 1..n; leave a and n-a for a in 1..n-1' --guess 1000
  primenim period --outcomes -f games.txt")]
pub struct Period {
    /// The game, as for --game
    #[arg(value_name = "GAME", value_parser = GameParser, hide_possible_values = true, conflicts_with_all = ["game", "file"])]
    pub operand: Option<OsString>,

    #[command(flatten)]
    pub common: Common,

    #[command(flatten)]
    pub timeout: TimeoutOption,

    #[command(flatten)]
    pub table_file: TableFileOption,

    #[command(flatten)]
    pub threads: ThreadsOption,

    /// Read games from a file, one on each line, or - for standard input
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["game", "table_file"])]
    pub file: Option<PathBuf>,

    /// Look for a period in wins and losses, instead of in the values
    #[arg(long)]
    pub outcomes: bool,

    /// Look for a pattern in the piles up to TO, with no proof
    ///
    /// It works for any game, and also finds values that rise evenly. The pattern must start in the
    /// first quarter of those piles, and occur four times. If there is no period, a recurrence such as G(2k+1) = G(k) may be shown instead.
    #[arg(long, value_name = "TO", value_parser = number)]
    pub guess: Option<u64>,

    /// Whoever makes the last move loses
    ///
    /// Without --outcomes, this looks for the period of an octal game's misere quotient. With such
    /// a period, misere play is solved for piles of any size.
    #[arg(long)]
    pub misere: bool,

    /// Also print the values, up to the end of the first period
    #[arg(long)]
    pub values: bool,

    /// Print a JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(after_long_help = "\
Examples:
  primenim generate --count 1000 --stones 1..1e9 --layout tests
  primenim generate -g kayles --piles 3 --lost 1 --seed 7
  primenim generate -g classic --layout records | primenim --json --echo

Only --layout records writes the game into the output. To solve the other layouts, pass the same
--game and --misere again, and pass the layout as --input.")]
pub struct Generate {
    /// How many positions
    #[arg(long, value_name = "N", value_parser = number, default_value = "10")]
    pub count: u64,

    /// How many piles a position has
    #[arg(long, value_name = "A..B", value_parser = positive_range, default_value = "1..5")]
    pub piles: RangeInclusive<u64>,

    /// How many stones a pile has
    #[arg(long, value_name = "A..B", value_parser = range, default_value = "1..100")]
    pub stones: RangeInclusive<u64>,

    /// The share of positions that the first player loses, from 0 to 1
    #[arg(long, value_name = "SHARE", value_parser = share, default_value = "0.5")]
    pub lost: f64,

    /// Each seed gives its own tests, the same every time
    #[arg(long, value_name = "N", value_parser = number, default_value = "0")]
    pub seed: u64,

    /// How the positions are arranged
    #[arg(long, default_value = "lines")]
    pub layout: GeneratedLayout,

    #[command(flatten)]
    pub common: Common,

    #[command(flatten)]
    pub timeout: TimeoutOption,

    /// Whoever makes the last move loses
    #[arg(long)]
    pub misere: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum GeneratedLayout {
    /// One position on each line
    Lines,
    /// The number of piles on one line, and the piles on the next
    Counted,
    /// The same, after a line with the number of positions
    Tests,
    /// One JSON object on each line, with the piles alone
    Jsonl,
    /// The same with an id and the game, so that solving needs no option
    Records,
}

#[derive(Args)]
#[command(after_long_help = "\
Examples:
  primenim play
  primenim play --game nim --misere --second 1 3 5 7")]
pub struct Play {
    /// The piles to start with [default: 7 12 20]
    pub piles: Vec<OsString>,

    #[command(flatten)]
    pub common: Common,

    /// Whoever makes the last move loses
    #[arg(long)]
    pub misere: bool,

    /// Let the solver move first
    #[arg(long)]
    pub second: bool,
}

#[derive(Args)]
#[command(after_long_help = "\
Examples:
  primenim verify --outcomes
  primenim verify --to 1e9
  primenim verify --from 1e12 --to 2e12 --log second.jsonl
  primenim verify --merge first.jsonl second.jsonl")]
pub struct Verify {
    /// The first pile [default: 0]
    #[arg(long, value_name = "A", value_parser = number)]
    pub from: Option<u64>,

    /// The last pile
    #[arg(long, value_name = "B", value_parser = number, required_unless_present_any = ["merge", "outcomes"])]
    pub to: Option<u64>,

    #[command(flatten)]
    pub threads: ThreadsOption,

    /// Log each finished block, and skip those already logged
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub log: Option<PathBuf>,

    /// Check that these logs together cover all piles from 0 on, without a gap
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, num_args = 1.., conflicts_with_all = ["from", "to", "threads", "log"])]
    pub merge: Vec<PathBuf>,

    /// Prove who wins a single pile, of any size
    #[arg(long, conflicts_with_all = ["from", "to", "threads", "log", "merge"])]
    pub outcomes: bool,

    /// Print JSON: the summary, or with --outcomes each case of the proof
    #[arg(long)]
    pub json: bool,

    /// Accepted so that scripts can pass one game to every command
    #[arg(short, long, hide = true, value_parser = |text: &str| text.parse::<Game>().map_err(|error| error.problem()))]
    pub game: Option<Game>,
}
