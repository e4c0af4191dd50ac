//! The textbook programs that `primenim` is measured against. Each is timed as a process of its
//! own: the benchmark starts itself again, with words that pick the program.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};

pub fn takes(game: &str, last: usize) -> Vec<usize> {
    let sequence: Box<dyn Iterator<Item = usize>> = match game {
        "prime" => Box::new(primal::Primes::all()),
        "square" => Box::new((1..).map(|root| root * root)),
        _ => Box::new(
            std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b))).map(|(a, _)| a),
        ),
    };
    sequence.take_while(|&take| take <= last).collect()
}

/// Prints the Prime Nim winner, with an ordered set of reachable values for each pile size.
pub fn ordered_sets(path: &str) -> Result<()> {
    let piles = std::fs::read_to_string(path)?
        .split_whitespace()
        .map(str::parse)
        .collect::<Result<Vec<usize>, _>>()?;
    let last = *piles.iter().max().context("no piles")?;
    let primes = takes("prime", last);
    let mut values = Vec::<usize>::new();
    for pile in 0..=last {
        let mut reached = BTreeSet::new();
        for prime in primes.iter().take_while(|&&prime| prime <= pile) {
            reached.insert(values[pile - prime]);
        }
        values.extend((0..).find(|value| !reached.contains(value)));
    }
    let nim_sum = piles.iter().fold(0, |sum, &pile| sum ^ values[pile]);
    println!("{}", if nim_sum == 0 { "Bob" } else { "Alice" });
    Ok(())
}

/// Prints what `table --format counts` does, from a plain loop with a `seen` array.
pub fn plain_loop(game: &str, last: usize) -> Result<()> {
    print_counts(plain_values(&takes(game, last), last)?.into_iter().map(usize::from))
}

pub fn plain_values(takes: &[usize], last: usize) -> Result<Vec<u16>> {
    let mut values = vec![0_u16; last + 1];
    let mut seen = vec![usize::MAX; takes.len() + 1];
    for pile in 0..=last {
        for take in takes.iter().take_while(|&&take| take <= pile) {
            seen[usize::from(values[pile - take])] = pile;
        }
        let value = seen.iter().position(|&mark| mark != pile).context("no mex")?;
        values[pile] = value.try_into()?;
    }
    Ok(values)
}

/// Prints what `table --length --format counts` does, by looking at every option of every pile.
pub fn plain_lengths(game: &str, last: usize) -> Result<()> {
    let takes = takes(game, last);
    let mut lengths = vec![0_u32; last + 1];
    for pile in takes[0]..=last {
        let (mut shortest_lost, mut longest) = (u32::MAX, 0);
        for take in takes.iter().take_while(|&&take| take <= pile) {
            let length = lengths[pile - take];
            shortest_lost =
                shortest_lost.min(if length.is_multiple_of(2) { length } else { u32::MAX });
            longest = longest.max(length);
        }
        lengths[pile] = 1 + if shortest_lost == u32::MAX { longest } else { shortest_lost };
    }
    print_counts(lengths.into_iter().map(|length| length as usize))
}

#[derive(Clone, Copy, Default)]
struct Count {
    piles: usize,
    first_pile: usize,
}

/// Prints how often each of `values` occurs, and where first.
pub fn print_counts(values: impl IntoIterator<Item = usize>) -> Result<()> {
    let mut counts: Vec<Count> = Vec::new();
    for (pile, value) in values.into_iter().enumerate() {
        counts.resize(counts.len().max(value + 1), Count::default());
        let count = &mut counts[value];
        if count.piles == 0 {
            count.first_pile = pile;
        }
        count.piles += 1;
    }
    let mut out = BufWriter::new(io::stdout());
    for (value, count) in counts.iter().enumerate() {
        if count.piles > 0 {
            writeln!(out, "{value} {} {}", count.piles, count.first_pile)?;
        }
    }
    Ok(out.flush()?)
}

/// Prints what `table --format losing` does, by marking forward from each losing pile in a bitmap.
pub fn plain_sieve(game: &str, last: usize) -> Result<()> {
    let takes = takes(game, last);
    let mut won = vec![0_u64; last / 64 + 1];
    let mut out = BufWriter::new(io::stdout());
    for pile in 0..=last {
        if won[pile / 64] >> (pile % 64) & 1 == 0 {
            writeln!(out, "{pile}")?;
            for above in takes.iter().map(|take| pile + take).take_while(|&above| above <= last) {
                won[above / 64] |= 1 << (above % 64);
            }
        }
    }
    Ok(out.flush()?)
}

/// Prints what `period -f` does, by running `primenim` once for each line of the file.
pub fn process_a_game(primenim: &str, path: &str) -> Result<()> {
    for game in std::fs::read_to_string(path)?.lines() {
        std::process::Command::new(primenim).args(["period", game]).status()?;
    }
    Ok(())
}
