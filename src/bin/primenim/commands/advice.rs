//! What the user can do about a solver's refusal.

use anyhow::anyhow;
use primenim::{Error, Move, Obstacle, Work};

use crate::terminal::progress::roughly;
use crate::terminal::report::Usage;
use crate::terminal::stdout;

/// What the command that has met an error could take, and so what may be advised.
#[derive(Clone, Copy, Default)]
pub struct Advice {
    /// `--guess` could answer.
    pub may_guess: bool,
    /// The work was that of `--guess` itself.
    pub is_guessing: bool,
    pub lacks_timeout: bool,
}

impl Advice {
    /// The error, with advice on which option to change.
    #[cold]
    pub fn on(self, error: Error) -> anyhow::Error {
        match error {
            Error::PastMaxTable { pile, max_table, obstacle, .. }
                if self.is_guessing && obstacle.work == Work::Table =>
            {
                let or_raise = if obstacle.is_final { "" } else { ", or raise --max-table" };
                anyhow!(
                    "--guess {pile} needs a table past the limit of {max_table}; lower it{or_raise}"
                )
            }
            Error::PastMaxTable { obstacle, .. } => anyhow!("{error}; {}", self.way_past(obstacle)),
            Error::TooSlow { .. } if self.lacks_timeout => anyhow!("{error}; use smaller piles"),
            Error::TooSlow { pile, forecast, may_reach_few, .. } => {
                let time = forecast.map_or(
                    "an unknown time, since one pile alone has spent the budget".into(),
                    roughly,
                );
                let or_raise = if may_reach_few {
                    ", or raise --max-table, which may spare it the table"
                } else {
                    ""
                };
                anyhow!(
                    "the work up to pile {pile} would take {time}; give a long enough --timeout to let it run{or_raise}"
                )
            }
            Error::NoPattern { .. } => anyhow!("{error}; a larger --guess may find one"),
            Error::OutOfMemory { .. } => {
                anyhow!("{error}; use smaller piles or a lower --max-table")
            }
            Error::NotTame => Usage(format!("{error}; leave out --misere")).into(),
            // A failure of the output stops the work in the same way.
            Error::TimedOut => match stdout::take_failure() {
                Some(failure) => failure.into(),
                None => anyhow!("{error}; raise --timeout to allow more"),
            },
            Error::NoSuchPosition { .. } => {
                anyhow!("{error}; widen --piles or --stones, or change --lost")
            }
            _ => error.into(),
        }
    }

    /// What may get past `obstacle`.
    fn way_past(self, obstacle: Obstacle) -> String {
        let on_max_table = on_max_table(obstacle);
        if obstacle.work != Work::Reach && !(obstacle.work == Work::Table && obstacle.is_final) {
            on_max_table.into()
        } else if self.may_guess {
            format!("{on_max_table}; --guess 1e4 may give an unproved winner")
        } else {
            format!("{on_max_table}; 'primenim period GAME --guess 1e4' may show a pattern")
        }
    }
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
