//! `primenim verify`: checking the Prime Nim rule, merging the logs of such checks, and proving
//! the outcomes.

use primenim::verify::{self, Options};

use crate::args::subcommands::Verify;
use crate::output::{proof, summary};
use crate::terminal::progress::Progress;
use crate::terminal::report::{Report, Status, refuse_if};
use crate::terminal::stdout::Stdout;

pub fn run(args: Verify, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
    refuse_if(
        args.game.is_some_and(|game| !game.is_prime_nim()),
        "verify checks Prime Nim alone; leave out --game",
    )?;
    report.strict = args.strict;
    if args.outcomes {
        return prove_outcomes(args.json, stdout, report);
    }
    let summary = match args.to {
        None => verify::merge(&args.merge)?,
        Some(to) => {
            let (from, to) = (args.from.map_or(0, |from| from.get(report)), to.get(report));
            refuse_if(from > to, &format!("--from {from} is above --to {to}"))?;
            let mut options = Options::default();
            (options.threads, options.log) = (args.threads.get(report), args.log);
            let progress = Progress::new();
            let summary =
                verify::check(from..=to, &options, |done, total| progress.show(done, total));
            progress.clear();
            summary?
        }
    };
    summary.damage.iter().for_each(|damage| report.say(Status::Failed, damage));
    summary.faults.iter().for_each(|fault| report.say(Status::No, fault));
    Ok(stdout.line(if args.json {
        summary::json(&summary)?
    } else {
        summary::in_words(&summary)
    })?)
}

fn prove_outcomes(as_json: bool, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
    let proof = verify::outcomes()?;
    proof.fault.iter().for_each(|fault| report.say(Status::No, fault));
    if as_json {
        return Ok(proof.cases.iter().try_for_each(|case| stdout.line(proof::json(case)))?);
    }
    Ok(stdout.line(proof::in_words(&proof))?)
}
