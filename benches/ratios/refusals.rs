//! Checks that every refusal is quick and small: seeded games in both conventions, with default limits.

use anyhow::{Result, ensure};
use fastrand::Rng;

use crate::measure::{Ending, Job, median, verdict};
use crate::seeded;

/// The longest search that the default budget is meant to finish.
pub const YARDSTICK: &str = "-g 0.376 1e18";

/// A refusal may take this many times as long as that, and this many MiB.
const MOST_TIMES: f64 = 2.0;
const MOST_MEBIBYTES: f64 = 512.0;

const GAMES_OF_EACH_KIND: usize = 12;

/// The status of a refusal, and that of a run which `timeout` has stopped.
const REFUSED: i32 = 1;
const STOPPED: i32 = 124;

/// Each question, and whether it asks for a table. That may go on, where a search may not.
const QUESTIONS: [(&str, bool); 5] = [
    ("1e18", false),
    ("--misere 1e18", false),
    ("--misere 200 150", false),
    ("--misere 1e7", true),
    ("1e7 9e6", true),
];

fn games() -> Vec<String> {
    let rng = &mut Rng::with_seed(33);
    let mut games = Vec::new();
    for index in 0..GAMES_OF_EACH_KIND {
        games.push(seeded::octal_code(rng));
        // Only a finite set starts a search for a period.
        games.push(format!("{},no-1e6..", seeded::game(rng, index % seeded::SHAPES_OF_SETS)));
        games.push(seeded::rule(rng));
    }
    games
}

/// Prints the slowest and the largest refusals, beside their targets.
pub fn survey(primenim: &str) -> Result<()> {
    let time_yardstick = || anyhow::Ok(Job::new(primenim, YARDSTICK).run(false)?.seconds);
    let stop_after = 2.0 * MOST_TIMES * time_yardstick()?;
    let mut yardsticks = Vec::new();
    let mut refusals: Vec<(String, Ending)> = Vec::new();
    let mut commands = 0;
    for (index, game) in games().iter().enumerate() {
        // Spread over the run, so that it meets the same noise.
        if index % 4 == 0 {
            yardsticks.push(time_yardstick()?);
        }
        for (question, is_table) in QUESTIONS {
            let words = format!("-g '{game}' {question}");
            let ending =
                Job::new("timeout", &format!("{stop_after} '{primenim}' {words}")).ending()?;
            ensure!([0, REFUSED, STOPPED].contains(&ending.status), "{words} failed");
            commands += 1;
            if ending.status == REFUSED || ending.status == STOPPED && !is_table {
                refusals.push((words, ending));
            }
        }
    }
    let yardstick = median(yardsticks);
    println!(
        "{} of {commands} commands are refused; `{YARDSTICK}` takes {yardstick:.2} s.",
        refusals.len()
    );

    refusals.sort_by(|a, b| b.1.seconds.total_cmp(&a.1.seconds));
    for (words, Ending { seconds, .. }) in refusals.iter().take(3) {
        let times = seconds / yardstick;
        println!(
            "{seconds:.2} s, {times:.2}× (target {MOST_TIMES}×: {}): {words:.90}",
            verdict(times <= MOST_TIMES)
        );
    }
    refusals.sort_by(|a, b| b.1.mebibytes.total_cmp(&a.1.mebibytes));
    for (words, Ending { mebibytes, .. }) in refusals.iter().take(3) {
        println!(
            "{mebibytes:.0} MiB (target {MOST_MEBIBYTES}: {}): {words:.90}",
            verdict(*mebibytes <= MOST_MEBIBYTES)
        );
    }
    Ok(())
}
