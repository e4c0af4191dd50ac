//! `primenim period`: the proved period of one game, or of each game in a file.

mod absence;
mod question;
mod survey;

use primenim::{Problem, Solver};

use super::clock::Clock;
use super::setup;
use crate::args::subcommands;
use crate::args::values::convention;
use crate::output::period::{AsJson, InWords, PeriodWriter};
use crate::terminal::report::{self, Report, Status, refuse_if};
use crate::terminal::stdout::Stdout;
use absence::Absence;
use question::{Question, Subject};
use survey::survey;

pub fn run(
    mut args: subcommands::Period,
    stdout: &Stdout,
    report: &mut Report,
) -> anyhow::Result<()> {
    if args.operand.is_some() {
        args.common.game = args.operand;
        args.common.game_is_operand = true;
    }
    let (game, mut factory) = setup::open(&args.common, Clock(args.timeout.timeout), None, report)?;
    factory.threads = args.threads.threads;
    report.limits.guess_to = args.guess;
    anyhow::ensure!(
        !(args.common.strict && args.guess.is_some()),
        Problem::new("a pattern from --guess is not proved, so --strict refuses it")
            .hint("leave out one of them")
    );
    let subject = if args.outcomes {
        Subject::Outcomes(convention(args.misere))
    } else if args.misere {
        refuse_if(
            args.guess.is_some() || args.values,
            "with --misere, --values and --guess work only for who wins each pile",
            "add --outcomes",
        )?;
        Subject::Classes
    } else {
        Subject::Values
    };
    let question = Question { factory, subject, guess_to: args.guess, with_terms: args.values };
    let writer: &dyn PeriodWriter = if args.json { &AsJson(stdout) } else { &InWords(stdout) };
    match args.file {
        Some(path) => survey(&path, question, writer, stdout, report),
        None => {
            let solver = question.factory.kept_solver(game.game, &args.table_file)?;
            one_game(solver, game.name, &question, writer, report)
        }
    }
}

fn one_game(
    mut solver: Solver,
    name: String,
    question: &Question,
    writer: &dyn PeriodWriter,
    report: &mut Report,
) -> anyhow::Result<()> {
    let finding = question.seek(&mut solver, name.clone())?;
    if finding.period.is_some() {
        return question.with_listing(finding, solver)?.write(writer);
    }
    let Absence { why, details } =
        question.factory.finish(Absence::of(question, &finding, &mut solver, report.limits))?;
    report.say(Status::No, format_args!("{name}: "), why);
    report::print_details(&details);
    Ok(())
}
