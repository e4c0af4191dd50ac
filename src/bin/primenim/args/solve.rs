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

    /// What each number of a contest file is, as in 't (n pile*n)*t'
    ///
    /// "pile" is a pile, "take" a take of the position's game, take..take or 1..take a range of
    /// takes, "_" a number or word to pass over, and any other name a count. X*n repeats X, and
    /// parentheses make a group. Each pass through the group that holds "pile" is one position. The
    /// pattern repeats until the input ends.
    #[arg(long, conflicts_with_all = ["input", "columns", "id"], help_heading = INPUT)]
    pub pattern: Option<Pattern>,

    /// The first line of text is not a position
    ///
    /// It is a header, or a count of lines. A header of words is found without this option.
    #[arg(long, help_heading = INPUT)]
    pub header: bool,

    /// Never skip a line as a title
    ///
    /// Each line gets its answer or error at once, except that blank lines and comments get none.
    #[arg(long, conflicts_with_all = ["header", "columns", "id"], help_heading = INPUT)]
    pub no_header: bool,

    /// The piles are these columns or JSON keys, in this order
    ///
    /// A column is a heading, or else a number from 1, which needs no header. A key within an
    /// object is a path, as in state.heaps.
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = INPUT)]
    pub columns: Vec<String>,

    /// The ids are this column or JSON key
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
    /// They come last, in errors too. A name that the output has already gets input_ in front.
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

    /// Exit with 3 if the first player loses the last position
    #[arg(short, long, help_heading = OUTPUT)]
    pub exit_status: bool,

    #[command(flatten)]
    pub common: Common,

    /// As a last resort, answer piles above TO from a pattern, with no proof
    ///
    /// If a proof would take too long, compute values up to at least TO, look for a pattern in
    /// them, and use it for larger piles. Such an answer has no move, and can be wrong.
    #[arg(long, value_name = "TO", value_parser = number, conflicts_with_all = ["moves", "explain"], help_heading = LIMITS)]
    pub guess: Option<u64>,

    #[command(flatten)]
    pub timeout: TimeoutOption,

    #[command(flatten)]
    pub table_file: TableFileOption,

    /// Whoever takes last loses
    #[arg(long)]
    pub misere: bool,

    /// Normal play, whatever a title or an unknown field may suggest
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

    /// Also say how many moves best play lasts
    ///
    /// The winner wins as soon as possible, and the loser holds out as long as possible. The winning
    /// move of JSON and CSV is then a quickest one. Several piles, or a pile that splits, must be small.
    #[arg(long, conflicts_with_all = ["explain", "guess"])]
    pub length: bool,

    /// Print a JSON object a position, with a winning move
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The winner's name
    Name,
    /// A JSON object a line; the same as --json
    Json,
    /// A spreadsheet with a row for each position
    Csv,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum InputLayout {
    /// JSON if it starts with [ or {, else lines
    Auto,
    /// One position a line, or a row of a spreadsheet
    Lines,
    /// Arrays of piles, objects with the key piles, or arrays of those
    Json,
    /// The same, one value a line
    Jsonl,
    /// One position, over any number of lines
    Whole,
    /// A count, then that many piles; repeated to the end
    Counted,
    /// A number of positions, then each as in counted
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
