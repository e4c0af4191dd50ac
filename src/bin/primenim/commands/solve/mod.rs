//! The main command: positions in, winners out.

mod batch;
mod cache;

use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use primenim::Game;
use primenim::input::{Layout, NoteKind, Pattern, Reader};

use super::clock::Clock;
use super::files::{self, Place};
use super::piles::position;
use super::setup;
use crate::args::Cli;
use crate::args::solve::{Format, Solve};
use crate::args::values::convention;
use crate::output::answer::Writer;
use crate::output::csv::CsvWriter;
use crate::output::explain::ExplainWriter;
use crate::output::json::JsonWriter;
use crate::output::name::NameWriter;
use crate::terminal::report::{Report, Status, Usage, refuse_if};
use crate::terminal::stdout::{OutputError, Stdout};
use batch::Batch;
use cache::{Named, Solvers};

const DEFAULT_MAX_MOVES: u64 = 10;

pub fn run(mut args: Solve, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
    let format = args.format.unwrap_or(if args.json { Format::Json } else { Format::Name });
    check(&args, format)?;
    let players = args.players.take().unwrap_or_default();
    match format {
        Format::Name if args.explain => {
            solve(args, ExplainWriter { stdout, players, follows: false }, stdout, report)
        }
        Format::Name => solve(args, NameWriter { stdout, players }, stdout, report),
        Format::Json => {
            let writer =
                JsonWriter { stdout, players, with_piles: args.echo, with_values: args.values };
            solve(args, writer, stdout, report)
        }
        Format::Csv => solve(args, CsvWriter::new(stdout, players), stdout, report),
    }
}

fn layout(args: &Solve) -> Layout {
    args.input.map_or(Layout::Auto, Layout::from)
}

/// Refuses options that clash, or that would be ignored.
fn check(args: &Solve, format: Format) -> Result<(), Usage> {
    let by_line = matches!(layout(args), Layout::Auto | Layout::Lines);
    let is_json = matches!(layout(args), Layout::Json | Layout::JsonLines);
    let breaks_lines = args.players.as_ref().is_some_and(|players| players.breaks_lines());
    [
        (
            !args.piles.is_empty() && !by_line,
            "piles in the arguments are one line; this --input needs --file or standard input",
        ),
        (args.header && is_json, "--header is for text, and cannot be used with JSON input"),
        (
            (!args.columns.is_empty() || args.id.is_some()) && !by_line,
            "--columns and --id read a spreadsheet; leave out --input",
        ),
        (
            args.id.iter().any(|id| {
                args.columns.iter().any(|column| column.trim().eq_ignore_ascii_case(id.trim()))
            }),
            "the column of --id cannot also be among --columns",
        ),
        (args.json && format != Format::Json, "--json cannot be used with another --format"),
        (args.explain && format != Format::Name, "--explain cannot be used with another --format"),
        (args.moves && format == Format::Csv, "--moves does not fit a row of CSV; use --json"),
        (args.echo && format != Format::Json, "--echo needs --json"),
        (args.values && format != Format::Json, "--values needs --json"),
        (
            breaks_lines && format == Format::Name,
            "--players cannot hold a line break, except in JSON or CSV",
        ),
    ]
    .into_iter()
    .try_for_each(|(clash, message)| refuse_if(clash, message))
}

/// A reader that keeps to the options. `given` is the game of `--game`.
fn reader<R: Read>(input: R, args: &Solve, given: Option<&Game>) -> Reader<R> {
    let mut reader = Reader::new(input, layout(args))
        .with_timeout(args.timeout.timeout)
        .with_header(args.header)
        .with_titles(!args.no_header)
        .with_columns(args.columns.clone());
    if let Some(id) = &args.id {
        reader = reader.with_id(id.clone());
    }
    match &args.pattern {
        Some(pattern) => reader.with_pattern(pattern.clone(), given.cloned()),
        None => reader,
    }
}

fn solve(
    args: Solve,
    writer: impl Writer,
    stdout: &Stdout,
    report: &mut Report,
) -> anyhow::Result<()> {
    let first_pile = args.piles.first().map(|pile| pile.to_string_lossy());
    let clock = Clock(args.timeout.timeout);
    let (game, factory) = setup::open(&args.common, clock, first_pile.as_deref(), report)?;
    refuse_if(
        args.pattern.as_ref().is_some_and(Pattern::has_takes) && !game.game.is_subtraction(),
        "a pattern's takes can join only a set of takes; leave out --game",
    )?;
    if args.piles.is_empty() && args.file.is_empty() && io::stdin().is_terminal() {
        return Ok(Cli::command_for(true).print_help().map_err(OutputError)?);
    }
    let given = args.common.game.is_some().then(|| game.game.clone());
    let max_moves = args.max_moves.as_ref().map_or(DEFAULT_MAX_MOVES, |number| number.get(report));
    let mut batch = Batch {
        solvers: Solvers::new(Named::new(
            factory.kept_solver(game.game, &args.table_file)?,
            game.name,
        )),
        factory,
        convention: convention(args.misere),
        max_moves: args.moves.then_some(max_moves),
        writer,
        stdout,
        report,
        last_won: None,
    };
    let result = if args.piles.is_empty() {
        read_files(&args, given.as_ref(), &mut batch)
    } else {
        read_arguments(&args, &mut batch)
    };
    // The verdict stands even if the output could not be written.
    if args.exit_status && batch.last_won == Some(false) {
        report.raise(Status::No);
    }
    result
}

fn read_arguments(args: &Solve, batch: &mut Batch<impl Writer>) -> anyhow::Result<()> {
    let record = position(&args.piles)?;
    let is_settled = |kind| kind == NoteKind::MaybeOneNumber && layout(args) == Layout::Lines;
    batch.answer(
        &record,
        record.notes().iter().filter(|note| !is_settled(note.kind())),
        Place::Arguments,
    )
}

fn read_files(
    args: &Solve,
    given: Option<&Game>,
    batch: &mut Batch<impl Writer>,
) -> anyhow::Result<()> {
    batch.writer.start()?;
    let standard_input = [PathBuf::from("-")];
    for path in if args.file.is_empty() { &standard_input } else { &args.file[..] } {
        // Opening a named pipe can block too.
        batch.stdout.flush()?;
        match files::open(path) {
            Ok(input) => batch
                .read(reader(batch.stdout.flushed_by(input), args, given), &files::name(path))?,
            Err(error) => {
                batch.report.say(Status::Failed, format_args!("{}: {error}", files::name(path)))
            }
        }
    }
    Ok(())
}
