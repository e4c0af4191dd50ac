//! What the user can do about a solver's refusal.

use std::time::Duration;

use anyhow::anyhow;
use primenim::{Error, Move, Obstacle, Work};

use crate::args::values::UNITS;
use crate::terminal::progress::{CENTURY, roughly};
use crate::terminal::report::Usage;

/// A table with a longer forecast than this may well turn out to be a long wait.
const RISKY_WAIT: Duration = Duration::from_secs(600);

/// A longer table for a guess is not advised: it would take gigabytes.
const LONGEST_GUESS: u64 = 1_000_000_000;

/// What the command that has met an error could take, and so what may be advised.
#[derive(Clone, Copy, Default)]
pub struct Advice {
    pub max_table: u64,
    /// The least `--guess` that could answer the position.
    pub least_guess: Option<u64>,
    /// That would answer only without the moves.
    pub wants_moves: bool,
    /// The `--guess` that was given.
    pub guess_to: Option<u64>,
    pub lacks_timeout: bool,
}

impl Advice {
    /// The error, with advice on which option to change.
    #[cold]
    pub fn on(self, error: Error) -> anyhow::Error {
        match error {
            Error::PastMaxTable { pile, max_table, obstacle, .. }
                if self.guess_to == Some(pile) && obstacle.work == Work::Table =>
            {
                let or_raise = if obstacle.is_final {
                    String::new()
                } else {
                    format!(", or give --max-table {pile}")
                };
                anyhow!(
                    "--guess {pile} needs a table past the limit of {max_table}; lower it{or_raise}"
                )
            }
            Error::PastMaxTable { pile, obstacle, table_time, .. } => {
                anyhow!("{error}; {}", self.ways_past(pile, obstacle, table_time))
            }
            Error::LengthOutOfReach { pile, obstacle, .. } => match obstacle.work {
                Work::Table if !obstacle.is_final => {
                    anyhow!("{error}; --max-table {pile} allows the table")
                }
                Work::Search if obstacle.is_final => error.into(),
                _ => anyhow!("{error}; {}", on_max_table(obstacle)),
            },
            Error::TooSlow { .. } if self.lacks_timeout => anyhow!("{error}; use smaller piles"),
            Error::TooSlow { pile, forecast, may_reach_few, .. } => {
                let time = forecast.map_or(
                    "an unknown time, since one pile alone has spent the budget".into(),
                    roughly,
                );
                let timeout = timeout_for(forecast.unwrap_or(RISKY_WAIT));
                let or_raise = if may_reach_few {
                    ", or raise --max-table, which may spare it the table"
                } else {
                    ""
                };
                anyhow!(
                    "the work up to pile {pile} would take {time}; to let it run, give {timeout}{or_raise}"
                )
            }
            Error::NoPattern { last, .. } => {
                anyhow!("{error}; {} may find one", self.guessing_to(last.saturating_mul(4)))
            }
            Error::ShortGuess { needed: needed @ ..=LONGEST_GUESS, .. } => {
                anyhow!("{error}; give {}", self.guessing_to(needed))
            }
            Error::ShortGuess { .. } => anyhow!("{error}, which is too many"),
            Error::OutOfMemory { .. } => {
                anyhow!("{error}; use smaller piles or a lower --max-table")
            }
            Error::NotTame => Usage(format!("{error}; leave out --misere")).into(),
            Error::TimedOut => anyhow!("{error}; raise --timeout to allow more"),
            Error::NoSuchPosition { .. } => {
                anyhow!("{error}; widen --piles or --stones, or change --lost")
            }
            _ => error.into(),
        }
    }

    /// What may get past `obstacle`, where a table to `pile` would take `table_time`.
    fn ways_past(self, pile: u64, obstacle: Obstacle, table_time: Option<Duration>) -> String {
        let mut ways = Vec::new();
        if obstacle.work != Work::Table || table_time.is_none() {
            ways.push(on_max_table(obstacle).into());
        }
        let is_quick = table_time.is_some_and(|time| time < RISKY_WAIT);
        ways.extend(table_time.map(|time| match roughly(time) {
            _ if is_quick => format!("--max-table {pile} allows the table"),
            long if self.lacks_timeout || time > CENTURY => format!("the table would take {long}"),
            long => format!(
                "--max-table {pile} {} allows the table, which may take {long}",
                timeout_for(time)
            ),
        }));
        let suits_guess = obstacle.work == Work::Reach || obstacle.work == Work::Table && !is_quick;
        if let Some(to) = self.least_guess.filter(|&to| suits_guess && to <= LONGEST_GUESS) {
            let options = self.guessing_to(to);
            let but = if self.wants_moves { ", but no move" } else { "" };
            ways.push(format!("{options} may give an unproved winner{but}"));
        }
        ways.join("; ")
    }

    /// The options for a guess from the piles up to `last`.
    fn guessing_to(self, last: u64) -> String {
        if last > self.max_table {
            format!("--guess {last} --max-table {last}")
        } else if last == 10_000 {
            "--guess 1e4".into()
        } else {
            format!("--guess {last}")
        }
    }
}

/// A `--timeout` that is long enough, even if the `forecast` is too short by a factor of three.
fn timeout_for(forecast: Duration) -> String {
    let seconds = 3.0 * forecast.min(CENTURY).as_secs_f64();
    let fitting = UNITS.into_iter().find(|unit| seconds >= unit.1.into());
    let (unit, length) = fitting.unwrap_or(('s', 1));
    format!("--timeout {}{unit}", (seconds / f64::from(length)).ceil())
}

/// The error, with the advice that suits any command.
pub fn advise(error: Error) -> anyhow::Error {
    Advice::default().on(error)
}

/// Whether to raise `--max-table`, to get past `obstacle`.
pub fn on_max_table(obstacle: Obstacle) -> &'static str {
    match obstacle.work {
        _ if obstacle.is_final => "no --max-table is large enough",
        Work::Table => "raise --max-table to allow it",
        _ => "raise --max-table to look further",
    }
}

/// Refuses a move that leaves over `most` piles, where each of them must be listed.
#[inline(always)]
pub fn within_pile_limit(made: Move, most: u64) -> anyhow::Result<Move> {
    if made.splits() && made.pile_count() > most.max(2) {
        return Err(too_many_piles(made.pile_count(), most));
    }
    Ok(made)
}

#[cold]
fn too_many_piles(count: u64, most: u64) -> anyhow::Error {
    let advice = "raise --max-table to list them, or see the move in words with --moves alone";
    anyhow!("a move leaves {count} piles, past the limit of {most}; {advice}")
}
