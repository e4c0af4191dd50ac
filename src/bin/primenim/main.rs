//! The `primenim` command.

mod args;
mod commands;
mod output;
mod terminal;

use std::process::ExitCode;

use terminal::report::Report;
use terminal::stdout::{self, Stdout};

fn main() -> ExitCode {
    stdout::with(run)
}

fn run(stdout: &Stdout) -> ExitCode {
    let mut report = Report::default();
    let result = args::argv::parse(args::Cli::command_for).map_err(anyhow::Error::from).and_then(
        |(cli, given)| {
            report.given = Some(given);
            commands::run(cli, stdout, &mut report)
        },
    );
    // Even after an error, the answers so far belong to the user.
    let flushed = stdout.flush();
    report.conclude(result, flushed).into()
}
