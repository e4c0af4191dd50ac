//! What the user can do about an error of the solver.
//!
//! Hints are offered freely here. Those whose options the running command lacks are dropped later.

use std::time::Duration;

use primenim::{Error, GameError, Hint, Limit, Obstacle, Problem, Solver, Work};

use super::progress::{CENTURY, roughly};
use crate::args::values::UNITS;

/// A table with a longer forecast than this may well need a `--timeout` to be allowed.
const RISKY_WAIT: Duration = Duration::from_secs(600);

/// A longer table for a guess is not offered: it would take gigabytes.
const LONGEST_GUESS: u64 = 1_000_000_000;

const PLOT: &str = "to look for a pattern yourself, plot the values, as in: primenim table -g GAME --format svg 1e4 > plot.svg";

/// The limits that the solver ran under.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub max_table: u64,
    pub timeout: Option<Duration>,
    /// The `--guess` that was given.
    pub guess_to: Option<u64>,
    /// The least `--guess` that could answer the position in hand, if any could.
    pub least_guess: Option<u64>,
}

impl Limits {
    /// The error, with the hints that may get past it.
    pub fn problem(self, error: &Error) -> Problem {
        let problem = Problem::new(error.to_string());
        match *error {
            Error::PastMaxTable { pile, max_table, obstacle, .. }
                if self.guess_to == Some(pile) && obstacle.work == Work::Table =>
            {
                let raise = Hint::to("allow that table").option("--max-table", pile);
                Problem::new(format!("--guess {pile} is above the table limit of {max_table}"))
                    .hint(Hint::to("look at fewer piles").option("--guess", max_table))
                    .with_hints((!obstacle.is_final).then_some(raise))
            }
            Error::PastMaxTable { pile, obstacle, table_time, .. }
            | Error::LengthOutOfReach { pile, obstacle, table_time, .. } => {
                problem.with_hints(self.ways_past(pile, obstacle, table_time))
            }
            Error::TooSlow { pile, forecast, may_reach_few, .. } => {
                let time = forecast.map_or("too long to estimate".into(), roughly);
                let wait = Hint::to("let it run, with a margin for error")
                    .option("--timeout", timeout_for(forecast.unwrap_or(RISKY_WAIT)));
                Problem::new(format!("working out the piles up to {pile} would take {time}"))
                    .with_hints((forecast <= Some(CENTURY)).then_some(wait))
                    .with_hints(may_reach_few.then(|| self.longer_search()))
                    .with_hints(self.guess())
                    .hint("use smaller piles")
            }
            Error::NoPattern { .. } => problem.hint(PLOT),
            Error::ShortGuess { needed: needed @ ..=LONGEST_GUESS, .. } => {
                problem.hint(self.guessing("look that far", needed))
            }
            Error::EndlessTakes | Error::NoPeriodTheorem => problem
                .hint(Hint::to("look for a pattern without a proof").option("--guess", "1e4")),
            Error::TimedOut => {
                let longer = timeout_for(self.timeout.unwrap_or_default().saturating_mul(3));
                problem.hint(Hint::to("allow more time").option("--timeout", longer))
            }
            Error::OutOfMemory { .. } => {
                problem.hint("use smaller piles, or a machine with more memory")
            }
            Error::NotTame => problem.hint("to use normal play, leave out --misere"),
            Error::NoSuchPosition { won, .. } => {
                let only = Hint::to(format!(
                    "write only positions that the first player {}",
                    if won { "loses" } else { "wins" }
                ));
                problem
                    .hint("widen the range of --piles or --stones")
                    .hint(only.option("--lost", u8::from(won)))
            }
            Error::Rule { counts_up: true, .. } => problem.hint(GameError::COUNTING_UP),
            Error::Rule { pile, .. } => problem.hint(format!(
                "use piles below {pile}, or change the rule so that this cannot happen"
            )),
            Error::TableFile { ref problem, .. } => problem.clone(),
            _ => problem,
        }
    }

    /// What may get past `obstacle`, where a table to `pile` would take `table_time`.
    fn ways_past(self, pile: u64, obstacle: Obstacle, table_time: Option<Duration>) -> Vec<Hint> {
        let table = table_time.filter(|&time| time <= CENTURY).map(|time| {
            if time < RISKY_WAIT {
                return Hint::to("build that larger table").option("--max-table", pile);
            }
            let goal = format!("build that larger table, which may take {}", roughly(time));
            Hint::to(goal).option("--max-table", pile).option("--timeout", timeout_for(time))
        });
        let is_quick = table_time.is_some_and(|time| time < RISKY_WAIT);
        let search =
            (obstacle.work != Work::Table && !obstacle.is_final && !is_quick).then(
                || match obstacle.limit {
                    Limit::Piles if pile <= Solver::DEFAULT_MAX_TABLE => {
                        Hint::to("allow that pile").option("--max-table", Solver::DEFAULT_MAX_TABLE)
                    }
                    _ => self.longer_search(),
                },
            );
        let guess = self.guess().filter(|_| matches!(obstacle.work, Work::Table | Work::Reach));
        let smaller = match (&table, &search) {
            (None, None) => Some("use smaller piles, since no --max-table is large enough".into()),
            _ => (!is_quick).then(|| "use smaller piles".into()),
        };
        [table, guess, search, smaller].into_iter().flatten().collect()
    }

    /// The hint to give a search more work and memory.
    pub fn longer_search(self) -> Hint {
        let max_table = self.max_table.saturating_mul(4).max(Solver::DEFAULT_MAX_TABLE);
        Hint::to("let the search run for longer, which may or may not be enough")
            .option("--max-table", max_table)
    }

    fn guess(self) -> Option<Hint> {
        let last = self.least_guess.filter(|&last| last <= LONGEST_GUESS)?;
        Some(self.guessing("guess the winner from a pattern, with no proof and no move", last))
    }

    /// The options for a guess from the piles up to `last`.
    fn guessing(self, goal: &str, last: u64) -> Hint {
        let hint = Hint::to(goal).option("--guess", last);
        if last > self.max_table { hint.option("--max-table", last) } else { hint }
    }
}

/// A `--timeout` that is long enough, even if the `forecast` is too short by a factor of three.
fn timeout_for(forecast: Duration) -> String {
    let seconds = 3.0 * forecast.min(CENTURY).as_secs_f64();
    let fitting = UNITS.into_iter().find(|unit| seconds >= unit.1.into());
    let (unit, length) = fitting.unwrap_or(('s', 1));
    format!("{}{unit}", (seconds / f64::from(length)).ceil().max(1.0))
}
