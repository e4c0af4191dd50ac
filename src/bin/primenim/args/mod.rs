//! The command line: what may be typed, and the help on it. Nothing here acts on it.
//!
//! The help on a possible value has no double quotes, since fish's completions cannot hold them.

pub mod argv;
pub mod common;
pub mod game;
pub mod given;
pub mod solve;
pub mod subcommands;
pub mod values;

use clap::{Arg, CommandFactory, Parser, Subcommand};

use solve::Solve;
use subcommands::{Generate, Period, Play, Table, Verify};

const SHORT_EXAMPLES: &str = "\
Examples:
  primenim 2 3                         Who wins with piles of 2 and 3?
  primenim -g 2,5,7 --explain 10 12    Who wins another game, and why?
  echo '[[2,3],[4]]' | primenim        A batch, one answer a line
  primenim -e 2 3                      Exit with 3 if Alice loses

'primenim --help' has the options for spreadsheets, contest files and limits.";

const EXAMPLES: &str = "\
Examples:
  primenim 2 3                        Who wins with piles of 2 and 3?
  primenim --explain 10 11 12         And why?
  primenim -g 2,5,7 --misere 1e18     Another game; the last stone loses
  primenim -g 'take 1..n/2' 10 12     Any rule for one pile of n stones
  echo '[[2,3],[4]]' | primenim       A batch, one answer a line
  primenim --input tests -f in.txt    A contest's test file
  primenim --format csv -f in.csv     A spreadsheet in and out
  primenim table --format grid 599    A picture of the values
  primenim generate --count 100       Test positions, half won by Bob
  primenim play 10 11                 Try to beat it

Exit status:
  0  Everything was answered
  1  A position or file was bad or past a limit, or output failed
  2  The options were wrong
  3  Alice loses (with -e), no period was found, or verify found a fault";

/// Say who wins Prime Nim, classic Nim or another take-away game
///
/// Two players take turns. A move takes stones from any one pile; in Prime Nim, it must take a
/// prime number of stones. Alice starts, and whoever cannot move loses. A pile is any whole number
/// up to 2^64-1, written like 1000, 1_000, 1e3 or 1e12+39. Without piles, positions are read from
/// files or standard input, as text or JSON.
#[derive(Parser)]
#[command(
    name = "primenim",
    version,
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    max_term_width = 100,
    after_long_help = EXAMPLES
)]
pub struct Cli {
    #[command(flatten)]
    pub solve: Solve,
    #[command(subcommand)]
    pub command: Option<Command>,
}

// Building the subcommands' arguments is a good part of a short run, so it waits until one is used.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the Grundy values of a range of piles
    Table(Table),
    /// Prove or guess the period of a game's values
    Period(Period),
    /// Write test positions, half of them wins for Bob
    Generate(Generate),
    /// Play against the solver
    Play(Play),
    /// Run the computer proofs for Prime Nim
    Verify(Verify),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

impl Cli {
    /// The command. With `short_help`, each `-h` fits a terminal of 80 by 24: the subcommands share
    /// one line, and the main command shows only its common options, which have no heading.
    pub fn command_for(short_help: bool) -> clap::Command {
        let command = Self::command();
        if !short_help {
            return command;
        }
        let names: Vec<&str> = command.get_subcommands().map(clap::Command::get_name).collect();
        let start = "{about}\n\n{usage-heading} {usage}\n\n";
        let template =
            format!("{start}Commands: {}\n\n{{options}}{{after-help}}", names.join(", "));
        let is_rare = |argument: &Arg| argument.get_help_heading().is_some();
        command
            .help_template(template)
            .after_help(SHORT_EXAMPLES)
            .mut_args(
                |argument| {
                    if is_rare(&argument) { argument.hide_short_help(true) } else { argument }
                },
            )
            .max_term_width(80)
    }
}
