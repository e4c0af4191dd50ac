//! The commands, and all that knows the terminal.

mod args;
mod argv;
mod generate;
mod options;
mod period;
mod piles;
mod play;
mod progress;
mod report;
mod solve;
mod solvers;
mod stdout;
mod table;
mod verify;

use args::{Cli, Command};
use report::{Report, Status};
use stdout::Stdout;

pub fn run() -> Status {
    let (stdout, mut report) = (Stdout::new(), Report::default());
    let result = argv::parse()
        .map_err(anyhow::Error::from)
        .and_then(|cli| dispatch(cli, &stdout, &mut report));
    // Even after an error, the answers so far belong to the user.
    let flushed = stdout.flush();
    report.conclude(flushed.map_err(anyhow::Error::from).and(result))
}

fn dispatch(cli: Cli, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
    match cli.command {
        None => cli.solve.run(stdout, report),
        Some(Command::Table(table)) => table.run(stdout, report),
        Some(Command::Period(period)) => period.run(stdout, report),
        Some(Command::Verify(verify)) => verify.run(stdout, report),
        Some(Command::Play(play)) => play.run(stdout, report),
        Some(Command::Completions { shell }) => generate::completions(shell, stdout),
        Some(Command::Man) => generate::man(stdout),
    }
}
