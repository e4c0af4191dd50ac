//! What a guess costs beside the whole budget: once for a game, and then for a batch of huge piles.

use std::fmt::Write;

use anyhow::Result;
use fastrand::Rng;

use crate::measure::{Job, median, verdict};
use crate::refusals::YARDSTICK;

const GAMES: [&str; 8] = [
    "take 1..n/2",
    "take digits(n)",
    "take divisors(n)",
    "take 1..min(n,20000)",
    "take 1..n; leave a and n-a for a in 1..n-1",
    "powers-of-4",
    "square",
    "grundy",
];

const BATCH: usize = 100_000;

/// Of the yardstick's time, for the first pile; and for the rest of the batch.
const MOST_SHARE: f64 = 0.25;

pub fn survey(primenim: &str) -> Result<()> {
    let time = |words: &str| -> Result<f64> {
        let job = Job::new(primenim, words);
        let times = (0..3).map(|_| Ok(job.ending()?.seconds));
        times.collect::<Result<_>>().map(median)
    };
    let mut rng = Rng::with_seed(3);
    let mut piles = String::new();
    (0..BATCH).try_for_each(|_| writeln!(piles, "{}", rng.u64(1 << 50..1 << 60)))?;
    let batch = tempfile::NamedTempFile::new()?;
    std::fs::write(&batch, piles)?;

    let budget = time(YARDSTICK)?;
    println!("The budget takes {budget:.2} s. The target for each share is {MOST_SHARE}.\n");
    println!("| Game | One pile | Share | {BATCH} piles | Further share |");
    println!("| --- | --- | --- | --- | --- |");
    for game in GAMES {
        let guess = format!("-g '{game}' --guess 1e4");
        let one = time(&format!("{guess} 1e18"))?;
        let all = time(&format!("{guess} -f '{}'", batch.path().display()))?;
        let [first, further] = [one, (all - one).max(0.0)].map(|seconds| {
            let share = seconds / budget;
            format!("{share:.2}: {}", verdict(share <= MOST_SHARE))
        });
        println!("| `{game}` | {one:.2} s | {first} | {all:.2} s | {further} |");
    }
    Ok(())
}
