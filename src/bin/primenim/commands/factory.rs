//! Solvers that keep to the options.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use primenim::{Error, Game, Solver};

use crate::args::common::{Common, TableFileOption, TimeoutOption};
use crate::args::game::GameArgument;
use crate::terminal::progress::{Progress, Reminder};
use crate::terminal::report::{Report, Usage, refuse_if};

/// The game of the options, and the source of its solvers. From here on `--strict` holds.
///
/// `first_operand` is the first number among the arguments, which may be a piece of the game.
pub fn open(
    common: &Common,
    timeout: &TimeoutOption,
    first_operand: Option<&str>,
    report: &mut Report,
) -> Result<(GameArgument, SolverFactory), Usage> {
    report.strict = common.strict;
    let max_table =
        common.max_table.as_ref().map_or(Solver::DEFAULT_MAX_TABLE, |number| number.get(report));
    let argument = common.game.clone().unwrap_or_else(|| Game::prime().into());
    if let Some(operand) = first_operand {
        refuse_if(
            argument.ends_in_comma && operand.ends_with(','),
            "the shell has split the game's list at its spaces; quote it, or write it as in -g 2,3,5",
        )?;
        if argument.ends_in_comma || common.game.is_some() && operand.starts_with(',') {
            let message = "a comma follows the game, but the numbers after it are read as piles; quote a list that has spaces";
            report.remark("--game: ", message);
        }
    }
    argument.notes.iter().for_each(|note| report.note("--game: ", note));
    Ok((argument, SolverFactory::new(max_table, timeout.timeout)))
}

#[derive(Clone)]
pub struct SolverFactory {
    pub max_table: u64,
    timeout: Option<Duration>,
    pub threads: Option<NonZeroUsize>,
    pub progress: Progress,
}

impl SolverFactory {
    pub fn new(max_table: u64, timeout: Option<Duration>) -> Self {
        Self { max_table, timeout, threads: None, progress: Progress::new() }
    }

    pub fn solver(&self, game: Game) -> Solver {
        let (progress, mut reminder) = (self.progress.clone(), Reminder::new(game.clone()));
        let solver =
            Solver::new(game).with_max_table(self.max_table).with_progress(move |done, total| {
                progress.show(done, total);
                reminder.tick(done, total);
            });
        match self.threads {
            Some(threads) => solver.with_threads(threads),
            None => solver,
        }
    }

    /// The solver for the game of the options, with its file if one is given.
    pub fn kept_solver(&self, game: Game, file: &TableFileOption) -> Result<Solver, Error> {
        match &file.table_file {
            Some(path) => self.solver(game).with_table_file(path),
            None => Ok(self.solver(game)),
        }
    }

    /// Starts the time for one position, table or game, and returns when it ends.
    #[inline]
    pub fn start(&self, solver: &mut Solver) -> Option<Instant> {
        let timeout = self.timeout?;
        let deadline = Instant::now().checked_add(timeout);
        solver.set_deadline(deadline);
        deadline
    }

    /// Ends a piece of the solver's work: clears its bar, and adds to a refusal what to do.
    #[inline(always)]
    pub fn finish<T>(&self, result: Result<T, Error>) -> anyhow::Result<T> {
        self.progress.clear();
        result.map_err(advise)
    }
}

/// The error, with the option that bears on it.
#[cold]
pub fn advise(error: Error) -> anyhow::Error {
    match error {
        Error::PastMaxTable { .. } | Error::PastMaxSearch { .. } => {
            anyhow!("{error}; raise --max-table to allow it")
        }
        Error::OutOfMemory { .. } => anyhow!("{error}; use smaller piles or a lower --max-table"),
        Error::NotTame => Usage(format!("{error}; leave out --misere")).into(),
        Error::TimedOut => anyhow!("{error}; raise --timeout to allow more"),
        Error::NoSuchPosition { .. } => {
            anyhow!("{error}; widen --piles or --stones, or change --lost")
        }
        _ => error.into(),
    }
}

/// `items`, ended by an error if `deadline` passes first. A solver does not watch its streams.
pub fn until<T>(
    deadline: Option<Instant>,
    items: impl Iterator<Item = T>,
) -> impl Iterator<Item = anyhow::Result<T>> {
    const ITEMS_PER_TIME_CHECK: usize = 1024;

    items.enumerate().map(move |(index, item)| match deadline {
        Some(deadline) if index % ITEMS_PER_TIME_CHECK == 0 && Instant::now() >= deadline => {
            Err(advise(Error::TimedOut))
        }
        _ => Ok(item),
    })
}
