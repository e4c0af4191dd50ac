//! Options and values that several commands share.

use std::fs::File;

use anyhow::{Context, anyhow, bail};
use clap::Args;
use primenim::input::{self, Event, Layout, Note, Reader};
use primenim::{Convention, Game, Solver};

use super::progress::Progress;
use super::report::Report;

/// The game, and what solving it may cost.
#[derive(Args)]
pub struct Rules {
    /// The takes: prime, classic, square, 2,5,7, 1..10, ...
    ///
    /// A name (prime, classic, nim, square, cube, triangular, fibonacci, factorial, powers-of-B),
    /// a list such as 2,5,7, a range such as 1..10, a union such as prime,1, or @FILE for the
    /// amounts in a file. The default is prime; classic is 1, 2 or 3.
    #[arg(short, long, value_parser = game)]
    game: Option<NamedGame>,

    /// The largest pile that a table may be built for
    ///
    /// The default is 10^7. Closed forms and Prime Nim need no table, and a game with finitely many
    /// takes needs one only until its period is proved.
    #[arg(long, value_name = "N", value_parser = number)]
    max_table: Option<Number>,

    /// Treat notes as errors
    ///
    /// A note about a record makes it an error; any other note sets the exit status 1.
    #[arg(long)]
    strict: bool,
}

impl Rules {
    /// The game with its name, and the source of its solvers. From here on `--strict` holds.
    pub fn open(self, report: &mut Report) -> (Game, String, Workshop) {
        report.strict = self.strict;
        let max_table =
            self.max_table.map_or(Solver::DEFAULT_MAX_TABLE, |number| number.get(report));
        let NamedGame { game, name, notes } =
            self.game.unwrap_or_else(|| NamedGame::canonical(Game::prime(), None));
        notes.iter().for_each(|note| report.note("--game: ", note));
        (game, name, Workshop::new(max_table))
    }
}

/// Makes solvers that keep to the options.
pub struct Workshop {
    max_table: u64,
    progress: Progress,
}

impl Workshop {
    pub fn new(max_table: u64) -> Self {
        Self { max_table, progress: Progress::new() }
    }

    pub fn solver(&self, game: Game) -> Solver {
        let progress = self.progress.clone();
        Solver::new(game)
            .with_max_table(self.max_table)
            .with_progress(move |done, total| progress.show(done, total))
    }

    pub fn max_table(&self) -> u64 {
        self.max_table
    }

    /// Ends a piece of the solver's work: clears its bar, and adds to a refusal what to do.
    #[inline(always)]
    pub fn finish<T>(&self, result: Result<T, primenim::Error>) -> anyhow::Result<T> {
        self.progress.clear();
        result.map_err(|error| match error {
            primenim::Error::PastMaxTable { .. } => {
                anyhow!("{error}; raise --max-table to allow it")
            }
            primenim::Error::OutOfMemory { .. } => {
                anyhow!("{error}; use smaller piles or a lower --max-table")
            }
            _ => error.into(),
        })
    }
}

pub fn convention(misere: bool) -> Convention {
    if misere { Convention::Misere } else { Convention::Normal }
}

/// A number among the options.
#[derive(Clone)]
pub struct Number(u64, Option<Note>);

impl Number {
    pub fn get(self, report: &mut Report) -> u64 {
        self.1.iter().for_each(|note| report.note("", note));
        self.0
    }
}

pub fn number(text: &str) -> anyhow::Result<Number> {
    let (value, note) = input::number(text)?;
    Ok(Number(value, note))
}

pub fn positive(text: &str) -> anyhow::Result<Number> {
    Some(number(text)?).filter(|number| number.0 > 0).context("it must be 1 at least")
}

#[derive(Clone)]
struct NamedGame {
    game: Game,
    name: String,
    notes: Vec<Note>,
}

impl NamedGame {
    fn canonical(game: Game, note: Option<Note>) -> Self {
        Self { name: game.to_string(), game, notes: note.into_iter().collect() }
    }
}

fn game(text: &str) -> anyhow::Result<NamedGame> {
    let Some(path) = text.strip_prefix('@') else {
        let (game, note) = input::game(text)?;
        return Ok(NamedGame::canonical(game, note));
    };
    let mut reader = Reader::new(File::open(path)?, Layout::Whole);
    let Some(Event::Record(record)) = reader.read()? else { bail!("the file lists no takes") };
    let takes = record.piles().map_err(|error| anyhow!("line {}: {error}", record.line()))?;
    Ok(NamedGame {
        game: Game::from_takes(takes.iter().copied())?,
        name: text.into(),
        notes: record.notes().to_vec(),
    })
}
