//! What the user can do about a solver's refusal.

use anyhow::anyhow;
use primenim::Error;

use crate::terminal::report::Usage;

/// The error, with advice on which option to change.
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
