//! The values of options.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::time::Duration;

use primenim::input::quote;
use primenim::{Convention, Game, Hint, Problem};

pub use primenim::input::number;

/// A number among the operands. People also type a game there, so the error points to `-g`.
pub fn pile(text: &str) -> Result<u64, Problem> {
    let is_range = text.contains("..") && range(text).is_ok();
    let as_range = is_range
        .then(|| "for a range of piles, give its ends as two numbers, as in table 10 20".into());
    let as_game = |_| Hint::to("play that game").option("-g", text).replacing(quote(text));
    number(text).map_err(|problem| {
        problem.with_hints(as_range).with_hints(text.parse::<Game>().map(as_game))
    })
}

fn ensure(holds: bool, cause: impl Into<Problem>) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(cause.into()) }
}

pub fn positive(text: &str) -> Result<u64, Problem> {
    let number = number(text)?;
    ensure(number > 0, "it must be 1 or more")?;
    Ok(number)
}

pub fn threads(text: &str) -> Result<NonZeroUsize, Problem> {
    /// Each thread holds a few megabytes, and no machine gains from more.
    const MOST: u64 = 4096;

    let threads = positive(text)?;
    ensure(threads <= MOST, format!("it must be {MOST} or less"))?;
    Ok(NonZeroUsize::MIN.saturating_add(threads as usize - 1))
}

/// `A..B`, or one number for both ends.
pub fn range(text: &str) -> Result<RangeInclusive<u64>, Problem> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let first = number(first)?;
    let last = number(last)?;
    ensure(first <= last, "the range is reversed, so it is empty")?;
    Ok(first..=last)
}

pub fn positive_range(text: &str) -> Result<RangeInclusive<u64>, Problem> {
    let range = range(text)?;
    ensure(*range.start() > 0, "it must start at 1 or more")?;
    Ok(range)
}

pub fn share(text: &str) -> Result<f64, Problem> {
    let share = text.trim().parse().ok().filter(|share| (0.0..=1.0).contains(share));
    Ok(share.ok_or("it must be a share from 0 to 1, such as 0.5")?)
}

/// The units of a time, the longest first, with their seconds.
pub const UNITS: [(char, u32); 4] = [('d', 86_400), ('h', 3600), ('m', 60), ('s', 1)];

pub fn duration(text: &str) -> Result<Duration, Problem> {
    let with_unit = |(unit, seconds)| Some((text.trim().strip_suffix(unit)?, seconds));
    let (number, unit) = UNITS.into_iter().find_map(with_unit).unwrap_or((text.trim(), 1));
    let number = number.parse::<f64>().ok().filter(|&number| number > 0.0);
    let number =
        number.ok_or("it must be a positive number of seconds, or a time such as 10m, 2h or 1d")?;
    Ok(Duration::try_from_secs_f64(number * f64::from(unit)).unwrap_or(Duration::MAX))
}

pub fn convention(misere: bool) -> Convention {
    if misere { Convention::Misere } else { Convention::Normal }
}
