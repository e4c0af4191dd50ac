//! The `primenim` command.

mod cli;
mod output;

fn main() -> std::process::ExitCode {
    cli::run().into()
}
