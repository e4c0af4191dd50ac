//! The main command: positions in, winners out.

mod answer;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::{Args, CommandFactory, ValueEnum};
use primenim::input::{Event, Layout, NoteKind, Reader};

use super::args::{Cli, with_short_help};
use super::options::{Number, Rules, convention, number};
use super::piles::position;
use super::report::{Report, Status, refuse_if};
use super::solvers::{Named, Solvers};
use super::stdout::{OutputError, Stdout};
use crate::output::Players;
use answer::{Answerer, Form, Place};

const DEFAULT_MAX_MOVES: u64 = 10;

#[derive(Args)]
pub struct Solve {
    /// The piles of one position
    #[arg(conflicts_with_all = ["file", "header"])]
    piles: Vec<OsString>,

    #[command(flatten)]
    rules: Rules,

    /// Whoever takes last loses
    #[arg(long)]
    misere: bool,

    /// Read positions from a file, or - for standard input
    ///
    /// May be repeated; the files are read in turn.
    #[arg(short, long, value_name = "PATH")]
    file: Vec<PathBuf>,

    /// auto, lines, json, whole, counted or tests
    #[arg(long, value_name = "LAYOUT", long_help = "How the positions are arranged")]
    input: Option<InputLayout>,

    /// The first line of text is not a position
    ///
    /// It is a header, or a count of lines. A column headed "id" names its records.
    #[arg(long)]
    header: bool,

    /// The words for the two players [default: Alice,Bob]
    #[arg(long, value_name = "A,B", value_parser = Players::parse)]
    players: Option<Players>,

    /// Print a JSON object a position, with a winning move
    #[arg(long)]
    json: bool,

    /// Show the values, the nim-sum and why the winner wins
    #[arg(long, conflicts_with = "json")]
    explain: bool,

    /// Also list the winning moves
    #[arg(long)]
    moves: bool,

    /// The most moves to list [default: 10]
    #[arg(long, value_name = "N", requires = "moves", value_parser = number)]
    max_moves: Option<Number>,

    /// Exit with 3 if the first player loses the last position
    #[arg(short, long)]
    exit_status: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum InputLayout {
    /// JSON if it starts with [ or {, else lines (the default)
    Auto,
    /// One position a line
    Lines,
    /// Arrays of piles, objects with "piles", or arrays of those
    Json,
    /// One position, over any number of lines
    Whole,
    /// A count, then that many piles; repeated to the end
    Counted,
    /// A number of positions, then each as in counted
    Tests,
}

impl Solve {
    pub fn run(self, stdout: &Stdout, report: &mut Report) -> anyhow::Result<()> {
        let (layout, players) = (self.layout(), self.players.unwrap_or_default());
        let one_line = matches!(layout, Layout::Auto | Layout::Lines);
        refuse_if(
            !self.piles.is_empty() && !one_line,
            "piles in the arguments are one line; this --input needs --file or standard input",
        )?;
        refuse_if(
            self.header && layout == Layout::Json,
            "--header is for text, and cannot be used with --input json",
        )?;
        refuse_if(
            !self.json && players.breaks_lines(),
            "--players cannot hold a line break, except with --json",
        )?;
        if self.piles.is_empty() && self.file.is_empty() && io::stdin().is_terminal() {
            return Ok(with_short_help(Cli::command()).print_help().map_err(OutputError)?);
        }

        let (game, name, workshop) = self.rules.open(report);
        let max_moves = self.max_moves.map_or(DEFAULT_MAX_MOVES, |number| number.get(report));
        let mut answerer = Answerer {
            solvers: Solvers::new(Named::new(workshop.solver(game), name)),
            workshop,
            convention: convention(self.misere),
            form: if self.json {
                Form::Json
            } else if self.explain {
                Form::Explanation
            } else {
                Form::Name
            },
            max_moves: self.moves.then_some(max_moves),
            players,
            stdout,
            report,
            last_won: None,
        };
        if !self.piles.is_empty() {
            let record = position(&self.piles)?;
            let notes = record
                .notes()
                .iter()
                .filter(|note| layout == Layout::Auto || note.kind() != NoteKind::MaybeOneNumber);
            answerer.answer(&record, notes, Place::Arguments)?;
        } else if self.file.is_empty() {
            read_file(Path::new("-"), layout, self.header, &mut answerer)?;
        }
        for path in &self.file {
            read_file(path, layout, self.header, &mut answerer)?;
        }
        if self.exit_status && answerer.last_won == Some(false) {
            report.raise(Status::No);
        }
        Ok(())
    }

    fn layout(&self) -> Layout {
        match self.input {
            None | Some(InputLayout::Auto) => Layout::Auto,
            Some(InputLayout::Lines) => Layout::Lines,
            Some(InputLayout::Json) => Layout::Json,
            Some(InputLayout::Whole) => Layout::Whole,
            Some(InputLayout::Counted) => Layout::Counted,
            Some(InputLayout::Tests) => Layout::Tests,
        }
    }
}

/// Answers every position in the file. Only a failure of the output is an error here.
fn read_file(
    path: &Path,
    layout: Layout,
    header: bool,
    answerer: &mut Answerer,
) -> anyhow::Result<()> {
    let (name, input): (String, io::Result<Box<dyn Read>>) = match path.to_str() {
        Some("-") => ("standard input".into(), Ok(Box::new(io::stdin().lock()))),
        _ => {
            // Opening a named pipe can block too.
            answerer.stdout.flush()?;
            (path.display().to_string(), File::open(path).map(|file| Box::new(file) as _))
        }
    };
    let cause = match input {
        Err(error) => error.to_string(),
        Ok(input) => {
            let mut reader =
                Reader::new(answerer.stdout.flushed_by(input), layout).with_header(header);
            loop {
                match reader.read() {
                    Ok(Some(Event::Record(record))) => {
                        answerer.answer_or_refuse(record, Place::Line(&name, record.line()))?
                    }
                    Ok(Some(Event::Note(note))) => {
                        answerer.stdout.flush()?;
                        answerer.report.note(format_args!("{name}: "), &note);
                    }
                    Ok(None) => return Ok(()),
                    Err(error) => break error.to_string(),
                }
            }
        }
    };
    answerer.stdout.flush()?;
    answerer.report.say(Status::Failed, format_args!("{name}: {cause}"));
    Ok(())
}
