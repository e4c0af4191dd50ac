//! Solvers that keep to the options.

use std::num::NonZeroUsize;

use primenim::{Error, Game, Solver, Work};

use super::advice::Advice;
use super::clock::Clock;
use crate::args::common::TableFileOption;
use crate::terminal::progress::Progress;
use crate::terminal::reminder::Reminder;
use crate::terminal::stdout;

#[derive(Clone)]
pub struct SolverFactory {
    pub max_table: u64,
    pub clock: Clock,
    pub threads: Option<NonZeroUsize>,
    pub progress: Progress,
    pub advice: Advice,
}

impl SolverFactory {
    pub fn new(max_table: u64, clock: Clock) -> Self {
        Self {
            max_table,
            clock,
            threads: None,
            progress: Progress::new(),
            advice: Advice { max_table, ..Advice::default() },
        }
    }

    pub fn solver(&self, game: Game) -> Solver {
        let bar = self.progress.clone();
        let mut reminder = Reminder::new(game.clone());
        let watch = move |progress: primenim::Progress| {
            stdout::flush_if_due();
            match progress.work {
                Work::Other => {}
                _ if bar.is_hidden() => reminder.tick(progress),
                work => bar.show(work, progress.done, progress.total, progress.left),
            }
        };
        let solver = Solver::new(game)
            .with_max_table(self.max_table)
            .with_progress(watch)
            .with_stop(stdout::has_failed);
        match self.threads {
            Some(threads) => solver.with_threads(threads),
            None => solver,
        }
    }

    /// The solver for the game of the options, with its file if one is given.
    pub fn kept_solver(&self, game: Game, file: &TableFileOption) -> anyhow::Result<Solver> {
        let mut solver = self.solver(game);
        let Some(path) = &file.table_file else { return Ok(solver) };
        self.clock.start(&mut solver);
        self.finish(solver.with_table_file(path))
    }

    /// Ends a piece of the solver's work: clears its bar, and adds advice to an error.
    #[inline(always)]
    pub fn finish<T>(&self, result: Result<T, Error>) -> anyhow::Result<T> {
        self.progress.clear();
        result.map_err(|error| self.advice.on(error))
    }
}
