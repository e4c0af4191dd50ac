//! `primenim period`: the proved period of a game's values.

use clap::Args;

use super::options::Rules;
use super::report::{Report, Status, Usage};
use super::stdout::Stdout;
use crate::output::json::string;

#[derive(Args)]
#[command(after_long_help = "\
Examples:
  primenim period --game 2,5,7
  primenim period --game 4,9,12 --json")]
pub struct Period {
    #[command(flatten)]
    rules: Rules,

    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

impl Period {
    pub fn run(self, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
        let (game, name, workshop) = self.rules.open(report);
        let mut solver = workshop.solver(game);
        let period = match solver.period() {
            Err(error @ primenim::Error::EndlessTakes) => {
                return Err(Usage(format!("{name}: {error}; try one like --game 2,5,7")).into());
            }
            result => workshop.finish(result)?,
        };
        let Some(primenim::Period { preperiod, period, .. }) = period else {
            // Only in Nim is the largest pile its own value.
            let never = solver.value(u64::MAX) == Ok(primenim::Nimber(u64::MAX));
            let limit = workshop.max_table();
            match never {
                true => report.say(Status::No, format_args!("{name}: there is no period: each pile has a value of its own")),
                false => report.say(Status::No, format_args!("{name}: no period is proved by the piles up to {limit}; raise --max-table to look further")),
            }
            return Ok(());
        };
        Ok(stdout.line(match self.json {
            true => {
                format!(r#"{{"game":{},"preperiod":{preperiod},"period":{period}}}"#, string(&name))
            }
            false => format!("period {period}, from pile {preperiod} on"),
        })?)
    }
}
