//! The sparse-space method as the books give it, one pile and one split at a time.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};

/// No game of the benchmark has a value this large.
const VALUES: usize = 1 << 12;

/// The mask that makes the fewest piles rare, or 0 if a quarter of them or more still are.
fn best_mask(counts: &[usize], piles: usize) -> usize {
    let values = (counts.iter().rposition(|&count| count > 0).unwrap_or(0) + 1).next_power_of_two();
    let rare = |mask: &usize| -> usize {
        (0..values).filter(|&value| !is_common(value, *mask)).map(|value| counts[value]).sum()
    };
    (1..values).min_by_key(rare).filter(|mask| 4 * rare(mask) < piles).unwrap_or(0)
}

/// A value is common if it has an odd number of the mask's bits, and otherwise rare.
fn is_common(value: usize, mask: usize) -> bool {
    (value & mask).count_ones() % 2 == 1
}

/// Prints what `table --format counts` does, for an octal code or for `grundy`.
pub fn counts(game: &str, last: usize) -> Result<()> {
    let code = if game == "grundy" { "4" } else { game };
    let digits: Vec<u8> =
        code.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
    let mut values = vec![0_u16; last + 1];
    let mut seen = [usize::MAX; VALUES];
    let mut counts = vec![0; VALUES];
    let mut firsts = vec![0; VALUES];
    let mut mask = 0;
    let mut rare = Vec::new();
    let mut bound = 2;
    for pile in 0..=last {
        if pile.is_power_of_two() {
            mask = best_mask(&counts, pile);
            rare = (1..pile)
                .filter(|&part| mask != 0 && !is_common(values[part].into(), mask))
                .collect();
        }
        let split =
            |rest: usize, part: usize| usize::from(values[part] ^ values[rest - part]) % VALUES;
        let mut rests = Vec::with_capacity(digits.len());
        for (take, digit) in digits.iter().enumerate().take(pile + 1) {
            let rest = pile - take;
            // A digit's bits allow a move to leave no pile (1), one pile (2) or two piles (4).
            let unsplit_bit = if rest == 0 { 1 } else { 2 };
            if digit & unsplit_bit != 0 {
                seen[usize::from(values[rest])] = pile;
            }
            if digit & 4 != 0 {
                rests.push(rest);
                let is_legal =
                    |&&part: &&usize| part < rest && (game != "grundy" || 2 * part != rest);
                rare.iter().filter(is_legal).for_each(|&part| seen[split(rest, part)] = pile);
            }
        }
        // Every common value that a move reaches is marked now, so the least unmarked one is a
        // candidate. The other splits are tried only until every value below it is marked.
        let is_candidate = |&value: &usize| seen[value] != pile && is_common(value, mask);
        let candidate = (0..bound).find(is_candidate).unwrap_or(bound);
        let mut missing = seen[..candidate].iter().filter(|&&mark| mark != pile).count();
        for rest in rests {
            let most = rest.saturating_sub(usize::from(game == "grundy")) / 2;
            let mut part = 1;
            while missing > 0 && part <= most {
                let value = split(rest, part);
                missing -= usize::from(value < candidate) & usize::from(seen[value] != pile);
                seen[value] = pile;
                part += 1;
            }
        }
        let value = seen.iter().position(|&mark| mark != pile).context("no mex")?;
        values[pile] = value.try_into()?;
        bound = bound.max((value + 1).next_power_of_two());
        if pile > 0 && mask != 0 && !is_common(value, mask) {
            rare.push(pile);
        }
        if counts[value] == 0 {
            firsts[value] = pile;
        }
        counts[value] += 1;
    }
    let mut out = BufWriter::new(io::stdout());
    for value in (0..VALUES).filter(|&value| counts[value] > 0) {
        writeln!(out, "{value} {} {}", counts[value], firsts[value])?;
    }
    Ok(out.flush()?)
}
