//! The values of options.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use primenim::Convention;
use primenim::input::{self, Note, quote};

use crate::terminal::report::Report;

/// A value, with the notes on how it was spelled.
#[derive(Clone)]
pub struct Noted<T>(T, Vec<Note>);

pub type Number = Noted<u64>;

impl<T: Clone> Noted<T> {
    pub fn get(&self, report: &mut Report) -> T {
        self.1.iter().for_each(|note| report.note("", note));
        self.0.clone()
    }
}

pub fn number(text: &str) -> anyhow::Result<Number> {
    let (value, note) = input::number(text)?;
    Ok(Noted(value, note.into_iter().collect()))
}

/// A number among the operands, where people also try a game.
pub fn pile(text: &str) -> anyhow::Result<Number> {
    number(text).map_err(|error| match input::game(text) {
        Ok(_) if text.chars().all(|c| c.is_ascii_alphanumeric() || "-+.,".contains(c)) => {
            anyhow!("{error}; if it is the game, use -g {}", quote(text).trim_matches('\''))
        }
        Ok(_) => anyhow!("{error}; if it is the game, put -g before it"),
        Err(_) => error,
    })
}

pub fn positive(text: &str) -> anyhow::Result<Number> {
    Some(number(text)?).filter(|number| number.0 > 0).context("it must be 1 at least")
}

pub fn threads(text: &str) -> anyhow::Result<Number> {
    /// Each thread holds a few megabytes, and no machine gains from more.
    const MOST: u64 = 4096;

    let threads = positive(text)?;
    ensure!(threads.0 <= MOST, "it is past the limit of {MOST}");
    Ok(threads)
}

/// `A..B`, or one number for both ends.
pub fn range(text: &str) -> anyhow::Result<Noted<RangeInclusive<u64>>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let (first, last) = (number(first)?, number(last)?);
    ensure!(first.0 <= last.0, "the range is reversed, so it is empty");
    Ok(Noted(first.0..=last.0, [first.1, last.1].concat()))
}

pub fn positive_range(text: &str) -> anyhow::Result<Noted<RangeInclusive<u64>>> {
    Some(range(text)?).filter(|range| *range.0.start() > 0).context("it must start at 1 or more")
}

pub fn share(text: &str) -> anyhow::Result<f64> {
    let share = text.trim().parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.context("give a share from 0 to 1, as in 0.5")
}

pub fn seconds(text: &str) -> anyhow::Result<Duration> {
    let seconds = text.trim().parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.context("give a positive number of seconds, as in 2 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub fn convention(misere: bool) -> Convention {
    if misere { Convention::Misere } else { Convention::Normal }
}
