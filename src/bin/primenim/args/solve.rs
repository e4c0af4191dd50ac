//! The arguments of the main command.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};
use primenim::input::{Layout, Pattern};

use super::common::{Common, LIMITS, TableFileOption, TimeoutOption};
use super::values::number;
use crate::output::players::Players;

const INPUT: &str = "Reading positions";
const OUTPUT: &str = "Writing answers";

#[derive(Args)]
pub struct Solve {
    /// The piles of one position
    #[arg(conflicts_with_all = ["file", "header", "no_header", "columns", "id", "pattern", "keep"])]
    pub piles: Vec<OsString>,

    /// How the positions are arranged [default: auto]
    #[arg(long, value_name = "LAYOUT", help_heading = INPUT)]
    pub input: Option<InputLayout>,

    /// The layout of a contest file, such as 't (n pile*n)*t'
    ///
    /// That example reads a number t, and then t positions, each a number n and then n piles.
    /// "pile" reads a pile. "take" reads an amount that a move may remove. "take..take" reads both
    /// ends of a range of amounts, and "1..take" reads only the upper end. "_" skips a number or a
    /// word. Any other name reads a count. X*n repeats X, and parentheses make a group. The pattern
    /// repeats until the input ends.
    #[arg(long, conflicts_with_all = ["input", "columns", "id"], help_heading = INPUT)]
    pub pattern: Option<Pattern>,

    /// The first line is a header, and not a position
    ///
    /// Use it if the header is made of numbers, or if the first line gives the number of positions.
    /// A header of words is usually found without this option.
    #[arg(long, help_heading = INPUT)]
    pub header: bool,

    /// Never skip a line as a title or a header
    ///
    /// Each line is then answered as soon as it is read. Blank lines and comments get no answer.
    #[arg(long, conflicts_with_all = ["header", "columns", "id"], help_heading = INPUT)]
    pub no_header: bool,

    /// The piles are these columns or JSON keys, in this order
    ///
    /// Give a column by its heading, or by its number, counted from 1. Give a key inside another
    /// object by its path, as in state.heaps.
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = INPUT)]
    pub columns: Vec<String>,

    /// The column or JSON key that holds each record's id
    #[arg(long, value_name = "NAME", help_heading = INPUT)]
    pub id: Option<String>,

    /// The form of the answers [default: name]
    #[arg(long, help_heading = OUTPUT)]
    pub format: Option<Format>,

    /// The words for the two players [default: Alice,Bob]
    #[arg(long, value_name = "A,B", value_parser = Players::parse, help_heading = OUTPUT)]
    pub players: Option<Players>,

    /// Copy these keys or columns of each record to the JSON or CSV
    ///
    /// They go at the end of each answer or error. If the output already has such a name, the
    /// copy is renamed: winner becomes input_winner.
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = OUTPUT)]
    pub keep: Vec<String>,

    /// Add each position's piles to the JSON
    #[arg(long, help_heading = OUTPUT)]
    pub echo: bool,

    /// Add each pile's Grundy value to the JSON
    #[arg(long, help_heading = OUTPUT)]
    pub values: bool,

    /// The most moves that --moves lists [default: 10]
    #[arg(long, value_name = "N", requires = "moves", value_parser = number, help_heading = OUTPUT)]
    pub max_moves: Option<u64>,

    /// Exit with 3 if Alice loses; in a batch, the last record decides
    #[arg(short, long, help_heading = OUTPUT)]
    pub exit_status: bool,

    #[command(flatten)]
    pub common: Common,

    /// As a last resort, guess from a pattern in the piles up to size TO
    ///
    /// If a proof would take too long, look for a pattern in the values of the smaller piles,
    /// and use it for larger piles. Such an answer has no move, and can be wrong.
    #[arg(long, value_name = "TO", value_parser = number, conflicts_with_all = ["moves", "explain"], help_heading = LIMITS)]
    pub guess: Option<u64>,

    #[command(flatten)]
    pub timeout: TimeoutOption,

    #[command(flatten)]
    pub table_file: TableFileOption,

    /// Whoever makes the last move loses
    #[arg(long)]
    pub misere: bool,

    /// Use normal play, even if a title or an unknown field mentions misere play
    #[arg(long, conflicts_with = "misere", help_heading = INPUT, hide_short_help = true)]
    pub no_misere: bool,

    /// Read positions from a file, or - for standard input
    ///
    /// May be repeated; the files are read in turn.
    #[arg(short, long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    pub file: Vec<PathBuf>,

    /// Show the values, the nim-sum and why the winner wins
    #[arg(long, conflicts_with = "json")]
    pub explain: bool,

    /// Also list the winning moves
    #[arg(long)]
    pub moves: bool,

    /// Also say how many moves a perfect game lasts
    ///
    /// The winner wins as soon as possible, and the loser holds out as long as possible. JSON and CSV then show a move that wins as quickly as possible. With several piles, or in a
    /// game that splits piles, the piles must be small.
    #[arg(long, conflicts_with_all = ["explain", "guess"])]
    pub length: bool,

    /// Print each answer as JSON, with a winning move
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The winner's name
    Name,
    /// One JSON object on each line; the same as --json
    Json,
    /// A spreadsheet with a row for each position
    Csv,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum InputLayout {
    /// JSON if it starts with [ or {, else lines
    Auto,
    /// One position on each line, or on each row of a spreadsheet
    Lines,
    /// A position like [2,3] or {"piles":[2,3]}, or an array of positions
    Json,
    /// JSON Lines: one such value on each line
    Jsonl,
    /// One position, over any number of lines
    Whole,
    /// Each position is its number of piles, and then the piles
    Counted,
    /// The number of positions, then each position in the "counted" layout
    Tests,
}

impl From<InputLayout> for Layout {
    fn from(layout: InputLayout) -> Self {
        match layout {
            InputLayout::Auto => Self::Auto,
            InputLayout::Lines => Self::Lines,
            InputLayout::Json => Self::Json,
            InputLayout::Jsonl => Self::JsonLines,
            InputLayout::Whole => Self::Whole,
            InputLayout::Counted => Self::Counted,
            InputLayout::Tests => Self::Tests,
        }
    }
}
