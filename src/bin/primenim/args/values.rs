//! The values of options.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use primenim::input::{self, quote};
use primenim::{Convention, Game};

pub fn number(text: &str) -> anyhow::Result<u64> {
    Ok(input::number(text)?)
}

/// A number among the operands. People also type a game there, so the error points to `-g`.
pub fn pile(text: &str) -> anyhow::Result<u64> {
    number(text).map_err(|error| {
        if text.parse::<Game>().is_err() {
            return error;
        }
        let needs_no_quotes = text.chars().all(|c| c.is_ascii_alphanumeric() || "-+.,".contains(c));
        if needs_no_quotes {
            anyhow!("{error}; if it is the game, use -g {}", quote(text).trim_matches('\''))
        } else {
            anyhow!("{error}; if it is the game, put -g before it")
        }
    })
}

pub fn positive(text: &str) -> anyhow::Result<u64> {
    let number = number(text)?;
    ensure!(number > 0, "it must be 1 at least");
    Ok(number)
}

pub fn threads(text: &str) -> anyhow::Result<NonZeroUsize> {
    /// Each thread holds a few megabytes, and no machine gains from more.
    const MOST: u64 = 4096;

    let threads = positive(text)?;
    ensure!(threads <= MOST, "it is past the limit of {MOST}");
    Ok(usize::try_from(threads)?.try_into()?)
}

/// `A..B`, or one number for both ends.
pub fn range(text: &str) -> anyhow::Result<RangeInclusive<u64>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let first = number(first)?;
    let last = number(last)?;
    ensure!(first <= last, "the range is reversed, so it is empty");
    Ok(first..=last)
}

pub fn positive_range(text: &str) -> anyhow::Result<RangeInclusive<u64>> {
    let range = range(text)?;
    ensure!(*range.start() > 0, "it must start at 1 or more");
    Ok(range)
}

pub fn share(text: &str) -> anyhow::Result<f64> {
    let share = text.trim().parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.context("give a share from 0 to 1, as in 0.5")
}

/// The units of a time, the longest first, with their seconds.
pub const UNITS: [(char, u32); 4] = [('d', 86_400), ('h', 3600), ('m', 60), ('s', 1)];

pub fn duration(text: &str) -> anyhow::Result<Duration> {
    let with_unit = |(unit, seconds)| Some((text.trim().strip_suffix(unit)?, seconds));
    let (number, unit) = UNITS.into_iter().find_map(with_unit).unwrap_or((text.trim(), 1));
    let number = number.parse::<f64>().ok().filter(|&number| number > 0.0);
    let number = number
        .context("give a positive number of seconds, or of a unit, as in 0.5, 10m, 2h or 1d")?;
    Ok(Duration::try_from_secs_f64(number * f64::from(unit)).unwrap_or(Duration::MAX))
}

pub fn convention(misere: bool) -> Convention {
    if misere { Convention::Misere } else { Convention::Normal }
}
