//! Looks for games whose tables are slow: seeded games of every shape, timed to 10^5 and to 10^6.

use anyhow::{Context, Result};
use fastrand::Rng;
use primenim::Game;

use crate::measure::Job;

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

fn seeded_game(rng: &mut Rng, shape: usize) -> String {
    let names: Vec<&str> =
        Game::names().filter(|name| !["nim", "classic"].contains(name)).take(14).collect();
    let name = names[rng.usize(..names.len())];
    let other = names[rng.usize(..names.len())];
    let mut size = |most_digits: u32| {
        let digits = rng.u32(1..=most_digits);
        rng.u64(1..10_u64.pow(digits))
    };
    let a = size(5);
    let b = size(5);
    let c = size(5);
    let small = size(2);
    match shape % 10 {
        0 => format!("{name},{small}"),
        1 => format!("{name},{other}"),
        2 => format!("{name}{:+}", small as i64 % 12 - 6),
        3 => format!("{name},{a}..{}", a + b),
        4 => format!("{name},no-{other},{small}"),
        5 => format!("{small}..,no-{name}"),
        6 => format!("{a},{b},{c},{}..{}", a + c, a + b + c),
        7 => (0..size(3)).map(|_| format!("{},", size(6))).collect::<String>() + "1",
        8 => format!("{name},no-1..{a}"),
        _ => format!("0.{}{}{}", a % 8, b % 8, 1 + c % 7),
    }
}

/// Prints the slow games, the slowest first.
pub fn survey(primenim: &str) -> Result<()> {
    let mut rng = Rng::with_seed(2);
    let mut slow = Vec::new();
    for shape in 0..GAMES {
        // Exceptions may leave a game without takes.
        let mut drawn = std::iter::repeat_with(|| seeded_game(&mut rng, shape));
        let game = drawn.find(|game| game.parse::<Game>().is_ok()).context("no game")?;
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
