//! One file a command, and what they share.

mod clock;
mod completions;
mod factory;
mod files;
mod generate;
mod man;
mod outcomes;
mod period;
mod piles;
mod play;
mod setup;
mod solve;
mod table;
mod verify;

use crate::args::{Cli, Command};
use crate::terminal::report::Report;
use crate::terminal::stdout::Stdout;

pub fn run(cli: Cli, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
    match cli.command {
        None => solve::run(cli.solve, stdout, report),
        Some(Command::Table(args)) => table::run(args, stdout, report),
        Some(Command::Period(args)) => period::run(args, stdout, report),
        Some(Command::Generate(args)) => generate::run(args, stdout, report),
        Some(Command::Play(args)) => play::run(args, stdout, report),
        Some(Command::Verify(args)) => verify::run(args, stdout, report),
        Some(Command::Completions { shell }) => completions::run(shell, stdout),
        Some(Command::Man) => man::run(stdout),
    }
}
