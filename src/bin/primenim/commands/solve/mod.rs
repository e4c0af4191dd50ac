//! The main command: positions in, winners out.

mod batch;
mod cache;

use std::collections::HashSet;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::bail;
use primenim::input::{Layout, Pattern, Reader, quote};
use primenim::{Game, Problem};

use super::clock::Clock;
use super::files::{self, Place};
use super::piles::position;
use super::setup;
use crate::args::Cli;
use crate::args::solve::{Format, Solve};
use crate::args::values::convention;
use crate::output::answer::{Detail, Writer};
use crate::output::csv::CsvWriter;
use crate::output::explain::ExplainWriter;
use crate::output::json::{Extras, JsonWriter};
use crate::output::name::NameWriter;
use crate::terminal::report::{Report, Status, Usage, refuse_if};
use crate::terminal::stdout::{OutputError, Stdout};
use batch::{Batch, Printer};
use cache::{Named, Solvers};

const DEFAULT_MAX_MOVES: u64 = 10;

pub fn run(args: Solve, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
    let format = args.format.unwrap_or(if args.json { Format::Json } else { Format::Name });
    check(&args, format)?;
    let writer = writer(&args, format, stdout);
    let first_pile = args.piles.first().map(|pile| pile.to_string_lossy());
    let clock = Clock(args.timeout.timeout);
    let (game, factory) = setup::open(&args.common, clock, first_pile.as_deref(), report)?;
    refuse_if(
        args.pattern.as_ref().is_some_and(Pattern::has_takes) && !game.game.is_subtraction(),
        "the takes that --pattern reads can be added only to a game that is a set of takes",
        "leave out --game",
    )?;
    if args.piles.is_empty() && args.file.is_empty() && io::stdin().is_terminal() {
        return Ok(Cli::command_for(true).print_help().map_err(OutputError)?);
    }
    report.limits.guess_to = args.guess;
    let given = args.common.game.is_some().then(|| game.game.clone());
    let max_moves = args.max_moves.unwrap_or(DEFAULT_MAX_MOVES);
    let solver = factory.kept_solver(game.game, &args.table_file)?;
    let printer = Printer {
        factory,
        max_moves: args.moves.then_some(max_moves),
        wants_length: args.length,
        detail: writer.detail(),
        writer,
        stdout,
        report,
        last_won: None,
    };
    let solvers = Solvers::new(Named::new(solver, game.name));
    let mut batch = Batch { solvers, convention: convention(args.misere), printer };
    let result = if args.piles.is_empty() {
        read_files(&args, given.as_ref(), &mut batch)
    } else {
        read_arguments(&args, &mut batch)
    };
    let Printer { last_won, report, .. } = batch.printer;
    // The verdict stands even if the output could not be written.
    if args.exit_status && last_won == Some(false) {
        report.raise(Status::No);
    }
    if args.exit_status && last_won.is_none() && result.is_ok() && report.is_clean() {
        bail!("the input has no position, so --exit-status has no winner to report");
    }
    result
}

