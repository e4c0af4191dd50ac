//! The command line as a whole. Each command's own arguments are in its file.

use clap::{Parser, Subcommand};

use super::period::Period;
use super::play::Play;
use super::solve::Solve;
use super::table::Table;
use super::verify::Verify;

const EXAMPLES: &str = "\
Examples:
  primenim 2 3                        Who wins with piles of 2 and 3?
  primenim --explain 10 11 12         And why?
  primenim -g 2,5,7 --misere 10^18    Another game; the last stone loses
  echo '[[2,3],[4]]' | primenim       A batch, one answer a line
  primenim --input tests -f in.txt    A contest's test file
  primenim table --format grid 599    A picture of the values
  primenim play 10 11                 Try to beat it

Exit status:
  0  Everything was answered
  1  A position or file was bad or past a limit, or output failed
  2  The options were wrong
  3  The answer is no: --exit-status, no period, or verify found a fault";

/// Say who wins Prime Nim, classic Nim or another take-away game
///
/// Two players take turns to remove stones from one pile: in Prime Nim, a prime number of them.
/// Alice starts, and whoever cannot move loses. A pile is any whole number up to 2^64-1, written
/// like 1000, 1_000, 1e3 or 10^12+39. Without piles, positions are read from files or standard
/// input, as text or JSON.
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

#[derive(Subcommand)]
pub enum Command {
    /// Print the Grundy values of a range of piles
    Table(Table),
    /// Prove the period of a game's values
    Period(Period),
    /// Check the Prime Nim rule on a range of piles
    Verify(Verify),
    /// Play against the solver
    Play(Play),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

/// The command whose `-h` fits a terminal of 80 by 24: the subcommands share one line.
pub fn with_short_help(command: clap::Command) -> clap::Command {
    let names: Vec<&str> = command.get_subcommands().map(clap::Command::get_name).collect();
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\nCommands: {}\n\n{{options}}",
        names.join(", ")
    );
    let terse = |argument: clap::Arg| argument.hide_possible_values(true);
    command
        .help_template(template)
        .mut_arg("input", terse)
        .mut_subcommand("table", |table| table.mut_arg("format", terse))
}
