//! Solvers that keep to the options.

use std::num::NonZeroUsize;

use primenim::{Error, Game, Solver, Work};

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
}

impl SolverFactory {
    pub fn new(max_table: u64, clock: Clock) -> Self {
        Self { max_table, clock, threads: None, progress: Progress::new() }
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
    pub fn kept_solver(&self, game: Game, file: &TableFileOption) -> Result<Solver, Error> {
        let mut solver = self.solver(game);
        let Some(path) = &file.table_file else { return Ok(solver) };
        self.clock.start(&mut solver);
        self.finish(solver.with_table_file(path))
    }

    /// Ends a piece of the solver's work, and clears its bar.
    #[inline(always)]
    pub fn finish<T>(&self, result: Result<T, Error>) -> Result<T, Error> {
        self.progress.clear();
        result
    }
}