fn writer<'a>(args: &Solve, format: Format, stdout: &'a Stdout) -> Box<dyn Writer + 'a> {
    let players = args.players.clone().unwrap_or_default();
    match format {
        Format::Name if args.explain => Box::new(ExplainWriter { stdout, players, follows: false }),
        Format::Name => Box::new(NameWriter { stdout, players }),
        Format::Json => {
            let &Solve { echo: piles, length, values, moves, .. } = args;
            let extras = Extras { piles, length, values, moves };
            Box::new(JsonWriter::new(stdout, players, extras, &args.keep))
        }
        Format::Csv => Box::new(CsvWriter::new(stdout, players, args.length, &args.keep)),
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
    let names_columns = !args.columns.is_empty() || args.id.is_some();
    // A column's number may be spelled in several ways too.
    let same_form = |name: &String| {
        name.trim().parse::<u16>().map_or(name.trim().to_lowercase(), |it| it.to_string())
    };
    let id_is_a_pile =
        args.id.iter().any(|id| args.columns.iter().any(|it| same_form(it) == same_form(id)));
    let mut seen = HashSet::new();
    if let Some(column) = args.columns.iter().find(|column| !seen.insert(same_form(column))) {
        let problem = Problem::new(format!(
            "--columns names {} twice, which would double that pile",
            quote(column)
        ));
        return Err(Usage(problem.hint(
            "name each column once; if an error shows several hints, use only one of them",
        )));
    }
    let one = "leave out one of them";
    refuse_if(
        !args.piles.is_empty() && !by_line,
        "this --input does not apply to piles given as arguments",
        "leave out --input, or give the position on standard input",
    )?;
    refuse_if(
        args.header && is_json,
        "--header is for text, and cannot be used with JSON input",
        "leave out --header",
    )?;
    refuse_if(
        names_columns && !by_line && !is_json,
        "--columns and --id work only for a spreadsheet or JSON",
        "leave out --input",
    )?;
    refuse_if(
        id_is_a_pile,
        "the column of --id cannot also be among --columns",
        "remove it from one of them",
    )?;
    refuse_if(
        args.json && format != Format::Json,
        "--json cannot be used with another --format",
        one,
    )?;
    refuse_if(
        args.explain && format != Format::Name,
        "--explain cannot be used with another --format",
        one,
    )?;
    refuse_if(
        args.moves && format == Format::Csv,
        "a list of --moves does not fit in a row of CSV",
        "use --json in place of --format csv",
    )?;
    refuse_if(
        !args.keep.is_empty() && format == Format::Name,
        "--keep works only with JSON or CSV output",
        "use it with --json or --format csv",
    )?;
    refuse_if(
        args.echo && format != Format::Json,
        "--echo works only with JSON output",
        "use it with --json",
    )?;
    refuse_if(
        args.values && format != Format::Json,
        "--values works only with JSON output",
        "use it with --json",
    )?;
    refuse_if(
        breaks_lines && format == Format::Name,
        "a name in --players has a line break",
        "remove it, or use --json or --format csv",
    )
}

/// A reader that keeps to the options. `given` is the game of `--game`.
fn reader<R: Read>(input: R, args: &Solve, given: Option<&Game>) -> Reader<R> {
    let mut reader = Reader::new(input, layout(args))
        .with_timeout(args.timeout.timeout)
        .with_game_chosen(given.is_some())
        .with_convention_chosen(args.misere || args.no_misere)
        .with_header(args.header)
        .with_titles(!args.no_header)
        .with_kept(args.keep.clone())
        .with_columns(args.columns.clone());
    if let Some(id) = &args.id {
        reader = reader.with_id(id.clone());
    }
    match &args.pattern {
        Some(pattern) => reader.with_pattern(pattern.clone(), given.cloned()),
        None => reader,
    }
}

fn read_arguments(args: &Solve, batch: &mut Batch) -> anyhow::Result<()> {
    batch.answer(&position(&args.piles, layout(args))?, Place::Arguments)
}

fn read_files(args: &Solve, given: Option<&Game>, batch: &mut Batch) -> anyhow::Result<()> {
    batch.printer.writer.start()?;
    let standard_input = [PathBuf::from("-")];
    let paths = if args.file.is_empty() { &standard_input } else { &args.file[..] };
    for path in paths {
        // Opening a named pipe can block, so the answers so far are written first.
        batch.printer.stdout.flush()?;
        let name = files::name(path);
        match files::open(path) {
            Ok(input) => {
                let input = batch.printer.stdout.flushed_by(input);
                let prints_ids = batch.printer.detail != Detail::Winner;
                batch.read(reader(input, args, given).with_ids(prints_ids), &name)?;
            }
            Err(problem) => batch.printer.report.say(Status::Failed, "", problem),
        }
    }
    Ok(())
}
