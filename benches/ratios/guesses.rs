//! What a guess costs beside the whole budget: for one huge pile, and for a batch of them.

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
    println!("The budget takes {budget:.2} s. The target for the batch is a share of at most 1.\n");
    println!("| Game | One pile | {BATCH} piles | Share of the budget |");
    println!("| --- | --- | --- | --- |");
    for game in GAMES {
        let guess = format!("-g '{game}' --guess 1e4");
        let one = time(&format!("{guess} 1e18"))?;
        let all = time(&format!("{guess} -f '{}'", batch.path().display()))?;
        let share = all / budget;
        println!("| `{game}` | {one:.2} s | {all:.2} s | {share:.2}: {} |", verdict(share <= 1.0));
    }
    Ok(())
}
