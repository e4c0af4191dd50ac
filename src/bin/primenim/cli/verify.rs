//! `primenim verify`: checking the Prime Nim rule, and merging the logs of such checks.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use primenim::verify::{self, Options, Summary};
use serde::Serialize;

use super::options::{Number, number, positive};
use super::progress::Progress;
use super::report::{Report, Status, refuse_if};
use super::stdout::Stdout;

/// Each thread holds a few megabytes, and no machine gains from more.
const MOST_THREADS: u64 = 4096;

#[derive(Args)]
#[command(after_long_help = "\
Examples:
  primenim verify --to 1e9
  primenim verify --from 1e12 --to 2e12 --log second.jsonl
  primenim verify --merge first.jsonl second.jsonl")]
pub struct Verify {
    /// The first pile [default: 0]
    #[arg(long, value_name = "A", value_parser = number)]
    from: Option<Number>,

    /// The last pile
    #[arg(long, value_name = "B", value_parser = number, required_unless_present = "merge")]
    to: Option<Number>,

    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive)]
    threads: Option<Number>,

    /// Log each finished block, and skip those already logged
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,

    /// Check that logs cover 0 to some bound without a gap
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["from", "to", "threads", "log"])]
    merge: Vec<PathBuf>,

    /// Print the summary as a JSON object
    #[arg(long)]
    json: bool,

    /// Treat notes as errors
    #[arg(long)]
    strict: bool,

    /// Accepted so that scripts can pass one game to every command
    #[arg(short, long, hide = true)]
    game: Option<primenim::Game>,
}

#[derive(Serialize)]
struct JsonSummary<'a> {
    from: u64,
    to: Option<u64>,
    ok: bool,
    counts: &'a [u64],
    primes: u64,
}

impl Verify {
    pub fn run(self, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
        refuse_if(
            self.game.is_some_and(|game| !game.is_prime_nim()),
            "verify checks Prime Nim alone; leave out --game",
        )?;
        report.strict = self.strict;
        let summary = match self.to {
            None => verify::merge(&self.merge)?,
            Some(to) => {
                let (from, to) = (self.from.map_or(0, |from| from.get(report)), to.get(report));
                let threads = self.threads.map(|threads| threads.get(report));
                refuse_if(from > to, &format!("--from {from} is above --to {to}"))?;
                refuse_if(
                    threads > Some(MOST_THREADS),
                    &format!("--threads is past the limit of {MOST_THREADS}"),
                )?;
                let mut options = Options::default();
                (options.threads, options.log) =
                    (threads.and_then(|n| NonZeroUsize::new(n as usize)), self.log);
                let progress = Progress::new();
                let summary =
                    verify::check(from..=to, &options, |done, total| progress.show(done, total));
                progress.clear();
                summary?
            }
        };
        summary.damage.iter().for_each(|damage| report.say(Status::Failed, damage));
        summary.faults.iter().for_each(|fault| report.say(Status::No, fault));
        let (from, to) =
            summary.piles.as_ref().map_or((0, None), |piles| (*piles.start(), Some(*piles.end())));
        let json = JsonSummary {
            from,
            to,
            ok: summary.is_ok(),
            counts: &summary.counts,
            primes: summary.primes,
        };
        Ok(stdout.line(if self.json {
            serde_json::to_string(&json)?
        } else {
            in_words(&summary, from, to)
        })?)
    }
}

fn in_words(summary: &Summary, from: u64, to: Option<u64>) -> String {
    let (Some(to), true) = (to, summary.is_ok()) else { return "Not verified.".into() };
    let width = summary.counts.iter().map(|count| count.to_string().len()).fold(5, usize::max);
    let rows: String = summary
        .counts
        .iter()
        .enumerate()
        .map(|(value, count)| format!("{value:>5}  {count:>width$}\n"))
        .collect();
    let proviso = if from == 0 { "" } else { ", if it holds below" };
    format!(
        "value  {:>width$}\n{rows}The range has {} primes.\nVerified: the rule holds for every pile from {from} to {to}{proviso}.",
        "piles", summary.primes
    )
}
