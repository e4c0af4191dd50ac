//! `primenim verify`: checking the Prime Nim rule, merging the logs of such checks, and proving
//! the outcomes.

use std::time::{Duration, Instant};

use primenim::Work;
use primenim::verify::{self, Options};

use crate::args::subcommands::Verify;
use crate::output::{proof, summary};
use crate::terminal::progress::Progress;
use crate::terminal::report::{Report, Status, refuse_if};
use crate::terminal::stdout::Stdout;

pub fn run(args: Verify, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
    refuse_if(
        args.game.is_some_and(|game| !game.is_prime_nim()),
        "verify works only for Prime Nim",
        "leave out --game",
    )?;
    if args.outcomes {
        return prove_outcomes(args.json, stdout, report);
    }
    let summary = match args.to {
        None => verify::merge(&args.merge)?,
        Some(to) => {
            let from = args.from.unwrap_or(0);
            refuse_if(
                from > to,
                &format!("--from {from} is above --to {to}"),
                "give the smaller pile as --from",
            )?;
            let mut options = Options::default();
            options.threads = args.threads.threads;
            options.log = args.log;
            let progress = Progress::new();
            let started = Instant::now();
            let summary = verify::check(from..=to, &options, |done, total| {
                progress.show(Work::Table, done, total, time_left(started.elapsed(), done, total));
            });
            progress.clear();
            summary?
        }
    };
    for damage in &summary.damage {
        report.say(Status::Failed, "", damage.clone());
    }
    for fault in &summary.faults {
        report.say(Status::No, "", fault.clone());
    }
    let text = if args.json { summary::json(&summary)? } else { summary::in_words(&summary) };
    Ok(stdout.line(text)?)
}

/// At a steady rate, since each block costs about the same.
fn time_left(spent: Duration, done: u64, total: u64) -> Option<Duration> {
    Duration::try_from_secs_f64(spent.as_secs_f64() * (total as f64 / done as f64 - 1.0)).ok()
}

fn prove_outcomes(as_json: bool, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
    let proof = verify::outcomes()?;
    if let Some(fault) = &proof.fault {
        report.say(Status::No, "", fault.clone());
    }
    if as_json {
        for case in &proof.cases {
            stdout.line(proof::json(case))?;
        }
    } else {
        stdout.line(proof::in_words(&proof))?;
    }
    Ok(())
}
