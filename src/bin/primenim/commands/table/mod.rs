//! `primenim table`: the values of a range of piles.

mod formats;
mod sampling;

use super::clock::Clock;
use super::setup;
use crate::args::subcommands::{Table, TableFormat as Format};
use crate::args::values::convention;
use crate::terminal::report::{Report, Unproved, refuse_if};
use crate::terminal::stdout::Stdout;
use formats::{Job, Term};

const DEFAULT_WIDTH: u64 = 20;

/// A row is built in memory, and nobody reads a wider one.
const WIDEST: u64 = 10_000;

pub fn run(args: Table, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
    let format = args.format.unwrap_or(if args.json { Format::Json } else { Format::Bfile });
    refuse_if(
        args.json && format != Format::Json,
        "--json cannot be used with another --format",
        "leave out one of them",
    )?;
    let shows_values = !matches!(format, Format::Losing | Format::Winning | Format::Outcomes);
    refuse_if(
        args.misere && shows_values && !args.length,
        "--misere does not change the Grundy values that this format prints",
        "to see who wins in misere play, use --format losing, winning or outcomes",
    )?;
    refuse_if(
        args.length && !shows_values,
        "--length cannot be used with --format losing, winning or outcomes",
        "leave out one of them",
    )?;
    refuse_if(
        args.width.is_some() && format != Format::Grid,
        "--width applies only to a grid",
        "use --format grid, or leave out --width",
    )?;
    let first_pile = args.from.unwrap_or(args.to).to_string();
    let (game, mut factory) =
        setup::open(&args.common, Clock(args.timeout.timeout), Some(&first_pile), report)?;
    let from = args.from.unwrap_or(0);
    let to = args.to;
    let width = args.width.unwrap_or(DEFAULT_WIDTH);
    refuse_if(
        from > to,
        &format!("the first pile, {from}, is above the last, {to}"),
        "give the smaller pile first",
    )?;
    refuse_if(
        width > WIDEST,
        &format!("--width is above the limit of {WIDEST}"),
        "use a smaller width, such as 100",
    )?;

    factory.threads = args.threads.threads;
    let mut solver = factory.kept_solver(game.game, &args.table_file)?;
    if shows_values && !args.length && !solver.is_proved(to) {
        report.unproved("", Unproved::Values)?;
    }
    let deadline = factory.clock.start(&mut solver);
    let convention = convention(args.misere);
    let term = if args.length { Term::Length(convention) } else { Term::Value };
    let mut job = Job { solver, factory, deadline, piles: from..=to, term, stdout };
    let name = term.name();
    let printed = match format {
        Format::Bfile => job.rows("", ["", " ", "\n"]),
        Format::Csv => job.rows(&format!("pile,{name}\n"), ["", ",", "\n"]),
        Format::Json if args.length => job.rows("", ["{\"pile\":", ",\"length\":", "}\n"]),
        Format::Json => job.rows("", ["{\"pile\":", ",\"value\":", "}\n"]),
        Format::Losing => job.losing(convention),
        Format::Winning => job.winning(convention),
        Format::Outcomes => job.outcomes(convention),
        Format::Counts => job.counts(),
        Format::Grid => job.grid(width),
        Format::Svg => job.plot(&game.name),
    };
    job.factory.progress.clear();
    printed
}
