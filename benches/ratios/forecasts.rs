//! Compares the forecast of a table's time with the time that it then takes.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use primenim::Solver;

use crate::measure::verdict;

/// About when the default budget is spent, and a forecast decides whether the table goes on.
const FORECAST_AFTER: Duration = Duration::from_millis(1500);

const MOST_FACTOR: f64 = 3.0;

/// Each game, how its work grows, and its last pile.
const TABLES: [(&str, &str, u64); 9] = [
    ("prime", "linear", 100_000_000_000),
    ("take digits(n)", "linear", 50_000_000),
    ("0.007", "quadratic", 400_000),
    ("take t for t in 1..n if gcd(t, n) == 1", "quadratic", 30_000),
    ("grundy", "quadratic, then linear", 50_000_000),
    ("officers", "quadratic, then linear", 20_000_000),
    ("square", "between the two", 20_000_000),
    ("5..,no-semiprime", "quadratic, after a jump", 1_500_000),
    ("composite-3", "quadratic, after a jump", 1_000_000),
];

pub fn survey() -> Result<()> {
    println!(
        "| Counts of | To | Work | Forecast | Time | Ratio | Target |\n| --- | --- | --- | --- | --- | --- | --- |"
    );
    for (game, growth, last) in TABLES {
        let started = Instant::now();
        let forecast = Arc::new(OnceLock::new());
        let first = forecast.clone();
        let mut solver = Solver::new(game.parse()?).with_progress(move |now| {
            let spent = started.elapsed();
            if let Some(left) = now.left.filter(|_| spent >= FORECAST_AFTER) {
                first.get_or_init(|| spent.saturating_add(left));
            }
        });
        solver = solver.with_max_table(last);
        solver.counts(0..=last)?.for_each(drop);
        let time = started.elapsed().as_secs_f64();
        let forecast = forecast.get().context("the table was too quick")?.as_secs_f64();
        let ratio = forecast / time;
        let verdict = verdict(ratio.max(1.0 / ratio) <= MOST_FACTOR);
        println!(
            "| `{game}` | {last:e} | {growth} | {forecast:.0} s | {time:.0} s | {ratio:.2} | a factor of {MOST_FACTOR}: {verdict} |"
        );
    }
    Ok(())
}
