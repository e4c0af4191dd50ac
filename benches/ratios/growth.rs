//! Looks for games whose tables are slow: seeded games of every shape, timed to 10^5 and to 10^6.

use anyhow::Result;
use fastrand::Rng;

use crate::measure::Job;
use crate::seeded;

const GAMES: usize = 300;

/// A table that takes longer is given up, and counted as taking this long.
const MOST_SECONDS: f64 = 3.0;

/// Quicker games are not listed: their growth is mostly noise.
const LISTED_SECONDS: f64 = 0.5;

/// A game, with the seconds that its table takes to 10^5 and to 10^6.
struct Timing {
    game: String,
    short: f64,
    long: f64,
}

/// Prints the slow games, the slowest first.
pub fn survey(primenim: &str) -> Result<()> {
    let mut rng = Rng::with_seed(2);
    let mut slow = Vec::new();
    for shape in 0..GAMES {
        let game = seeded::game(&mut rng, shape);
        let time = |last: &str| {
            let words = format!("table -g {game} --format counts --timeout {MOST_SECONDS} {last}");
            Job::new(primenim, &words).run(false).map_or(MOST_SECONDS, |run| run.seconds)
        };
        let short = time("1e5");
        let long = time("1e6");
        if long >= LISTED_SECONDS {
            slow.push(Timing { game, short, long });
        }
    }
    slow.sort_by(|a, b| b.long.total_cmp(&a.long).then(b.short.total_cmp(&a.short)));
    println!("{} of {GAMES} games take {LISTED_SECONDS} s or more to 10^6:", slow.len());
    for Timing { game, short, long } in slow {
        let over = if long >= MOST_SECONDS { ">" } else { " " };
        println!("{short:7.3} s {over}{long:5.2} s {over}{:4.0}×  {game:.60}", long / short);
    }
    Ok(())
}
