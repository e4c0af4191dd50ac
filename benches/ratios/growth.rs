//! Looks for games whose tables are slow: seeded games of every shape, timed to 10^5 and to 10^6.

use anyhow::Result;
use fastrand::Rng;

use crate::measure::{Job, verdict};
use crate::seeded;

const GAMES: usize = 300;

/// A table that takes longer is given up, and counted as taking this long.
const MOST_SECONDS: f64 = 3.0;

/// Quicker games are not listed: their growth is mostly noise.
const LISTED_SECONDS: f64 = 0.5;

/// By then the budget is spent, and a forecast has refused the work or accepted it.
const VERDICT_SECONDS: u32 = 7;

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
    for &Timing { ref game, short, long } in &slow {
        let over = if long >= MOST_SECONDS { ">" } else { " " };
        println!("{short:7.3} s {over}{long:5.2} s {over}{:4.0}×  {game:.60}", long / short);
    }
    check_waits(primenim, &slow)
}

/// Asks each slow game for work of four minutes at most, which must not be refused as a long wait.
fn check_waits(primenim: &str, slow: &[Timing]) -> Result<()> {
    let mut refused = 0;
    for &Timing { ref game, short, long } in slow {
        let (piles, seconds) = if long < MOST_SECONDS { (1e6, long) } else { (1e5, short) };
        // No table grows faster than the square of its piles.
        let last = (piles * (240.0 / seconds).sqrt()).min(1e7) as u64;
        let words =
            format!("{VERDICT_SECONDS} '{primenim}' table -g {game} --format counts {last}");
        if Job::new("timeout", &words).ending()?.status == 1 {
            println!("refused to {last}: {game:.60}");
            refused += 1;
        }
    }
    println!(
        "{refused} of them are refused for work under five minutes: {}",
        verdict(refused == 0)
    );
    Ok(())
}
